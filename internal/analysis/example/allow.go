package example

import (
	"context"
	"reflect"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file finds valid objects that use what a schema leaves free, many fields to an object.

// The bounds of packing.
const (
	// maxParts is how many objects are merged into one, which somebody has to read.
	maxParts = 20
	// maxOpen is how many of the latest objects a further one is tried on.
	maxOpen = 4
)

// A Freedom is something that a schema lets a user do with a field.
type Freedom int

// The freedoms.
const (
	// ToOmit is that of a field which is optional, or has a default.
	ToOmit Freedom = iota
	// ToSet is that of every field.
	ToSet
	// ToRepeat is that of a list which is neither a set nor keyed.
	ToRepeat
	// ToEmpty is that of a value whose least size is written down as 0.
	ToEmpty
)

// IsOf reports whether the keywords of n give the freedom. A rule may still take it away.
func (f Freedom) IsOf(n *shape.Node) bool {
	switch f {
	case ToOmit:
		return n.Parent != nil && !n.IsElement() && (n.Default != nil || !n.IsRequired())
	case ToRepeat:
		return n.Item != nil && ptr.Deref(n.XListType, "atomic") == "atomic" && ptr.Deref(n.MaxItems, 2) > 1
	case ToEmpty:
		return slices.ContainsFunc([]*int64{n.MinLength, n.MinItems, n.MinProperties}, func(least *int64) bool { return ptr.Deref(least, 1) == 0 })
	}
	return n.Parent != nil && len(n.Fields) == 0 && n.Element() == nil // it takes in all that is above it
}

// usedAt returns where d uses the freedom at n, or nil.
func (f Freedom) usedAt(n *shape.Node, d draft) fieldref.Path {
	if f == ToOmit {
		for path := range pathsTo(n.Parent, d) {
			parent, _ := path.Get(d.written)
			if fields, ok := parent.(map[string]any); ok && fields[n.Name] == nil {
				return path.Child(n.Name)
			}
		}
		return nil
	}
	for path := range pathsTo(n, d) {
		value, _ := path.Get(d.written)
		list, _ := value.([]any)
		hasTwins := len(list) > 1 && reflect.DeepEqual(list[0], list[len(list)-1])
		if value != nil && (f == ToSet || f == ToEmpty && sizeOf(value) == 0 || f == ToRepeat && hasTwins) {
			return path
		}
	}
	return nil
}

// A Use is a valid object that uses a freedom at some fields.
type Use struct {
	Case
	Nodes []*shape.Node
	// Paths has where, for each of the nodes.
	Paths []fieldref.Path
}

// A pack is a Use that may still grow.
type pack struct {
	holder
	nodes []*shape.Node
	// parts are the packs that were merged into it.
	parts []pack
}

// Allow offers accept a few valid objects that between them use a freedom at each of the nodes,
// as far as the rules let them.
func (b *Breaker) Allow(ctx context.Context, freedom Freedom, nodes []*shape.Node, accept func(Use) bool) {
	if freedom == ToOmit { // an object that lacks a field can say nothing of those below it
		nodes = slices.SortedStableFunc(slices.Values(nodes), func(x, y *shape.Node) int { return len(x.Line()) - len(y.Line()) })
	}
	var packs []*pack
	for _, n := range nodes {
		open := packs[max(len(packs)-maxOpen, 0):]
		if i := slices.IndexFunc(open, func(p *pack) bool { return freedom.usedAt(n, p.draft) != nil }); i >= 0 {
			open[i].nodes = append(open[i].nodes, n)
			continue
		}
		part, found := b.using(ctx, freedom, n)
		if found && !slices.ContainsFunc(open, func(p *pack) bool { return b.merge(ctx, freedom, p, part) }) {
			packs = append(packs, &pack{part.holder, []*shape.Node{n}, []pack{part}})
		}
	}
	for _, p := range packs {
		// The server has checks beside the schema's, and one part must not spoil the rest.
		if !accept(p.use(freedom, p.nodes)) && len(p.parts) > 1 {
			for _, part := range p.parts {
				accept(part.use(freedom, p.nodes))
			}
		}
	}
}

// use returns p as the use of a freedom at those of the nodes where it is one.
func (p *pack) use(freedom Freedom, nodes []*shape.Node) Use {
	u := Use{Case: Case{Base: p.base, Object: p.object(newSide)}}
	for _, n := range nodes {
		if path := freedom.usedAt(n, p.draft); path != nil {
			u.Nodes, u.Paths = append(u.Nodes, n), append(u.Paths, path[1:])
		}
	}
	return u
}

// using looks for a small valid object that uses a freedom at n.
func (b *Breaker) using(ctx context.Context, freedom Freedom, n *shape.Node) (pack, bool) {
	held := n
	switch freedom {
	case ToOmit:
		held = n.Parent
	case ToRepeat:
		held = n.Item
	}
	h := b.holderOf(ctx, held)
	path := pathTo(held, h.draft)
	if path == nil {
		return pack{}, false
	}
	var candidates drafts
	switch freedom {
	case ToRepeat:
		candidates = b.repeated(h.draft, path[:len(path)-1])
	case ToEmpty:
		candidates = b.each(h.draft, path, zeroValues[n.Type])
	default:
		// A value that is there by default has to be written out.
		if candidates = just(h.draft); !h.isWritten(path) {
			candidates = b.each(h.draft, path, b.nth(held, 0), h.at(path))
		}
		if freedom == ToOmit {
			candidates = then(candidates, func(d draft) drafts { return b.each(d, path.Child(n.Name), Absent{}) })
		}
	}
	found, ok := b.first(ctx, h, candidates, &aim{holds: func(d draft) bool { return freedom.usedAt(n, d) != nil }})
	if !ok {
		return pack{}, false
	}
	return pack{holder: holder{b.draftOfCase(found), h.base}, nodes: []*shape.Node{n}}, true
}

func (d draft) isWritten(path fieldref.Path) bool {
	value, _ := path.Get(d.written)
	return value != nil
}

// merge gives p what part adds to the base, if p then stays valid and loses none of its uses.
func (b *Breaker) merge(ctx context.Context, freedom Freedom, p *pack, part pack) bool {
	if p.base != part.base || len(p.parts) >= maxParts {
		return false
	}
	obj := p.object(newSide)
	for _, change := range fieldref.Diff(b.bases[p.base].object(newSide), part.object(newSide)) {
		if now, _ := change.Path.Get(obj); change.Removed {
			obj = With(obj, change.Path, Absent{})
		} else {
			obj = With(obj, change.Path, overlaid(now, change.New))
		}
	}
	nodes := slices.Concat(p.nodes, part.nodes)
	usesAll := func(d draft) bool {
		return !slices.ContainsFunc(nodes, func(n *shape.Node) bool { return freedom.usedAt(n, d) == nil })
	}
	merged := b.attempt(ctx, b.draftOf(obj), &aim{holds: usesAll})
	if merged.cost == 0 {
		p.draft, p.nodes, p.parts = merged.draft, nodes, append(p.parts, part)
	}
	return merged.cost == 0
}

// overlaid returns over, with the fields and items of under that it lacks.
func overlaid(under, over any) any {
	steps := stepsInto(over)
	if reflect.TypeOf(under) != reflect.TypeOf(over) || len(steps) == 0 {
		return over
	}
	for _, step := range steps {
		path := fieldref.Path{step}
		below, _ := path.Get(under)
		above, _ := path.Get(over)
		under = Set(under, path, overlaid(below, above))
	}
	return under
}
