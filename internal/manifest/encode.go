package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

var errSameKey = errors.New("two keys of this mapping are the same in JSON")

// An encoder writes a decoded value byte for byte as sigs.k8s.io/yaml would, but without copying
// it first, and knows the place of a value that JSON cannot hold.
type encoder struct {
	out     []byte
	path    fieldref.Path // of the value being written; after an error, of the one at fault
	members []member      // a stack, shared by the mappings being written
}

type member struct {
	key   string
	value any
}

// encode returns the JSON of the value that is at path in the section.
func (s *section) encode(value any, path fieldref.Path) ([]byte, error) {
	e := encoder{path: append(make(fieldref.Path, 0, 8), path...), members: make([]member, 0, 16)}
	if len(path) == 0 {
		e.out = make([]byte, 0, len(s.text)+len(s.text)/4)
	}
	err := e.value(value)
	if err == nil {
		return slices.Clip(e.out), nil
	}
	if errors.Is(err, errSameKey) {
		if _, duplicates := s.parseLayout(); duplicates != nil {
			return nil, errors.Join(duplicates...)
		}
	}
	return nil, s.errorAt(e.path, err)
}

func (e *encoder) value(value any) error {
	switch value := value.(type) {
	case map[any]any:
		base := len(e.members)
		for key, field := range value {
			name, ok := jsonKey(key)
			if !ok {
				return errors.New("a key of this mapping is null or too large a number: put it in quotes")
			}
			e.members = append(e.members, member{name, field})
		}
		return e.object(base)
	case map[string]any:
		base := len(e.members)
		for key, field := range value {
			e.members = append(e.members, member{key, field})
		}
		return e.object(base)
	case []any:
		return e.list(value)
	case string:
		return e.string(value)
	case int:
		e.out = strconv.AppendInt(e.out, int64(value), 10)
		return nil
	case bool:
		e.out = strconv.AppendBool(e.out, value)
		return nil
	case float64:
		if math.IsInf(value, 0) || math.IsNaN(value) {
			return fmt.Errorf("JSON has no number %s: put it in quotes if it is text", floatKey(value))
		}
	}
	return e.marshal(value)
}

// object writes the members from base up, and takes them off the stack.
func (e *encoder) object(base int) error {
	if len(e.path) >= MaxDepth {
		return errTooDeep
	}
	members := e.members[base:]
	slices.SortFunc(members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	e.out = append(e.out, '{')
	for i, m := range members {
		if i > 0 {
			if m.key == members[i-1].key {
				return errSameKey
			}
			e.out = append(e.out, ',')
		}
		if err := e.string(m.key); err != nil {
			return err
		}
		e.out = append(e.out, ':')
		if err := e.child(fieldref.Step{Key: m.key}, m.value); err != nil {
			return err
		}
	}
	e.out, e.members = append(e.out, '}'), e.members[:base]
	return nil
}

func (e *encoder) list(items []any) error {
	if len(e.path) >= MaxDepth {
		return errTooDeep
	}
	e.out = append(e.out, '[')
	for i, item := range items {
		if i > 0 {
			e.out = append(e.out, ',')
		}
		if err := e.child(fieldref.Step{Index: i, IsIndex: true}, item); err != nil {
			return err
		}
	}
	e.out = append(e.out, ']')
	return nil
}

func (e *encoder) child(step fieldref.Step, value any) error {
	e.path = append(e.path, step)
	if err := e.value(value); err != nil {
		return err
	}
	e.path = e.path[:len(e.path)-1]
	return nil
}

func (e *encoder) string(s string) error {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c >= utf8.RuneSelf || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			return e.marshal(s)
		}
	}
	e.out = append(append(append(e.out, '"'), s...), '"')
	return nil
}

func (e *encoder) marshal(scalar any) error {
	data, err := json.Marshal(scalar)
	e.out = append(e.out, data...)
	return err
}

// jsonKey returns the string that kubectl makes of a YAML key, if it makes one.
func jsonKey(key any) (string, bool) {
	switch key := key.(type) {
	case string:
		return key, true
	case bool, int, int64:
		return fmt.Sprint(key), true
	case float64:
		return floatKey(key), true
	}
	return "", false
}

func floatKey(number float64) string {
	text := strconv.FormatFloat(number, 'g', -1, 32)
	if special, ok := map[string]string{"+Inf": ".inf", "-Inf": "-.inf", "NaN": ".nan"}[text]; ok {
		return special
	}
	return text
}
