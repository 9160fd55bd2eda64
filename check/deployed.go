package check

import "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

// deployed holds the old objects by kind and name, and then by namespace.
type deployed map[identity]map[string]*object

func indexDeployed(objects []*object) (deployed, error) {
	for _, o := range objects {
		if o.Namespace == "" && isExport(o.Object()) {
			o.namespace = "" // an export names its namespace if it has one
		}
	}
	objects, err := unambiguous(objects)
	index := deployed{}
	for _, o := range objects {
		if o.Name == "" {
			continue
		}
		name := identity{kind: o.kind.GroupKind(), name: o.Name}
		if index[name] == nil {
			index[name] = map[string]*object{}
		}
		index[name][o.namespace] = o
	}
	return index, err
}

// isExport tells what a server returned from what a person wrote.
func isExport(obj *unstructured.Unstructured) bool {
	return obj.GetUID() != "" || obj.GetResourceVersion() != "" || obj.GetGeneration() != 0 ||
		text(obj.Object, "metadata", "creationTimestamp") != "" || len(obj.GetManagedFields()) > 0
}

func (d deployed) namesakes(o *object) map[string]*object {
	return d[identity{kind: o.kind.GroupKind(), name: o.Name}]
}

// find returns the object that o replaces, or nil.
func (d deployed) find(o *object) *object {
	if old := d.namesakes(o)[o.namespace]; old != nil {
		return old
	}
	return d.namesakes(o)[""]
}
