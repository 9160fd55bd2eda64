package example

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file makes values of a given size.

// sizeOf returns what maxLength, maxItems and maxProperties measure.
func sizeOf(value any) int {
	switch value := value.(type) {
	case string:
		return utf8.RuneCountInString(value)
	case []any:
		return len(value)
	case map[string]any:
		return len(value)
	}
	return 0
}

func sizeBounds(n *shape.Node) (least, most int) {
	low, high := n.MinLength, n.MaxLength
	switch n.Type {
	case "array":
		low, high = n.MinItems, n.MaxItems
	case "object":
		low, high = n.MinProperties, n.MaxProperties
	}
	return int(min(ptr.Deref(low, 0), maxSize)), int(min(ptr.Deref(high, maxSize), maxSize))
}

// ofSize returns values that are like the given one, and have a size. Apart from that they are
// likely to fit n.
func (f *Finder) ofSize(n *shape.Node, like any, size int) []any {
	if size < 0 || size > maxLength || isComposite(n) && size > maxItems {
		f.gaveUp = f.gaveUp || size > 0
		return nil
	}
	var values []any
	switch n.Type {
	case "array":
		list, _ := like.([]any)
		values = []any{f.resized(n, list, size), f.list(n, size)}
	case "object":
		values = f.objectsOfSize(n, like, size)
	default:
		text, _ := like.(string)
		values = f.textsOfLength(n, text, size)
	}
	return slices.DeleteFunc(values, func(value any) bool { return sizeOf(value) != size })
}

func (f *Finder) textsOfLength(n *shape.Node, like string, length int) []any {
	padding := strings.Repeat("a", max(length-sizeOf(like), 0))
	texts := append([]any{strings.Repeat("a", length), like + padding, padding + like}, n.OpenAPI.Enum...)
	if len(padding) > 1 {
		// Names and URLs are made of parts, which have a bound of their own.
		parts := strings.Repeat(strings.Repeat("a", 49)+".", len(padding)/50+1)[:len(padding)-2]
		texts = append(texts, like+"/"+padding[1:], parts+"a."+like)
	}
	if p := f.pattern(n.Pattern); p != nil && n.Pattern != "" {
		if match, ok := p.Exactly(length); ok {
			texts = append(texts, match)
		}
	}
	if n.Format == "byte" {
		texts = append(texts, strings.Repeat("A", length))
	}
	unbounded := derive(n, n.Name)
	unbounded.MinLength, unbounded.MaxLength = nil, nil
	if fitting := slices.DeleteFunc(slices.Clone(texts), func(text any) bool { return sizeOf(text) != length || !f.fits(unbounded, text) }); len(fitting) > 0 {
		return fitting
	}
	return texts[:1] // the server stops at a wrong length, so the pattern may not matter
}

func (f *Finder) objectsOfSize(n *shape.Node, like any, size int) []any {
	obj, _ := like.(map[string]any)
	fewer := map[string]any{}
	for _, name := range slices.Concat(n.Required, slices.Sorted(maps.Keys(obj))) {
		if value, has := obj[name]; has && len(fewer) < size {
			fewer[name] = value
		}
	}
	return []any{f.fill(n, fewer, size), f.fill(n, f.object(n, 0), size)}
}

// resized cuts a list short, or continues it with items that are like its first and yet differ.
func (f *Finder) resized(n *shape.Node, list []any, size int) []any {
	size = f.room(n.At(firstItem), size)
	if len(list) >= size {
		return append([]any{}, list[:size]...)
	}
	if len(list) == 0 {
		list = []any{f.item(n, 0)}
	}
	first, longer := list[0], slices.Clone(list)
	for len(longer) < size {
		longer = append(longer, first)
	}
	for _, path := range identity(n, first) {
		own, _ := path.Get(first)
		others := slices.DeleteFunc(slices.Clone(f.samples(n.Item.At(path), Hints{}, size+1)), func(other any) bool { return JSON(other) == JSON(own) })
		if next, ok := own.(int64); ok && n.Item.At(path).MultipleOf == nil && f.fits(n.Item.At(path), next+int64(size-1)) && len(n.Item.At(path).Enum) == 0 {
			for i := range others { // numbers that count up are short to write down
				others[i] = next + int64(i+1)
			}
		}
		for i := len(list); i < min(size, len(others)+1); i++ {
			longer[i] = Set(longer[i], path, others[i-1])
		}
	}
	return longer
}

// identity returns the paths in an item that tell it from the others of its list.
func identity(list *shape.Node, item any) (paths []fieldref.Path) {
	fields, isObject := item.(map[string]any)
	if list.Item == nil || !isObject && isComposite(list.Item) {
		return nil
	} else if !isObject {
		return []fieldref.Path{nil}
	}
	for _, f := range list.Item.Fields {
		_, isSet := fields[f.Name]
		if slices.Contains(list.XListMapKeys, f.Name) || isSet && len(f.Enum) == 0 && (f.Type == "string" || f.Type == "integer") {
			paths = append(paths, fieldref.Path{}.Child(f.Name))
		}
	}
	return paths
}

// nearestNumbers returns the number that n admits which is nearest to the wanted one, if it finds it.
func nearestNumbers(n *shape.Node, wanted float64) []any {
	wanted = min(max(wanted, ptr.Deref(n.Minimum, math.Inf(-1))), ptr.Deref(n.Maximum, math.Inf(1)))
	values := numbers(n, Hints{numbers: []float64{wanted}}, all)
	slices.SortStableFunc(values, func(a, b any) int {
		x, _ := Number(a)
		y, _ := Number(b)
		return cmp.Compare(math.Abs(x-wanted), math.Abs(y-wanted))
	})
	return values[:min(len(values), 1)]
}

// without returns a copy of n that lacks a keyword that samples go by.
func without(n *shape.Node, keyword string) *shape.Node {
	looser := derive(n, n.Name)
	// Each keyword is the field of its name.
	reflect.ValueOf(looser.JSONSchemaProps).Elem().FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, keyword) }).SetZero()
	if keyword == "enum" {
		looser.OpenAPI = shape.Any.OpenAPI
	}
	return looser
}

func derive(n *shape.Node, name string) *shape.Node {
	derived := *n
	derived.JSONSchemaProps, derived.Name = new(*n.JSONSchemaProps), name
	return &derived
}
