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
	for _, c := range p.follow(s, nil, x.old, x.saved) {
		if !s.isSet(c.path, c.before) && explain.IsBlank(c.before) {
			continue
		}
		if changes := s.asRead().at(c.path, c.before, c.after); len(changes) > 0 {
			faults = append(faults, fault{
				path: c.path, cause: "mutable", row: row{x.source, wantInvalid},
				problem: "an update is admitted in which " + changes[0].String() + s.comeback(c, x), fix: s.locking(c, x),
			})
		}
	}
	return faults
}

// isSet reports whether there is a value to keep. A reader may take 0 and false for none, but not in a
// field that every object has.
func (s *search) isSet(path fieldref.Path, value any) bool {
	return !s.asRead().isUnset(path, value) || (value == false || value == int64(0)) && !s.root().At(path).IsOptional()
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
	if c.path[0].Key == "metadata" {
		return "no rule of a CRD sees this, so it needs a policy or a webhook"
	}
	for _, n := range s.root().At(c.path).Line() {
		if list := n.Parent; list != nil && n == list.Item && len(list.XListMapKeys) == 0 {
			return "no rule below " + list.Field() + " has an oldSelf, since its items have no keys; add a rule to the list, such as self == oldSelf"
		}
	}
	gone := 1
	for ; gone <= len(c.path); gone++ {
		if sent := (immutable{c.path[:gone]}).follow(s, nil, x.old, x.sent)[0].after; sent == absent || sent == nil {
			break
		}
	}
	if gone > len(c.path) {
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
