package intree

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	coreapi "k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/plugin/pkg/admission/runtimeclass"
)

// orderedRuntimeClass is upstream's plugin with the same error each time. Of a Pod's node
// selectors that conflict with those of its class, the plugin names the first in map order.
type orderedRuntimeClass struct{ *runtimeclass.RuntimeClass }

func (p orderedRuntimeClass) Admit(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	err := p.RuntimeClass.Admit(ctx, a, o)
	pod, isPod := a.GetObject().(*coreapi.Pod)
	if err == nil || !isPod {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(pod.Spec.NodeSelector)) {
		narrowed := pod.DeepCopy()
		narrowed.Spec.NodeSelector = map[string]string{key: pod.Spec.NodeSelector[key]}
		if err := p.RuntimeClass.Admit(ctx, withObject{a, narrowed}, o); err != nil {
			return err
		}
	}
	return err
}

type withObject struct {
	admission.Attributes
	object runtime.Object
}

func (a withObject) GetObject() runtime.Object { return a.object }
