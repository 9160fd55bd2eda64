package fieldref

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type (
	object = map[string]any
	list   = []any
)

func pathOf(steps ...any) Path {
	var path Path
	for _, step := range steps {
		if index, ok := step.(int); ok {
			path = path.At(index)
		} else {
			path = path.Child(step.(string))
		}
	}
	return path
}

func TestStringAndParse(t *testing.T) {
	for text, path := range map[string]Path{
		"":                               nil,
		"spec.ports[0].name":             pathOf("spec", "ports", 0, "name"),
		"labels[app.kubernetes.io/name]": pathOf("labels", "app.kubernetes.io/name"),
		"x-kubernetes-validations[1][2]": pathOf("x-kubernetes-validations", 1, 2),
		"[3].a":                          pathOf(3, "a"),
		`ports["80"]`:                    pathOf("ports", "80"),
		`[""]["a]b"]["'"]["\x1b"]`:       pathOf("", "a]b", "'", "\x1b"),
	} {
		assert.Equal(t, text, path.String())
		parsed, err := Parse(text)
		require.NoError(t, err)
		assert.Equal(t, path, parsed)
	}
}

func TestParseOtherSpellings(t *testing.T) {
	for _, text := range []string{".a.b", "a[b]", `a["b"]`, "a['b']", ".['a'].b"} {
		parsed, err := Parse(text)
		require.NoError(t, err)
		assert.Equal(t, pathOf("a", "b"), parsed, text)
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"a..b":                    "name is missing",
		"a.":                      "name is missing",
		"a[0":                     "not closed",
		`a["b]`:                   "not closed",
		`a["b"c]`:                 `expected "]"`,
		"a[]":                     "needs an index or a key",
		"a[0]b":                   `expected "." or "["`,
		"a[99999999999999999999]": "too large",
	} {
		_, err := Parse(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestPathsShareNoMemory(t *testing.T) {
	parent := append(make(Path, 0, 4), Step{Key: "spec"})
	child, item := parent.Child("a"), parent.At(1)
	assert.Equal(t, "spec.a", child.String())
	assert.Equal(t, "spec[1]", item.String())
	assert.True(t, child.HasPrefix(parent))
	assert.False(t, parent.HasPrefix(child))
	assert.False(t, child.HasPrefix(item))
}

func TestGet(t *testing.T) {
	root := object{"a": list{nil, object{"b": 1}}}
	value, found := pathOf("a", 1, "b").Get(root)
	assert.True(t, found)
	assert.Equal(t, 1, value)
	_, found = pathOf("a", 0).Get(root)
	assert.True(t, found, "null is a value")
	for _, absent := range []Path{pathOf("a", 2), pathOf("a", -1), pathOf(0), pathOf("a", "b")} {
		_, found = absent.Get(root)
		assert.False(t, found, absent)
	}
}

func TestResolve(t *testing.T) {
	root := object{
		"labels": object{"app": "x", "app.kubernetes.io/name": "y", "80": "z", "a[0]": 1, "": 2},
		"ports":  list{object{"name": "http"}},
		"a":      object{"b": object{}},
		"a.b":    object{"c": 1},
		".dot":   1,
	}
	for _, c := range []struct {
		text  string
		want  Path
		exact bool
	}{
		{"<nil>", nil, true},
		{"", nil, true},
		{".ports[0].name", pathOf("ports", 0, "name"), true},
		{"ports.0.name", pathOf("ports", 0, "name"), true},
		{"labels.app.kubernetes.io/name", pathOf("labels", "app.kubernetes.io/name"), true},
		{"labels[app.kubernetes.io/name]", pathOf("labels", "app.kubernetes.io/name"), true},
		{"labels[80]", pathOf("labels", "80"), true},
		{"labels.a[0]", pathOf("labels", "a[0]"), true},
		{"labels[]", pathOf("labels", ""), true},
		{"a.b.c", pathOf("a.b", "c"), true},
		{".dot", pathOf(".dot"), true},
		{"labels.application", pathOf("labels"), false},
		{"ports[0].port", pathOf("ports", 0), false},
		{"ports[1].name", pathOf("ports"), false},
		{"status.phase", nil, false},
	} {
		path, exact := Resolve(c.text, root)
		assert.Equal(t, c.want, path, c.text)
		assert.Equal(t, c.exact, exact, c.text)
	}
}

func TestResolveDeepAmbiguity(t *testing.T) {
	var root any = object{}
	for range 200 {
		root = object{"a": root, "a.a": object{"a": 1}}
	}
	path, exact := Resolve(strings.Repeat("a.", 200)+"absent", root)
	assert.False(t, exact)
	assert.Len(t, path, 200)
}

func TestDiff(t *testing.T) {
	before := object{"same": int64(3), "big": int64(1<<53 + 1), "gone": object{"a": 1}, "list": list{"a", "b"}, "type": list{}}
	after := object{"same": 3.0, "big": float64(1 << 53), "list": list{"c"}, "null": nil, "type": object{}}
	assert.Equal(t, []Change{
		{Path: pathOf("big"), Old: int64(1<<53 + 1), New: float64(1 << 53)},
		{Path: pathOf("gone"), Old: object{"a": 1}, Removed: true},
		{Path: pathOf("list", 0), Old: "a", New: "c"},
		{Path: pathOf("list", 1), Old: "b", Removed: true},
		{Path: pathOf("null"), Added: true},
		{Path: pathOf("type"), Old: list{}, New: object{}},
	}, Diff(before, after))
	assert.Empty(t, Diff(before, before))
}

func FuzzPath(f *testing.F) {
	f.Add("spec", "a.b/c", uint8(1))
	f.Add(`a["b"].c[0]`, "\xff]", uint8(0))
	f.Fuzz(func(t *testing.T, outer, inner string, index uint8) {
		paths := []Path{pathOf(outer, inner, int(index), outer)}
		if parsed, err := Parse(outer); err == nil {
			paths = append(paths, parsed)
		}
		for _, path := range paths {
			again, err := Parse(path.String())
			require.NoError(t, err)
			require.Equal(t, path, again)
		}

		root := object{"spec": object{outer: list{object{inner: 1}}}}
		for _, text := range []string{"spec." + outer + "[0]." + inner, "spec[" + outer + "][0][" + inner + "]"} {
			path, exact := Resolve(text, root)
			require.True(t, exact, text)
			require.Equal(t, pathOf("spec", outer, 0, inner), path)
		}
		path, _ := Resolve(inner, root)
		_, found := path.Get(root)
		require.True(t, found)
	})
}
