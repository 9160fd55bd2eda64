package lint

import (
	"fmt"

	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/shape"
)

// This file finds the schemas that the server accepts, and with which it mishandles an ordinary object.

func (v *version) checkSet(n *shape.Node) {
	if ptr.Deref(n.XListType, "") != "set" || n.Item == nil {
		return
	}
	if items := map[string]string{"object": "objects", "array": "lists"}[n.Item.Type]; items != "" {
		v.report(SetOfObjects, Warning, v.atKeyword(n, shape.ListType), fmt.Sprintf(
			"server-side apply cannot merge a set of %s, so every apply fails once the manifest or the stored object has an item here. "+
				"Make it a list of the type map, with keys, or an atomic one with a rule against duplicates.", items))
	}
}

// checkMetadata finds what controller-gen writes for a nested ObjectMeta by default. The server
// keeps the fields of metadata by itself only in a resource.
func (v *version) checkMetadata(n *shape.Node) {
	if n.Name != "metadata" || n.Parent.IsResource() || n.Type != "object" || len(n.Fields) > 0 || n.IsMap() || n.KeepsUnknown() || n.XEmbeddedResource {
		return
	}
	severity := Warning
	if v.isStatus(n) {
		severity = Note
	}
	v.report(BareMetadata, severity, v.atField(n), "the schema declares none of its fields, so labels, annotations and a name are dropped, or refused under strict field validation. "+
		"Declare them, as controller-gen does with crd:generateEmbeddedObjectMeta=true.")
}
