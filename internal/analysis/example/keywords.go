package example

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// wrongTexts are tried first against an enum, a pattern or a format.
var wrongTexts = []any{"Unknown", "not valid!", "!", "-", "A", "a", "1", "", "a\nb"}

// againstKeyword returns edits of the value at path that a keyword may refuse.
func (b *Breaker) againstKeyword(ctx context.Context, c *Constraint, path fieldref.Path, d draft) drafts {
	n, now, name := b.schemaAt(path), d.own(path), c.Keyword.Name
	var values []any
	switch bound, step := boundOf(c); {
	case name == "required":
		return b.each(d, path.Child(c.Keyword.Text), Absent{})
	case name == shape.ListType:
		item := b.holderOf(ctx, cmp.Or(c.Node.Item, c.Node))
		return either(b.repeated(d, path), later(func() drafts { return b.repeated(item.draft, pathTo(c.Node, item.draft)) }))
	case c.Keyword.IsJunctor():
		return b.againstJunctor(ctx, c, path, d)
	case name == "minimum" || name == "maximum":
		values = numbers(without(n, name), Hints{numbers: []float64{bound}}, all)
		slices.SortStableFunc(values, func(x, y any) int { return cmp.Compare(distance(x, bound), distance(y, bound)) })
	case step != 0:
		values = b.sized(ctx, c.Node, n, now, int(bound)+step)
	default:
		looser, first := without(n, name), wrongTexts
		if name != "enum" {
			first = first[1:]
		}
		least, _ := sizeBounds(n)
		values = slices.Concat(first, []any{strings.Repeat("!", least)}, b.samples(looser, HintsIn(map[string]any{"enum": n.OpenAPI.Enum}), all))
		if p := b.pattern(n.Pattern); name == "pattern" && p != nil {
			text, _ := now.(string)
			for _, refused := range slices.Concat(p.Refused(least), p.Refused(1)) {
				values = append(values, refused, text+refused)
			}
		}
		values = slices.DeleteFunc(values, func(value any) bool { return !b.fits(looser, value) })
	}
	// Defaults count towards the size of an object, so only the stages can tell for one.
	return b.each(d, path, slices.DeleteFunc(values, func(value any) bool { return n.Type != "object" && !c.Keyword.Refuses(value) })...)
}

// distance puts whole numbers before fractions that are as near.
func distance(value any, from float64) float64 {
	number, _ := Number(value)
	if number != math.Trunc(number) && number != from {
		return math.Abs(number-from) + 1
	}
	return math.Abs(number - from)
}

// maxVariants is how many sorts of item a list is filled with, one sort at a time.
const maxVariants = 12

// sized returns values of a size for the schema n, which is searched as searched. A list or a map
// is filled with copies of a valid member. Rules often forbid copies of some variants of a
// union, so each is tried.
func (b *Breaker) sized(ctx context.Context, n, searched *shape.Node, now any, size int) (values []any) {
	likes := []any{now}
	if element := n.Element(); element != nil && size > 0 {
		if sizeOf(now) == 0 {
			likes = nil
		}
		variants := []*shape.Node{element}
		if len(n.XValidations) > 0 {
			variants = append(variants, element.Fields[:min(len(element.Fields), maxVariants)]...)
		}
		for _, variant := range variants {
			h := b.holderOf(ctx, variant)
			if path := pathTo(element, h.draft); path != nil {
				likes = append(likes, h.own(path[:len(path)-1]))
			}
		}
	}
	for _, like := range likes {
		values = append(values, b.ofSize(searched, like, size)...)
	}
	return values
}

// repeated returns d with the first item of a list in it twice.
func (b *Breaker) repeated(d draft, path fieldref.Path) drafts {
	list, _ := d.own(path).([]any)
	if path == nil || len(list) == 0 {
		return nothing
	}
	return b.each(d, path, append(slices.Clip(list), list[0]), append(slices.Clone(list[:len(list)-1]), list[0]))
}

func (b *Breaker) againstJunctor(ctx context.Context, c *Constraint, path fieldref.Path, d draft) drafts {
	return func(yield func(draft) bool) {
		for obj := range b.Vary(ctx, d.object(newSide), path[1:], nil, junctorHints(c.Node)) {
			if next := b.draftOf(obj); c.Keyword.Refuses(next.at(path)) && !yield(next) {
				return
			}
		}
	}
}

// boundOf returns the number in a keyword that is a bound, and the direction in which it is passed.
func boundOf(c *Constraint) (bound float64, step int) {
	switch k := c.Keyword; {
	case strings.HasPrefix(k.Name, "min"):
		return k.Bound, -1
	case k.Name == "maximum":
		return k.Bound, 1
	case strings.HasPrefix(k.Name, "max"):
		return min(k.Bound, maxSize), 1
	}
	return 0, 0
}

// LastAllowed returns the last number, or the last size, that c allows, if it is a bound that has one.
func (c *Constraint) LastAllowed() (float64, bool) {
	bound, step := boundOf(c)
	if name := c.Keyword.Name; name != "minimum" && name != "maximum" {
		return bound, step != 0
	}
	unit := ptr.Deref(c.Node.MultipleOf, 0)
	if unit == 0 && c.Node.Type != "number" {
		unit = 1
	}
	if unit > 0 {
		if bound = math.Floor(bound/unit*float64(step)) * unit * float64(step); c.Keyword.Refuses(bound) {
			bound -= unit * float64(step)
		}
	}
	if bound == 0 {
		bound = 0 // and not -0
	}
	return bound, !c.Keyword.Refuses(bound)
}

// Meet offers accept the valid cases that have the last value which the bound c allows, until it takes one.
func (b *Breaker) Meet(ctx context.Context, c *Constraint, accept func(Case) bool) bool {
	h := b.holderOf(ctx, c.Node)
	path := pathTo(c.Node, h.draft)
	last, ok := c.LastAllowed()
	if path == nil || !ok {
		return false
	}
	measure := func(value any) float64 { return float64(sizeOf(value)) }
	var values []any
	if name := c.Keyword.Name; name == "minimum" || name == "maximum" {
		values, measure = nearestNumbers(b.schemaAt(path), last), func(value any) float64 { return last + distance(value, last) }
	} else {
		values = b.sized(ctx, c.Node, b.schemaAt(path), h.own(path), int(last))
	}
	aim := &aim{holds: func(d draft) bool {
		return d.at(path) != nil && c.Keyword.LooksAt(d.at(path)) && measure(d.at(path)) == last
	}}
	return b.search(ctx, h, b.each(h.draft, path, values...), aim, accept)
}
