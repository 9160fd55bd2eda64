package property

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// This file looks for updates that change a value which is to be immutable.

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
	isSet := func(p probe) bool { return e.isSet(at.path, p.value) }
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
	p.exploreElements(e, at, append([]probe{start}, others[:min(len(others), 2)]...))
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

// exploreElements tries the same in the first and the last of several items or entries, since a rule
// may see to only one of them, and a least size may be all that keeps a lone one.
func (p immutable) exploreElements(e *explorer, at *site, values []probe) {
	for _, outer := range e.sites {
		depth := len(outer.path)
		if depth >= len(at.path) || p.pattern[depth].Key != anyElement || !at.path.HasPrefix(outer.path) {
			continue
		}
		probes := outer.admitted()
		several := slices.IndexFunc(probes, func(p probe) bool { return len(parts(nil, p.value)) > 1 })
		if several < 0 {
			continue
		}
		elements := parts(outer.path, probes[several].value)
		for _, element := range []fieldref.Path{elements[0], elements[len(elements)-1]} {
			obj, path := probes[several].object, slices.Concat(element, at.path[depth+1:])
			if !e.isSet(path, valueAt(obj, path)) {
				filled, _ := e.admit(trial{e.finder.Put(obj, path, values[0].value)}, path)
				obj = filled.last()
			}
			moves := removals(e, obj, path)
			for _, other := range values {
				moves = append(moves, edit{path, other.value})
			}
			for _, move := range moves {
				e.try(trial{obj, example.With(obj, move.path, move.value)}, path)
			}
		}
	}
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
