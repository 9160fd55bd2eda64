package lint

import (
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream"
)

// This file finds what drives a cost by experiment: it limits everything that an expression
// may depend on, and then lifts each limit that the server's estimate can do without.

// A scale is how long the experiments let collections and strings be.
type scale struct{ entries, characters int64 }

var scales = []scale{{64, 256}, {16, 64}, {4, 16}}

// limits are the bounds of one experiment.
type limits map[*shape.Node]int64

// means are what an experiment may do. To lower limits includes adding those that are missing.
type means int

const (
	addLimits means = iota
	lowerLimits
)

// boundsFor returns nothing unless limits bring the cost within the budget, or halve it if it is.
func (v *version) boundsFor(e expression, cost uint64, by means) ([]Bound, uint64) {
	enough := uint64(ruleBudget)
	if cost <= ruleBudget {
		enough = cost / 2
	}
	e.fields = rule.Parse(e.text).Fields()
	candidates := e.candidates()
	for _, s := range scales {
		trial := s.limitsOn(candidates, by)
		if len(trial) == 0 {
			continue
		}
		if floor := e.costWith(trial); floor <= enough && cost > 0 {
			return v.needed(e, candidates, trial, min(max(2*floor, slight), enough))
		}
	}
	return nil, 0
}

// needed lifts the limits of a trial, as far as the cost stays within target.
func (v *version) needed(e expression, candidates []*shape.Node, trial limits, target uint64) ([]Bound, uint64) {
	// Where either would do, blame a missing limit rather than one that an author chose.
	for _, declared := range []bool{true, false} {
		for _, n := range candidates {
			if limit, tried := trial[n]; tried && declared == (limitOn(n) != nil) {
				if delete(trial, n); e.costWith(trial) > target {
					trial[n] = limit
				}
			}
		}
	}
	var bounds []Bound
	for _, n := range candidates {
		if limit, kept := trial[n]; kept {
			keyword, _ := limitOf(n.JSONSchemaProps)
			bounds = append(bounds, Bound{Location: v.locate(n, nil), Keyword: keyword, Current: ptr.Deref(limitOn(n), 0), Suggested: limit})
		}
	}
	return bounds, e.costWith(trial)
}

// candidates are the collections above the expression, and what it may read below.
func (e expression) candidates() []*shape.Node {
	found := e.Node.Parent.Line()
	for n := range e.Node.All() {
		if n == e.Node || (n.IsElement() || e.fields.Has(n.Name)) && slices.Contains(found, n.Parent) {
			found = append(found, n)
		}
	}
	return slices.DeleteFunc(found, func(n *shape.Node) bool {
		keyword, _ := limitOf(n.JSONSchemaProps)
		return keyword == ""
	})
}

func (s scale) limitsOn(candidates []*shape.Node, by means) limits {
	trial := limits{}
	for _, n := range candidates {
		limit := s.entries
		if n.Element() == nil {
			limit = s.characters
		}
		if current := limitOn(n); current == nil || by == lowerLimits && *current > limit {
			trial[n] = limit
		}
	}
	return trial
}

// limitOf returns the keyword that limits the size of a schema's values, and its field.
func limitOf(s *apiextensions.JSONSchemaProps) (string, **int64) {
	switch {
	case s.Type == "array":
		return "maxItems", &s.MaxItems
	case s.AdditionalProperties != nil:
		return "maxProperties", &s.MaxProperties
	case (s.Type == "string" || s.XIntOrString) && (len(s.Enum) == 0 || s.MaxLength != nil):
		return "maxLength", &s.MaxLength
	}
	return "", new(*int64)
}

func limitOn(n *shape.Node) *int64 {
	_, limit := limitOf(n.JSONSchemaProps)
	return *limit
}

// costWith asks the server's estimator again, about a copy of the schema with limits.
func (e expression) costWith(trial limits) uint64 {
	line, copies := e.Node.Line(), map[*shape.Node]*apiextensions.JSONSchemaProps{}
	e.copy(line[0], trial, copies)
	var context *validation.CELSchemaContext
	for _, n := range line {
		context = contextOf(n, copies[n], context)
	}
	// A limit changes no type, so the rule compiles as it did.
	compiled := compile(context, apiextensions.ValidationRules{e.ValidationRule}, upstream.Current().CELEnvironment())
	return e.cost(compiled[0], context)
}

// copy returns n with the limits of a trial, and without the fields that have no bearing on e.
func (e expression) copy(n *shape.Node, trial limits, copies map[*shape.Node]*apiextensions.JSONSchemaProps) *apiextensions.JSONSchemaProps {
	s, line := new(*n.JSONSchemaProps), e.Node.Line()
	if limit, ok := trial[n]; ok {
		_, keyword := limitOf(s)
		*keyword = &limit
	}
	s.XValidations, s.Properties = s.XValidations[:min(len(s.XValidations), 1)], map[string]apiextensions.JSONSchemaProps{}
	for _, f := range n.Fields {
		if e.fields.Has(f.Name) || f.IsRequired() || slices.Contains(line, f) || f.Name == "metadata" || n.Name == "metadata" {
			s.Properties[f.Name] = *e.copy(f, trial, copies)
		}
	}
	if n.Item != nil {
		s.Items = &apiextensions.JSONSchemaPropsOrArray{Schema: e.copy(n.Item, trial, copies)}
	}
	if n.Value != nil {
		s.AdditionalProperties = &apiextensions.JSONSchemaPropsOrBool{Allows: true, Schema: e.copy(n.Value, trial, copies)}
	}
	copies[n] = s
	return s
}
