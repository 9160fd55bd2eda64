// Package pruning is the prune stage: it removes from a custom resource what its
// schema does not declare, as the API server does when it decodes a request and
// again when it reads from storage.
package pruning

import (
	"slices"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"

	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/schema"
)

// Result is a pruned object and what it lost.
type Result struct {
	// Object is the pruned copy.
	Object map[string]any
	// Unknown lists the fields that the schema does not declare, written as the
	// server writes them in its warnings.
	Unknown []string
	// Nulls lists the fields that were null, are not nullable and have no default.
	// The server drops these without a warning.
	Nulls []string
}

// Prune prunes a copy of obj. It fails, as the server does, when the metadata of
// the object or of an embedded resource has the wrong shape.
func Prune(s *schema.Schema, obj map[string]any) (Result, error) {
	original, err := structural.Copy(obj)
	if err != nil {
		return Result{}, err
	}
	result := Result{}
	if result.Object, err = structural.Copy(original); err != nil {
		return Result{}, err
	}
	if result.Unknown, err = InPlace(s, result.Object); err != nil {
		return Result{}, err
	}
	for _, change := range fieldref.Diff(original, result.Object) {
		if structural.Tree(s).At(change.Path) != shape.Any && change.Removed && change.Old == nil {
			result.Nulls = append(result.Nulls, change.Path.String())
		}
	}
	return result, nil
}

// InPlace is Prune for a caller that owns obj and wants no copy. It returns the
// unknown fields.
func InPlace(s *schema.Schema, obj map[string]any) ([]string, error) {
	if structural.Tree(s) == nil {
		return nil, structural.ErrNoSchema
	}
	root := structural.Of(s)
	// Metadata answers to the Go type ObjectMeta, whatever the schema says of it.
	meta, hasMeta, unknown, err := objectmeta.GetObjectMetaWithOptions(obj, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return nil, err
	}
	undeclared := pruning.PruneWithOptions(obj, root, true, structuralschema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	if hasNull(obj) { // upstream's own search copies a schema for each field
		defaulting.PruneNonNullableNullsWithoutDefaults(obj, root)
	}
	malformed, embedded := objectmeta.CoerceWithOptions(nil, obj, structural.IfEmbedding(s), false, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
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

func hasNull(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		for _, field := range value {
			if hasNull(field) {
				return true
			}
		}
	case []any:
		return slices.ContainsFunc(value, hasNull)
	}
	return value == nil
}
