package check

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/pipeline"
)

var (
	podKind = schema.GroupKind{Kind: "Pod"}
	jobKind = schema.GroupKind{Group: "batch", Kind: "Job"}
)

// update returns the request that deploys o over old. The question is which of old's
// fields go away because o lacks them: those that an earlier manifest set, and no others.
func update(old, o *object, opts []pipeline.RequestOption) pipeline.Request {
	current, manifest := old.Object(), o.Object()
	replace := pipeline.Update(old.source(), o.source(), opts...)
	// A manifest is all the user's own, but the server gives a Job its selector.
	if !isExport(current) && o.kind.GroupKind() != jobKind {
		return replace
	}
	if manager := applier(current, manifest); manager != "" && lastApplied(current) == nil {
		return pipeline.Apply(old.source(), o.source(), append(opts, pipeline.FieldManager(manager), pipeline.Force())...)
	}
	patchType, patch, err := threeWayPatch(o.kind, current, manifest)
	if err != nil {
		return replace // the manifest is malformed, and the server says best how
	}
	stored := pipeline.StoredAs(o.APIVersion, o.Kind, old.namespace, o.Name)
	return pipeline.Patch(stored, patchType, string(patch), append(opts, pipeline.Given(old.source()))...)
}

// applier returns the manager that owns most of a manifest's fields in the deployed
// object, if it uses server-side apply.
func applier(current, manifest *unstructured.Unstructured) string {
	manager, most := "", -1
	for _, entry := range current.GetManagedFields() {
		var fields map[string]any
		if entry.Subresource != "" || entry.FieldsV1 == nil || json.Unmarshal(entry.FieldsV1.GetRawBytes(), &fields) != nil {
			continue
		}
		switch n := shared(fields, manifest.Object); {
		case entry.Operation == metav1.ManagedFieldsOperationApply && n >= most:
			manager, most = entry.Manager, n
		case n > most:
			manager, most = "", n
		}
	}
	return manager
}

// shared counts the keys of obj, down to its lists, that a set of managed fields has.
func shared(fields, obj map[string]any) (n int) {
	for key, value := range obj {
		if below, owned := fields["f:"+key].(map[string]any); owned {
			child, _ := value.(map[string]any)
			n += 1 + shared(below, child)
		}
	}
	return n
}

// lastApplied returns the manifest that kubectl apply recorded, or nil.
func lastApplied(obj *unstructured.Unstructured) map[string]any {
	var manifest map[string]any
	if json.Unmarshal([]byte(obj.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), &manifest) != nil {
		return nil
	}
	return manifest
}
