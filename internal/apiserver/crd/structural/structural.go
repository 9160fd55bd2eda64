// Package structural lets the stage packages share one structural schema
// without upstream's types showing in their signatures.
package structural

import (
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/admitsim/admitsim/internal/analysis/shape"
)

// Holder is embedded by schema.Schema.
type Holder struct {
	tree      *shape.Node
	embedding *schema.Structural
}

// Hold returns the holder of a tree.
func Hold(tree *shape.Node) Holder {
	for n := range tree.All() {
		if n.XEmbeddedResource {
			return Holder{tree, tree.Structural}
		}
	}
	return Holder{tree: tree}
}

func (h Holder) held() Holder { return h }

// Tree returns the root of the schema that s holds.
func Tree(s interface{ held() Holder }) *shape.Node { return s.held().tree }

// Of returns the structural schema that s holds. Callers do not modify it.
func Of(s interface{ held() Holder }) *schema.Structural { return Tree(s).Structural }

// IfEmbedding is Of for a schema with an embedded resource in it, and else nil, which
// spares upstream's walks a search for one.
func IfEmbedding(s interface{ held() Holder }) *schema.Structural { return s.held().embedding }
