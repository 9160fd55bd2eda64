package schema

import (
	"context"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/cel/common"

	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

// Result is what the stage refuses. The same input gives the same order.
type Result struct {
	// Keywords are the violations of OpenAPI's own keywords: type, required,
	// enum, bounds, pattern, format and the junctors.
	Keywords field.ErrorList
	// Extensions are the violations of x-kubernetes-embedded-resource and
	// x-kubernetes-list-type.
	Extensions field.ErrorList
}

// Violations returns all that was refused, and nothing for a valid object.
func (r Result) Violations() field.ErrorList {
	return slices.Concat(r.Keywords, r.Extensions)
}

// Validate checks a pruned and defaulted object, and leaves it alone. old is nil
// for a create. For an update it is the stored object, and a violation by a value
// that has not changed is forgiven, which Kubernetes calls ratcheting. A nil
// schema refuses nothing. A Go value such as a []string counts as its JSON.
func (s *Schema) Validate(ctx context.Context, obj, old map[string]any) Result {
	var result Result
	if structural.Tree(s) == nil {
		return result
	}
	if obj, old, result.Keywords = structural.Decoded(obj, old); result.Keywords != nil {
		return result
	}
	switch {
	case s.root.accepts(obj):
	case old == nil:
		result.Keywords = validation.ValidateCustomResource(nil, obj, s.root)
	default:
		result.Keywords = validation.ValidateCustomResourceUpdate(nil, obj, old, s.root,
			validation.WithRatcheting(s.correlate(obj, old)))
	}
	result.Keywords = older.KeywordErrors(result.Keywords)
	embedded := objectmeta.Validate(ctx, nil, obj, structural.Of(s), false)
	result.Extensions = slices.Concat(older.MetadataErrors(inFieldOrder(embedded)), s.duplicates(obj, old))
	return result
}

// ValidateStatus is Validate for an update of the status subresource, which
// checks the keywords of the status alone.
func (s *Schema) ValidateStatus(_ context.Context, obj, old map[string]any) Result {
	if structural.Tree(s) == nil {
		return Result{}
	}
	obj, old, notJSON := structural.Decoded(obj, old)
	if notJSON != nil {
		return Result{Keywords: notJSON}
	}
	result := Result{Extensions: s.duplicates(obj, old)}
	if status, ok := obj["status"]; ok && s.status != nil && !s.status.accepts(status) {
		result.Keywords = older.KeywordErrors(validation.ValidateCustomResourceUpdate(field.NewPath("status"), status, old["status"], s.status,
			validation.WithRatcheting(s.correlate(obj, old).Key("status"))))
	}
	return result
}

// duplicates checks sets and keyed lists. One duplicate anywhere in the stored
// object forgives them all.
func (s *Schema) duplicates(obj, old map[string]any) field.ErrorList {
	errs := listtype.ValidateListSetsAndMaps(nil, structural.Of(s), obj)
	if len(errs) > 0 && len(listtype.ValidateListSetsAndMaps(nil, structural.Of(s), old)) > 0 {
		return nil
	}
	return inFieldOrder(errs)
}

func (s *Schema) correlate(obj, old map[string]any) *common.CorrelatedObject {
	return common.NewCorrelatedObject(obj, old, &model.Structural{Structural: structural.Of(s)})
}
