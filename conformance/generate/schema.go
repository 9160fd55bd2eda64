package generate

import (
	"maps"
	"slices"

	"github.com/admitsim/admitsim/internal/analysis/random"
)

// maxEntries bounds lists and maps, which keeps the estimated cost of rules within the server's budget.
const maxEntries = random.MaxEntries

type shape int

const (
	leafShape shape = iota
	objectShape
	mapShape
	listShape
)

// A node is a structural schema in a form that values can be made from.
type node struct {
	shape  shape
	leaf   *leaf
	fields []*field // of an object
	elem   *node    // of a map or list

	listType     string
	nullable     bool
	defaultValue any
	keywords     map[string]any
	rules        []any
	// uncorrelated nodes lie in a list without keys, where no rule may use oldSelf.
	uncorrelated bool
	// untyped nodes keep their fields or items, but have no type and preserve what is unknown.
	untyped bool
}

type field struct {
	name     string
	node     *node
	required bool
	// fixed fields are named by a rule, a junctor, a list's keys or a subresource, so they do not evolve.
	fixed bool
}

func fixedField(name string, l *leaf) *field {
	return &field{name: name, node: &node{leaf: l}, fixed: true}
}

// fieldNames include some that CEL must escape, and some that mean something at the root.
var fieldNames = []string{"size", "mode", "items", "config", "namespace", "x-y", "a.b", "if", "kind", "status"}

func (d dice) root() *node {
	spec, status := d.object(2, false), d.object(1, false)
	spec.fields = append(spec.fields, fixedField("replicas", counter))
	status.fields = append(status.fields, fixedField("replicas", counter),
		&field{name: serialsField, node: &node{shape: mapShape, elem: &node{leaf: counter}}, fixed: true})
	root := &node{shape: objectShape, fields: []*field{
		{name: "spec", node: spec, required: d.percent(70), fixed: true},
		{name: "status", node: status, fixed: true},
	}}
	if d.percent(30) {
		root.rules = parse[[]any](`[{"rule":"self.metadata.name != 'c' || self.?spec.?replicas.orValue(0) < 3","message":"c stays small"}]`)
	}
	return root
}

func (d dice) node(depth int, uncorrelated bool) *node {
	var n *node
	switch roll := d.IntN(100); {
	case depth > 0 && roll < 18:
		n = d.object(depth-1, uncorrelated)
	case depth > 0 && roll < 45:
		n = d.list(depth-1, uncorrelated)
	case depth > 0 && roll < 55:
		n = &node{shape: mapShape, elem: d.node(depth-1, uncorrelated)}
		if n.hasCELType() && d.percent(30) {
			n.rules = parse[[]any](`[{"rule":"!('typo' in self)","reason":"FieldValueDuplicate"}]`)
		}
	case roll > 84:
		n = &node{leaf: pick(d, opaque)}
	default:
		n = &node{leaf: pick(d, scalars)}
	}
	n.uncorrelated = uncorrelated
	n.nullable = d.percent(15)
	if d.percent(12) {
		d.addTransitionRule(n)
	}
	if d.percent(25) {
		d.addDefault(n)
	}
	return n
}

func (d dice) object(depth int, uncorrelated bool) *node {
	n := &node{shape: objectShape, keywords: map[string]any{}, uncorrelated: uncorrelated}
	for _, i := range d.Perm(len(fieldNames))[:2+d.IntN(2+depth)] {
		n.fields = append(n.fields, &field{name: fieldNames[i], node: d.node(depth, uncorrelated), required: d.percent(20)})
	}
	switch d.IntN(12) {
	case 0:
		n.keywords["x-kubernetes-preserve-unknown-fields"] = true
	case 1:
		n.keywords["x-kubernetes-map-type"] = "atomic"
	case 2, 3:
		n.fields = append(n.fields, fixedField(leftField, word), fixedField(rightField, counter))
		maps.Copy(n.keywords, parse[map[string]any](pick(d, []string{
			`{"oneOf":[{"required":["left"]},{"required":["right"]}]}`,
			`{"anyOf":[{"required":["left"]},{"required":["right"]}]}`,
			`{"not":{"required":["left","right"]}}`,
		})))
	case 4:
		n.fields = append(n.fields, fixedField(leftField, word), fixedField(rightField, counter))
		n.rules = parse[[]any](`[{"rule":"has(self.left) != has(self.right)","message":"one side","fieldPath":".left","reason":"FieldValueRequired"}]`)
	case 5, 6:
		low, high := fixedField("min", lower), fixedField("max", upper)
		low.node.defaultValue, high.required = lower.good[0], d.percent(70)
		n.fields = append(n.fields, low, high)
		n.rules = parse[[]any](`[{"rule":"self.min <= self.max","messageExpression":"'%d is above %d'.format([self.min, self.max])"}]`)
	}
	return n
}

func (d dice) list(depth int, uncorrelated bool) *node {
	n := &node{shape: listShape, listType: pick(d, []string{"", "atomic", "set", "map", "map"})}
	switch n.listType {
	case "set":
		n.elem = &node{leaf: pick(d, scalars), uncorrelated: true}
	case "map":
		n.elem = d.object(depth, uncorrelated)
		name := fixedField("name", listKey)
		name.required = true
		n.elem.fields = append(n.elem.fields, name)
		n.keywords = map[string]any{"x-kubernetes-list-map-keys": []string{"name"}}
		if d.percent(30) {
			port := fixedField("port", lower)
			port.node.defaultValue = lower.good[0]
			n.elem.fields = append(n.elem.fields, port)
			n.keywords["x-kubernetes-list-map-keys"] = []string{"name", "port"}
		}
		if d.percent(30) {
			n.rules = parse[[]any](`[{"rule":"self.all(item, item.name != 'd') || size(self) > 1","message":"d needs company"}]`)
		}
	default:
		n.elem = d.node(depth, true)
	}
	return n
}

// addDefault leaves alone a node whose default the server might refuse.
func (d dice) addDefault(n *node) {
	switch {
	case n.shape == leafShape:
		n.defaultValue = pick(d, n.leaf.good)
	case n.shape == listShape:
		n.defaultValue = []any{}
	case len(n.rules) == 0 && len(n.keywords) == 0 && !slices.ContainsFunc(n.fields, func(f *field) bool { return f.required }):
		n.defaultValue = map[string]any{}
	}
}

// The rules that compare a whole value with its old one.
const (
	setOnce   = `{"rule":"!oldSelf.hasValue() || oldSelf.value() == self","optionalOldSelf":true,"message":"is set once"}`
	immutable = `{"rule":"self == oldSelf","message":"is immutable"}`
)

func (d dice) addTransitionRule(n *node) {
	rules := []string{setOnce}
	switch {
	case n.uncorrelated || !n.hasCELType():
		return
	case n.shape == listShape || n.shape == mapShape:
		rules = []string{`{"rule":"size(self) >= size(oldSelf)","message":"may only grow"}`}
	case n.shape == leafShape && n.leaf.family() == "integer":
		rules = append(rules, `{"rule":"self >= oldSelf","message":"may not decrease"}`)
	default:
		rules = append(rules, immutable)
	}
	n.rules = append(slices.Clip(n.rules), parse[any](pick(d, rules)))
}

// untype takes the type from some of the nodes below the spec and the status. The rules
// further down stay, though a server accepts them and never runs them.
func (d dice) untype(root *node) {
	for _, s := range root.slots() {
		// A list's type and a map's type are keywords that need a type.
		if n := s.node; n.shape != leafShape && n.listType == "" && n.keywords["x-kubernetes-map-type"] == nil && d.percent(50) {
			n.untyped, n.rules = true, nil
		} else if n.shape == leafShape && d.percent(8) {
			s.node = &node{leaf: pick(d, hidden), uncorrelated: n.uncorrelated}
		}
	}
}

// hasCELType is false for a value of any type, and for lists and maps of them.
func (n *node) hasCELType() bool {
	if n.untyped {
		return false
	}
	if n.elem != nil {
		return n.elem.hasCELType()
	}
	return n.shape != leafShape || n.leaf.family() != "" || n.leaf.schema["x-kubernetes-int-or-string"] != nil
}

// openAPI returns the node as it stands in a CRD.
func (n *node) openAPI() map[string]any {
	out := map[string]any{}
	switch n.shape {
	case leafShape:
		maps.Copy(out, n.leaf.schema)
	case mapShape:
		out["type"], out["additionalProperties"], out["maxProperties"] = "object", n.elem.openAPI(), maxEntries
	case listShape:
		out["type"], out["items"], out["maxItems"] = "array", n.elem.openAPI(), maxEntries
		if n.listType != "" {
			out["x-kubernetes-list-type"] = n.listType
		}
	case objectShape:
		properties := map[string]any{}
		var required []string
		for _, f := range n.fields {
			properties[f.name] = f.node.openAPI()
			if f.required {
				required = append(required, f.name)
			}
		}
		out["type"], out["properties"] = "object", properties
		if required != nil {
			out["required"] = required
		}
	}
	maps.Copy(out, n.keywords)
	if n.untyped {
		delete(out, "type")
		out["x-kubernetes-preserve-unknown-fields"] = true
	}
	if n.nullable {
		out["nullable"] = true
	}
	if n.defaultValue != nil {
		out["default"] = n.defaultValue
	}
	if len(n.rules) > 0 {
		own, _ := out["x-kubernetes-validations"].([]any)
		out["x-kubernetes-validations"] = slices.Concat(own, n.rules)
	}
	return out
}
