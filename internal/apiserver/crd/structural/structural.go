// Package structural lets the stage packages share one structural schema
// without upstream's types showing in their signatures.
package structural

import (
	"errors"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"

	"github.com/admitsim/admitsim/internal/shape"
)

// Holder is embedded by schema.Schema.
type Holder struct{ tree *shape.Node }

// Hold returns the holder of a tree.
func Hold(tree *shape.Node) Holder { return Holder{tree} }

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

// ErrNoSchema is the error of a stage that is given no compiled schema.
var ErrNoSchema = errors.New("there is no schema; get one from schema.Compile")

// Prune prunes obj in place, and returns the unknown fields.
func Prune(root *schema.Structural, obj map[string]any) ([]string, error) {
	// Metadata answers to the Go type ObjectMeta, whatever the schema says of it.
	meta, hasMeta, unknown, err := objectmeta.GetObjectMetaWithOptions(obj, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return nil, err
	}
	undeclared := pruning.PruneWithOptions(obj, root, true, schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	defaulting.PruneNonNullableNullsWithoutDefaults(obj, root)
	malformed, embedded := objectmeta.CoerceWithOptions(nil, obj, root, false, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if malformed != nil {
		return nil, malformed
	}
	if hasMeta {
		if err := objectmeta.SetObjectMeta(obj, meta); err != nil {
			return nil, err
		}
	}
	return append(append(unknown, undeclared...), embedded...), nil
}
