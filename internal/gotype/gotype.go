// Package gotype says which Go field holds a part of a JSON object, and what its tag does.
// encoding/json works this out too, but does not export it.
package gotype

import (
	"cmp"
	"encoding"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// A Field is a field of a struct that has a name in JSON.
type Field struct {
	reflect.StructField
	Owner reflect.Type
	// Key is its name in JSON.
	Key string
	// Omit is the option of its tag that leaves out a zero value, or empty if none does.
	Omit string
}

// String names the field as Go does, such as AppSpec.Replicas.
func (f Field) String() string { return strings.TrimPrefix(f.Owner.Name()+"."+f.Name, ".") }

// Fields returns those of a struct, and then those of the structs that it inlines.
func Fields(t reflect.Type) []Field {
	if t = Indirect(t); t.Kind() != reflect.Struct {
		return nil
	}
	var own, inlined []Field
	for f := range t.Fields() {
		tag := f.Tag.Get("json")
		key, options, _ := strings.Cut(tag, ",")
		switch inner := Indirect(f.Type); {
		case tag == "-":
		case f.Anonymous && key == "" && inner.Kind() == reflect.Struct && inner != t:
			inlined = append(inlined, Fields(inner)...)
		case f.IsExported():
			own = append(own, Field{f, t, cmp.Or(key, f.Name), omitOption(f.Type, strings.Split(options, ","))})
		}
	}
	return append(own, inlined...)
}

func omitOption(t reflect.Type, options []string) string {
	switch {
	case slices.Contains(options, "omitempty") && t.Kind() != reflect.Struct:
		return "omitempty"
	case slices.Contains(options, "omitzero"):
		return "omitzero"
	}
	return ""
}

// Indirect returns what a pointer points to, and any other type as it is.
func Indirect(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

// DecodesItself reports whether t has its own way of reading JSON, as a time or a quantity has.
func DecodesItself(t reflect.Type) bool {
	pointer := reflect.PointerTo(Indirect(t))
	return pointer.Implements(reflect.TypeFor[json.Unmarshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// A Place is how far a path leads into a Go type.
type Place struct {
	// Type holds the value at Path, which is the start of the path that was asked for.
	Type reflect.Type
	Path fieldref.Path
	// Field is the last one on the way. It is zero at the root.
	Field Field
}

// At follows a path from t for as long as the types have a part for the next step.
func At(t reflect.Type, path fieldref.Path) Place {
	place := Place{Type: t}
	for i, step := range path {
		switch t := Indirect(place.Type); {
		case step.IsIndex && (t.Kind() == reflect.Slice || t.Kind() == reflect.Array), !step.IsIndex && t.Kind() == reflect.Map:
			place.Type = t.Elem()
		default:
			fields := Fields(t)
			found := slices.IndexFunc(fields, func(f Field) bool { return f.Key == step.Key })
			if found < 0 {
				return place
			}
			place.Type, place.Field = fields[found].Type, fields[found]
		}
		place.Path = path[:i+1]
	}
	return place
}

// Omitted returns the fields that encoding a t left out of obj because they were zero or empty.
// A nil pointer is not among them, since that is how Go says that a field is not set.
func Omitted(t reflect.Type, obj map[string]any) (omitted []Place) {
	var visit func(t reflect.Type, value any, path fieldref.Path)
	visit = func(t reflect.Type, value any, path fieldref.Path) {
		list, _ := value.([]any)
		entries, isObject := value.(map[string]any)
		switch t = Indirect(t); {
		case t.Kind() == reflect.Slice:
			for i, item := range list {
				visit(t.Elem(), item, path.At(i))
			}
		case t.Kind() == reflect.Map:
			for _, key := range slices.Sorted(maps.Keys(entries)) {
				visit(t.Elem(), entries[key], path.Child(key))
			}
		case isObject:
			for _, f := range Fields(t) {
				if child, sent := entries[f.Key]; sent {
					visit(f.Type, child, path.Child(f.Key))
				} else if f.Omit != "" && f.Type.Kind() != reflect.Pointer && f.Type.Kind() != reflect.Interface {
					omitted = append(omitted, Place{f.Type, path.Child(f.Key), f})
				}
			}
		}
	}
	visit(t, obj, nil)
	return omitted
}
