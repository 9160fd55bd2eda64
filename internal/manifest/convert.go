package manifest

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	yamlv2 "go.yaml.in/yaml/v2"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

var errSameKey = errors.New("two keys of this mapping are the same in JSON")

// asJSON gives the mappings of a value from the YAML decoder text for keys, and leaves any other
// value as it is. sigs.k8s.io/yaml does the same, but does not say where a value is that JSON
// cannot hold, and drops one of two keys that become the same.
func (s *section) asJSON(value any) (any, error) {
	c := newConverter()
	value, err := c.convert(value)
	if err == nil {
		return value, nil
	}
	if errors.Is(err, errSameKey) {
		if _, duplicates := s.parseLayout(); duplicates != nil {
			return nil, errors.Join(duplicates...)
		}
	}
	return nil, s.errorAt(c.path, err)
}

type converter struct {
	path fieldref.Path // of the value being converted; after an error, of the one at fault
}

func newConverter() *converter { return &converter{make(fieldref.Path, 0, 8)} }

func (c *converter) convert(value any) (_ any, err error) {
	switch typed := value.(type) {
	case map[any]any:
		mapping := make(yamlv2.MapSlice, 0, len(typed))
		for key, field := range typed {
			mapping = append(mapping, yamlv2.MapItem{Key: key, Value: field})
		}
		return c.convert(mapping)
	case yamlv2.MapSlice:
		fields := make(map[string]any, len(typed))
		for _, field := range typed {
			name, ok := jsonKey(field.Key)
			if !ok {
				return nil, errors.New("a key of this mapping is null or too large a number: put it in quotes")
			}
			if fields[name], err = c.child(fieldref.Step{Key: name}, field.Value); err != nil {
				return nil, err
			}
		}
		if value = fields; len(fields) < len(typed) {
			return nil, errSameKey
		}
	case map[string]any:
		for name, field := range typed {
			if _, err := c.child(fieldref.Step{Key: name}, field); err != nil {
				return nil, err
			}
		}
	case []any:
		for i, item := range typed {
			converted, err := c.child(fieldref.Step{Index: i, IsIndex: true}, item)
			if err != nil {
				return nil, err
			}
			switch item.(type) {
			case map[any]any, yamlv2.MapSlice:
				typed[i] = converted
			}
		}
	case float64:
		if math.IsInf(typed, 0) || math.IsNaN(typed) {
			return nil, fmt.Errorf("JSON has no number %s: put it in quotes if it is text", floatKey(typed))
		}
		return value, nil
	default:
		return value, nil
	}
	if len(c.path) >= MaxDepth {
		return nil, errTooDeep
	}
	return value, nil
}

func (c *converter) child(step fieldref.Step, value any) (any, error) {
	c.path = append(c.path, step)
	value, err := c.convert(value)
	if err == nil {
		c.path = c.path[:len(c.path)-1]
	}
	return value, err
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
