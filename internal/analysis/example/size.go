package example

import (
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// maxSize bounds an example as a whole, in bytes. Lists that each look small multiply.
const maxSize = 100_000

// valueSize is what a value counts for, apart from the characters and values in it.
const valueSize = 10

// leastSize returns the size of the smallest value that fits the keywords of n, up to maxSize+1.
func (f *Finder) leastSize(n *shape.Node) int {
	if size, known := f.sizes[n]; known {
		return size
	}
	least := func(count *int64) int { return int(min(max(ptr.Deref(count, 0), 0), maxSize)) }
	size := valueSize + least(n.MinLength)
	for _, name := range n.Required {
		if child := n.Child(name); child != shape.Any {
			size += f.leastSize(child)
		}
	}
	if element := n.Element(); element != nil {
		size += (least(n.MinItems) + least(n.MinProperties)) * f.leastSize(element)
	}
	f.sizes[n] = min(size, maxSize+1)
	return f.sizes[n]
}

// room returns how many values of n an example can hold, if that is fewer than wanted.
func (f *Finder) room(n *shape.Node, wanted int) int {
	most := maxSize / f.leastSize(n)
	f.gaveUp = f.gaveUp || most < wanted
	return min(wanted, most)
}

// Values returns about how many values the smallest object with one at path has.
func (f *Finder) Values(path fieldref.Path) int {
	size := f.leastSize(f.root)
	for i := range path {
		size = max(size, f.leastSize(f.root.At(path[:i+1])))
	}
	return size / valueSize
}

// GaveUp reports whether a search since the last call stopped at a bound, with more left to try.
func (f *Finder) GaveUp() bool {
	defer func() { f.gaveUp = false }()
	return f.gaveUp
}
