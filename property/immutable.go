package property

import (
	"fmt"
	"reflect"
	"slices"

	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// immutable has a path in which a step may be anyElement.
type immutable struct{ pattern fieldref.Path }

func (immutable) name() string { return "Immutable" }

func (p immutable) check(s *search, x *exchange) (faults []fault) {
	if x.old == nil || x.saved == nil {
		return nil
	}
	reader := s.asRead()
	for _, c := range p.follow(s, nil, x.old, x.saved) {
		if reader.isUnset(c.path, c.before) && explain.IsBlank(c.before) {
			continue
		}
		if changes := reader.at(c.path, c.before, c.after); len(changes) > 0 {
			faults = append(faults, fault{
				path: c.path, cause: "mutable", row: row{x.source, wantInvalid},
				problem: "an update is admitted in which " + changes[0].String() + s.comeback(c, x), fix: s.locking(c, x),
			})
		}
	}
	return faults
}

// follow returns each value of the old object that the pattern names, and what has taken its place.
func (p immutable) follow(s *search, path fieldref.Path, before, after any) (found []change) {
	if len(path) == len(p.pattern) {
		return []change{{path: path, before: before, after: after}}
	}
	items, isList := before.([]any)
	others, _ := after.([]any)
	fields, _ := after.(object)
	for i, part := range parts(nil, before) {
		if step := p.pattern[len(path)]; step != part[0] && step.Key != anyElement {
			continue
		}
		was, _ := part.Get(before)
		is := valueAt(fields, part)
		if isList {
			is = counterpart(s.root().At(path), items, i, others)
		}
		found = append(found, p.follow(s, slices.Concat(path, part), was, is)...)
	}
	return found
}

// comeback says whether a value that was removed can then be set to another.
func (s *search) comeback(c change, x *exchange) string {
	if c.after != absent && c.after != nil {
		return ""
	}
	for _, other := range s.explorer.finder.Samples(c.path) {
		if explain.IsBlank(other) && other != false || reflect.DeepEqual(other, c.before) {
			continue
		}
		again := s.send(s.subject, x.saved, edited(x.saved, x.sent, example.With(x.old, c.path, other)), x.subresource)
		if reflect.DeepEqual(valueAt(again.saved, c.path), other) {
			return ", and a second update adds it back as " + explain.Value(other)
		}
	}
	return ""
}

// locking says which rule would refuse the change.
func (s *search) locking(c change, x *exchange) string {
	gone := -1
	for end := len(c.path); end > 0; end-- {
		if value := valueAt(x.sent, c.path[:end]); value == absent || value == nil {
			gone = end
		}
	}
	if c.path[0].Key == "metadata" {
		return "no rule of a CRD sees this, so it needs a policy or a webhook"
	}
	if gone < 0 {
		return "add the rule self == oldSelf to " + s.field(c.path)
	}
	n := s.root().At(c.path[:gone])
	name, canBeNamed := apiservercel.Escape(n.Name)
	switch {
	case n.Parent == nil:
		return ""
	case n.IsElement():
		return "add a rule to " + n.Parent.Field() + " that finds each element of oldSelf in self"
	case !canBeNamed:
		return "make " + n.Field() + " required"
	}
	parent := n.Parent.Field()
	if parent == "" {
		parent = "the root"
	}
	return fmt.Sprintf("a rule with oldSelf does not run when its field is missing; add the rule !has(oldSelf.%s) || has(self.%[1]s) to %s", name, parent)
}

// The bounds of the search for one path.
const (
	maxChangesOfLockedValue = 150
	maxSettings             = 200
)

// explore tries to change the value: by itself, and with each other field set in case that unlocks it.
func (p immutable) explore(e *explorer) error {
	at := p.site(e)
	states := slices.DeleteFunc(at.admitted(), func(p probe) bool { return p.value == nil })
	for _, inner := range e.sites {
		if len(inner.path) > len(at.path) && inner.path.HasPrefix(at.path) {
			probes := inner.admitted()
			for _, p := range probes[:min(len(probes), 2)] {
				states = append(states, probe{value: valueAt(p.object, at.path), object: p.object})
			}
		}
	}
	isSet := func(p probe) bool { return !e.asRead().isUnset(at.path, p.value) }
	first := slices.IndexFunc(states, isSet)
	if first < 0 || !slices.ContainsFunc(states, func(state probe) bool { return p.isSaved(e, state.object) }) {
		return fmt.Errorf("no admitted object has %s, so Immutable cannot check it; give one with property.Samples", e.field(p.pattern))
	}

	start := states[first]
	for _, removed := range removals(e, start.object, at.path) {
		e.admit(trial{start.object, example.With(start.object, removed.path, removed.value)}, removed.path, at.path)
	}
	for _, pair := range pairsOf(states, maxChangesOfLockedValue) {
		e.try(trial{pair[0].object, pair[1].object}, at.path)
	}
	for _, state := range states[:min(len(states), maxChangesOfLockedValue)] {
		e.admit(trial{start.object, e.finder.Put(start.object, at.path, state.value)}, at.path)
		e.try(trial{state.object, start.object}, at.path)
		e.try(trial{state.object, example.With(state.object, at.path, absent)}, at.path)
	}

	others := slices.DeleteFunc(slices.Clone(states), func(p probe) bool { return !isSet(p) || reflect.DeepEqual(p.value, start.value) })
	for _, setting := range settingsAround(e, at.path) {
		unlocked := e.finder.Put(setting, at.path, start.value)
		moves := removals(e, unlocked, at.path)
		for _, other := range others[:min(len(others), 2)] {
			moves = append(moves, edit{at.path, other.value})
			e.try(trial{e.finder.Put(setting, at.path, other.value), unlocked}, at.path)
		}
		canBeCreated := e.try(trial{unlocked}, at.path).admitted
		for _, move := range moves {
			moved := example.With(unlocked, move.path, move.value)
			if e.try(trial{start.object, moved}, at.path); canBeCreated {
				e.try(trial{unlocked, moved}, at.path)
			} else {
				e.try(trial{start.object, unlocked, moved}, at.path)
			}
		}
	}
	return nil
}

func (p immutable) isSaved(e *explorer, obj object) bool {
	saved := e.play(trial{obj}, func(*exchange, trial) {}).saved
	return len(p.follow(e.search, nil, saved, saved)) > 0
}

// site returns that of the first value which the pattern names.
func (p immutable) site(e *explorer) *site {
	n, _ := e.declared(p.pattern)
	holder, path := e.finder.Site(e.ctx, n)
	for i, step := range p.pattern {
		switch {
		case i < len(path) && step.Key != anyElement:
			path[i] = step
		case i >= len(path) && step.Key == anyElement:
			path = path.Child(example.MapKey)
		case i >= len(path):
			path = append(path, step)
		}
	}
	if i := slices.IndexFunc(e.sites, func(at *site) bool { return slices.Equal(at.path, path) }); i >= 0 {
		return e.sites[i]
	}
	at := &site{path: path, holder: holder}
	if holder != nil {
		e.vary(at)
	}
	return at
}

// removals returns the edits that take away the value at path, or something that holds it.
func removals(e *explorer, obj object, path fieldref.Path) (edits []edit) {
	for end := len(path); end > 0 && !isIdentity(path[:end]); end-- {
		if valueAt(obj, path[:end]) == absent {
			continue
		}
		if edits = append(edits, edit{path[:end], absent}); e.root().At(path[:end]).Nullable {
			edits = append(edits, edit{path[:end], nil})
		}
	}
	return edits
}

// settingsAround returns admitted objects that differ in a field outside path, the nearest first.
func settingsAround(e *explorer, path fieldref.Path) (settings []object) {
	for _, at := range e.nearest(path) {
		for i, p := range at.admitted() {
			if !overlaps(at.path, path) && !isIdentity(at.path) && (i < 2 || p.isSharp && (at.isSwitch || at.isMentioned)) {
				settings = append(settings, p.object)
			}
		}
	}
	return settings[:min(len(settings), maxSettings)]
}
