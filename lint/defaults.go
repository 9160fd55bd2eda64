package lint

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"

	"github.com/admitsim/admitsim/internal/shape"
)

// checkDefaults finds an optional object whose fields have defaults while it has none. It
// keeps quiet where a default for the object would be wrong: where the object has to be
// filled in by a user, or where its presence has a meaning. A schema cannot say that an object
// switches something on, so only spec itself gets a warning.
func (v *version) checkDefaults(n *shape.Node) {
	var defaulted []string
	for _, property := range n.Fields {
		if property.Default != nil && !isZero(*property.Default) {
			defaulted = append(defaulted, property.Name)
		}
	}
	if len(defaulted) == 0 {
		return
	}
	value, ok := v.defaultFor(n)
	if !ok {
		return
	}
	fix := "default: " + value + " on " + n.Field()
	for above := n.Parent; above != nil; above = above.Parent {
		value, ok := v.defaultFor(above)
		if !ok {
			break
		}
		fix += ", and default: " + value + " on " + above.Field()
	}

	effect := "the defaults of " + listed(defaulted, "and") + " do"
	if len(defaulted) == 1 {
		effect = "the default of " + defaulted[0] + " does"
	}
	message := fmt.Sprintf("%s not apply when %s is left out, because it has no default itself.", effect, n.Field())
	at := v.atField(n)
	if at.gist = "the defaults of " + listed(defaulted, "and"); n.IsTopLevel("spec") {
		v.report(UnappliedDefault, Warning, at, fmt.Sprintf("%s Set %s.", message, fix))
	} else {
		v.report(UnappliedDefault, Note, at, fmt.Sprintf("%s That is right if leaving it out turns something off. Otherwise set %s.", message, fix))
	}
}

// isZero reports whether a Go program reads a default just as it reads an absent field.
func isZero(value any) bool { return value == nil || reflect.ValueOf(value).IsZero() }

// isSwitch reports whether n has the marks of a feature that its presence turns on, which a
// default would turn on for all. Either its defaults only pick modes or set flags, or they spell
// out whole objects, so their author knows the idiom and stopped there.
func isSwitch(n *shape.Node) bool {
	picksMode, spellsOut, hasDefault := true, false, false
	for _, f := range n.Fields {
		if f.Default != nil && !isZero(*f.Default) {
			object, _ := (*f.Default).(map[string]any)
			picksMode, hasDefault = picksMode && (len(f.Enum) > 0 || f.Type == "boolean"), true
			spellsOut = spellsOut || len(object) > 0 && len(f.Fields) > 0
		}
	}
	return !n.IsTopLevel("spec") && hasDefault && (picksMode || spellsOut)
}

// isStatus reports whether n is for a controller to write.
func (v *version) isStatus(n *shape.Node) bool {
	return v.hasStatus() && n.Parent != nil && n.Line()[1].Name == "status"
}

// defaultFor returns a default that the server accepts for n, if n could do with one.
func (v *version) defaultFor(n *shape.Node) (string, bool) {
	if _, known := v.defaults[n]; !known {
		v.defaults[n] = v.findDefault(n)
	}
	return v.defaults[n], v.defaults[n] != ""
}

func (v *version) findDefault(n *shape.Node) string {
	if v.foreign != nil && n.IsTopLevel("status") {
		return "" // Crossplane would drop it
	}
	if n.Parent == nil || n.IsElement() || n.Default != nil || n.IsRequired() || isSwitch(n) || v.presenceMatters(n) {
		return ""
	}
	s := new(*n.Structural)
	accepts := func(value map[string]any) bool {
		s.Default.Object = value
		errs, err := defaulting.ValidateDefaults(context.Background(), nil, s, false, true)
		return err == nil && len(errs) == 0
	}
	filled := map[string]any{}
	switch defaulting.Default(filled, s); {
	case !accepts(filled):
		return ""
	case accepts(map[string]any{}):
		return "{}"
	}
	// The server checks a default before it fills it in.
	text, _ := json.Marshal(filled) // it was decoded
	return string(text)
}

// presenceMatters reports whether the schema tells an object with n from one without.
func (v *version) presenceMatters(n *shape.Node) bool {
	if n.Parent.MaxProperties != nil || slices.ContainsFunc(shape.Branches(n.Parent.JSONSchemaProps), func(s shape.Props) bool { return requires(s, n.Name) }) {
		return true
	}
	for _, above := range n.Parent.Line() {
		for _, r := range v.RulesOn(above) {
			if r.Names(n.Name) && v.AsksAbout(r, n) {
				return true
			}
		}
	}
	return false
}

func requires(s shape.Props, name string) bool {
	return slices.Contains(s.Required, name) ||
		slices.ContainsFunc(shape.Branches(&s), func(branch shape.Props) bool { return requires(branch, name) })
}
