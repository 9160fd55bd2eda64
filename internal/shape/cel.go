package shape

import apiservercel "k8s.io/apiserver/pkg/cel"

// This file says where the server runs rules. It accepts a rule anywhere, but at run time
// it follows only the fields that have a CEL type.

// HidesRules returns the schema at or above n from which on the server runs no rule, or nil.
func (n *Node) HidesRules() *Node {
	if n.Parent == nil {
		return nil
	}
	if above := n.Parent.HidesRules(); above != nil || n.IsElement() {
		return above
	}
	_, canBeNamed := apiservercel.Escape(n.Name)
	switch {
	case !n.hasCELType():
		return n
	case canBeNamed && (!n.Parent.hasCELType() || n.Parent.IsFixedMetadata() && n.Name != "name" && n.Name != "generateName"):
		return n.Parent
	}
	return nil
}

func (n *Node) hasCELType() bool {
	switch {
	case n.XIntOrString:
		return true
	case n.Type == "array":
		return n.Item != nil && n.Item.hasCELType()
	case n.Type == "object" && n.Value != nil:
		return n.Value.hasCELType()
	}
	return n.Type != ""
}

// IsFixedMetadata reports whether n is the metadata of a resource, and rules see only its name
// and generateName. They see what it declares if the schema also declares all of the envelope.
func (n *Node) IsFixedMetadata() bool {
	if n.Name != "metadata" || !n.Parent.IsResource() {
		return false
	}
	isText := func(parent *Node, name string) bool { return parent.Child(name).Type == "string" }
	return !isText(n.Parent, "apiVersion") || !isText(n.Parent, "kind") || !isText(n, "name") || !isText(n, "generateName")
}
