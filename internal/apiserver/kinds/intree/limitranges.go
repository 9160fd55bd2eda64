package intree

import (
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/client-go/kubernetes"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	coreapi "k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/plugin/pkg/admission/limitranger"

	"github.com/admitsim/admitsim/internal/apiserver/live"
)

// newLimitRanger returns upstream's plugin, with a client that finds nothing. The
// plugin asks its client when its lister is empty, in case that lags, and keeps the
// answer for 30 seconds, by when it may be serving another cluster.
func newLimitRanger(view *live.View) (admission.Interface, error) {
	plugin, err := limitranger.NewLimitRanger(orderedLimits{&limitranger.DefaultLimitRangerActions{}})
	if err != nil {
		return nil, err
	}
	plugin.SetExternalKubeInformerFactory(live.Informers(view))
	plugin.SetExternalKubeClientSet(emptyClient{})
	return plugin, plugin.ValidateInitialization()
}

// orderedLimits gives the same error each time. Upstream checks a limit's resources in map
// order, so an object that fails is checked again, for one resource at a time.
type orderedLimits struct{ limitranger.LimitRangerActions }

func (o orderedLimits) ValidateLimit(limits *corev1.LimitRange, resource string, obj runtime.Object) error {
	if o.LimitRangerActions.ValidateLimit(limits, resource, obj) == nil {
		return nil
	}
	var errs []error
	for _, limit := range limits.Spec.Limits {
		for _, part := range limited(obj, limit.Type) {
			for _, single := range oneByOne(limit) {
				narrowed := &corev1.LimitRange{Spec: corev1.LimitRangeSpec{Limits: []corev1.LimitRangeItem{single}}}
				errs = append(errs, o.LimitRangerActions.ValidateLimit(narrowed, resource, part))
			}
		}
	}
	return utilerrors.Flatten(utilerrors.NewAggregate(errs))
}

// limited returns what a limit holds for, in upstream's order: each container as a Pod of its own, or else obj.
func limited(obj runtime.Object, limit corev1.LimitType) []runtime.Object {
	pod, isPod := obj.(*coreapi.Pod)
	if !isPod || limit != corev1.LimitTypeContainer {
		return []runtime.Object{obj}
	}
	var pods []runtime.Object
	for _, container := range slices.Concat(pod.Spec.Containers, pod.Spec.InitContainers) {
		pods = append(pods, &coreapi.Pod{Spec: coreapi.PodSpec{Containers: []coreapi.Container{container}}})
	}
	return pods
}

func oneByOne(limit corev1.LimitRangeItem) []corev1.LimitRangeItem {
	var singles []corev1.LimitRangeItem
	for _, name := range slices.Sorted(maps.Keys(limit.Min)) {
		singles = append(singles, corev1.LimitRangeItem{Type: limit.Type, Min: corev1.ResourceList{name: limit.Min[name]}})
	}
	for _, name := range slices.Sorted(maps.Keys(limit.Max)) {
		singles = append(singles, corev1.LimitRangeItem{Type: limit.Type, Max: corev1.ResourceList{name: limit.Max[name]}})
	}
	for _, name := range slices.Sorted(maps.Keys(limit.MaxLimitRequestRatio)) {
		singles = append(singles, corev1.LimitRangeItem{Type: limit.Type, MaxLimitRequestRatio: corev1.ResourceList{name: limit.MaxLimitRequestRatio[name]}})
	}
	return singles
}

type (
	emptyClient struct{ kubernetes.Interface }
	emptyCore   struct{ corev1client.CoreV1Interface }
	emptyRanges struct {
		corev1client.LimitRangeInterface
	}
)

func (emptyClient) CoreV1() corev1client.CoreV1Interface              { return emptyCore{} }
func (emptyCore) LimitRanges(string) corev1client.LimitRangeInterface { return emptyRanges{} }

func (emptyRanges) List(context.Context, metav1.ListOptions) (*corev1.LimitRangeList, error) {
	return &corev1.LimitRangeList{}, nil
}
