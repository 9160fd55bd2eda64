package intree

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/kubernetes/pkg/apis/apps"
	"k8s.io/kubernetes/pkg/apis/batch"
	coreapi "k8s.io/kubernetes/pkg/apis/core"

	"github.com/admitsim/admitsim/internal/upstream/older"
)

// modernized replaces, in a copy, what the release allows and today's validation refuses. Values that
// differ still do afterwards, so an update of what is immutable is still refused.
func modernized(obj runtime.Object) runtime.Object {
	if podSpecOf(obj) == nil {
		return obj
	}
	obj = obj.DeepCopyObject()
	spec := podSpecOf(obj)
	// Under Never, every release refuses that policy.
	if older.InitContainerCannotRestart.Undone() && spec.RestartPolicy != coreapi.RestartPolicyNever {
		for i := range spec.InitContainers {
			forgoRestarts(&spec.InitContainers[i])
		}
	}
	if _, isPod := obj.(*coreapi.Pod); older.TemplateNeedsImageReference.Undone() && !isPod {
		for _, volume := range spec.Volumes {
			if volume.Image != nil {
				volume.Image.Reference += "-"
			}
		}
	}
	return obj
}

func forgoRestarts(c *coreapi.Container) {
	for i, policy := range c.ResizePolicy {
		if policy.RestartPolicy == coreapi.RestartContainer {
			c.ResizePolicy[i].RestartPolicy = coreapi.NotRequired
			c.WorkingDir += fmt.Sprint("\x00", i) // which may be any text, and keeps the difference
		}
	}
}

func podSpecOf(obj runtime.Object) *coreapi.PodSpec {
	switch obj := obj.(type) {
	case *coreapi.Pod:
		return &obj.Spec
	case *coreapi.PodTemplate:
		return &obj.Template.Spec
	case *coreapi.ReplicationController:
		if obj.Spec.Template != nil {
			return &obj.Spec.Template.Spec
		}
	case *apps.Deployment:
		return &obj.Spec.Template.Spec
	case *apps.ReplicaSet:
		return &obj.Spec.Template.Spec
	case *apps.DaemonSet:
		return &obj.Spec.Template.Spec
	case *apps.StatefulSet:
		return &obj.Spec.Template.Spec
	case *batch.Job:
		return &obj.Spec.Template.Spec
	case *batch.CronJob:
		return &obj.Spec.JobTemplate.Spec.Template.Spec
	}
	return nil
}
