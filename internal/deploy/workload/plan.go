package workload

import (
	"fmt"
	"maps"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// maxReplicas bounds the Pods of one workload that are followed.
const maxReplicas = 10_000

// A plan is what a controller does about a change to its workload.
type plan struct {
	// Kept Pods stay as they are, Old ones are deleted and New ones created.
	Kept, Old, New int
	// Surge is how many Pods there may be above the replicas, and Unavailable how many below.
	Surge, Unavailable int
	// Recreates says that all the old Pods go first.
	Recreates bool
	// Finishes says that the Pods end by themselves, as a Job's do.
	Finishes bool
}

// planOf compares a workload as it was saved before and after a write. One of them may be nil.
func planOf(before, after map[string]any) plan {
	was, is := fields(before), fields(after)
	kind := was.text("kind")
	if after != nil {
		kind = is.text("kind")
	}
	if kind == "Job" || kind == "CronJob" {
		return jobRollout(kind, was, is)
	}
	running, wanted := was.replicas(), is.replicas()
	if was.number(0, "status.observedGeneration") > 0 && kind != "DaemonSet" {
		running = min(running, was.number(0, "status.replicas"))
	}
	r := plan{Kept: min(running, wanted)}
	if changed := !reflect.DeepEqual(was.at("spec.template"), is.at("spec.template")); changed && after != nil {
		r.Kept = min(r.Kept, r.followStrategy(kind, is, wanted))
	}
	r.Old, r.New = running-r.Kept, wanted-r.Kept
	return r
}

// followStrategy sets how the Pods are replaced after a change of the template, and returns how many are not.
func (r *plan) followStrategy(kind string, workload fields, wanted int) (kept int) {
	strategy := "spec.updateStrategy"
	if kind == "Deployment" {
		strategy = "spec.strategy"
	}
	switch how := workload.text(strategy + ".type"); {
	case how == "" || how == "OnDelete" || workload.at("spec.paused") == true:
		return wanted
	case how == "Recreate":
		r.Recreates = true
		return 0
	}
	r.Surge = workload.share(strategy+".rollingUpdate.maxSurge", wanted, true)
	r.Unavailable = workload.share(strategy+".rollingUpdate.maxUnavailable", wanted, kind != "Deployment")
	if r.Surge == 0 {
		r.Unavailable = max(r.Unavailable, 1)
	}
	return workload.number(0, strategy+".rollingUpdate.partition")
}

func jobRollout(kind string, was, is fields) plan {
	spec := "spec"
	if kind == "CronJob" {
		spec = "spec.jobTemplate.spec"
	}
	r := plan{Finishes: true}
	started := kind == "Job" && was != nil && was.at("spec.suspend") != true
	if is != nil && !started && is.at("spec.suspend") != true {
		r.New = min(is.number(1, spec+".parallelism"), is.number(maxReplicas, spec+".completions"), maxReplicas)
	}
	return r
}

// fields is a saved workload.
type fields map[string]any

func (f fields) at(path string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(f, strings.Split(path, ".")...)
	return value
}

func (f fields) text(path string) string {
	text, _ := f.at(path).(string)
	return text
}

func (f fields) number(otherwise int, path string) int {
	if n, ok := f.at(path).(int64); ok {
		return int(n)
	}
	return otherwise
}

// share returns a number, or a percentage of a total.
func (f fields) share(path string, total int, roundUp bool) int {
	if percent := f.text(path); percent != "" {
		n, _ := intstr.GetScaledValueFromIntOrPercent(new(intstr.FromString(percent)), total, roundUp) // it was validated
		return n
	}
	return f.number(0, path)
}

// replicas takes a cluster to have one node, unless a DaemonSet's status says more.
func (f fields) replicas() int {
	if f == nil {
		return 0
	}
	return min(max(f.number(max(f.number(1, "status.desiredNumberScheduled"), 1), "spec.replicas"), 0), maxReplicas)
}

// claimsOf returns the claims of a StatefulSet's nth Pod, and nothing for any other workload.
func claimsOf(saved map[string]any, n int) []*settings.Pod {
	set := fields(saved)
	templates, _ := set.at("spec.volumeClaimTemplates").([]any)
	selected, _ := set.at("spec.selector.matchLabels").(map[string]any)
	var claims []*settings.Pod
	for i, each := range templates {
		template, _ := runtime.DeepCopyJSONValue(each).(map[string]any)
		labels := map[string]any{}
		written, _ := fields(template).at("metadata.labels").(map[string]any)
		maps.Copy(labels, written)
		maps.Copy(labels, selected)
		name := fmt.Sprintf("%s-%s-%d", fields(template).text("metadata.name"), set.text("metadata.name"), set.number(0, "spec.ordinals.start")+n)
		claims = append(claims, &settings.Pod{
			Object: map[string]any{
				"apiVersion": "v1", "kind": "PersistentVolumeClaim", "spec": template["spec"],
				"metadata": map[string]any{
					"name": name, "namespace": set.text("metadata.namespace"), "labels": labels, "annotations": fields(template).at("metadata.annotations"),
				},
			},
			Template: fieldref.Path{}.Child("spec").Child("volumeClaimTemplates").At(i),
			Creator:  controller("statefulset-controller"),
		})
	}
	return claims
}
