package property

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/gotype"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

type decodes struct{ goType reflect.Type }

func (decodes) name() string { return "Decodes" }

func (d decodes) check(s *search, x *exchange) []fault {
	if x.saved == nil {
		return nil
	}
	_, faults := s.read(d.goType, x)
	return faults
}

// decode reads JSON into a new t with the decoder of client-go.
func decode(t reflect.Type, data []byte) (_ any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	value := reflect.New(t).Interface()
	return value, json.Unmarshal(data, value)
}

func decodeValue(t reflect.Type, value any) (any, error) {
	return decode(t, []byte(example.JSON(value)))
}

// read decodes the object that x saved. If that fails, typed is nil. A decoder stops at the first
// value that it cannot read, so each of those is taken out and the rest is read again.
func (s *search) read(t reflect.Type, x *exchange) (typed any, faults []fault) {
	failure := func(data []byte) error {
		_, err := decode(t, data)
		return err
	}
	rest := x.saved
	typed, err := decodeValue(t, rest)
	for err != nil {
		path := api.Undecodable(rest, err.Error(), failure)
		place, n := gotype.At(t, path), s.root().At(path)
		if !s.isWrittenFromGo(path, place.Type) {
			what := "the object is admitted, and " + t.String()
			if len(path) > 0 {
				what = fmt.Sprintf("%s = %s is admitted, and %s (%v)", path, explain.Value(valueAt(rest, path)), place.Field, place.Type)
			}
			faults = append(faults, fault{
				path: append(fieldref.Path{}, path...), cause: "undecodable as " + t.String(), origin: originOf(place.Field),
				problem: fmt.Sprintf("%s cannot decode it: %v", what, err), fix: narrowing(gotype.Indirect(place.Type), n),
				row: row{x.source, wantDeniedAt(path.String())},
			})
		}
		if len(path) == 0 {
			return nil, faults
		}
		typed, rest = nil, example.With(rest, path, absent)
		_, err = decodeValue(t, rest)
	}
	return typed, faults
}

// isWrittenFromGo reports whether the value at path is in a status that only controllers write,
// and has the schema that controller-gen gives its type. Nobody can narrow that of a metav1.Condition.
func (s *search) isWrittenFromGo(path fieldref.Path, t reflect.Type) bool {
	if !s.hasStatus() || !path.HasPrefix(statusPath) {
		return false
	}
	switch n := s.root().At(path); gotype.Indirect(t) {
	case reflect.TypeFor[metav1.Time](), reflect.TypeFor[metav1.MicroTime]():
		return n.Format == "date-time"
	case reflect.TypeFor[resource.Quantity]():
		return n.XIntOrString && n.Pattern != ""
	case reflect.TypeFor[intstr.IntOrString]():
		return n.XIntOrString
	}
	return false
}

// timePattern takes the fraction of a second. The format date-time alone also admits a lower-case
// t or z, any character for the point, and any two digits in an offset.
const timePattern = `^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d%s(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$`

// narrowing says how to make the schema n admit no more than t decodes, if that is known.
func narrowing(t reflect.Type, n *shape.Node) string {
	addRule := func(rule string) string {
		if slices.ContainsFunc(n.Line(), (*shape.Node).IsElement) { // the cost counts for each element
			return "give it a maxLength and each list or map around it a greatest size, and add the rule " + rule
		}
		return "add the rule " + rule
	}
	switch t {
	case reflect.TypeFor[metav1.Duration]():
		if n.Format != "" {
			return "remove format: " + n.Format + ", and " + addRule("duration(self) >= duration('0s')")
		}
		return addRule("duration(self) >= duration('0s')")
	case reflect.TypeFor[resource.Quantity]():
		if n.XIntOrString {
			return addRule("type(self) == int || isQuantity(self)")
		}
		return addRule("isQuantity(self)")
	case reflect.TypeFor[metav1.Time]():
		return "give it format: date-time and the pattern " + fmt.Sprintf(timePattern, `(\.\d+)?`)
	case reflect.TypeFor[metav1.MicroTime]():
		return "give it format: date-time and the pattern " + fmt.Sprintf(timePattern, `\.\d{6}`)
	case reflect.TypeFor[intstr.IntOrString]():
		return addRule("type(self) == string || (self >= -2147483648 && self <= 2147483647)")
	}
	least, most, isInteger := rangeOf(t)
	switch {
	case gotype.DecodesItself(t):
		return ""
	case isInteger && n.Type == "integer" && most == math.MaxInt64:
		return "add minimum: 0, or make the field signed"
	case isInteger && n.Type == "integer":
		return fmt.Sprintf("add minimum: %d and maximum: %d or narrower bounds, or make the field an int64", least, most)
	case t.Kind() == reflect.Float32 && n.Type == "number":
		return "add a minimum and a maximum, or make the field a float64"
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && n.Type == "string":
		return "add format: byte"
	case n.Type == "" || n.KeepsUnknown():
		return "give it a schema with types, or a Go type that takes any JSON, such as apiextensionsv1.JSON"
	case t.Kind() == reflect.Map && n.IsMap():
		return ""
	}
	return fmt.Sprintf("the schema has type: %s, so change that or the Go type", n.Type)
}

// rangeOf returns the bounds of an integer type, as far as a schema's integers go.
func rangeOf(t reflect.Type) (least, most int64, isInteger bool) {
	switch zero := reflect.Zero(t); {
	case zero.CanInt():
		return math.MinInt64 >> (64 - t.Bits()), math.MaxInt64 >> (64 - t.Bits()), true
	case zero.CanUint():
		return 0, math.MaxInt64 >> max(63-t.Bits(), 0), true
	}
	return 0, 0, false
}
