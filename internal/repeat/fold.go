package repeat

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

const (
	// worthwhile is how many bytes a repeat has to save, since it takes some to write down.
	worthwhile = 60
	// longestUnit is the longest part of a string that is looked for in a row.
	longestUnit = 64
)

// Fold returns a shorter object, and the repeats that expand it to obj. It leaves alone what obj
// shares with base, and changes neither.
func Fold(obj, base map[string]any) (map[string]any, []Repeat) {
	var f folder
	short, _ := f.fold(obj, base, nil).(map[string]any)
	if len(f.repeats) == 0 {
		return obj, nil
	}
	// The object's own text may look like a counter.
	expanded := runtime.DeepCopyJSON(short)
	if _, err := Expand(expanded, f.repeats); err != nil || !reflect.DeepEqual(expanded, obj) {
		return obj, nil
	}
	return short, f.repeats
}

type folder struct{ repeats []Repeat }

func (f *folder) fold(value, base any, path fieldref.Path) any {
	if reflect.DeepEqual(value, base) {
		return value
	}
	switch value := value.(type) {
	case string:
		return f.text(value, path)
	case []any:
		return f.list(value, base, path)
	case map[string]any:
		return f.object(value, base, path)
	}
	return value
}

func (f *folder) list(items []any, base any, path fieldref.Path) []any {
	runs := runsIn(items)
	short := make([]any, len(runs))
	for i, r := range slices.Backward(runs) { // copies move the items after them
		known, _ := fieldref.Path{}.At(i).Get(base)
		if short[i] = f.fold(r.template, known, path.At(i)); r.times > 1 {
			f.repeats = append(f.repeats, Repeat{At: path.At(i), Times: r.times, From: r.from})
		}
	}
	return short
}

func (f *folder) object(fields map[string]any, base any, path fieldref.Path) map[string]any {
	known, _ := base.(map[string]any)
	short := map[string]any{}
	var added []any
	for _, name := range slices.SortedFunc(maps.Keys(fields), func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }) {
		if old, had := known[name]; had {
			short[name] = f.fold(fields[name], old, path.Child(name))
		} else {
			added = append(added, []any{name, fields[name]})
		}
	}
	for _, r := range runsIn(added) {
		entry, _ := r.template.([]any)
		name, _ := entry[0].(string)
		if short[name] = f.fold(entry[1], nil, path.Child(name)); r.times > 1 {
			f.repeats = append(f.repeats, Repeat{At: path.Child(name), Times: r.times, From: r.from})
		}
	}
	return short
}

// A run is items in a row that differ only in a number which counts up.
type run struct {
	template    any
	times, from int
}

func runsIn(items []any) (runs []run) {
	for len(items) > 0 {
		r := run{items[0], 1, 1}
		if len(items) > 2 {
			longer := run{from: 1}
			longer.template = templateOf(items[0], items[1], &longer.from)
			for longer.times < len(items) && reflect.DeepEqual(numbered(longer.template, longer.from+longer.times), items[longer.times]) {
				longer.times++
			}
			if longer.times > 2 && (longer.times-1)*(sizeOf(longer.template)+len(", ")) > worthwhile {
				r = longer
			}
		}
		runs, items = append(runs, r), items[r.times:]
	}
	return runs
}

var digits = regexp.MustCompile(`\d+`)

// templateOf returns first with a counter wherever second has the next number, which it notes in from.
func templateOf(first, second any, from *int) any {
	switch first := first.(type) {
	case int64:
		if second == any(first+1) {
			*from = int(first)
			return counter
		}
	case string:
		for _, at := range digits.FindAllStringIndex(first, -1) {
			number, _ := strconv.Atoi(first[at[0]:at[1]])
			if template := first[:at[0]] + counter + first[at[1]:]; second == any(numberedText(template, number+1)) {
				*from = number
				return template
			}
		}
	case []any:
		template := slices.Clone(first)
		for i, item := range first {
			other, _ := fieldref.Path{}.At(i).Get(second)
			template[i] = templateOf(item, other, from)
		}
		return template
	case map[string]any:
		template, others := maps.Clone(first), asMap(second)
		for _, name := range slices.Sorted(maps.Keys(first)) {
			template[name] = templateOf(first[name], others[name], from)
		}
		return template
	}
	return first
}

func asMap(value any) map[string]any {
	fields, _ := value.(map[string]any)
	return fields
}

// text folds the longest stretch of a string that repeats one unit.
func (f *folder) text(text string, path fieldref.Path) string {
	var start, width, times int
	for w := 1; w <= longestUnit && len(text)-width*(times-1) > worthwhile; w++ {
		for i, from := w, 0; i < len(text); i++ {
			if text[i] != text[i-w] {
				from = i - w + 1
			} else if count := (i + 1 - from) / w; w*(count-1) > width*(times-1) {
				start, width, times = from, w, count
			}
		}
	}
	unit, rest := text[start:start+width], text[start+width*times:]
	if width*(times-1) < worthwhile-len("text: ") || !utf8.ValidString(unit) {
		return text
	}
	// A repeat takes the last place that has its text, so that has to be longer than any in the rest.
	for count := 1; count < times; count++ {
		if part := strings.Repeat(unit, count); !strings.Contains(rest, part) {
			f.repeats = append(f.repeats, Repeat{At: path, Text: part, Times: times / count, From: 1})
			return text[:start] + part + strings.Repeat(unit, times%count) + rest
		}
	}
	return text
}
