package cel

import (
	"reflect"
	"sync"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiserver/pkg/cel/common"

	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

// This file supplies self and oldSelf to upstream's validator, through a quicker view of the schema
// than its own, and in the form that the release gives them.

// bindValues sets the field that makes a validator's variables, since upstream exports no way to.
func bindValues(v *schemacel.Validator) *schemacel.Validator {
	var (
		once sync.Once
		view common.Schema
	)
	bind := func(s *structuralschema.Structural, self, oldSelf any) (plain, optional interpreter.Activation) {
		once.Do(func() { view = shape.ForValues(s) }) // s is the same on every call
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
