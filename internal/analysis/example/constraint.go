package example

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/admitsim/admitsim/cel"
	"github.com/admitsim/admitsim/internal/analysis/pattern"
	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// A Constraint is one thing in a schema that can refuse an object: a CEL rule or a keyword.
type Constraint struct {
	Node *shape.Node
	// Rule is nil for a keyword.
	Rule    *rule.Rule
	Keyword shape.Keyword
}

// ForKeyword returns the constraint that a keyword of n is.
func ForKeyword(n *shape.Node, k shape.Keyword) *Constraint { return &Constraint{Node: n, Keyword: k} }

// Written returns where the root's schema holds c.
func (c *Constraint) Written() fieldref.Path {
	if c.Rule != nil {
		return slices.Concat(c.Node.Written(), shape.RulePath(c.Rule.Index))
	}
	return slices.Concat(c.Node.Written(), c.Keyword.At)
}

// NeverFails returns why c can refuse nothing that the rest of its schema admits, or "" if
// that cannot be proved.
func (c *Constraint) NeverFails() string {
	n, name := c.Node, c.Keyword.Name
	switch {
	case c.Rule != nil && n.HidesRules() != nil:
		return "the server never runs it"
	case c.Rule != nil && rule.Holds(c.Rule.Syntax, n, n):
		return "it is true of every value that the schema's keywords admit"
	case c.Rule != nil:
	case n.Type != "" && !c.Keyword.LooksAt(zeroValues[n.Type]):
		return "it does not apply to the type " + n.Type
	case name == "pattern" && pattern.Compile(n.Pattern) != nil && pattern.Compile(n.Pattern).TakesAll():
		return "it has no anchors and matches the empty string, so it matches every string"
	case name == "enum" && n.Type == "boolean" && !n.Nullable && !c.Keyword.Refuses(true) && !c.Keyword.Refuses(false):
		return "it lists both values"
	case name == "maxProperties" && !n.IsMap() && !n.KeepsUnknown() && !n.IsResource() && int64(len(n.Fields)) <= *n.MaxProperties:
		return "the object has no more fields than that"
	}
	return ""
}

var zeroValues = map[string]any{"string": "", "integer": int64(0), "number": 0.0, "boolean": false, "array": []any{}, "object": map[string]any{}}

// constraints are those of one schema.
type constraints struct {
	judge    shape.Judge
	keywords map[*shape.Keyword]*Constraint
	// byPath has them all, by where they are written.
	byPath map[string]*Constraint
}

func readConstraints(root *shape.Node) constraints {
	all := constraints{shape.Judge{}, map[*shape.Keyword]*Constraint{}, map[string]*Constraint{}}
	for _, r := range rule.Read(root, false, func(*shape.Node, int) bool { return true }).Rules() {
		c := &Constraint{Node: r.Node, Rule: r}
		all.byPath[c.Written().String()] = c
	}
	for n := range root.All() {
		all.judge[n] = n.Keywords()
		for i, k := range all.judge[n] {
			c := ForKeyword(n, k)
			all.keywords[&all.judge[n][i]], all.byPath[c.Written().String()] = c, c
		}
	}
	return all
}

// ConstraintAt returns what the root's schema holds at a path, or nil if that is no constraint.
func (f *Finder) ConstraintAt(written string) *Constraint { return f.constraints().byPath[written] }

// A breach is a value of a draft that the stages refuse.
type breach struct {
	// Constraint is nil for a wrong type, or for a fault in an embedded resource.
	*Constraint
	path fieldref.Path
	// message is that of a rule.
	message string
}

// breaches returns all that is wrong with d, and whether that keeps rules from running. The
// old object has to be valid as a create.
func (f *Finder) breaches(ctx context.Context, d draft) (found []breach, blocked bool) {
	for side := range d.seen {
		obj, old := objectAt(d.seen, side), objectAt(d.seen, side+1)
		f.effort += 200 + 10*effortOf(obj, true)
		faults := f.checker.Keywords(ctx, obj, nil)
		if len(faults) > 0 {
			found = append(found, f.brokenKeywords(obj, side, faults)...)
		}
		if cel.Blocked(faults) {
			blocked = true
			continue
		}
		for _, e := range f.checker.rules.Explain(ctx, obj, old) {
			if e.Outcome == cel.Failed {
				path, _ := fieldref.Resolve(e.Field, obj)
				found = append(found, breach{f.ConstraintAt(e.Keyword), onSide(side, path), e.Message})
			}
		}
	}
	return found, blocked
}

// brokenKeywords tries each keyword by itself, since a fault does not say which one it is from.
func (f *Finder) brokenKeywords(obj map[string]any, side int, faults field.ErrorList) (found []breach) {
	f.constraints().judge.Walk(f.checker.Root(), obj, func(k *shape.Keyword, value any, path fieldref.Path) bool {
		refuses := k.Refuses(value)
		if refuses {
			found = append(found, breach{Constraint: f.constraints().keywords[k], path: onSide(side, path)})
		}
		return refuses
	})
	slices.SortStableFunc(found, func(a, b breach) int { return strings.Compare(a.path.String(), b.path.String()) })
	for _, fault := range faults {
		path := onSide(side, Locate(fault, obj))
		if fault.Type == field.ErrorTypeDuplicate && len(path) > 2 {
			list := path[:len(path)-1]
			found = append(found, breach{Constraint: f.ConstraintAt(f.checker.Root().At(list[1:]).Written().Child(shape.ListType).String()), path: list})
		} else if !slices.ContainsFunc(found, func(b breach) bool { return path.HasPrefix(b.path) }) {
			found = append(found, breach{path: path})
		}
	}
	return found
}
