package generate

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
)

// The header ends in a checksum of the rest, which shows whether somebody has edited the suite.
const header = `# Written by admitsim generate. These cases pin what the CRDs do today: read them, and judge
# whether that is right. Once this file is edited, admitsim generate will not write over it.
# checksum: `

func checksum(body string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(body))) }

// IsUnedited reports whether data is a suite just as [Suite] made it, so that nobody's work
// is lost if it is replaced.
func IsUnedited(data []byte) bool {
	rest, isOurs := strings.CutPrefix(strings.ReplaceAll(string(data), "\r\n", "\n"), header)
	sum, body, _ := strings.Cut(rest, "\n")
	return isOurs && sum == checksum(body)
}

// render returns the text of a suite in a folder, and its cases in order.
func render(versions []*version, folder string) ([]byte, []*testCase) {
	var (
		load, anchors  []any
		entries        []string
		cases          []*testCase
		names, aliases = namer{}, namer{}
	)
	for i, v := range versions {
		if i == 0 || v.crd != versions[i-1].crd {
			load = append(load, v.crd.loadEntry(folder))
		}
		prefix, bases := v.crd.Spec.Names.Kind+" "+v.Name, map[int]alias{}
		for _, c := range v.cases() {
			base := v.bases[c.Base].Object
			if bases[c.Base] == "" {
				bases[c.Base] = alias(aliases.unique(strings.ToLower(v.crd.Spec.Names.Kind)+"-"+v.Name, "%s-%d"))
				anchors = append(anchors, anchored{bases[c.Base], base})
			}
			name := cmp.Or(c.name, "the object "+string(bases[c.Base])+" is valid")
			if len(versions) > 1 {
				name = prefix + ": " + name
			}
			entries, cases = append(entries, toYAML([]any{c.entry(names.unique(name, "%s (%d)"), bases[c.Base], base)})), append(cases, c)
		}
	}
	body := toYAML(mapping{{"apiVersion", "admitsim/v1"}, {"kind", "Suite"}, {"load", load}, {"anchors", anchors}}) + "cases:\n" + strings.Join(entries, "\n")
	return []byte(header + checksum(body) + "\n" + body), cases
}

// cases returns those that are kept, after the bases that they are made from.
func (v *version) cases() []*testCase {
	var cases []*testCase
	for _, t := range v.tasks {
		cases = append(cases, t.breaking, t.meeting)
	}
	cases = slices.DeleteFunc(cases, func(c *testCase) bool { return !c.isKept() })
	bases := slices.DeleteFunc(slices.Clone(v.bases), func(base *testCase) bool {
		return base.failed || !slices.ContainsFunc(cases, func(c *testCase) bool { return c.Base == base.Base })
	})
	return append(bases, cases...)
}

func (c *testCase) entry(name string, baseName alias, base map[string]any) mapping {
	source := func(obj map[string]any) any {
		if reflect.DeepEqual(obj, base) {
			return baseName
		}
		return mapping{{"base", baseName}, {"patch", patchFor(base, obj)}}
	}
	entry := mapping{{"name", name}}
	if c.subresource != "" {
		entry = append(entry, pair{"subresource", c.subresource})
	}
	if c.Old != nil {
		entry = append(entry, pair{"old", source(c.Old)})
	}
	want := mapping{{"allowed", true}}
	if len(c.denied) == 1 {
		want = mapping{{"denied", c.denied[0]}}
	} else if len(c.denied) > 1 {
		want = mapping{{"denied", c.denied}}
	}
	return append(entry, pair{"object", source(c.Object)}, pair{"want", want})
}

// patchFor returns a merge patch, unless a JSON patch is much shorter, as for one item of a long list.
func patchFor(base, obj map[string]any) any {
	merge, operations := mergePatch(base, obj), operationsFor("", base, obj)
	if 3*len(flow(operations)) < 2*len(flow(merge)) {
		return operations
	}
	return merge
}

func mergePatch(base, obj map[string]any) map[string]any {
	patch := map[string]any{}
	for name := range base {
		if _, kept := obj[name]; !kept {
			patch[name] = nil
		}
	}
	for name, value := range obj {
		was, wasObject := base[name].(map[string]any)
		is, isObject := value.(map[string]any)
		switch {
		case reflect.DeepEqual(base[name], value):
		case wasObject && isObject:
			patch[name] = mergePatch(was, is)
		default:
			patch[name] = value
		}
	}
	return patch
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// operationsFor returns the JSON patch that turns one value at a pointer into another.
func operationsFor(pointer string, was, is any) (operations []any) {
	operation := func(op, pointer string, value any) any {
		return mapping{{"op", op}, {"path", pointer}, {"value", value}}
	}
	oldFields, wasObject := was.(map[string]any)
	newFields, isObject := is.(map[string]any)
	oldItems, _ := was.([]any)
	newItems, _ := is.([]any)
	switch {
	case reflect.DeepEqual(was, is):
	case wasObject && isObject:
		for _, name := range sets.List(sets.KeySet(oldFields).Union(sets.KeySet(newFields))) {
			below := pointer + "/" + pointerEscapes.Replace(name)
			if _, had := oldFields[name]; !had {
				operations = append(operations, operation("add", below, newFields[name]))
			} else if _, has := newFields[name]; !has {
				operations = append(operations, mapping{{"op", "remove"}, {"path", below}})
			} else {
				operations = append(operations, operationsFor(below, oldFields[name], newFields[name])...)
			}
		}
	case len(oldItems) > 0 && len(newItems) >= len(oldItems):
		for i, item := range newItems {
			if i < len(oldItems) {
				operations = append(operations, operationsFor(pointer+"/"+strconv.Itoa(i), oldItems[i], item)...)
			} else {
				operations = append(operations, operation("add", pointer+"/-", item))
			}
		}
	default:
		return []any{operation("replace", pointer, is)}
	}
	return operations
}
