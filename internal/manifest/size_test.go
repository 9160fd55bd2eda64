package manifest

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOversizedObjectsAreRefusedUnparsed(t *testing.T) {
	const list = "apiVersion: v1\nkind: List\n"
	numbers := strings.Repeat("1, ", alwaysRead/2)
	jsonNumbers := `{"apiVersion": "v1", "kind": "A", "a": [` + numbers + "1]}"
	for name, c := range map[string]struct{ text, at string }{
		"many keys":                {head + "a:\n" + strings.Repeat("  k: x\n", alwaysRead/6), "f:1:1"},
		"a long list":              {head + "a:\n" + strings.Repeat("- x\n", alwaysRead/3), "f:1:1"},
		"a long text":              {head + "a: " + strings.Repeat("x", maxObjectBytes), "f:1:1"},
		"a text that JSON escapes": {head + "a: x" + strings.Repeat("<", alwaysRead), "f:1:1"},
		"JSON":                     {jsonNumbers, "f:1:1"},
		"after another object":     {head + "---\n" + head + "a: [" + numbers + "]", "f:4:1"},
		"in a List":                {list + "items:\n- {apiVersion: v1, kind: A}\n- " + jsonNumbers, "f:5"},
		"in an indented List":      {list + "items:\n  # first\n  - " + jsonNumbers + "\nmetadata: {}", "f:5"},
		"in a List on one line":    {list + "items: [" + jsonNumbers + "]", "f:3"},
		"in a JSON List":           {`{"apiVersion": "v1", "kind": "List", "items": [` + "\n" + jsonNumbers + "]}", "f:2"},
		"below another items":      {head + "items:\n  a:\n" + strings.Repeat("  - x\n", alwaysRead/5), "f:1:1"},
	} {
		data := []byte(c.text)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Parse("f", data)
		runtime.ReadMemStats(&after)
		assert.ErrorIs(t, err, errObjectTooLarge, name)
		assert.ErrorContains(t, err, c.at+": ", name)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(6*len(data)), name)
	}
}

func TestAnObjectHasALimitOnItsKeysAndValues(t *testing.T) {
	list := func(count int) string { return "[" + strings.Repeat("1,", count-1) + "1]" }
	for name, c := range map[string]struct {
		text string
		want error
	}{
		"at the limit":   {`{"apiVersion": "v1", "kind": "A", "a": ` + list(maxValues-7) + "}", nil},
		"one more":       {`{"apiVersion": "v1", "kind": "A", "a": ` + list(maxValues-6) + "}", errTooManyValues},
		"a million more": {head + "a: " + list(maxValues+1e6), errTooManyValues},
		"with a merge":   {head + "<<: {}\na: " + list(1e6), errTooManyValues},
		"commas in text": {head + "a: x" + strings.Repeat(",", 1<<20), nil},
	} {
		_, err := Parse("f", []byte(c.text))
		assert.ErrorIs(t, err, c.want, name)
	}
}

func TestAFragmentIsMeasuredByItsParts(t *testing.T) {
	text := []byte("load: [a]\ncases:\n" + strings.Repeat("- {want: "+strings.Repeat("x", 1<<20)+"}\n", 9))
	_, err := ParseFragment("f", text)
	require.ErrorIs(t, err, errObjectTooLarge)
	_, err = ParseFragment("f", text, "want")
	assert.NoError(t, err)
}

func TestTheLimitIsOnEachObjectOfAList(t *testing.T) {
	const count = 50
	// The commas count as values, but cost nothing to parse.
	item := `{"apiVersion": "v1", "kind": "A", "a": "]\"` + strings.Repeat(",", 2*alwaysRead/count) + `"}`
	for name, text := range map[string]string{
		"YAML":     "apiVersion: v1\nitems:\n" + strings.Repeat("- "+item+"\n", count) + "kind: List\n",
		"JSON":     `{"apiVersion": "v1", "items": [` + strings.Repeat(item+",", count-1) + item + `], "kind": "List"}`,
		"JSON run": strings.Repeat(item, count),
	} {
		documents, err := Parse("f", []byte(text))
		require.NoError(t, err, name)
		assert.Len(t, documents, count, name)
	}
}

func TestAnObjectThatIsSomewhatTooLargeIsLeftToTheServer(t *testing.T) {
	documents, err := Parse("f", []byte(head+"a: "+strings.Repeat("x", alwaysRead)))
	require.NoError(t, err)
	assert.Greater(t, len(documents[0].JSON()), alwaysRead)
}
