package lint

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
)

// checkDefaults finds an optional object whose fields have defaults while it has none. It
// keeps quiet where a default for the object would be wrong: where the object has to be
// filled in by a user, or where its presence has a meaning.
func (v *version) checkDefaults(n *node) {
	var defaulted []string
	for _, property := range n.sortedProperties() {
		if property.Default != nil {
			defaulted = append(defaulted, property.name)
		}
	}
	if len(defaulted) == 0 {
		return
	}
	value, ok := v.defaultFor(n)
	if !ok {
		return
	}
	fix := "default: " + value + " on " + n.field()
	for above := n.parent; above != nil; above = above.parent {
		value, ok := v.defaultFor(above)
		if !ok {
			break
		}
		fix += ", and default: " + value + " on " + above.field()
	}

	effect := "the defaults of " + listed(defaulted, "and") + " do"
	if len(defaulted) == 1 {
		effect = "the default of " + defaulted[0] + " does"
	}
	message := fmt.Sprintf("%s not apply when %s is left out, because it has no default itself.", effect, n.field())
	if n.hasSettings() && !n.isTopLevel("spec") || v.isStatus(n) {
		v.report(UnappliedDefault, Note, v.locate(n, nil), fmt.Sprintf("%s Unless leaving it out means something, set %s.", message, fix))
	} else {
		v.report(UnappliedDefault, Warning, v.locate(n, nil), fmt.Sprintf("%s Set %s.", message, fix))
	}
}

// isSwitch reports whether n has the marks of a feature that its presence turns on, which a
// default would turn on for all. Either its defaults only pick a mode for other settings, or
// they spell out whole objects, so their author knows the idiom and stopped there.
func (n *node) isSwitch() bool {
	picksMode, spellsOut := n.hasSettings(), false
	for _, f := range n.properties {
		if f.Default != nil {
			object, _ := (*f.Default).(map[string]any)
			picksMode, spellsOut = picksMode && len(f.Enum) > 0, spellsOut || len(object) > 0 && len(f.properties) > 0
		}
	}
	return !n.isTopLevel("spec") && (picksMode || spellsOut)
}

// hasSettings reports whether n has fields with no default, in a list or under rules of its own.
func (n *node) hasSettings() bool {
	return slices.ContainsFunc(n.sortedProperties(), func(f *node) bool { return f.Default == nil }) &&
		(len(n.rules) > 0 || slices.ContainsFunc(n.line(), (*node).isElement))
}

// isStatus reports whether n is for a controller to write.
func (v *version) isStatus(n *node) bool {
	return v.hasStatus() && n.parent != nil && n.line()[1].name == "status"
}

// defaultFor returns a default that the server accepts for n, if n could do with one.
func (v *version) defaultFor(n *node) (string, bool) {
	if n.parent == nil || n.isElement() || n.Default != nil || n.isRequired() || n.isSwitch() || v.presenceMatters(n) {
		return "", false
	}
	s, err := structuralschema.NewStructural(n.JSONSchemaProps)
	if err != nil {
		return "", false
	}
	accepts := func(value map[string]any) bool {
		s.Default.Object = value
		errs, err := defaulting.ValidateDefaults(context.Background(), nil, s, false, true)
		return err == nil && len(errs) == 0
	}
	filled := map[string]any{}
	switch defaulting.Default(filled, s); {
	case !accepts(filled):
		return "", false
	case accepts(map[string]any{}):
		return "{}", true
	}
	// The server checks a default before it fills it in.
	text, err := json.Marshal(filled)
	return string(text), err == nil
}

// presenceMatters reports whether the schema tells an object with n from one without.
func (v *version) presenceMatters(n *node) bool {
	if n.parent.MaxProperties != nil || slices.ContainsFunc(branchesOf(n.parent.JSONSchemaProps), func(s apiextensions.JSONSchemaProps) bool { return requires(s, n.name) }) {
		return true
	}
	for _, above := range n.parent.line() {
		for _, r := range above.rules {
			if n.isNamedIn(r.Rule) && v.tellsPresence(r, n) {
				return true
			}
		}
	}
	return false
}

// tellsPresence reports whether a rule asks if n is there.
func (v *version) tellsPresence(r *rule, n *node) bool {
	m := newModel(v, r.isTransition())
	m.run(r, m.placeOf(r.node, false))
	return slices.Contains(m.tested, n)
}

func branchesOf(s *apiextensions.JSONSchemaProps) []apiextensions.JSONSchemaProps {
	branches := slices.Concat(s.AllOf, s.AnyOf, s.OneOf)
	if s.Not != nil {
		branches = append(branches, *s.Not)
	}
	return branches
}

func requires(s apiextensions.JSONSchemaProps, name string) bool {
	return slices.Contains(s.Required, name) ||
		slices.ContainsFunc(branchesOf(&s), func(branch apiextensions.JSONSchemaProps) bool { return requires(branch, name) })
}
