package client

import (
	"bytes"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"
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

// below returns the part of a set under one step, and whether the set has the step at all.
func below(fields *fieldpath.Set, step fieldpath.PathElement) (_ *fieldpath.Set, has bool) {
	children := fields.WithPrefix(step)
	return children, !children.Empty() || fields.Members.Has(step)
}

// shared counts the keys of obj, down to its lists, that a set has.
func shared(fields *fieldpath.Set, obj map[string]any) (n int) {
	for key, field := range obj {
		if children, has := below(fields, fieldpath.FieldNameElement(key)); has {
			child, _ := field.(map[string]any)
			n += 1 + shared(children, child)
		}
	}
	return n
}

// ownedBy returns the part of a stored object that a manager owns. Upstream's
// managedfields.ExtractInto does not serve, since it reads only the entries of an apply.
func ownedBy(manager string, current *unstructured.Unstructured) map[string]any {
	for _, entry := range current.GetManagedFields() {
		if fields := fieldsOf(entry); entry.Manager == manager && fields != nil && !fields.Empty() {
			owned, _ := extract(fields, current.Object).(map[string]any)
			return owned
		}
	}
	return map[string]any{}
}

// extract returns the part of a value that a set names.
func extract(fields *fieldpath.Set, whole any) any {
	if fields.Empty() {
		return whole
	}
	switch whole := whole.(type) {
	case map[string]any:
		part := map[string]any{}
		for key, child := range whole {
			if children, has := below(fields, fieldpath.FieldNameElement(key)); has {
				part[key] = extract(children, child)
			}
		}
		return part
	case []any:
		part, steps := []any{}, slices.AppendSeq(slices.Collect(fields.Children.All()), fields.Members.All())
		for _, element := range whole {
			if i := slices.IndexFunc(steps, func(step fieldpath.PathElement) bool { return leadsTo(step, element) }); i >= 0 {
				part = append(part, extract(withKeys(fields.WithPrefix(steps[i]), steps[i]), element))
			}
		}
		return part
	}
	return whole
}

// leadsTo reports whether a step, such as [port=80], names an element of a list.
func leadsTo(step fieldpath.PathElement, element any) bool {
	if step.Key == nil {
		return step.Value != nil && value.Equals(*step.Value, value.NewValueInterface(element))
	}
	fields, _ := element.(map[string]any)
	return !slices.ContainsFunc(*step.Key, func(key value.Field) bool { return !value.Equals(key.Value, value.NewValueInterface(fields[key.Name])) })
}

// withKeys adds to the fields of a list's element its keys, which it keeps whoever owns them.
func withKeys(fields *fieldpath.Set, step fieldpath.PathElement) *fieldpath.Set {
	if step.Key != nil && !fields.Empty() {
		for _, key := range *step.Key {
			fields.Members.Insert(fieldpath.FieldNameElement(key.Name))
		}
	}
	return fields
}
