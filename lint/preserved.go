package lint

import (
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/shape"
)

// checkPreserved finds the objects in which the server keeps a misspelt field without a
// word, even under strict field validation. That is a mistake where the schema lists
// fields, or is all that a user writes. Elsewhere it is the usual way to hold any JSON.
func (v *version) checkPreserved(n *shape.Node) {
	const keyword = "x-kubernetes-preserve-unknown-fields"
	if !ptr.Deref(n.XPreserveUnknownFields, false) {
		return
	}
	object := n
	for object.Type == "array" && object.Element() != nil { // the items inherit it
		if object = object.Element(); ptr.Deref(object.XPreserveUnknownFields, false) {
			return
		}
	}
	if object.Element() != nil || object.XIntOrString || object.Type != "object" && object.Type != "" {
		return
	}

	at := v.atKeyword(n, keyword)
	fields := slices.DeleteFunc(slices.Clone(object.Fields), func(f *shape.Node) bool { return v.foreign.Has(f.Field()) })
	optional := slices.IndexFunc(fields, func(f *shape.Node) bool {
		return !f.IsRequired() && (f.Name != "metadata" || !object.XEmbeddedResource)
	})
	switch {
	case optional >= 0:
		severity := Warning
		if v.isStatus(n) {
			severity = Note
		}
		v.report(PreservedTypos, severity, at, fmt.Sprintf(
			"a misspelling of a field such as %s is stored with no warning, even under strict field validation. "+
				"Remove %s, or move what is free-form to a field of its own.", fields[optional].Name, keyword))
	case n.Parent == nil || n.IsTopLevel("spec"):
		v.report(PreservedTypos, Warning, at, fmt.Sprintf(
			"any field is stored unchecked, misspelt ones too. List the fields in properties, and remove %s.", keyword))
	default:
		v.report(PreservedTypos, Note, at, fmt.Sprintf(
			"any field is stored unchecked, misspelt ones too. Unless the value is free-form, list its fields in properties, and remove %s.", keyword))
	}
}
