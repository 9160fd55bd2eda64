package diff

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/shape"
)

// A spot is a place in a resource, and the places in the two CRDs that describe it.
type spot struct {
	// path is that of an example, and field stands for every item and entry.
	path         fieldref.Path
	field        string
	oldAt, newAt fieldref.Path
}

func (s spot) property(name string) spot {
	label := fieldref.Path{}.Child(name).String()
	if s.field != "" && !strings.HasPrefix(label, "[") {
		label = "." + label
	}
	return spot{s.path.Child(name), s.field + label, s.oldAt.Child("properties").Child(name), s.newAt.Child("properties").Child(name)}
}

func (s spot) below(keyword string, step fieldref.Step) spot {
	return spot{append(slices.Clip(s.path), step), s.field + "[*]", s.oldAt.Child(keyword), s.newAt.Child(keyword)}
}

func (s spot) inMetadata() bool { return len(s.path) > 0 && s.path[0].Key == "metadata" }

func (v *version) schemaAt() fieldref.Path { return v.at.Child("schema").Child("openAPIV3Schema") }

// A walk compares the two schemas of one version.
type walk struct {
	*pair
	from, to *version
	// documented are the changes to descriptions and the like, which become one finding.
	documented []site
}

// A site is a spot with its two schemas.
type site struct {
	spot
	*walk
	before, after *shape.Node
	// had and has are their own keywords, once the two are known to differ.
	had, has mapping
	parent   *site
}

func (p *pair) compareSchemas(from, to *version) {
	first := len(p.changes)
	w := &walk{pair: p, from: from, to: to}
	root := site{spot: spot{oldAt: from.schemaAt(), newAt: to.schemaAt()}, walk: w, before: from.root(), after: to.root()}
	root.compare()
	root.compareLayouts()
	if len(w.documented) > 0 {
		c := w.documented[0].note("description", "documentation changed").safe()
		if len(w.documented) > 1 {
			c.Field, c.Summary = "", "documentation changed for "+spelling.Count(len(w.documented), "field")
		}
	}
	if from.Served && to.Served {
		return
	}
	// No request is validated by the schema, but what is stored in it is still pruned and defaulted.
	stores := to.Storage || slices.Contains(p.old.storedVersions(), to.Name)
	for _, c := range p.changes[first:] {
		if c.Class != Safe && (!stores || c.alteration == nil) {
			c.safeBecause("the version is not served on both sides")
		}
	}
}

// note records a change to a keyword of s.
func (s site) note(keyword, format string, args ...any) *change {
	c := s.add(keyword, s.oldAt.Child(keyword), s.newAt.Child(keyword), format, args...)
	c.Field, c.path = s.field, s.path
	return c
}

// noteField records that the field s was added or removed.
func (s site) noteField(summary string) *change {
	c := s.add("properties", s.oldAt, s.newAt, "%s", summary)
	c.Field, c.path = s.field, s.path
	return c
}

func (s site) child(at spot, before, after *shape.Node) site {
	return site{spot: at, walk: s.walk, before: before, after: after, parent: &s}
}

func (s site) compare() {
	if areSame(s.before, s.after) {
		return
	}
	s.had, s.has = normal(keywordsOf(s.before)), normal(keywordsOf(s.after))
	if !s.compareTypes() {
		return
	}
	s.compareKeywords()
	for _, name := range union(s.before.Properties, s.after.Properties) {
		s.compareField(name)
	}
	s.compareRequired()
	s.compareOtherFields()
	if s.before.Item != nil && s.after.Item != nil {
		s.child(s.below("items", fieldref.Step{IsIndex: true}), s.before.Item, s.after.Item).compare()
	}
}

// isResource reports whether the server keeps apiVersion, kind and metadata at s by itself.
func (s site) isResource() bool {
	return s.parent == nil || s.before.XEmbeddedResource && s.after.XEmbeddedResource
}

func (s site) compareField(name string) {
	field := s.child(s.property(name), fieldOf(s.before, name), fieldOf(s.after, name))
	if field.isForeign() {
		field.compareForeign()
		return
	}
	if s.isResource() && shape.IsEnvelope(name) || s.parent != nil && s.parent.isResource() && s.path[len(s.path)-1].Key == "metadata" {
		// Declaring one of these adds nothing but its restrictions.
		if field.before == nil {
			field.before = undeclared(field.after)
		} else if field.after == nil {
			field.after = undeclared(field.before)
		}
	}
	switch {
	case field.before == nil && s.before.KeepsUnknown():
		field.declare("field added where unknown fields were kept")
	case field.before == nil:
		field.addField(requires(s.after, name))
	case field.after == nil && s.after.KeepsUnknown():
		c := field.noteField("field removed, but kept as an unknown field").safe()
		if somewhere(field.before, hasDefault) {
			c.Summary += ", without its defaults"
			c.is(Breaking, Effect{Altered, "saved without the defaults"}, unaffected)
			c.values, c.alteration, c.ifAltered = []any{example.Absent{}}, field.path, Breaking
		}
	case field.after == nil:
		field.noteField("field removed").loses(field.path)
	default:
		field.compare()
	}
}

// undeclared returns what holds of a part of the envelope without its schema n.
func undeclared(n *shape.Node) *shape.Node {
	typed := bare(n, nil)
	return shape.Outline(&shape.Props{Type: typed.Type, Items: typed.Items, AdditionalProperties: typed.AdditionalProperties})
}

// addField does not look inside: whatever the field requires, no old object has it.
func (s site) addField(required bool) {
	switch {
	case hasDefault(s.after):
		s.gainDefault(s.noteField("field added with the default " + show(*s.after.Default)))
	case required:
		s.require(s.noteField("required field added")).Keyword = "required"
	default:
		c := s.noteField("optional field added").safe()
		c.widens, c.alteration = true, s.path
	}
}

// declare is for a schema that now applies to values which had none.
func (s site) declare(summary string) {
	c := s.noteField(summary).safe()
	keywords := keywordsOf(s.after)
	if restrictions := keywords.Without(append(documentation, "nullable", xPreserve)...); len(restrictions) == 0 && s.after.KeepsUnknown() && s.after.Fields == nil && s.after.Item == nil {
		return
	}
	c.is(Breaking, createRefused, storedRatchets)
	c.refusal, c.hints = s.contrast(s.after.JSONSchemaProps, anything.JSONSchemaProps), example.HintsIn(keywords)
	c.alteration, c.ifAltered = s.path, DataLoss
	if typeOf(s.after) == "object" && !s.after.KeepsUnknown() && entriesOf(s.after) == nil {
		c.Summary += "; unknown fields inside it are dropped"
		c.loses(s.path.Child(example.MapKey)).refusal = nil
	}
}

func (s site) compareRequired() {
	for _, name := range sets.List(sets.New(s.before.Required...).Insert(s.after.Required...)) {
		field := s.child(s.property(name), fieldOf(s.before, name), fieldOf(s.after, name))
		note := func(summary string) *change {
			c := s.note("required", "%s", summary)
			c.Field, c.path = field.field, field.path
			return c
		}
		switch was, is := requires(s.before, name), requires(s.after, name); {
		case was == is, field.before == nil && field.after != nil && !s.before.KeepsUnknown():
		case was && field.after == nil && field.before != nil: // removed, which says it all
		case was:
			c := note("no longer required").safe()
			c.widens, c.values, c.refusal = true, []any{example.Absent{}}, s.requirement(s.from, name)
		case hasDefault(field.after):
			note("now required").safeBecause("its default fills it in")
		case s.isResource() && shape.IsEnvelope(name) && (name != "metadata" || s.parent == nil):
			note("now required").safeBecause("every resource has it")
		default:
			field.require(note("now required"))
		}
	}
}

func (s site) require(c *change) *change {
	c.values, c.refusal = []any{example.Absent{}}, s.parent.requirement(s.to, s.path[len(s.path)-1].Key)
	return c.is(Breaking, Effect{Refused, "refused without the field"},
		Effect{Restricted, "can be read and labelled, but an edit of the object that lacks the field must add it"})
}

func (s site) requirement(v *version, name string) *contrast {
	return &contrast{in: v, at: s.path, with: &shape.Props{Type: "object", Required: []string{name}}, without: &shape.Props{Type: "object"}}
}

// compareOtherFields compares what becomes of the fields that neither schema names.
func (s site) compareOtherFields() {
	const keyword = "additionalProperties"
	entry := s.child(s.below(keyword, fieldref.Step{Key: example.MapKey}), entriesOf(s.before), entriesOf(s.after))
	kept, keeps := s.before.KeepsUnknown(), s.after.KeepsUnknown()
	if s.had[keyword] != false && s.has[keyword] == false {
		c := s.note(keyword, "%s", describe(keyword, s.had, s.has)).is(Breaking, createRefused, storedRatchets)
		c.path, c.refusal = entry.path, s.contrast(bare(s.after, s.has.Only(keyword)), bare(s.after, nil))
		return
	}
	switch {
	case entry.before != nil && entry.after != nil:
		entry.compare()
	case entry.after != nil && kept:
		entry.declare("a schema added for fields that were kept as unknown ones")
		s.changes[len(s.changes)-1].Keyword = keyword
		return
	case entry.before != nil && !keeps:
		s.note(keyword, "no longer a map; entries that are not declared are dropped").loses(entry.path)
		return
	case !equal(s.had[keyword], s.has[keyword]):
		if c := s.note(keyword, "%s", describe(keyword, s.had, s.has)); !somewhere(entry.before, hasDefault) {
			c.safe()
		}
	}
	switch {
	case !kept && keeps:
		c := s.note(xPreserve, "unknown fields are now kept").safe()
		c.widens, c.path, c.alteration = true, entry.path, entry.path
	case kept && !keeps && (typeOf(s.after) != "object" || entry.after != nil):
		s.note(xPreserve, "%s removed", xPreserve).safeBecause("it kept nothing at this level")
	case kept && !keeps:
		s.note(xPreserve, "unknown fields are no longer kept").loses(entry.path)
	}
}
