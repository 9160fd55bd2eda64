package lint

import (
	"maps"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/analysis/shape"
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
	found, syntax := e.Node.Parent.Line(), rule.Parse(e.text)
	for n := range e.Node.All() {
		if n == e.Node || slices.Contains(found, n.Parent) && (n.IsElement() || syntax.Names(n.Name)) {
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
	line := e.Node.Line()
	props := line[0].JSONSchemaProps
	for n, limit := range trial {
		props = withLimit(*props, n.Line()[1:], limit)
	}
	context := contextOf(line[0], props, nil)
	for _, n := range line[1:] {
		switch {
		case !n.IsElement():
			props = new(props.Properties[n.Name])
		case props.Items != nil:
			props = props.Items.Schema
		default:
			props = props.AdditionalProperties.Schema
		}
		context = contextOf(n, props, context)
	}
	// A limit changes no type, so the rule compiles as it did.
	compiled := compile(context, apiextensions.ValidationRules{e.ValidationRule}, upstream.Current().CELEnvironment())
	return e.cost(compiled[0], context)
}

// withLimit copies no more of s than the way down to the schema that it limits.
func withLimit(s apiextensions.JSONSchemaProps, way []*shape.Node, limit int64) *apiextensions.JSONSchemaProps {
	switch {
	case len(way) == 0:
		_, field := limitOf(&s)
		*field = &limit
	case !way[0].IsElement():
		s.Properties = maps.Clone(s.Properties)
		s.Properties[way[0].Name] = *withLimit(s.Properties[way[0].Name], way[1:], limit)
	case s.Items != nil:
		s.Items = &apiextensions.JSONSchemaPropsOrArray{Schema: withLimit(*s.Items.Schema, way[1:], limit)}
	default:
		s.AdditionalProperties = &apiextensions.JSONSchemaPropsOrBool{Allows: true, Schema: withLimit(*s.AdditionalProperties.Schema, way[1:], limit)}
	}
	return &s
}
