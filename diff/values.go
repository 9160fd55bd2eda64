package diff

import (
	"regexp"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file judges the keywords that decide what a value is, and not only whether it is valid.

var eitherType = []any{map[string]any{"type": "integer"}, map[string]any{"type": "string"}}

// normal drops what a schema says that holds without it.
func normal(n mapping) mapping {
	if n.Flag(xIntOrString) && equal(n["anyOf"], eitherType) {
		n = n.Without("anyOf")
	}
	return n
}

// compareTypes reports whether the rest of the two schemas can still be compared.
func (s site) compareTypes() bool {
	was, is := typeOf(s.before), typeOf(s.after)
	if was == is {
		return true
	}
	c := s.note("type", "type changed from %s to %s", was, is)
	wider := is == "any" && s.after.KeepsUnknown() || was == "integer" && is == "number" ||
		is == "int-or-string" && (was == "integer" || was == "string")
	if wider && !somewhere(s.before.Item, hasDefault) {
		s.mindRules(c.safeBecause("every old value is of the new type"))
		return true
	}
	if wider {
		c.Summary += ", without the defaults of its items"
		return false
	}
	typed := &shape.Props{Type: s.after.Type, XIntOrString: s.after.XIntOrString, Nullable: s.after.Nullable}
	if is == "array" {
		typed.Items = &apiextensions.JSONSchemaPropsOrArray{Schema: anything.JSONSchemaProps}
	}
	c.is(Breaking, Effect{Refused, "refused with a value of the old type"}, storedRatchets).refusal = s.contrast(typed, anything.JSONSchemaProps)
	return false
}

func (s site) compareNullable() {
	c := s.note("nullable", "no longer nullable")
	c.values = []any{nil}
	inList := len(s.path) > 0 && s.path[len(s.path)-1].IsIndex
	reverted := s.undoing(func(n *shape.Props) { n.Nullable = s.before.Nullable })
	switch {
	case !s.after.Nullable && inList && !hasDefault(s.after):
		c.is(Breaking, Effect{Refused, "refused with a null"}, storedRatchets).refusal = reverted
	case !s.after.Nullable:
		c.loses(s.path).Create.Detail = "a null is dropped, or replaced with the default"
		c.Stored.Detail = "a null is dropped, or replaced with the default"
	case hasDefault(s.before):
		c.Summary = "now nullable, so that a null is no longer replaced with the default"
		c.is(Breaking, Effect{Altered, "a null is saved as it is"}, unaffected)
		c.alteration, c.ifAltered = s.path, Breaking
	default:
		c.Summary = "now nullable"
		c.is(Safe, Effect{Altered, "a null is kept and no longer dropped"}, unaffected)
		c.alteration, c.ifAltered = s.path, Safe
		if !inList && !requires(s.parent.before, s.path[len(s.path)-1].Key) {
			c.refusal = reverted // an enum or a rule may refuse the null that it never saw
			if s.mindRules(c); c.Class == Safe && s.minder() != nil {
				c.notJudged().Summary += "; a keyword above the field may refuse the null"
				c.hints = example.HintsIn(s.minder().demands(), s.parent.has.Only("maxProperties"))
			}
		}
	}
}

func (s site) compareDefault() {
	c := s.note("default", "%s", describe("default", s.had, s.has))
	if !hasDefault(s.before) {
		// Only a null is replaced in a list or a map, and none is stored there.
		if s.gainDefault(c); c.Class == Safe && s.parent != nil && s.parent.before.Property(s.path[len(s.path)-1].Key) != nil {
			c.Class, c.Summary = NotJudged, c.Summary+"; a stored object that lacks the field now reads as having it"
		}
		return
	}
	c.is(Breaking, createAltered, Effect{Unaffected, "keeps the value that it was saved with, until it is replaced with a manifest that has none"})
	if !hasDefault(s.after) {
		c.Create.Detail = "saved without the field, or refused if it is required"
	}
	c.values, c.alteration, c.ifAltered = []any{example.Absent{}}, s.path, Breaking
	c.refusal = s.undoing(func(n *shape.Props) { n.Default = s.before.Default })
}

// gainDefault is harmless unless something above the field minds that it is now there.
func (s site) gainDefault(c *change) {
	c.is(Safe, Effect{Altered, "gains the default"}, storedAltered)
	c.values, c.alteration, c.ifAltered = []any{example.Absent{}}, s.path, Safe
	if s.parent == nil || s.path[len(s.path)-1].IsIndex {
		return
	}
	if above := s.minder(); above != nil {
		c.Class, c.Summary = NotJudged, c.Summary+"; a rule or a keyword above the field may refuse it"
		c.refusal = s.undoing(func(n *shape.Props) { n.Default = nil })
		c.path, c.values, c.hints = s.parent.path, nil, example.HintsIn(above.demands(), above.has.Only("maxProperties"))
	}
}

var (
	countsFields = regexp.MustCompile(`"(min|max)Properties":`)
	callsDyn     = regexp.MustCompile(`\bdyn\b`)
)

// minder returns the nearest schema above that may refuse an object because the field is there, or nil.
func (s site) minder() *site {
	name := s.path[len(s.path)-1].Key
	isEntry := s.parent.after.Property(name) == nil
	for above := s.parent; above != nil; above = above.parent {
		branches := above.has.Only(junctors...)
		counts := above == s.parent && above.has.Has("maxProperties") || countsFields.MatchString(example.JSON(branches))
		// A rule can count or compare entries, but fields only by their names or through dyn.
		rules := above.keptRules()
		seesAll := isEntry && len(branches)+len(rules) > 0 || callsDyn.MatchString(example.JSON(rules))
		if counts || seesAll || example.HintsIn(above.demands()).Mentions(name) || above.has.Has("enum") || listType(above.after) == "set" {
			return above
		}
	}
	return nil
}

func (s site) demands() mapping {
	demands := s.has.Only(junctors...)
	demands[xRules] = s.keptRules()
	return demands
}

// mindRules takes back a verdict of safe if a rule that stays sees the value differently now.
func (s site) mindRules(c *change) {
	name := ""
	for at := &s; at != nil && c.Class == Safe; at = at.parent {
		rules := at.keptRules()
		if len(rules) > 0 && (name == "" || example.HintsIn(mapping{xRules: rules}).Mentions(name)) {
			c.notJudged().Summary += "; a rule reads the value, and may not see it as before"
			c.widens, c.refusal = false, s.undoing(func(n *shape.Props) { *n = *s.before.JSONSchemaProps })
			c.path = s.path
		}
		if name == "" && at.parent != nil && at.parent.after.Property(at.path[len(at.path)-1].Key) != nil {
			name = at.path[len(at.path)-1].Key
		}
	}
}

func (s site) compareListType(key string) {
	was, is := listType(s.before), listType(s.after)
	oldKeys, newKeys := s.had.List(xListMapKeys), s.has.List(xListMapKeys)
	c := s.note(key, "list type changed from %s to %s", was, is)
	if c.Subject = subjectOf(s.has.Only(xListType, xListMapKeys)); was == is {
		c.Summary = describe(key, s.had, s.has)
	}
	switch {
	case was == is && len(missing(oldKeys, newKeys))+len(missing(newKeys, oldKeys)) == 0:
		c.safeBecause("that means the same")
	case is == "atomic":
		c.becomesAtomic()
	default:
		c.refusal = s.contrast(bare(s.after, s.has.Only(xListType, xListMapKeys)), bare(s.after, nil))
		c.hints = example.HintsIn(s.has.Only(xListMapKeys), s.had.Only(xListMapKeys))
		if was == "atomic" && !s.had.Has(xRules) && s.had.Number("maxItems", 2) > 1 {
			c.is(Breaking, Effect{Refused, "refused with duplicate items"}, storedRatchets)
		} else {
			c.Stored.Detail = "not known; server-side apply tells the items apart in another way"
		}
	}
}

func (s site) compareMapType() {
	c := s.note(xMapType, "%s", describe(xMapType, s.had, s.has)).safe()
	if s.has.Text(xMapType) == "atomic" {
		c.becomesAtomic()
	} else if s.had.Text(xMapType) == "atomic" {
		c.Stored.Detail = "unaffected, but server-side apply now merges the fields"
	}
}

func (c *change) becomesAtomic() {
	c.is(Breaking, unaffected, Effect{Restricted, "server-side apply replaces the whole value, so managers that shared it now conflict"})
	c.merges, c.hints = true, example.Hints{}.Everything()
}

func (s site) compareEmbedded() {
	c := s.note(xEmbedded, "now an embedded resource")
	if s.after.XEmbeddedResource {
		object := shape.Outline(&shape.Props{Type: "object", XPreserveUnknownFields: new(true)})
		c.is(Breaking, Effect{Refused, "refused without an apiVersion and a kind, or with invalid metadata"},
			Effect{Locked, "cannot be edited until it has them"}).refusal = s.contrast(bare(object, s.has.Only(xEmbedded)), object.JSONSchemaProps)
		return
	}
	c.Summary = "no longer an embedded resource"
	envelope := []string{"apiVersion", "kind", "metadata"}
	if i := slices.IndexFunc(envelope, func(name string) bool {
		kept := keptField(s.after, name)
		return kept == nil || name == "metadata" && !kept.KeepsUnknown()
	}); i < 0 {
		c.safeBecause("its apiVersion, kind and metadata are still kept")
	} else if c.loses(s.path.Child(envelope[i])); envelope[i] == "metadata" {
		c.values = []any{map[string]any{"labels": map[string]any{"a": "b"}}}
	}
}
