package repeat_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/repeat"
)

func decode(t *testing.T, text string) (obj map[string]any) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &obj))
	return obj
}

func TestExpand(t *testing.T) {
	const short = `{"s": "a-a!", "l": [0, {"name": "p$n", "port": "$n"}, 0], "m": {"k$n": true, "k3": false}}`
	for _, tc := range []struct {
		at, text    string
		times, from int
		want        string
	}{
		{"s", "a", 3, 1, `"s":"a-aaa!"`},
		{"l[1]", "", 2, 80, `"l":[0,{"name":"p80","port":80},{"name":"p81","port":81},0]`},
		{"m.k$n", "", 2, 1, `"m":{"k1":true,"k2":true,"k3":false}`},
		{"m.k$n", "", 3, 1, "a copy would replace m.k3"},
		{"m.k3", "", 2, 1, "needs $n in its key"},
		{"s", "b", 2, 1, `s is no string with "b" in it`},
		{"l[3]", "", 2, 1, "the object has nothing at l[3]"},
		{"l[0]", "", 0, 1, "at least 1"},
		{"l[0]", "", 1 << 30, 1, "larger than 8 MiB"},
	} {
		at, err := fieldref.Parse(tc.at)
		require.NoError(t, err)
		obj := decode(t, short)
		if _, err := repeat.Expand(obj, []repeat.Repeat{{At: at, Text: tc.text, Times: tc.times, From: tc.from}}); err != nil {
			assert.ErrorContains(t, err, tc.want)
			continue
		}
		data, err := json.Marshal(obj)
		require.NoError(t, err)
		assert.Contains(t, string(data), tc.want)
	}
}

func TestFoldIsUndoneByExpand(t *testing.T) {
	row := func(format string, count int) string {
		var parts []string
		for i := range count {
			parts = append(parts, strings.ReplaceAll(format, "#", fmt.Sprint(i)))
		}
		return strings.Join(parts, ",")
	}
	for value, isShorter := range map[string]bool{
		`"` + strings.Repeat("a", 999) + `"`:                             true,
		`"/` + strings.Repeat("a", 999) + `.example"`:                    true,
		`"` + strings.Repeat("é.", 999) + `"`:                            true,
		`[` + row(`{"name": "a#", "port": #}`, 99) + `]`:                 true,
		`[` + row(`[`+row("{}", 64)+`]`, 2) + `,` + row("1", 99) + `]`:   true,
		`{` + row(`"key#": "`+strings.Repeat("b", 99)+`"`, 30) + `}`:     true,
		`[` + row(`"$n"`, 99) + `]`:                                      false,
		`["a sentence that is long, but has nothing in it to fold", ""]`: false,
	} {
		whole := `{"x": ` + value + `}`
		obj := decode(t, whole)
		short, repeats := repeat.Fold(obj, nil)
		assert.Equal(t, decode(t, whole), obj, "the input is left alone")
		data, err := json.Marshal(short)
		require.NoError(t, err)
		assert.Equal(t, isShorter, len(data) < len(whole)/10, "%s", data)
		_, err = repeat.Expand(short, repeats)
		require.NoError(t, err)
		assert.Equal(t, decode(t, whole), short)
	}
}
