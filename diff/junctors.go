package diff

import (
	"maps"
	"slices"

	"github.com/admitsim/admitsim/internal/shape"
)

// junctors are the keywords that combine schemas.
var junctors = []string{"allOf", "anyOf", "oneOf", "not"}

func (s site) compareJunctor(key string) {
	was, _ := s.forOldObjects(s.had.Only(key))
	is, possible := s.forOldObjects(s.has.Only(key))
	dropped, gained := missing(was.List(key), is.List(key)), missing(is.List(key), was.List(key))
	var harmless bool
	switch key {
	case "allOf":
		harmless = len(gained) == 0
	case "anyOf":
		harmless = was.Has(key) && len(dropped) == 0
	case "oneOf":
		harmless = sorted(was.List(key)) == sorted(is.List(key))
	case "not":
		harmless = equal(was[key], is[key])
	}
	s.restrictUnless(possible && (harmless || !is.Has(key)), NotJudged, key)
}

// forOldObjects returns what a branch of a junctor comes to for an object that has no new field,
// or false if no such object matches it.
func (s site) forOldObjects(branch mapping) (_ mapping, possible bool) {
	if slices.ContainsFunc(branch.List("required"), func(name any) bool { return s.isNew(name.(string)) }) {
		return nil, false
	}
	simpler := branch.Without(append(slices.Clip(junctors), "properties")...)
	properties := maps.Clone(branch.Mapping("properties"))
	if maps.DeleteFunc(properties, func(name string, _ any) bool { return s.isNew(name) }); len(properties) > 0 {
		simpler["properties"] = map[string]any(properties)
	}
	if branch.Has("not") {
		if negated, possible := s.forOldObjects(branch.Mapping("not")); possible {
			simpler["not"] = map[string]any(negated)
		}
	}
	for _, key := range []string{"allOf", "anyOf", "oneOf"} {
		var kept []any
		for _, inner := range branch.Mappings(key) {
			switch inner, possible := s.forOldObjects(inner); {
			case !possible && key == "allOf":
				return nil, false
			case possible && (len(inner) > 0 || key != "allOf"):
				kept = append(kept, map[string]any(inner))
			}
		}
		if len(kept) > 0 {
			simpler[key] = kept
		} else if branch.Has(key) && key != "allOf" {
			return nil, false
		}
	}
	// A negated choice of one is how "not both" grows into "no two".
	if only := simpler.Mapping("not").Mappings("anyOf"); len(only) == 1 && len(simpler.Mapping("not")) == 1 {
		simpler["not"] = map[string]any(only[0])
	}
	return simpler, true
}

// isNew reports whether no old object has a field, be it as stored or as read.
func (s site) isNew(name string) bool {
	field := fieldOf(s.after, name)
	isServers := s.isResource() && shape.IsEnvelope(name) || s.after.Name == "metadata"
	return s.before.Type == "object" && keptField(s.before, name) == nil && field != nil && !hasDefault(field) && !isServers
}
