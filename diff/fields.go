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
	before, after fragment
	parent        *site
}

// anything is the schema of a field that is kept without being declared.
var anything = fragment{xPreserve: true, "nullable": true}

func fieldOrAnything(n fragment, name string) fragment {
	if field := n.Field(name); field != nil || !n.Flag(xPreserve) {
		return field
	}
	return anything
}

func (p *pair) compareSchemas(from, to *version) {
	first := len(p.changes)
	w := &walk{pair: p, from: from, to: to}
	site{spot{oldAt: from.schemaAt(), newAt: to.schemaAt()}, w, from.root, to.root, nil}.compare()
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

func (s site) child(at spot, before, after fragment) site {
	return site{at, s.walk, before, after, &s}
}

func (s site) compare() {
	if equal(map[string]any(s.before), map[string]any(s.after)) {
		return
	}
	s.before, s.after = normal(s.before), normal(s.after)
	if !s.compareTypes() {
		return
	}
	s.compareKeywords()
	for _, name := range union(s.before.Node("properties"), s.after.Node("properties")) {
		s.compareField(name)
	}
	s.compareRequired()
	s.compareOtherFields()
	if s.before.Items() != nil && s.after.Items() != nil {
		s.child(s.below("items", fieldref.Step{IsIndex: true}), s.before.Items(), s.after.Items()).compare()
	}
}

// isResource reports whether the server keeps apiVersion, kind and metadata at s by itself.
func (s site) isResource() bool {
	return s.parent == nil || s.before.Flag(xEmbedded) && s.after.Flag(xEmbedded)
}

func (s site) compareField(name string) {
	field := s.child(s.property(name), s.before.Field(name), s.after.Field(name))
	if s.isResource() && shape.IsEnvelope(name) || s.parent != nil && s.parent.isResource() && s.path[len(s.path)-1].Key == "metadata" {
		// Declaring one of these adds nothing but its restrictions.
		if field.before == nil {
			field.before = field.after.Only("type", "items", "additionalProperties").Bare()
		} else if field.after == nil {
			field.after = field.before.Only("type", "items", "additionalProperties").Bare()
		}
	}
	switch {
	case field.before == nil && s.before.Flag(xPreserve):
		field.declare("field added where unknown fields were kept")
	case field.before == nil:
		field.addField(s.after.Requires(name))
	case field.after == nil && s.after.Flag(xPreserve):
		c := field.noteField("field removed, but kept as an unknown field").safe()
		if field.before.Contains("default") {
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

// addField does not look inside: whatever the field requires, no old object has it.
func (s site) addField(required bool) {
	switch {
	case s.after.Has("default"):
		s.gainDefault(s.noteField("field added with the default " + show(s.after["default"])))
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
	if restrictions := s.after.Without(append(documentation, "nullable", xPreserve)...); len(restrictions) == 0 && s.after.Flag(xPreserve) {
		return
	}
	c.is(Breaking, createRefused, storedRatchets)
	c.refusal, c.hints = s.contrast(s.after, anything), example.HintsIn(s.after.Without("properties", "items"))
	c.alteration, c.ifAltered = s.path, DataLoss
	if s.after.Type() == "object" && !s.after.Flag(xPreserve) && s.after.Values() == nil {
		c.Summary += "; unknown fields inside it are dropped"
		c.loses(s.path.Child(example.MapKey)).refusal = nil
	}
}

func (s site) compareRequired() {
	for _, name := range sets.List(sets.New(s.before.Texts("required")...).Insert(s.after.Texts("required")...)) {
		field := s.child(s.property(name), s.before.Field(name), s.after.Field(name))
		note := func(summary string) *change {
			c := s.note("required", "%s", summary)
			c.Field, c.path = field.field, field.path
			return c
		}
		switch was, is := s.before.Requires(name), s.after.Requires(name); {
		case was == is, field.before == nil && field.after != nil && !s.before.Flag(xPreserve):
		case was && field.after == nil && field.before != nil: // removed, which says it all
		case was:
			c := note("no longer required").safe()
			c.widens, c.values, c.refusal = true, []any{example.Absent{}}, s.requirement(s.from, name)
		case field.after.Has("default"):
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
	object := fragment{"type": "object"}
	return &contrast{with: v.root.Spine(s.path, object.With("required", []any{name})), without: v.root.Spine(s.path, object)}
}

// compareOtherFields compares what becomes of the fields that neither schema names.
func (s site) compareOtherFields() {
	const keyword = "additionalProperties"
	entry := s.child(s.below(keyword, fieldref.Step{Key: example.MapKey}), s.before.Values(), s.after.Values())
	kept, keeps := s.before.Flag(xPreserve), s.after.Flag(xPreserve)
	if s.before[keyword] != false && s.after[keyword] == false {
		c := s.note(keyword, "%s", describe(keyword, s.before, s.after)).is(Breaking, createRefused, storedRatchets)
		c.path, c.refusal = entry.path, s.contrast(s.after.Bare().With(keyword, false), s.after.Bare())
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
	case !equal(s.before[keyword], s.after[keyword]):
		if c := s.note(keyword, "%s", describe(keyword, s.before, s.after)); !entry.before.Contains("default") {
			c.safe()
		}
	}
	switch {
	case !kept && keeps:
		c := s.note(xPreserve, "unknown fields are now kept").safe()
		c.widens, c.path, c.alteration = true, entry.path, entry.path
	case kept && !keeps && (s.after.Type() != "object" || entry.after != nil):
		s.note(xPreserve, "%s removed", xPreserve).safeBecause("it kept nothing at this level")
	case kept && !keeps:
		s.note(xPreserve, "unknown fields are no longer kept").loses(entry.path)
	}
}

// contrast returns schemas that have nothing but the two given ones, at s.
func (s site) contrast(with, without fragment) *contrast {
	return &contrast{with: s.to.root.Spine(s.path, with), without: s.to.root.Spine(s.path, without)}
}
