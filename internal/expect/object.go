package expect

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/internal/trace/secret"
)

// This file has the matchers for the saved object.

// Field wants a value that is equal to value once both are JSON.
func Field(path string, value any) Matcher {
	var want any
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, &want)
	}
	m := onObject("Field", path, path+" = "+explain.Value(want), func(s *subject, obj map[string]any) ([]string, error) {
		at, got, found := lookUp(obj, path)
		if !found {
			return []string{notSet(obj, at)}, nil
		}
		changes := fieldref.Diff(want, got)
		if len(changes) == 0 {
			return nil, nil
		}
		lines := []string{path + " = " + s.show(at, got)}
		if len(changes[0].Path) > 0 {
			lines = append(lines, s.differences(at, changes)...)
		} else if text, ok := want.(string); ok && !s.isSecret() && strings.EqualFold(text, fmt.Sprint(got)) && text != fmt.Sprint(got) {
			lines = append(lines, "which differs only in letter case")
		}
		return lines, nil
	})
	if at, _ := fieldref.Parse(path); !isPublic(at) {
		m.secretWant = path + " = " + secret.Masked
	}
	if err != nil {
		m.mistake = fmt.Errorf("the value for %s cannot be written as JSON: %w", path, err)
	}
	return m
}

// Present wants a field to be set, to whatever value.
func Present(path string) Matcher {
	return onObject("Present", path, path+" to be set", func(_ *subject, obj map[string]any) ([]string, error) {
		if at, _, found := lookUp(obj, path); !found {
			return []string{notSet(obj, at)}, nil
		}
		return nil, nil
	})
}

// Absent wants a field not to be set.
func Absent(path string) Matcher {
	return onObject("Absent", path, path+" not to be set", func(s *subject, obj map[string]any) ([]string, error) {
		at, got, found := lookUp(obj, path)
		if found {
			return []string{path + " = " + s.show(at, got)}, nil
		}
		return nil, s.impossible(obj, at)
	})
}

// Gone wants no object to be left, as after a delete that no finalizer holds up.
func Gone() Matcher {
	return Matcher{name: "Gone", places: inAllowed, want: "the object gone", result: func(s *subject) ([]string, error) {
		obj := s.Object()
		switch {
		case obj == nil:
			return nil, nil
		case len(obj.GetFinalizers()) > 0:
			return []string{"it is still there, with the finalizers " + explain.Value(obj.GetFinalizers())}, nil
		}
		return []string{"it is still there"}, nil
	}}
}

func onObject(name, path, want string, check func(*subject, map[string]any) ([]string, error)) Matcher {
	m := Matcher{name: name, argument: path, isPath: true, places: inAllowed, want: want, mistake: checkPath(path), seesStatus: isInStatus(path)}
	if path == "." {
		m.mistake = fmt.Errorf("field path %q names no field", path)
	}
	m.result = func(s *subject) ([]string, error) {
		obj := s.Object()
		if obj == nil {
			return []string{noObject}, nil
		}
		if _, err := selected(obj.Object, path); err != nil {
			return nil, err
		}
		return check(s, obj.Object)
	}
	return m
}

const noObject = "there is no object after this request"

// firstMissing returns the shortest start of path that obj does not have, and the value above it.
func firstMissing(obj map[string]any, path fieldref.Path) (missing fieldref.Path, parent any) {
	parent = obj
	for i := range path {
		value, found := path[i : i+1].Get(parent)
		if !found {
			return path[:i+1], parent
		}
		parent = value
	}
	return path, nil
}

func notSet(obj map[string]any, path fieldref.Path) string {
	missing, parent := firstMissing(obj, path)
	fields, _ := parent.(map[string]any)
	return missing.String() + " is not set" + DidYouMean(missing[len(missing)-1].Key, slices.Collect(maps.Keys(fields)))
}

// differences describes how a value at path differs from the wanted one, field by field.
func (s *subject) differences(path fieldref.Path, changes []fieldref.Change) []string {
	lines := make([]string, len(changes))
	for i, c := range changes {
		at := slices.Concat(path, c.Path)
		switch {
		case c.Added:
			lines[i] = fmt.Sprintf("%s = %s, which is not wanted", at, s.show(at, c.New))
		case c.Removed:
			lines[i] = fmt.Sprintf("%s is not set, and should be %s", at, s.show(at, c.Old))
		default:
			lines[i] = fmt.Sprintf("%s = %s, and should be %s", at, s.show(at, c.New), s.show(at, c.Old))
		}
	}
	return lines
}

func (s *subject) show(path fieldref.Path, value any) string {
	if s.isSecret() && !isPublic(path) {
		return secret.Masked
	}
	return explain.Value(s.report.Secret().Value(path, value))
}

func (s *subject) isSecret() bool {
	return s.report.IsSecret()
}

// isPublic reports whether a part of a Secret can be printed. Its annotations can hold a copy of it.
func isPublic(path fieldref.Path) bool {
	if len(path) > 1 && path[0].Key == "metadata" {
		return path[1].Key != "annotations"
	}
	return len(path) == 1 && slices.Contains([]string{"apiVersion", "kind", "type", "immutable"}, path[0].Key)
}
