package client

import (
	"cmp"
	"crypto/x509"
	"encoding/base64"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/upstream"
)

// edit makes of a manifest what Flux applies, and warns of what is lost on the way.
func (f *flux) edit(it *object.Item) (lost []object.Remark) {
	manifest := it.Manifest
	if written, _, _ := unstructured.NestedFieldNoCopy(manifest.Object, "metadata", "labels"); written != nil && manifest.GetLabels() == nil {
		lost = append(lost, object.Warning(it.Locate("metadata.labels"), "Flux drops all the labels without a word, because one is not a string"))
	}
	if f.release != (release{}) {
		manifest.SetLabels(with(manifest.GetLabels(), map[string]string{fluxPrefix + "name": f.release.name, fluxPrefix + "namespace": f.release.namespace}))
	}
	if it.Kind == "Role" || it.Kind == "ClusterRole" {
		return lost
	}
	// Under Strict, the server is to see the unknown fields.
	if normal, unknown := normalized(manifest); normal != nil && (len(unknown) == 0 || f.FieldValidation != strict) {
		manifest.Object = normal
		for _, complaint := range unknown {
			if field, _ := upstream.UnknownField(complaint.Error()); f.FieldValidation != metav1.FieldValidationIgnore {
				lost = append(lost, object.Warning(it.Locate(field), complaint.Error()+", which Flux drops without a word"))
			}
		}
	}
	if it.Role() != object.Definition {
		delete(manifest.Object, "status")
		return lost
	}
	// A placeholder would overwrite the bundle that cert-manager injects.
	bundle := []string{"spec", "conversion", "webhook", "clientConfig", "caBundle"}
	if pem, _ := base64.StdEncoding.DecodeString(object.Text(manifest.Object, bundle...)); !x509.NewCertPool().AppendCertsFromPEM(pem) {
		unstructured.RemoveNestedField(manifest.Object, bundle...)
	}
	return lost
}

// normalized returns a built-in object after a trip through its Go type, and the fields that the type
// lacks. It is nil for any other object, and for one with a mistyped value.
func normalized(manifest *unstructured.Unstructured) (normal map[string]any, unknown []error) {
	typed, err := scheme.Scheme.New(manifest.GroupVersionKind())
	if err != nil {
		return nil, nil
	}
	err = runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(manifest.Object, typed, true)
	if complaints, ok := runtime.AsStrictDecodingError(err); ok {
		unknown = complaints.Errors()
	} else if err != nil {
		return nil, nil
	}
	spellOut(typed)
	normal, _ = runtime.DefaultUnstructuredConverter.ToUnstructured(typed) // nil leaves the manifest as it is
	return normal, unknown
}

// spellOut writes what the server would make of ports with no protocol and of stringData.
func spellOut(typed runtime.Object) {
	pod := &corev1.PodSpec{}
	switch obj := typed.(type) {
	case *corev1.Secret:
		for key, value := range obj.StringData {
			if obj.Data == nil {
				obj.Data = map[string][]byte{}
			}
			obj.Data[key] = []byte(value)
		}
		obj.StringData = nil
	case *corev1.Service:
		for i, port := range obj.Spec.Ports {
			obj.Spec.Ports[i].Protocol = cmp.Or(port.Protocol, corev1.ProtocolTCP)
		}
	case *corev1.Pod:
		pod = &obj.Spec
	case *appsv1.Deployment:
		pod = &obj.Spec.Template.Spec
	case *appsv1.StatefulSet:
		pod = &obj.Spec.Template.Spec
	case *appsv1.DaemonSet:
		pod = &obj.Spec.Template.Spec
	case *appsv1.ReplicaSet:
		pod = &obj.Spec.Template.Spec
	case *batchv1.Job:
		pod = &obj.Spec.Template.Spec
	case *batchv1.CronJob:
		pod = &obj.Spec.JobTemplate.Spec.Template.Spec
	}
	for _, container := range pod.Containers {
		for i, port := range container.Ports {
			container.Ports[i].Protocol = cmp.Or(port.Protocol, corev1.ProtocolTCP)
		}
	}
}

// cleanup returns the JSON patch by which Flux takes over what kubectl wrote in the stored object, or nil.
func (f *flux) cleanup(it *object.Item) []byte {
	if it.Current == nil || says(it.Manifest, "ssa", "Merge") || says(it.Current, "ssa", "Merge") {
		return nil
	}
	var patch []map[string]any
	for _, note := range [][2]string{
		{"annotations", corev1.LastAppliedConfigAnnotation}, {"annotations", fluxPrefix + "checksum"},
		{"annotations", "fluxcd.io/sync-checksum"}, {"labels", "fluxcd.io/sync-gc-mark"},
	} {
		if _, found, _ := unstructured.NestedFieldNoCopy(it.Current.Object, "metadata", note[0], note[1]); found {
			patch = append(patch, map[string]any{"op": "remove", "path": "/metadata/" + note[0] + "/" + strings.ReplaceAll(note[1], "/", "~1")})
		}
	}
	if entries := f.takeOver(it.Current.GetManagedFields()); entries != nil {
		patch = append(patch, map[string]any{"op": "replace", "path": "/metadata/managedFields", "value": entries})
	}
	if patch == nil {
		return nil
	}
	return object.Encode(patch)
}

// takeOver returns managedFields in which Flux owns what kubectl did, or nil if that changes nothing.
func (f *flux) takeOver(entries []metav1.ManagedFieldsEntry) []metav1.ManagedFieldsEntry {
	manager := f.Sender().Manager
	isOwn := func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager == manager && entry.Operation == byApply
	}
	isTaken := func(entry metav1.ManagedFieldsEntry) bool {
		updates := entry.Operation == byUpdate && (entry.Manager == "before-first-apply" || strings.HasPrefix(entry.Manager, manager))
		return entry.Subresource == "" && (updates || strings.HasPrefix(entry.Manager, "kubectl"))
	}
	first := slices.IndexFunc(entries, isTaken)
	if first < 0 {
		return nil
	}
	own, fields := entries[first], &fieldpath.Set{}
	var others []metav1.ManagedFieldsEntry
	for _, entry := range entries {
		if !isOwn(entry) && !isTaken(entry) {
			others = append(others, entry)
		} else if theirs := fieldsOf(entry); theirs != nil {
			fields = fields.Union(theirs)
		}
		if isOwn(entry) {
			own = entry
		}
	}
	encoded, _ := fields.ToJSON() // they were JSON a moment ago
	own.Manager, own.Operation, own.FieldsV1 = manager, byApply, metav1.NewFieldsV1(string(encoded))
	return append(others, own)
}
