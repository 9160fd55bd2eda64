package fieldref

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"
)

// The field manager names an item of a list by its keys, as in [name="app",port=80],
// and an item of a set by its value, as in [="a"].
const keyPattern = `([^=,\[\]"]*)=("(?:[^"\\]|\\.)*"|[^,\]"]*)`

var (
	itemKey  = regexp.MustCompile(keyPattern)
	itemKeys = regexp.MustCompile(`^\[` + keyPattern + `(?:,` + keyPattern + `)*\]`)
)

// keyedReadings returns the step to the item that text names by its keys or its value.
// A key that the item leaves out does not count against it, since it may have a default.
func keyedReadings(list []any, text string) []reading {
	selector := itemKeys.FindString(text)
	if selector == "" {
		return nil
	}
	keys := itemKey.FindAllStringSubmatch(selector, -1)
	best, most := -1, 0
	for i, item := range list {
		if matched := matchingKeys(item, keys); matched > most {
			best, most = i, matched
		}
	}
	if best < 0 {
		return nil
	}
	return []reading{{Step{Index: best, IsIndex: true}, strings.TrimPrefix(text, selector)}}
}

// matchingKeys counts the keys that an item has, and is 0 if one of them has another value.
func matchingKeys(item any, keys [][]string) (count int) {
	fields, _ := item.(map[string]any)
	for _, key := range keys {
		value, present := fields[key[1]]
		if key[1] == "" {
			value, present = item, true
		}
		if !present {
			continue
		}
		var wanted any
		if json.Unmarshal([]byte(key[2]), &wanted) != nil || len(Diff(value, wanted)) > 0 {
			return 0
		}
		count++
	}
	return count
}
