// Package repeat is the suite format's way to say "this, so many times". Suites are read with
// [Expand], and generated ones are written with [Fold].
package repeat

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// counter stands for the number of a copy.
const counter = "$n"

// maxAdded is how many bytes the repeats of one object may add. It is well above what the server takes.
const maxAdded = 8 << 20

// A Repeat makes a part of an object stand there several times.
type Repeat struct {
	// At is an item of a list, an entry of a map, or with Text a string.
	At fieldref.Path
	// Text is the part of the string. If the string has it more than once, it is the last.
	Text string
	// From is the number of the first copy.
	Times, From int
}

// Expand applies the repeats to obj, in place and in order. With an error it returns the index of the one that failed.
func Expand(obj map[string]any, repeats []Repeat) (failed int, err error) {
	room := maxAdded
	for i, r := range repeats {
		part, found := r.At.Get(obj)
		if !found || len(r.At) == 0 {
			return i, fmt.Errorf("the object has nothing at %s", r.At)
		}
		size := len(r.Text)
		if r.Text == "" {
			size = sizeOf(part) + len(r.At[len(r.At)-1].Key)
		}
		switch {
		case r.Times < 1:
			return i, errors.New("times must be at least 1")
		case r.Times > room/size:
			return i, fmt.Errorf("the copies make the object larger than %d MiB", maxAdded>>20)
		}
		if err := r.apply(obj, part); err != nil {
			return i, err
		}
		room -= size * r.Times
	}
	return 0, nil
}

func (r Repeat) apply(obj map[string]any, part any) error {
	above, step := r.At[:len(r.At)-1], r.At[len(r.At)-1]
	parent, _ := above.Get(obj)
	if r.Text != "" {
		text, _ := part.(string)
		start := strings.LastIndex(text, r.Text)
		if start < 0 {
			return fmt.Errorf("%s is no string with %q in it", r.At, r.Text)
		}
		put(obj, r.At, text[:start]+strings.Repeat(r.Text, r.Times)+text[start+len(r.Text):])
		return nil
	}
	if list, ok := parent.([]any); ok {
		copies := make([]any, r.Times)
		for i := range copies {
			copies[i] = numbered(part, r.From+i)
		}
		put(obj, above, slices.Replace(list, step.Index, step.Index+1, copies...))
		return nil
	}
	if !strings.Contains(step.Key, counter) {
		return fmt.Errorf("%s is no item of a list, so it needs %s in its key, or text to repeat a part of a string", r.At, counter)
	}
	entries, _ := parent.(map[string]any)
	delete(entries, step.Key)
	for i := range r.Times {
		key := numberedText(step.Key, r.From+i)
		if _, isTaken := entries[key]; isTaken {
			return fmt.Errorf("a copy would replace %s", above.Child(key))
		}
		entries[key] = numbered(part, r.From+i)
	}
	return nil
}

// put replaces the value at a path that obj has.
func put(obj map[string]any, path fieldref.Path, value any) {
	parent, _ := path[:len(path)-1].Get(obj)
	switch step := path[len(path)-1]; parent := parent.(type) {
	case []any:
		parent[step.Index] = value
	case map[string]any:
		parent[step.Key] = value
	}
}

// numbered returns a copy of value with a number for each counter. A counter by itself becomes an integer.
func numbered(value any, number int) any {
	switch value := value.(type) {
	case string:
		if value == counter {
			return int64(number)
		}
		return numberedText(value, number)
	case []any:
		items := slices.Clone(value)
		for i, item := range items {
			items[i] = numbered(item, number)
		}
		return items
	case map[string]any:
		fields := maps.Clone(value)
		for name, field := range fields {
			fields[name] = numbered(field, number)
		}
		return fields
	}
	return value
}

func numberedText(text string, number int) string {
	return strings.ReplaceAll(text, counter, strconv.Itoa(number))
}

func sizeOf(value any) int {
	data, _ := json.Marshal(value) // what was decoded can be encoded
	return len(data)
}
