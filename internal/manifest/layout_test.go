package manifest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

func mustPath(t *testing.T, text string) fieldref.Path {
	t.Helper()
	path, err := fieldref.Parse(text)
	require.NoError(t, err)
	return path
}

// assertPlaces checks "line:column first-last" for paths. An extent of 0-0 goes with an inexact position.
func assertPlaces(t *testing.T, document *Document, want map[string]string) {
	t.Helper()
	for text, place := range want {
		pos, exact := document.Locate(mustPath(t, text))
		first, last := document.Extent(mustPath(t, text))
		assert.Equal(t, place, fmt.Sprintf("%d:%d %d-%d", pos.Line, pos.Column, first, last), text)
		assert.Equal(t, first != 0, exact, text)
	}
}

func TestPlacesInYAML(t *testing.T) {
	document := parseOne(t, `# first
---
apiVersion: v1
kind: A
base: &base
  a: 1
  b: 1

# about spec
spec:
  <<: *base
  b: 2
  on: x
  0x10: x
  script: |
    run
    # still the script
  # not the script
  ports:
  - {é: 1, port: 2}
  -
    rule: a &&
      b
copy: *base
`)
	assertPlaces(t, document, map[string]string{
		"":                   "3:1 3-24",
		"base":               "5:1 5-7",
		"spec":               "10:1 10-23",
		"spec.a":             "6:3 6-6",
		"spec.b":             "12:3 12-12",
		"spec.true":          "13:3 13-13",
		`spec["16"]`:         "14:3 14-14",
		"spec.script":        "15:3 15-17",
		"spec.ports[0]":      "20:5 20-20",
		"spec.ports[0].port": "20:12 20-20",
		"spec.ports[1].rule": "22:5 22-23",
		"spec.ports[2].port": "19:3 0-0",
		"copy.b":             "7:3 7-7",
		"status":             "3:1 0-0",
	})
	assert.Equal(t, "  b: 2", document.Line(12))
	assert.Empty(t, document.Line(0))
	assert.Empty(t, document.Line(99))
}

func TestPlacesInJSONList(t *testing.T) {
	document := parseOne(t, `
{"apiVersion": "v1", "kind": "AList", "items": [
	{
		"é": "\/", "list": [
			1,
			{"a": null}
		]
	}
]}`)
	assertPlaces(t, document, map[string]string{
		"":          "3:2 3-8",
		"list":      "4:14 4-7",
		"list[1].a": "6:5 6-6",
		"kind":      "3:2 0-0",
	})
}

func TestOnlyNewlinesCountAsLines(t *testing.T) {
	document := parseOne(t, head+"a: 'x\u2028y\u0085z'\nb: 1\nc: 1\n")
	assertPlaces(t, document, map[string]string{"b": "4:1 4-4"})
}

func TestKeyWithoutValue(t *testing.T) {
	assertPlaces(t, parseOne(t, head+"? a\n? b"), map[string]string{"": "1:1 1-4", "a": "3:3 3-3", "b": "4:3 4-4"})
}

func TestLayoutIsLazy(t *testing.T) {
	document := parseOne(t, head)
	assert.Equal(t, "f:1:1", document.Position().String())
	assert.Zero(t, document.section.layout)
}
