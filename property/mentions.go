package property

import (
	"slices"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// A mention is what one expression of a rule or a policy names.
type mention struct {
	// self is the field that has the rule. It is empty for the root, and for a policy.
	self      string
	fields    sets.Set[string]
	constants []any
}

// maxConstants is how many constants are tried at one field.
const maxConstants = 40

func mentionOf(self string, expressions ...*rule.Expr) mention {
	m := mention{self: self, fields: sets.New[string]()}
	for _, expression := range expressions {
		_, constants := expression.Mentions()
		m.fields, m.constants = m.fields.Union(expression.Fields()), append(m.constants, constants...)
	}
	return m
}

// readMentions returns those of the schema's rules and of the loaded policies.
func (s *subject) readMentions() (mentions []mention) {
	for n := range s.root().All() {
		for _, r := range n.XValidations {
			mentions = append(mentions, mentionOf(n.Field(), rule.Parse(r.Rule)))
		}
	}
	for _, doc := range s.loaded {
		if isAdmission(doc) {
			mentions = append(mentions, s.readAdmission(doc.Object())...)
		}
	}
	return mentions
}

func isAdmission(doc *manifest.Document) bool {
	return strings.HasPrefix(doc.APIVersion, admissionregistrationv1.GroupName+"/")
}

// readAdmission reads the expressions and the object selectors of a policy, a binding or a webhook.
func (s *subject) readAdmission(obj object) (mentions []mention) {
	var variables, expressions []*rule.Expr
	for _, path := range leaves(obj) {
		text, _ := valueAt(obj, path).(string)
		switch key := path[len(path)-1].Key; {
		case key == "expression" && path[1].Key == "variables":
			variables = append(variables, rule.Parse(text))
		case key == "expression":
			expressions = append(expressions, rule.Parse(text))
		case slices.Contains(path, fieldref.Step{Key: "objectSelector"}) && key != "operator":
			constants := []any{text}
			if path[len(path)-2].Key == "matchLabels" {
				constants = append(constants, key)
			}
			mentions = append(mentions, mention{fields: sets.New("labels"), constants: constants})
		}
	}
	for _, expression := range expressions {
		parts := []*rule.Expr{expression}
		if expression.Uses("variables") {
			parts = append(parts, variables...)
		}
		m := mentionOf("", parts...)
		if slices.ContainsFunc(parts, func(part *rule.Expr) bool { return part.Uses("params") }) {
			kind, _, _ := unstructured.NestedString(obj, "spec", "paramKind", "kind")
			m.constants = append(m.constants, s.parameters(kind)...)
		}
		mentions = append(mentions, m)
	}
	return mentions
}

// parameters returns the values in the loaded objects of a kind, and the words and numbers in their texts.
func (s *subject) parameters(kind string) (values []any) {
	for _, doc := range s.loaded {
		if doc.Kind != kind {
			continue
		}
		obj := example.With(doc.Object(), metadataPath, absent)
		for _, path := range leaves(obj) {
			text, _ := valueAt(obj, path).(string)
			values = append(append(values, valueAt(obj, path)), tokensOf(text)...)
		}
	}
	return values
}

// names reports whether the expression may read a field, or the list or map that it is in.
func (m mention) names(field string) bool {
	outer := field
	for strings.HasSuffix(outer, "[*]") && outer != m.self {
		outer = strings.TrimSuffix(outer, "[*]")
	}
	return outer == m.self || (m.self == "" || isWithin(outer, m.self)) && m.fields.Has(outer[strings.LastIndex(outer, ".")+1:])
}

func (e *explorer) mentionsOf(path fieldref.Path) []mention {
	field := e.guide.field(path)
	return slices.DeleteFunc(slices.Clone(e.mentions), func(m mention) bool { return !m.names(field) })
}

// constantsOf returns the strings and numbers in the expressions that name the value at path.
func (e *explorer) constantsOf(path fieldref.Path) (constants []any) {
	for _, m := range e.mentionsOf(path) {
		for _, constant := range m.constants {
			switch constant.(type) {
			case string, int64, float64:
				if !slices.Contains(constants, constant) && len(constants) < maxConstants {
					constants = append(constants, constant)
				}
			}
		}
	}
	return constants
}
