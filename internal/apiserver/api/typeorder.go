package api

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"sigs.k8s.io/structured-merge-diff/v6/typed"
	"sigs.k8s.io/structured-merge-diff/v6/value"
)

// ToTyped is types.ObjectToTyped with the same error each time. Upstream checks an
// object's fields in map order and stops at the first that is not declared, so one
// that fails is checked again in the order of their names.
func ToTyped(types managedfields.TypeConverter, obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error) {
	result, err := types.ObjectToTyped(obj, opts...)
	u, isUnstructured := obj.(*unstructured.Unstructured)
	if _, invalid := errors.AsType[typed.ValidationErrors](err); !invalid || !isUnstructured {
		return result, err
	}
	empty, emptyErr := types.ObjectToTyped(u.NewEmptyInstance())
	if emptyErr != nil {
		return nil, err
	}
	return typed.AsTyped(sortedValue{value.NewValueInterface(u.Object)}, empty.Schema(), empty.TypeRef(), opts...)
}

// sortedValue, sortedMap and sortedList change only the methods that validation calls.
type (
	sortedValue struct{ value.Value }
	sortedMap   struct {
		value.Map
		keys []string
	}
	sortedList struct{ value.List }
)

func (v sortedValue) AsMapUsing(value.Allocator) value.Map {
	fields, _ := v.Unstructured().(map[string]any)
	return sortedMap{v.AsMap(), slices.Sorted(maps.Keys(fields))}
}

func (v sortedValue) AsListUsing(value.Allocator) value.List { return sortedList{v.AsList()} }

// Format keeps this type's name out of the messages that print a value.
func (v sortedValue) Format(f fmt.State, verb rune) {
	fmt.Fprintf(f, fmt.FormatString(f, verb), v.Value)
}

func (m sortedMap) IterateUsing(_ value.Allocator, visit func(string, value.Value) bool) bool {
	for _, key := range m.keys {
		if field, _ := m.Get(key); !visit(key, sortedValue{field}) {
			return false
		}
	}
	return true
}

func (l sortedList) AtUsing(_ value.Allocator, i int) value.Value { return sortedValue{l.At(i)} }
