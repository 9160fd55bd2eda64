package xrd

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// A Drop is a part of an XRD's schema that Crossplane leaves out of a CRD, or replaces, without a word.
type Drop struct {
	// Version is the index of the XRD's version, and Path leads from the root of its schema.
	Version int
	Path    fieldref.Path
	// Replaced is set if the CRD has something of Crossplane's there.
	Replaced bool
}

// Dropped compares the schemas of an XRD with those of its CRDs. It passes over what would have had no effect.
func Dropped(xrd map[string]any) (drops []Drop) {
	versions, _ := child(xrd, "spec")["versions"].([]any)
	for _, crd := range Derive(xrd) {
		for i := range versions {
			at := fieldref.Path{}.Child("spec").Child("versions").At(i).Child("schema").Child("openAPIV3Schema")
			written, _ := at.Get(xrd)
			derived, _ := at.Get(crd)
			root, _ := derived.(object)
			typed, _ := parseSchema(root)
			c := comparison{own: FieldsOf(&typed)}
			c.schemas(nil, written, root)
			for _, drop := range c.drops {
				drop.Version = i
				if !slices.ContainsFunc(drops, func(d Drop) bool { return d.Version == i && slices.Equal(d.Path, drop.Path) }) {
					drops = append(drops, drop)
				}
			}
		}
	}
	return drops
}

type comparison struct {
	own   Fields
	drops []Drop
}

var documentation = []string{"description", "title", "example", "externalDocs"}

func (c *comparison) schemas(at fieldref.Path, written, derived any) {
	from, _ := written.(object)
	to, _ := derived.(object)
	for _, keyword := range slices.Sorted(maps.Keys(from)) {
		value, at := from[keyword], at.Child(keyword)
		switch kept, found := lookUp(to, keyword); {
		case slices.Contains(documentation, keyword):
		case keyword == "properties":
			c.properties(at, value, kept)
		case !found && (keyword == "default" || !saysNothing(value)):
			c.drops = append(c.drops, Drop{Path: at})
		case !found, keyword == "default", keyword == "enum" && sameItems(value, kept), keyword == "required" && includes(kept, value):
		default:
			c.values(at, value, kept)
		}
	}
}

func (c *comparison) properties(at fieldref.Path, written, derived any) {
	from, _ := written.(object)
	to, _ := derived.(object)
	for _, name := range slices.Sorted(maps.Keys(from)) {
		at, before := at.Child(name), len(c.drops)
		if to[name] == nil {
			c.drops = append(c.drops, Drop{Path: at})
			continue
		}
		// A field that Crossplane declares too is lost as a whole.
		if c.schemas(at, from[name], to[name]); len(c.drops) > before && len(at) == 4 && at[1].Key != "metadata" && c.own.Has(at[1].Key+"."+name) {
			c.drops = append(c.drops[:before], Drop{Path: at, Replaced: true})
		}
	}
}

// values compares what a keyword holds: schemas, rules or plain values.
func (c *comparison) values(at fieldref.Path, written, derived any) {
	from, isList := written.([]any)
	to, _ := derived.([]any)
	switch _, isObject := written.(object); {
	case isObject:
		c.schemas(at, written, derived)
	case isList && len(from) == len(to) && !slices.ContainsFunc(from, func(item any) bool { _, ok := item.(object); return !ok }):
		for i := range from {
			c.schemas(at.At(i), from[i], to[i])
		}
	case !reflect.DeepEqual(number(written), number(derived)):
		c.drops = append(c.drops, Drop{Path: at, Replaced: true})
	}
}

// lookUp allows for encoding/json, which takes a keyword in any case.
func lookUp(schema object, keyword string) (any, bool) {
	for key, value := range schema {
		if strings.EqualFold(key, keyword) {
			return value, true
		}
	}
	return nil, false
}

// saysNothing reports whether a keyword with this value is as good as absent.
func saysNothing(value any) bool {
	items, isList := value.([]any)
	return value == nil || value == false || value == "" || isList && len(items) == 0
}

func includes(list, sublist any) bool {
	all, _ := list.([]any)
	some, _ := sublist.([]any)
	return !slices.ContainsFunc(some, func(item any) bool {
		return !slices.ContainsFunc(all, func(other any) bool { return reflect.DeepEqual(item, other) })
	})
}

func sameItems(a, b any) bool { return includes(a, b) && includes(b, a) }

// number makes an integer comparable with a bound, which the CRD holds as a float.
func number(value any) any {
	if n, ok := value.(int64); ok {
		return float64(n)
	}
	return value
}
