package snapshotfile

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/manifest"
)

// Encode returns the file. It is the same for the same cluster: it has no time of its own and no
// resource versions, and the order of its arguments does not show. It changes the objects.
func Encode(header Header, objects []*unstructured.Unstructured) ([]byte, error) {
	header.Aggregated = slices.Compact(slices.Sorted(slices.Values(header.Aggregated)))
	header.Unread = slices.SortedFunc(slices.Values(header.Unread), compareUnread)
	header.Unread = slices.CompactFunc(header.Unread, func(a, b Unread) bool { return compareUnread(a, b) == 0 })
	header.sort()
	fields, err := yaml.Marshal(header)
	if err != nil {
		return nil, err
	}
	file := fmt.Appendf(nil, "apiVersion: %s\nkind: %s\nformatVersion: %d\n%s", APIVersion, Kind, formatVersion, fields)

	objects = slices.SortedFunc(slices.Values(objects), func(a, b *unstructured.Unstructured) int {
		return cmp.Or(compareObjects(a, b), cmp.Compare(a.GetAPIVersion(), b.GetAPIVersion()))
	})
	for _, obj := range slices.CompactFunc(objects, func(a, b *unstructured.Unstructured) bool { return compareObjects(a, b) == 0 }) {
		obj.SetResourceVersion("")
		text, err := encodeObject(obj)
		if err != nil {
			return nil, fmt.Errorf("writing the %s %s: %w", obj.GetKind(), obj.GetName(), err)
		}
		file = fmt.Appendf(file, "---\n%s", text)
	}
	file = fmt.Appendf(file, "---\napiVersion: %s\nkind: %s\n", APIVersion, endKind)
	if len(file) > manifest.MaxFileSize {
		return nil, fmt.Errorf("the snapshot has %d MiB, and no file of more than %d MiB can be read", len(file)>>20, manifest.MaxFileSize>>20)
	}
	return file, nil
}

func compareObjects(a, b *unstructured.Unstructured) int {
	return cmp.Or(
		cmp.Compare(a.GroupVersionKind().Group, b.GroupVersionKind().Group), cmp.Compare(a.GetKind(), b.GetKind()),
		cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()),
	)
}

// encodeObject falls back on JSON for what YAML does not bring back as it was, such as the key <<.
func encodeObject(obj *unstructured.Unstructured) ([]byte, error) {
	data, err := obj.MarshalJSON()
	if err != nil {
		return nil, err
	}
	want, err := manifest.FromJSON("", data)
	if err != nil {
		return nil, err
	}
	if text, err := yaml.JSONToYAML(data); err == nil {
		if got, err := manifest.ParseFragment("", text); err == nil && (bytes.Equal(got.JSON(), want.JSON()) || reflect.DeepEqual(got.Object(), want.Object())) {
			return text, nil
		}
	}
	return data, nil
}
