// Package defaulting is the default stage: it fills in the defaults of a custom
// resource's schema, as the API server does after it prunes, after each mutating
// webhook or policy, and when it reads from storage.
//
// A default applies to a field that is absent, or null and not nullable, and only
// where the field's parent exists.
package defaulting

import (
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/schema"
)

// Result is a defaulted object and what it gained.
type Result struct {
	// Object is the defaulted copy.
	Object map[string]any
	// Filled lists the values that were filled in, in the order of their fields.
	Filled []Value
}

// Value is a default that was applied.
type Value struct {
	// Field is a path such as spec.ports[0].protocol.
	Field string
	// Value is decoded JSON, with the defaults inside it applied too.
	Value any
}

// Apply defaults a copy of obj. It fails only if s is nil or obj cannot be written as JSON.
func Apply(s *schema.Schema, obj map[string]any) (Result, error) {
	if structural.Tree(s) == nil {
		return Result{}, structural.ErrNoSchema
	}
	original, err := structural.Copy(obj)
	if err != nil {
		return Result{}, err
	}
	result := Result{Object: runtime.DeepCopyJSON(original)}
	defaulting.Default(result.Object, structural.Of(s))
	for _, change := range fieldref.Diff(original, result.Object) {
		result.Filled = append(result.Filled, Value{Field: change.Path.String(), Value: change.New})
	}
	return result, nil
}
