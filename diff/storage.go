package diff

import (
	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// compareStorage looks at what lies between the versions. With no webhook, an object is
// pruned and defaulted by the storage version's schema whichever version it came in.
func (p *pair) compareStorage() {
	before, after := p.old.storage, p.new.storage
	first := len(p.changes)
	if !p.new.hasWebhook() {
		for _, name := range union(p.new.versions, nil) {
			p.findUnstored(p.new.versions[name])
		}
	}
	if before.Name == after.Name {
		return
	}
	if narrower := p.changes[first:]; len(narrower) > 0 {
		for _, c := range narrower {
			c.Summary += ", which takes over from " + before.Name
		}
		return
	}
	c := p.add("storage", before.at.Child("storage"), after.at.Child("storage"), "storage version changed from %s to %s", before.Name, after.Name)
	had, has := before.defaults(), after.defaults()
	switch gains := "gains the defaults of " + after.Name; {
	case p.new.hasWebhook():
		c.Summary += "; whether the conversion webhook keeps every field is not known"
	case len(missing(had, has)) > 0:
		c.Summary += ", which does not have the same defaults"
	case len(missing(has, had)) > 0:
		c.is(Safe, Effect{Altered, gains}, Effect{Altered, gains + " after its next write"})
	default:
		c.is(Safe, unaffected, Effect{Unaffected, "stays in " + before.Name + " until its next write"})
	}
}

// findUnstored reports the fields of v that the storage version drops, and did not before.
func (p *pair) findUnstored(v *version) {
	was := p.old.versions[v.Name]
	if v.Storage || !v.Served && (was == nil || !was.Storage) {
		return
	}
	known := map[string]bool{}
	if was != nil && !p.old.hasWebhook() {
		eachDropped(spot{}, was.root(), p.old.storage.root(), func(s spot) { known[s.field] = true })
	}
	storage := p.new.storage
	eachDropped(spot{newAt: v.schemaAt()}, v.root(), storage.root(), func(s spot) {
		if known[s.field] {
			return
		}
		c := p.add("storage", p.old.storage.at, s.newAt, "not kept by the storage version %s", storage.Name).loses(s.path)
		c.Version, c.Field, c.old, c.new = v.Name, s.field, was, v
		c.Create, c.Stored = Effect{Pruned, "the value is dropped when the object is saved"}, Effect{Pruned, "the value is gone after the next write"}
		if was == nil || !was.mayKeep(s.path) {
			c.Stored = unaffected
		}
	})
}

// eachDropped visits the topmost values that one schema keeps and the storage one prunes.
func eachDropped(s spot, kept, storage *shape.Node, visit func(spot)) {
	open, isResource := storage.KeepsUnknown(), len(s.path) == 0 || storage.XEmbeddedResource
	for _, name := range union(kept.Properties, nil) {
		switch child := fieldOf(storage, name); {
		case child != nil:
			eachDropped(s.property(name), kept.Property(name), child, visit)
		case !open && !s.inMetadata() && (!isResource || !shape.IsEnvelope(name)):
			visit(s.property(name))
		}
	}
	if entriesOf(kept) != nil || kept.KeepsUnknown() && typeOf(kept) != "array" {
		if entry := s.below("additionalProperties", fieldref.Step{Key: example.MapKey}); entriesOf(storage) != nil {
			eachDropped(entry, keptField(kept, example.MapKey), entriesOf(storage), visit)
		} else if !open && typeOf(storage) == "object" {
			visit(entry)
		}
	}
	if kept.Item != nil && storage.Item != nil {
		eachDropped(s.below("items", fieldref.Step{IsIndex: true}), kept.Item, storage.Item, visit)
	}
}

// defaults lists each default of the schema, with its place.
func (v *version) defaults() (defaults []any) {
	for n := range v.root().All() {
		if n.Default != nil {
			defaults = append(defaults, []any{n.Field(), *n.Default})
		}
	}
	return defaults
}
