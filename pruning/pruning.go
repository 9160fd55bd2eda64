// Package pruning is the prune stage: it removes from a custom resource what its
// schema does not declare, as the API server does when it decodes a request and
// again when it reads from storage.
package pruning

import (
	"k8s.io/apimachinery/pkg/runtime"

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
	if structural.Tree(s) == nil {
		return Result{}, structural.ErrNoSchema
	}
	original, err := structural.Copy(obj)
	if err != nil {
		return Result{}, err
	}
	result := Result{Object: runtime.DeepCopyJSON(original)}
	if result.Unknown, err = structural.Prune(structural.Of(s), result.Object); err != nil {
		return Result{}, err
	}
	for _, change := range fieldref.Diff(original, result.Object) {
		if structural.Tree(s).At(change.Path) != shape.Any && change.Removed && change.Old == nil {
			result.Nulls = append(result.Nulls, change.Path.String())
		}
	}
	return result, nil
}
