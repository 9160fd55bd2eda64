// Package structural lets the stage packages share one structural schema
// without upstream's types showing in their signatures.
package structural

import (
	"errors"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/admitsim/admitsim/internal/shape"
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

// A holding is a *schema.Schema.
type holding interface {
	comparable
	held() Holder
}

// Tree returns the root of the schema that s holds, or nil if s is nil or was not compiled.
func Tree[S holding](s S) *shape.Node {
	if none := new(S); s == *none {
		return nil
	}
	return s.held().tree
}

// Of returns the structural schema of a compiled s. Callers do not modify it.
func Of[S holding](s S) *schema.Structural { return s.held().tree.Structural }

// IfEmbedding is Of for a schema with an embedded resource in it, and else nil, which
// spares upstream's walks a search for one.
func IfEmbedding[S holding](s S) *schema.Structural { return s.held().embedding }

// ErrNoSchema is the error of a stage that is given no compiled schema.
var ErrNoSchema = errors.New("there is no schema; get one from schema.Compile")
