package api

import (
	"context"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/operation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	genericregistry "k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/upstream/older"
)

// An Undo makes a registry validate as an older release does.
type Undo struct {
	// Reword turns all that validation has against an object into the release's words.
	Reword func(field.ErrorList) field.ErrorList
	// Modernized, if set, returns an object that today's validation judges as the release judges the given one.
	Modernized func(runtime.Object) runtime.Object
}

// UndoFor returns the Undo of a built-in kind.
func UndoFor(kind string) Undo {
	return Undo{Reword: func(errs field.ErrorList) field.ErrorList { return older.Errors(kind, errs) }}
}

// Apply wraps the strategies of a store, if the release is an older one.
func (undo Undo) Apply(store *genericregistry.Store) {
	if !older.Any() {
		return
	}
	store.CreateStrategy = olderCreate{store.CreateStrategy, lastWord{store.CreateStrategy, undo}}
	if store.UpdateStrategy != nil {
		store.UpdateStrategy = olderUpdate{store.UpdateStrategy, lastWord{store.UpdateStrategy, undo}}
	}
}

// validate judges the modernized objects if today's validation refuses the given ones. Where both
// have an error at a field, the first is taken, since it quotes what the user wrote.
func (undo Undo) validate(obj, old runtime.Object, today func(obj, old runtime.Object) field.ErrorList) field.ErrorList {
	written := today(obj, old)
	if len(written) == 0 || undo.Modernized == nil {
		return written
	}
	errs := today(undo.Modernized(obj), undo.Modernized(old))
	for i, err := range errs {
		if n := slices.IndexFunc(written, func(e *field.Error) bool { return e.Field == err.Field && e.Type == err.Type }); n >= 0 {
			errs[i] = written[n]
			written = slices.Delete(written, n, n+1)
		}
	}
	return errs
}

// StoreIn finds the store that a registry holds, directly or through the registry that it embeds.
func StoreIn(registry any) *genericregistry.Store { return storeIn(reflect.ValueOf(registry)) }

func storeIn(v reflect.Value) *genericregistry.Store {
	switch {
	case v.Type() == reflect.TypeFor[*genericregistry.Store]():
		return (*genericregistry.Store)(v.UnsafePointer()) // the field may be unexported
	case v.Kind() == reflect.Struct:
		for f, value := range v.Fields() {
			if f.Anonymous || f.Type == reflect.TypeFor[*genericregistry.Store]() {
				return storeIn(value)
			}
		}
	case (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && !v.IsNil():
		return storeIn(v.Elem())
	}
	return nil
}

type (
	olderCreate struct {
		rest.RESTCreateStrategy
		lastWord
	}
	olderUpdate struct {
		rest.RESTUpdateStrategy
		lastWord
	}
	// lastWord stands in for a strategy's declarative validation, which is given all the other errors.
	lastWord struct {
		strategy runtime.ObjectTyper
		undo     Undo
	}
)

func (s olderCreate) Validate(ctx context.Context, obj runtime.Object) field.ErrorList {
	return s.undo.validate(obj, nil, func(obj, _ runtime.Object) field.ErrorList { return s.RESTCreateStrategy.Validate(ctx, obj) })
}

func (s olderUpdate) ValidateUpdate(ctx context.Context, obj, old runtime.Object) field.ErrorList {
	return s.undo.validate(obj, old, func(obj, old runtime.Object) field.ErrorList {
		return s.RESTUpdateStrategy.ValidateUpdate(ctx, obj, old)
	})
}

func (l lastWord) ValidateDeclaratively(ctx context.Context, obj, old runtime.Object, errs field.ErrorList,
	op operation.Type, _ rest.DeclarativeValidationConfig,
) field.ErrorList {
	if own, ok := l.strategy.(rest.DeclarativeValidationStrategy); ok {
		errs = own.ValidateDeclaratively(ctx, obj, old, errs, op, own.DeclarativeValidationConfig(ctx, obj, old))
	}
	return l.undo.Reword(errs)
}

func (lastWord) DeclarativeValidationConfig(_ context.Context, _, _ runtime.Object) rest.DeclarativeValidationConfig {
	return rest.DeclarativeValidationConfig{}
}
