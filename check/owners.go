package check

import (
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
)

// This file works out which fields of a stored object its last manifest set.

// setByCluster are the fields, beside metadata and status, that the server, a plugin or a controller
// fills in once and for good. They stay if nothing records who set them.
var setByCluster = map[schema.GroupKind][]string{
	podKind:                    {"spec"},
	jobKind:                    {"spec.selector", "spec.template.metadata"},
	namespaceKind:              {"spec"},
	claimKind:                  {"spec"},
	serviceKind:                {"spec.loadBalancerClass"},
	{Kind: "Node"}:             {"spec"},
	{Kind: "PersistentVolume"}: {"spec"},
	{Kind: "ServiceAccount"}:   {"secrets", "imagePullSecrets"},

	{Group: "apps", Kind: "Deployment"}:           {"spec.replicas"},
	{Group: "apps", Kind: "StatefulSet"}:          {"spec.replicas"},
	{Group: "networking.k8s.io", Kind: "Ingress"}: {"spec.ingressClassName"},
}

// presumedManifest returns the part of a built-in object that a manifest is taken to have set.
// That includes the defaults, which come back by themselves.
func presumedManifest(current *unstructured.Unstructured) map[string]any {
	manifest := current.DeepCopy().Object
	delete(manifest, "metadata")
	delete(manifest, "status")
	for _, field := range setByCluster[current.GroupVersionKind().GroupKind()] {
		unstructured.RemoveNestedField(manifest, strings.Split(field, ".")...)
	}
	return manifest
}

// presumedOwners returns managedFields for an export that has none. input, which replaces it, may be nil.
func (it *item) presumedOwners(export *unstructured.Unstructured, input *object, by sender) []metav1.ManagedFieldsEntry {
	switch recorded := lastApplied(export); {
	case recorded != nil:
		_ = unstructured.SetNestedField(recorded, "", "metadata", "annotations", corev1.LastAppliedConfigAnnotation) // else it has no owner
		return it.owners(recorded, kubectl{}.sender())
	case !it.resource.Custom && it.role() != definition:
		presumed := unstructured.Unstructured{Object: presumedManifest(export)}
		presumed.SetLabels(map[string]string{managedByLabel: ""}) // an owner needs a field
		return it.owners(presumed.Object, by)
	case input != nil:
		return it.owners(input.Object().Object, by)
	}
	return nil
}

// owners returns the managedFields by which a sender owns the fields of a manifest, or nil if they do not fit the schema.
func (it *item) owners(manifest map[string]any, by sender) []metav1.ManagedFieldsEntry {
	scope, applied := it.resource.Scope, (&unstructured.Unstructured{Object: manifest}).DeepCopy()
	dropRecords(applied.Object)
	applied.SetGroupVersionKind(it.kind)
	empty, err := scope.Creater.New(scope.Kind)
	if err != nil {
		return nil
	}
	owned, err := scope.FieldManager.Apply(empty, applied, by.manager, true)
	if err != nil {
		return nil
	}
	accessor, _ := meta.Accessor(owned) // it is of a stored kind
	entries := accessor.GetManagedFields()
	for i := range entries {
		entries[i].Operation = by.operation
	}
	return entries
}

// fieldsOf decodes the set of fields in an entry. It is nil for one about a subresource.
func fieldsOf(entry metav1.ManagedFieldsEntry) map[string]any {
	var fields map[string]any
	if entry.Subresource != "" || entry.FieldsV1 == nil || json.Unmarshal(entry.FieldsV1.GetRawBytes(), &fields) != nil {
		return nil
	}
	return fields
}

// mainOwner returns who owns most of a manifest's fields in a stored object. Of equals, it prefers one that applies.
func mainOwner(current, manifest *unstructured.Unstructured) (owner sender) {
	most := -1
	for _, entry := range current.GetManagedFields() {
		if fields := fieldsOf(entry); fields != nil {
			if n := shared(fields, manifest.Object); n > most || n == most && entry.Operation == byApply {
				owner, most = sender{manager: entry.Manager, operation: entry.Operation}, n
			}
		}
	}
	return owner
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

// ownedBy returns the part of a stored object that a manager owns.
func ownedBy(manager string, current *unstructured.Unstructured) map[string]any {
	for _, entry := range current.GetManagedFields() {
		if fields := fieldsOf(entry); entry.Manager == manager && len(fields) > 0 {
			owned, _ := extract(fields, current.Object).(map[string]any)
			return owned
		}
	}
	return map[string]any{}
}

// extract returns the part of a value that a set of managed fields names.
func extract(fields map[string]any, value any) any {
	if len(fields) == 0 {
		return value
	}
	switch value := value.(type) {
	case map[string]any:
		part := map[string]any{}
		for key, child := range value {
			if below, owned := fields["f:"+key].(map[string]any); owned {
				part[key] = extract(below, child)
			}
		}
		return part
	case []any:
		part := []any{}
		for _, element := range value {
			for name, below := range fields {
				if below, _ := below.(map[string]any); names(name, element) {
					part = append(part, extractElement(name, below, element))
					break
				}
			}
		}
		return part
	}
	return value
}

// names reports whether a name in a set of managed fields, such as k:{"port":80}, is that of a list's element.
func names(name string, element any) bool {
	form, encoded, _ := strings.Cut(name, ":")
	var wanted any
	if form != "k" && form != "v" || json.Unmarshal([]byte(encoded), &wanted) != nil {
		return false
	}
	keys, keyed := wanted.(map[string]any)
	fields, _ := element.(map[string]any)
	for key, value := range keys {
		if !reflect.DeepEqual(fields[key], value) {
			return false
		}
	}
	return keyed || reflect.DeepEqual(wanted, element)
}

// extractElement is extract for an element of a list, which keeps its keys whoever owns them.
func extractElement(name string, fields map[string]any, element any) any {
	extracted := extract(fields, element)
	if part, ok := extracted.(map[string]any); ok && len(fields) > 0 {
		_ = json.Unmarshal([]byte(strings.TrimPrefix(name, "k:")), &part) // names has decoded it
	}
	return extracted
}

// manages reports whether a sender has an entry in an object's managedFields.
func manages(by sender, obj *unstructured.Unstructured) bool {
	return slices.ContainsFunc(obj.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager == by.manager && entry.Operation == by.operation
	})
}
