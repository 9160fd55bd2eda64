package generate

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/repeat"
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
		load             []any
		objects          mapping
		entries          []string
		cases            []*testCase
		names, baseNames = namer{}, namer{}
	)
	versions = slices.DeleteFunc(slices.Clone(versions), func(v *version) bool { return len(v.cases()) == 0 })
	for i, v := range versions {
		if i == 0 || v.crd != versions[i-1].crd {
			entry := v.crd.loadEntry(folder)
			load = append(load, entry)
			if whole, isDerived := entry.(mapping); isDerived {
				entry = whole[0].value
			}
			if path, isPath := entry.(string); isPath { // an object of that name would hide the file
				baseNames[path] = true
			}
		}
	}
	for _, v := range versions {
		bases := map[int]string{}
		for _, c := range v.cases() {
			base := v.bases[c.Base].Object
			if bases[c.Base] == "" {
				bases[c.Base] = baseNames.unique(strings.ToLower(v.crd.Spec.Names.Kind)+"-"+v.Name, "%s-%d")
				objects = append(objects, pair{bases[c.Base], block(example.With(base, fieldref.Path{}.Child("apiVersion"), v.apiVersion()))})
			}
			name := cmp.Or(c.name, "the object "+bases[c.Base]+" is valid")
			if len(versions) > 1 {
				name = v.crd.Spec.Names.Kind + " " + v.Name + ": " + name
			}
			entry := block(c.entry(names.unique(name, "%s (%d)"), bases[c.Base], base))
			entries, cases = append(entries, toYAML(block([]any{entry}))), append(cases, c)
		}
	}
	body := toYAML(block(mapping{{"apiVersion", "admitsim/v1"}, {"kind", "Suite"}, {"load", load}, {"objects", block(objects)}})) + "cases:\n" + strings.Join(entries, "\n")
	return []byte(header + checksum(body) + "\n" + body), cases
}

// cases returns first the bases that are in use, then the cases of each rule, and then the others.
func (v *version) cases() (cases []*testCase) {
	var all []*testCase
	for _, t := range v.tasks {
		all = append(append(all, t.breaking, t.meeting), t.more...)
	}
	isListed, isInUse := map[*testCase]bool{}, map[int]bool{}
	for _, c := range append(all, v.uses...) {
		if c.isKept() && !isListed[c] {
			cases, isListed[c], isInUse[c.Base] = append(cases, c), true, true
		}
	}
	return append(slices.DeleteFunc(slices.Clone(v.bases), func(base *testCase) bool { return !isInUse[base.Base] || base.failed }), cases...)
}

func (c *testCase) entry(name, baseName string, base map[string]any) mapping {
	entry := mapping{{"name", name}}
	if c.subresource != "" {
		entry = append(entry, pair{"subresource", c.subresource})
	}
	if c.Old != nil {
		entry = append(entry, pair{"old", derived(c.Old, baseName, base)})
	}
	return append(entry, pair{"object", derived(c.Object, baseName, base)}, pair{"want", c.want})
}

// derived returns the source that makes obj from a base.
func derived(obj map[string]any, baseName string, base map[string]any) any {
	if reflect.DeepEqual(obj, base) {
		return baseName
	}
	short, repeats := repeat.Fold(obj, base)
	var written []any
	for _, r := range repeats {
		entry := mapping{{"at", r.At.String()}}
		if r.Text != "" {
			entry = append(entry, pair{"text", r.Text})
		}
		if entry = append(entry, pair{"times", r.Times}); r.From != 1 {
			entry = append(entry, pair{"from", r.From})
		}
		written = append(written, entry)
	}
	source := mapping{{"base", baseName}}
	if !reflect.DeepEqual(short, base) {
		source = append(source, pair{"patch", patchFor(base, short)})
	}
	switch len(written) {
	case 0:
		return source
	case 1:
		return append(source, pair{"repeat", written[0]})
	}
	return append(source, pair{"repeat", written})
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// patchFor returns a merge patch, unless a JSON patch is much shorter, as for one item of a long list.
func patchFor(base, obj map[string]any) any {
	var removals, operations []any
	merge := map[string]any{}
	for _, change := range fieldref.Diff(base, obj) {
		whole, pointer := change.Path, ""
		for i, step := range change.Path {
			if step.IsIndex { // a merge patch replaces a list
				whole, step.Key = whole[:min(i, len(whole))], strconv.Itoa(step.Index)
			}
			pointer += "/" + pointerEscapes.Replace(step.Key)
		}
		value, _ := whole.Get(obj)
		switch setInPatch(merge, whole, value); {
		case change.Removed:
			removals = append(removals, mapping{{"op", "remove"}, {"path", pointer}})
		case change.Added:
			operations = append(operations, mapping{{"op", "add"}, {"path", pointer}, {"value", change.New}})
		default:
			operations = append(operations, mapping{{"op", "replace"}, {"path", pointer}, {"value", change.New}})
		}
	}
	slices.Reverse(removals) // a list loses its last item first
	operations = append(removals, operations...)
	_, mergeLength := nodeOf(merge, 0)
	if _, length := nodeOf(operations, 0); 3*length < 2*mergeLength {
		return operations
	}
	return merge
}

// setInPatch edits a merge patch in place, since a copy for each change would take quadratic time.
func setInPatch(patch map[string]any, path fieldref.Path, value any) {
	last := len(path) - 1
	for _, step := range path[:last] {
		inner, exists := patch[step.Key].(map[string]any)
		if !exists {
			inner = map[string]any{}
			patch[step.Key] = inner
		}
		patch = inner
	}
	patch[path[last].Key] = value
}
