package check

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
)

// threeWay returns the patch that sets what modified has, and removes what original has and
// modified lacks. It merges the lists of a built-in kind by their keys.
func (it *item) threeWay(original, modified map[string]any) diff {
	if it.resource.Custom {
		return it.threeWayReplacingLists(original, modified)
	}
	typed, err := it.resource.Scope.Creater.New(it.kind)
	if err != nil {
		return diff{err: err}
	}
	fields, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return diff{err: err}
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(encodeObject(original), encode(modified), encode(it.current.Object), fields, true)
	return diff{types.StrategicMergePatchType, patch, err}
}

func (it *item) threeWayReplacingLists(original, modified map[string]any) diff {
	patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(encodeObject(original), encode(modified), encode(it.current.Object))
	return diff{types.MergePatchType, patch, err}
}

// encodeObject takes nil for an object with no fields.
func encodeObject(obj map[string]any) []byte {
	if obj == nil {
		return []byte("{}")
	}
	return encode(obj)
}

// dropRecords removes from an object what the server writes in it, so that an export can pass for a manifest.
func dropRecords(obj map[string]any) {
	delete(obj, "status")
	for _, field := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"} {
		unstructured.RemoveNestedField(obj, "metadata", field)
	}
}

// lastManifest returns the old manifest of an item as a client had it, or nil if the old object is none.
func (r *rehearsal) lastManifest(it *item) map[string]any {
	old := r.deployed.find(it.object)
	if old == nil || old.exported {
		return nil
	}
	manifest := old.Object()
	manifest.SetNamespace(it.sentTo)
	if !r.exact {
		dropRecords(manifest.Object)
	}
	return manifest.Object
}
