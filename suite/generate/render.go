package generate

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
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
		load           []any
		entries        []string
		cases          []*testCase
		anchors        = &yaml.Node{Kind: yaml.SequenceNode}
		names, aliases = namer{}, namer{}
	)
	for i, v := range versions {
		if i == 0 || v.crd != versions[i-1].crd {
			load = append(load, v.crd.loadEntry(folder))
		}
		bases := map[int]*yaml.Node{}
		for _, c := range v.cases() {
			base := v.bases[c.Base].Object
			if bases[c.Base] == nil {
				anchor := block(base)
				anchor.Anchor = aliases.unique(strings.ToLower(v.crd.Spec.Names.Kind)+"-"+v.Name, "%s-%d")
				bases[c.Base], anchors.Content = &yaml.Node{Kind: yaml.AliasNode, Value: anchor.Anchor}, append(anchors.Content, anchor)
			}
			name := cmp.Or(c.name, "the object "+bases[c.Base].Value+" is valid")
			if len(versions) > 1 {
				name = v.crd.Spec.Names.Kind + " " + v.Name + ": " + name
			}
			entry := block(c.entry(names.unique(name, "%s (%d)"), bases[c.Base], base))
			entries, cases = append(entries, toYAML(block([]any{entry}))), append(cases, c)
		}
	}
	body := toYAML(block(mapping{{"apiVersion", "admitsim/v1"}, {"kind", "Suite"}, {"load", load}, {"anchors", anchors}})) + "cases:\n" + strings.Join(entries, "\n")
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

func (c *testCase) entry(name string, baseName *yaml.Node, base map[string]any) mapping {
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

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// patchFor returns a merge patch, unless a JSON patch is much shorter, as for one item of a long list.
func patchFor(base, obj map[string]any) any {
	merge, operations := map[string]any{}, []any{}
	for _, change := range fieldref.Diff(base, obj) {
		whole, pointer := change.Path, ""
		for i, step := range change.Path {
			if step.IsIndex { // a merge patch replaces a list
				whole, step.Key = whole[:min(i, len(whole))], strconv.Itoa(step.Index)
			}
			pointer += "/" + pointerEscapes.Replace(step.Key)
		}
		value, _ := whole.Get(obj)
		switch merge = example.With(merge, whole, value); {
		case change.Removed: // a list loses its last item first
			operations = slices.Insert(operations, 0, any(mapping{{"op", "remove"}, {"path", pointer}}))
		case change.Added:
			operations = append(operations, mapping{{"op", "add"}, {"path", pointer}, {"value", change.New}})
		default:
			operations = append(operations, mapping{{"op", "replace"}, {"path", pointer}, {"value", change.New}})
		}
	}
	_, mergeLength := nodeOf(merge, 0)
	if _, length := nodeOf(operations, 0); 3*length < 2*mergeLength {
		return operations
	}
	return merge
}
