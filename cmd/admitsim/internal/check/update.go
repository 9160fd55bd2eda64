package check

import (
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/admitsim/admitsim/pipeline"
)

// patchFile is the file name of the pipeline's positions in a patch.
const patchFile = "<patch>"

var (
	podKind = schema.GroupKind{Kind: "Pod"}
	jobKind = schema.GroupKind{Group: "batch", Kind: "Job"}
)

// setByCluster are the fields, beside metadata and status, that the server, a plugin or a controller
// fills in once and for good. They stay if nothing records who set them.
var setByCluster = map[schema.GroupKind][]string{
	podKind:                         {"spec"},
	jobKind:                         {"spec.selector", "spec.template.metadata"},
	{Kind: "Namespace"}:             {"spec"},
	{Kind: "Node"}:                  {"spec"},
	{Kind: "PersistentVolume"}:      {"spec"},
	{Kind: "PersistentVolumeClaim"}: {"spec"},
	{Kind: "Service"}:               {"spec.loadBalancerClass"},
	{Kind: "ServiceAccount"}:        {"secrets", "imagePullSecrets"},

	{Group: "apps", Kind: "Deployment"}:           {"spec.replicas"},
	{Group: "apps", Kind: "StatefulSet"}:          {"spec.replicas"},
	{Group: "networking.k8s.io", Kind: "Ingress"}: {"spec.ingressClassName"},
}

// update returns the request that deploys o over old. The question is which of old's
// fields go away because o lacks them: those that an earlier manifest set, and no others.
func update(old, o *object, opts []pipeline.RequestOption) pipeline.Request {
	current := old.Object()
	replace := pipeline.Update(old.source(), o.source(), opts...)
	// A manifest is all the user's own, but the server gives a Job its selector.
	if !isExport(current) && o.kind.GroupKind() != jobKind {
		return replace
	}
	if manager := applier(current); manager != "" && lastApplied(current) == nil {
		return pipeline.Apply(old.source(), o.source(), append(opts, pipeline.FieldManager(manager), pipeline.Force())...)
	}
	patchType, patch, err := threeWayPatch(o.kind, current, o.Object())
	if err != nil {
		return replace // the manifest is malformed, and the server says best how
	}
	stored := pipeline.StoredAs(o.APIVersion, o.Kind, old.namespace, o.Name)
	return pipeline.Patch(stored, patchType, string(patch), append(opts, pipeline.Given(old.source()))...)
}

// applier returns the manager that owns most of an object, if it uses server-side apply.
func applier(obj *unstructured.Unstructured) string {
	var (
		main metav1.ManagedFieldsEntry
		most int
	)
	for _, entry := range obj.GetManagedFields() {
		if size := entry.FieldsV1.Size(); entry.Subresource == "" && size > most {
			main, most = entry, size
		}
	}
	if main.Operation != metav1.ManagedFieldsOperationApply {
		return ""
	}
	return main.Manager
}

// lastApplied returns the manifest that kubectl apply recorded, or nil.
func lastApplied(obj *unstructured.Unstructured) map[string]any {
	var manifest map[string]any
	if json.Unmarshal([]byte(obj.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), &manifest) != nil {
		return nil
	}
	return manifest
}

// threeWayPatch makes the patch that kubectl apply would send.
func threeWayPatch(kind schema.GroupVersionKind, current, manifest *unstructured.Unstructured) (types.PatchType, []byte, error) {
	typed, _ := scheme.Scheme.New(kind) // nil for a custom resource or a CRD
	original := lastApplied(current)
	// Lists are merged where it is known which items are the user's, and in a Pod, which has items injected.
	mergeLists := typed != nil && (original != nil || kind.GroupKind() == podKind)
	switch {
	case original != nil:
		record(manifest)
	case typed != nil:
		original = presumedManifest(current)
	}
	if current.GetAPIVersion() != manifest.GetAPIVersion() { // a field of one version means nothing in another
		current = &unstructured.Unstructured{}
	}
	if text(original, "apiVersion") != manifest.GetAPIVersion() {
		original = nil
	}
	sides := [][]byte{patchable(original), patchable(manifest.Object), patchable(current.Object)}
	if typed != nil {
		for _, side := range sides {
			if err := json.Unmarshal(side, reflect.New(reflect.TypeOf(typed).Elem()).Interface()); err != nil {
				return "", nil, err
			}
		}
	}
	if !mergeLists {
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(sides[0], sides[1], sides[2])
		return types.MergePatchType, patch, err
	}
	fields, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return "", nil, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(sides[0], sides[1], sides[2], fields, true)
	return types.StrategicMergePatchType, patch, err
}

// record notes a manifest in itself, as kubectl apply does.
func record(manifest *unstructured.Unstructured) {
	path := []string{"metadata", "annotations", corev1.LastAppliedConfigAnnotation}
	unstructured.RemoveNestedField(manifest.Object, path...)
	if annotations, _, _ := unstructured.NestedFieldNoCopy(manifest.Object, path[:2]...); annotations == nil {
		unstructured.RemoveNestedField(manifest.Object, path[:2]...)
	}
	_ = unstructured.SetNestedField(manifest.Object, string(encode(manifest.Object))+"\n", path...) // mistyped annotations are refused later
}

// presumedManifest returns the part of a built-in object that a manifest is taken to have set.
// That includes the defaults, which come back by themselves.
func presumedManifest(current *unstructured.Unstructured) map[string]any {
	manifest := current.DeepCopy().Object
	delete(manifest, "metadata")
	for _, field := range setByCluster[current.GroupVersionKind().GroupKind()] {
		unstructured.RemoveNestedField(manifest, strings.Split(field, ".")...)
	}
	return manifest
}

// patchable returns an object without what says which one it is, or when.
func patchable(obj map[string]any) []byte {
	if obj == nil {
		return []byte("{}")
	}
	obj = (&unstructured.Unstructured{Object: obj}).DeepCopy().Object
	for _, field := range []string{"apiVersion", "kind", "status"} {
		delete(obj, field)
	}
	for _, field := range []string{"name", "namespace", "uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"} {
		unstructured.RemoveNestedField(obj, "metadata", field)
	}
	return encode(obj)
}
