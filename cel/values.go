package cel

import (
	"reflect"
	"sync"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiserver/pkg/cel/common"

	"github.com/admitsim/admitsim/internal/upstream/older"
)

// This file supplies self and oldSelf to upstream's validator, for two reasons. Its own view of a
// schema copies all of an object's fields each time that a rule reads one. And older releases
// pass an optional oldSelf in another form.

type binder = func(s *structuralschema.Structural, self, oldSelf any) (plain, optional interpreter.Activation)

// bindValues sets the field that makes a validator's variables, since upstream exports no way to.
func bindValues(v *schemacel.Validator) *schemacel.Validator {
	var (
		once sync.Once
		view common.Schema
	)
	var bind binder = func(s *structuralschema.Structural, self, oldSelf any) (plain, optional interpreter.Activation) {
		once.Do(func() { view = remember(&model.Structural{Structural: s}) }) // s is the same on every call
		value := common.UnstructuredToVal(self, view)
		if oldSelf == nil {
			return &variables{self: value}, &variables{value, types.OptionalNone}
		}
		old := common.UnstructuredToVal(oldSelf, view)
		return &variables{value, old}, &variables{value, older.OptionalOldSelf(old)}
	}
	field := reflect.ValueOf(v).Elem().FieldByName("celActivationFactory")
	reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Set(reflect.ValueOf(bind))
	return v
}

type variables struct{ self, oldSelf ref.Val }

func (v *variables) ResolveName(name string) (any, bool) {
	if name == schemacel.OldScopedVarName {
		return v.oldSelf, v.oldSelf != nil
	}
	return v.self, name == schemacel.ScopedVarName
}

func (*variables) Parent() interpreter.Activation { return nil }

// A remembered schema works out each of its parts once.
type remembered struct {
	common.Schema
	properties        func() map[string]common.Schema
	items, asResource func() common.Schema
	entries           func() common.SchemaOrBool
}

func remember(s common.Schema) common.Schema {
	if s == nil {
		return nil
	}
	return &remembered{
		Schema: s,
		properties: sync.OnceValue(func() map[string]common.Schema {
			properties := s.Properties()
			for name, property := range properties {
				properties[name] = remember(property)
			}
			return properties
		}),
		items:      sync.OnceValue(func() common.Schema { return remember(s.Items()) }),
		asResource: sync.OnceValue(func() common.Schema { return remember(s.WithTypeAndObjectMeta()) }),
		entries: sync.OnceValue(func() common.SchemaOrBool {
			if entries := s.AdditionalProperties(); entries != nil {
				return rememberedEntries{entries, remember(entries.Schema())}
			}
			return nil
		}),
	}
}

func (r *remembered) Properties() map[string]common.Schema      { return r.properties() }
func (r *remembered) Items() common.Schema                      { return r.items() }
func (r *remembered) WithTypeAndObjectMeta() common.Schema      { return r.asResource() }
func (r *remembered) AdditionalProperties() common.SchemaOrBool { return r.entries() }

type rememberedEntries struct {
	common.SchemaOrBool
	schema common.Schema
}

func (r rememberedEntries) Schema() common.Schema { return r.schema }
