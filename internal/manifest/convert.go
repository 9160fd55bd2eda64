package manifest

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	yamlv2 "go.yaml.in/yaml/v2"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

var errSameKey = errors.New("two keys of this mapping are the same in JSON")

// asJSON gives the mappings of a value from the YAML decoder text for keys, and leaves any other
// value as it is. sigs.k8s.io/yaml does the same, but does not say where a value is that JSON
// cannot hold, and drops one of two keys that become the same.
func (s *section) asJSON(value any) (any, error) {
	value, fault := convert(value, 0)
	if fault != nil {
		return nil, s.errorAt(fault.path, fault.err)
	}
	return value, nil
}

// A fault is a value that JSON cannot hold.
type fault struct {
	path fieldref.Path
	err  error
}

func (f *fault) below(step fieldref.Step) *fault {
	f.path = slices.Insert(f.path, 0, step)
	return f
}

func convert(value any, depth int) (_ any, f *fault) {
	switch typed := value.(type) {
	case map[any]any:
		mapping := make(yamlv2.MapSlice, 0, len(typed))
		for key, field := range typed {
			mapping = append(mapping, yamlv2.MapItem{Key: key, Value: field})
		}
		return convert(mapping, depth)
	case yamlv2.MapSlice:
		fields := make(map[string]any, len(typed))
		for _, field := range typed {
			name, ok := jsonKey(field.Key)
			if !ok {
				return nil, &fault{err: errors.New("a key of this mapping is null or too large a number: put it in quotes")}
			}
			if fields[name], f = convert(field.Value, depth+1); f != nil {
				return nil, f.below(fieldref.Step{Key: name})
			}
		}
		if value = fields; len(fields) < len(typed) {
			return nil, &fault{err: errSameKey}
		}
	case map[string]any:
		for name, field := range typed {
			if _, f = convert(field, depth+1); f != nil {
				return nil, f.below(fieldref.Step{Key: name})
			}
		}
	case []any:
		for i, item := range typed {
			converted, f := convert(item, depth+1)
			if f != nil {
				return nil, f.below(fieldref.Step{Index: i, IsIndex: true})
			}
			switch item.(type) {
			case map[any]any, yamlv2.MapSlice:
				typed[i] = converted
			}
		}
	case float64:
		if math.IsInf(typed, 0) || math.IsNaN(typed) {
			return nil, &fault{err: fmt.Errorf("JSON has no number %s: put it in quotes if it is text", floatKey(typed))}
		}
		return value, nil
	default:
		return value, nil
	}
	if depth >= MaxDepth {
		return nil, &fault{err: errTooDeep}
	}
	return value, nil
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
