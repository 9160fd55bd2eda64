package client

import (
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/admitsim/admitsim/internal/deploy/object"
)

// A Diff is a patch, or why none could be made.
type Diff struct {
	Type  types.PatchType
	Patch []byte
	Err   error
}

// Empty reports whether the patch would change nothing.
func (d Diff) Empty() bool { return d.Err == nil && string(d.Patch) == "{}" }

// threeWay returns the patch that sets what modified has, and removes what original has and
// modified lacks. It merges the lists of a built-in kind by their keys.
func threeWay(it *object.Item, original, modified map[string]any) Diff {
	if it.Resource.Custom {
		return threeWayReplacingLists(it, original, modified)
	}
	typed, err := it.Resource.Scope.Creater.New(it.GVK)
	if err != nil {
		return Diff{Err: err}
	}
	fields, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return Diff{Err: err}
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(encodeObject(original), object.Encode(modified), object.Encode(it.Current.Object), fields, true)
	return Diff{types.StrategicMergePatchType, patch, err}
}

func threeWayReplacingLists(it *object.Item, original, modified map[string]any) Diff {
	patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(encodeObject(original), object.Encode(modified), object.Encode(it.Current.Object))
	return Diff{types.MergePatchType, patch, err}
}

// encodeObject takes nil for an object with no fields.
func encodeObject(obj map[string]any) []byte {
	if obj == nil {
		return []byte("{}")
	}
	return object.Encode(obj)
}

// lastManifest returns the old manifest of an item as a client had it, or nil if the old object is none.
func lastManifest(c Cluster, it *object.Item) map[string]any {
	old := c.Old(it.Given)
	if old == nil || old.Exported {
		return nil
	}
	manifest := old.Object()
	manifest.SetNamespace(it.SentTo)
	return manifest.Object
}
