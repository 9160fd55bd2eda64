package example

import (
	"maps"
	"slices"
	"strconv"

	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/traits"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// This file steers macros, by following each member of a collection back to where it comes from.

// A member is an item of a list or an entry of a map, as a macro meets it.
type member struct {
	key, value term
	isEntry    bool
	// origin is the item or the entry of the draft that the member was made from, if there is one.
	origin fieldref.Path
}

// item returns what a macro's only variable stands for.
func (m member) item() term {
	if m.isEntry {
		return m.key
	}
	return m.value
}

// bind returns a part of a macro's body, at one member.
func bind(macro term, m member, part int) term {
	variables, inner := macro.expr.Variables(), maps.Clone(macro.scope)
	if inner[macro.expr.Args[1].Name] = m.item(); variables == 2 {
		inner[macro.expr.Args[1].Name], inner[macro.expr.Args[2].Name] = m.key, m.value
	}
	return term{expr: macro.expr.Args[1+variables+part], scope: inner}.resolved()
}

// macroParts says whether a macro keeps only some members, and whether it computes others from them.
func macroParts(t term) (filters, transforms bool) {
	switch t.op() {
	case operators.Filter, operators.ExistsOne, "existsOne":
		return true, false
	case operators.Map, "transformList":
		return len(t.expr.Args) == 3+t.expr.Variables(), true
	}
	return false, false
}

// members returns those of a collection. Those of exists_one are the ones that it counts.
func (s *steering) members(t term, d draft) (members []member) {
	index := func() term { return term{constant: types.Int(len(members))} }
	filters, transforms := macroParts(t)
	switch path := s.place(t, d); {
	case path != nil && d.at(path) != nil:
		list, _ := d.at(path).([]any)
		for i := range list {
			members = append(members, member{index(), term{path: path.At(i)}, false, path.At(i)})
		}
		entries, _ := d.at(path).(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			members = append(members, member{term{constant: types.String(key)}, term{path: path.Child(key)}, true, path.Child(key)})
		}
	case t.op() == rule.OpList:
		for i := range t.expr.Args {
			members = append(members, member{key: index(), value: t.arg(i)})
		}
	case t.op() == operators.Add:
		return append(s.members(t.arg(0), d), s.members(t.arg(1), d)...)
	case filters || transforms:
		for _, m := range s.members(t.arg(0), d) {
			if filters && !s.is(bind(t, m, 0), true, d) {
				continue
			}
			value := m.item()
			if transforms {
				value = bind(t, m, len(t.expr.Args)-2-t.expr.Variables())
			}
			members = append(members, member{key: index(), value: value, origin: m.origin})
		}
	default:
		if list, ok := s.eval(t, d).(traits.Lister); ok {
			for it := list.Iterator(); it.HasNext() == types.True; {
				members = append(members, member{key: index(), value: term{constant: it.Next()}})
			}
		}
	}
	return members
}

// membersBeside returns those that a collection has gained.
func (s *steering) membersBeside(known []member, t term, d draft) []member {
	return slices.DeleteFunc(s.members(t, d), func(m member) bool {
		return slices.ContainsFunc(known, func(k member) bool { return slices.Equal(k.origin, m.origin) })
	})
}

// grow returns edits that may add a member to a collection. keys are tried for that of a map.
func (s *steering) grow(t term, keys []string, d draft) drafts {
	return later(func() drafts {
		filters, transforms := macroParts(t)
		switch path := s.place(t, d); {
		case len(path) > 1:
			return s.growAt(path, keys, d)
		case filters:
			return s.another(t, true, d)
		case transforms, t.op() == operators.Index, t.op() == "distinct", t.op() == "sort":
			return s.grow(t.arg(0), keys, d)
		case t.op() == operators.Add:
			return either(s.grow(t.arg(0), keys, d), s.grow(t.arg(1), keys, d))
		}
		return nothing
	})
}

func (s *steering) growAt(path fieldref.Path, keys []string, d draft) drafts {
	n := s.schemaAt(path)
	if _, most := sizeBounds(n); sizeOf(d.at(path)) >= most {
		return nothing
	}
	if n.Value != nil {
		return across(append(slices.Clip(keys), MapKey, MapKey+strconv.Itoa(sizeOf(d.at(path))+1)), func(key string) drafts {
			if d.at(path.Child(key)) != nil {
				return nothing
			}
			return s.each(d, path.Child(key), s.nth(n.Value, 0))
		})
	}
	list, _ := d.own(path).([]any)
	if n.Item == nil {
		return nothing
	}
	longer := []any{append(slices.Clip(list), s.item(n, len(list)))}
	if len(list) > 0 {
		longer = append(longer, append(slices.Clip(list), list[len(list)-1]))
	}
	return s.each(d, path, longer...)
}

// shrink returns edits that may take a member out of a collection.
func (s *steering) shrink(t term, d draft) drafts {
	filters, _ := macroParts(t)
	members := s.members(t, d)
	if filters {
		members = slices.DeleteFunc(s.members(t.arg(0), d), func(m member) bool { return !s.is(bind(t, m, 0), true, d) })
	}
	slices.Reverse(members)
	return across(members, func(m member) drafts {
		if filters {
			return either(s.truth(bind(t, m, 0), false, d), s.remove(m, d))
		}
		return s.remove(m, d)
	})
}

func (s *steering) remove(m member, d draft) drafts {
	if m.origin == nil {
		return nothing
	}
	return s.each(d, m.origin, Absent{})
}

// another gives a macro's body the wanted value at one more member: one that is there, or a new one.
func (s *steering) another(macro term, want bool, d draft) drafts {
	return later(func() drafts {
		known := s.members(macro.arg(0), d)
		present := across(known, func(m member) drafts {
			if body := bind(macro, m, 0); !s.is(body, want, d) {
				return s.truth(body, want, d)
			}
			return nothing
		})
		added := then(s.grow(macro.arg(0), s.keysFor(macro, d), d), func(d draft) drafts {
			return across(s.membersBeside(known, macro.arg(0), d), func(m member) drafts { return s.truth(bind(macro, m, 0), want, d) })
		})
		return either(s.briefly(atMost(2*maxWays, present)), atMost(2*maxWays, added), atMost(maxWays, s.guessSource(macro, want, d)))
	})
}

// guessSource is for a collection that is computed from a string, as by split.
func (s *steering) guessSource(macro term, want bool, d draft) drafts {
	if filters, _ := macroParts(macro); filters || s.place(macro.arg(0), d) != nil {
		return nothing
	}
	return where(then(s.define(macro.arg(0), d), func(d draft) drafts { return s.guess(macro, d) }), func(d draft) bool { return s.step() && s.is(macro, want, d) })
}

// keysFor returns the keys to try, if a macro goes over a map.
func (s *steering) keysFor(macro term, d draft) []string {
	if path := s.place(macro.arg(0), d); path == nil || s.schemaAt(path).Value == nil {
		return nil
	}
	return append([]string{MapKey}, s.textsFor(macro, MapKey, d)...)
}

// every gives a macro's body the wanted value at each member, or drops the member.
func (s *steering) every(macro term, want bool, d draft) drafts {
	for _, m := range slices.Backward(s.members(macro.arg(0), d)) {
		if body := bind(macro, m, 0); !s.is(body, want, d) {
			mended := either(atMost(2*maxWays, s.truth(body, want, d)), atMost(maxWays, s.renamed(macro, m, want, d)), s.remove(m, d))
			// Mending one member can spoil another, so only what leaves fewer is progress.
			left := s.against(macro, want, d)
			progress := where(mended, func(next draft) bool { return s.step() && s.against(macro, want, next) < left })
			return either(then(progress, func(d draft) drafts { return s.every(macro, want, d) }), atMost(maxWays, s.guessSource(macro, want, d)))
		}
	}
	return just(d)
}

// against counts the members at which a macro's body lacks the wanted value.
func (s *steering) against(macro term, want bool, d draft) int {
	members := s.members(macro.arg(0), d)
	return len(slices.DeleteFunc(members, func(m member) bool { return s.is(bind(macro, m, 0), want, d) }))
}

// renamed moves an entry to the keys at which a macro's body has the wanted value.
func (s *steering) renamed(macro term, m member, want bool, d draft) drafts {
	if !m.isEntry {
		return nothing
	}
	return later(func() drafts {
		return across(s.keysFor(macro, d), func(key string) drafts {
			if m.key.constant = types.String(key); !s.is(bind(macro, m, 0), want, d) {
				return nothing
			}
			return s.each(s.edit(d, m.origin, Absent{}), m.origin[:len(m.origin)-1].Child(key), d.own(m.origin))
		})
	})
}

// exactlyOne steers exists_one.
func (s *steering) exactlyOne(t term, want bool, d draft) drafts {
	switch count := len(s.members(t, d)); {
	case count == 1 && !want:
		return either(s.grow(t, nil, d), s.shrink(t, d))
	case count == 0 && want:
		return s.grow(t, nil, d)
	case count > 1 && want:
		fewer := where(s.shrink(t, d), func(next draft) bool { return s.step() && len(s.members(t, next)) < count })
		return then(fewer, func(d draft) drafts { return s.truth(t, true, d) })
	}
	return s.defineBodies(t, d)
}
