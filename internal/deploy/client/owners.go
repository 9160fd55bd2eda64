package client

import (
	"bytes"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/admitsim/admitsim/internal/deploy/object"
)

// This file reads who owns which fields of a stored object.

// fieldsOf returns the set of fields in an entry. It is nil for one about a subresource.
func fieldsOf(entry metav1.ManagedFieldsEntry) *fieldpath.Set {
	fields := &fieldpath.Set{}
	if entry.Subresource != "" || entry.FieldsV1 == nil || fields.FromJSON(bytes.NewReader(entry.FieldsV1.GetRawBytes())) != nil {
		return nil
	}
	return fields
}

// manages reports whether a sender has an entry in an object's managedFields.
func manages(by Sender, obj *unstructured.Unstructured) bool {
	return slices.ContainsFunc(obj.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager == by.Manager && entry.Operation == by.Operation
	})
}

// mainOwner returns who owns most of a manifest's fields in a stored object. Of equals, it prefers one that applies.
func mainOwner(current, manifest *unstructured.Unstructured) (owner Sender) {
	most := -1
	for _, entry := range current.GetManagedFields() {
		if fields := fieldsOf(entry); fields != nil {
			if n := shared(fields, manifest.Object); n > most || n == most && entry.Operation == byApply {
				owner, most = Sender{Manager: entry.Manager, Operation: entry.Operation}, n
			}
		}
	}
	return owner
}

// shared counts the keys of obj, down to its lists, that a set has.
func shared(fields *fieldpath.Set, obj map[string]any) (n int) {
	for key, field := range obj {
		step := fieldpath.FieldNameElement(key)
		if children := fields.WithPrefix(step); !children.Empty() || fields.Members.Has(step) {
			child, _ := field.(map[string]any)
			n += 1 + shared(children, child)
		}
	}
	return n
}

// ownedBy returns the part of a stored object that a manager owns. Upstream's
// managedfields.ExtractInto does not serve, since it reads only the entries of an apply.
func ownedBy(manager string, it *object.Item) (map[string]any, error) {
	for _, entry := range it.Current.GetManagedFields() {
		if fields := fieldsOf(entry); entry.Manager == manager && fields != nil && !fields.Empty() {
			whole, err := it.Types().ObjectToTyped(it.Current, typed.AllowDuplicates)
			if err != nil {
				return nil, err
			}
			owned, _ := whole.ExtractItems(fields.Leaves(), typed.WithAppendKeyFields()).AsValue().Unstructured().(map[string]any)
			return owned, nil
		}
	}
	return map[string]any{}, nil
}
