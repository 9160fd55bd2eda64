package expect

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// This file reads the paths that tests name. Beside the server's spellings, a path may
// select an item of a list by its keys, as in spec.ports[port=80,protocol=TCP].

var criterion = regexp.MustCompile(`([^=,]*)=("(?:[^"\\]|\\.)*"|[^,]*)`)

// criteria returns the values by which a step selects an item, by key, or nil. The key is
// empty for an item that is itself the value.
func criteria(step fieldref.Step) map[string]string {
	var wanted map[string]string
	for _, match := range criterion.FindAllStringSubmatch(step.Key, -1) {
		value := strings.TrimSpace(match[2])
		if unquoted, err := strconv.Unquote(value); err == nil {
			value = unquoted
		} else if len(value) > 1 && value[0] == '\'' {
			value = strings.Trim(value, "'")
		}
		if wanted == nil {
			wanted = map[string]string{}
		}
		wanted[strings.TrimSpace(match[1])] = value
	}
	return wanted
}

func meets(item any, wanted map[string]string) bool {
	for key, want := range wanted {
		path, err := fieldref.Parse(key)
		if value, found := path.Get(item); err != nil || !found || !reads(value, want) {
			return false
		}
	}
	return true
}

func reads(value any, text string) bool {
	if fraction, ok := value.(float64); ok {
		wanted, err := strconv.ParseFloat(text, 64)
		return err == nil && wanted == fraction
	}
	return fmt.Sprint(value) == text
}

// isGarbled reports whether a selection would match nothing for the way in which it is written.
func isGarbled(step fieldref.Step) bool {
	matches := criterion.FindAllStringSubmatch(step.Key, -1)
	var understood []string
	for _, match := range matches {
		if value := strings.TrimSpace(match[2]); value == "*" || strings.HasPrefix(value, "=") {
			return true
		}
		understood = append(understood, match[0])
	}
	return len(matches) > 0 && strings.Join(understood, ",") != step.Key
}

// selected returns a path with an index in place of each selection that finds its item in obj.
func selected(obj map[string]any, text string) (fieldref.Path, error) {
	path, _ := fieldref.Parse(text) // checkPath has seen it
	for i, step := range path {
		above, _ := path[:i].Get(obj)
		items, _ := above.([]any)
		wanted := criteria(step)
		if wanted == nil {
			continue
		}
		fits := func(item any) bool { return meets(item, wanted) }
		if first := slices.IndexFunc(items, fits); first >= 0 && slices.ContainsFunc(items[first+1:], fits) {
			return path, fmt.Errorf("%s selects more than one item; add a key, as in [port=80,protocol=TCP]", path[:i+1])
		} else if first >= 0 {
			path[i] = fieldref.Step{Index: first, IsIndex: true}
		}
	}
	return path, nil
}

// lookUp also finds a key with dots in it that the path does not put in brackets.
func lookUp(obj map[string]any, text string) (path fieldref.Path, value any, found bool) {
	path, _ = selected(obj, text)
	if value, found = path.Get(obj); !found {
		if resolved, exact := fieldref.Resolve(dotted(path), obj); exact {
			path = resolved
			value, found = path.Get(obj)
		}
	}
	return path, value, found
}

// dotted gives one spelling to a.b, a[b] and a["b"], since the server uses more than one.
func dotted(path fieldref.Path) string {
	steps := make([]string, len(path))
	for i, step := range path {
		if steps[i] = step.Key; step.IsIndex {
			steps[i] = strconv.Itoa(step.Index)
		}
	}
	return strings.Join(steps, ".")
}

// isAt reports whether a test's path names the field of a violation or of a rule.
func (s *subject) isAt(path, field string) bool { return sameField(path, field, s.report.Judged) }

// isPruned reports whether a test's path names a field that was pruned, from the request or
// from what a mutator added.
func (s *subject) isPruned(path, field string) bool {
	at, _ := fieldref.Parse(field)
	if _, wasSent := at.Get(s.report.Sent()); wasSent {
		return sameField(path, field, s.report.Sent)
	}
	return s.isAt(path, field)
}

func sameField(path, field string, object func() map[string]any) bool {
	var obj map[string]any
	if strings.Contains(path+field, "=") {
		obj = object()
	}
	wanted, _ := selected(obj, path)
	if _, err := fieldref.Parse(field); err != nil { // the server does not escape keys
		return dotted(wanted) == field
	}
	got, _ := selected(obj, field)
	return dotted(wanted) == dotted(got)
}
