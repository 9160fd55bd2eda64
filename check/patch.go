package check

import (
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"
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
	if kind.GroupKind() == podKind {
		keepTolerations(manifest.Object, current.Object, original)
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

// keepTolerations adds to a Pod's manifest the tolerations that admission gave the Pod.
// The list is patched as a whole, and may only grow.
func keepTolerations(manifest, current, original map[string]any) {
	tolerations := func(pod map[string]any) []any {
		list, _, _ := unstructured.NestedSlice(pod, "spec", "tolerations")
		return list
	}
	kept := tolerations(manifest)
	if len(kept) == 0 {
		return
	}
	written := slices.Concat(kept, tolerations(original))
	for _, toleration := range tolerations(current) {
		if !slices.ContainsFunc(written, func(other any) bool { return keyOf(other) == keyOf(toleration) }) {
			kept = append(kept, toleration)
		}
	}
	_ = unstructured.SetNestedSlice(manifest, kept, "spec", "tolerations") // they came from there
}

func keyOf(toleration any) [2]string {
	fields, _ := toleration.(map[string]any)
	return [2]string{text(fields, "key"), text(fields, "effect")}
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
