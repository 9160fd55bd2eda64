package property

import (
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/gotype"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file has the values that a Go type suggests: those that it cannot hold, or writes back otherwise.

// parsedTexts are near the edges of the durations, quantities, times, bytes and addresses that Go
// types parse, and of the formats that are meant to describe them.
var parsedTexts = []any{
	"30d", "1w", "1 h", "1hour", "1H", "P1D", "1h", "90s", "1.5s", "1500ms", "0s", "-1s", "1us", "9999999h",
	"1", "0", "1000m", "0.5", "1024Mi", "1Gi", "1GB", "1K", "1e3", "1e1.5", "50%",
	"2020-01-01", "2020-01-01t00:00:00z", "2020-01-01T00:00:00Z", "2020-01-01T00:00:00", "2020-01-01T02:00:00+02:00",
	"2020-01-01T00:00:00.5Z", "2020-01-01T00:00:00.500000Z", "2020-01-01T00:00:00:5Z", "2020-01-01T00:00:00+99:00", "2020-02-31T00:00:00Z",
	"YQ==", "YR==", "YQ", "a-_a", "not valid!",
	"192.0.2.1", "192.0.2.01", "2001:DB8::1", "192.0.2.1/24", "https://example.com", "%", "(",
}

// The bounds of the values for one field whose type parses a text.
const (
	maxUndecodable = 3
	maxDenied      = 100
	maxDecodable   = 3
	maxRewritten   = 6
)

// strain tries at a site the values that its part of a Go type suggests.
func (e *explorer) strain(at *site, goType reflect.Type, constants []any) {
	place, n := gotype.At(goType, at.path), e.finder.Schema(at.path)
	if len(place.Path) < len(at.path) || len(n.Enum) > 0 {
		return
	}
	var values []any
	t := gotype.Indirect(place.Type)
	switch least, most, isInteger := rangeOf(t); {
	case isText(n) && (gotype.DecodesItself(t) || t.Kind() == reflect.Slice):
		e.strainParser(at, t, slices.Concat(parsedTexts, e.finder.Matches(n, constants)))
	case isText(n) && isInteger: // the tag has the option string
		values = e.finder.Matches(n, constants)
		values = append(values[:min(len(values), maxRewritten)], "-1", "007")
	case isInteger && most < math.MaxInt64:
		round := int64(math.Pow10(len(strconv.FormatInt(most, 10)))) // for a rule that wants a round number
		values = []any{most + 1, least - 1, most, least, round, -round}
	case isInteger && least == 0:
		values = []any{int64(-1), int64(-1000), most}
	case n.Type == "integer":
		values = []any{int64(1<<24 + 1), int64(1<<53 + 1)}
	case t.Kind() == reflect.Float32:
		values = []any{0.123456789, int64(1<<24 + 1), 1e39}
	case t.Kind() == reflect.Array:
		values = e.finder.Sized(e.ctx, at.holder, at.path, t.Len()+1)
	case n.KeepsUnknown() && !gotype.DecodesItself(t):
		values = undeclared(valueAt(at.holder, at.path), t, n.Property)
	}
	for _, value := range values {
		// The nearest value that a step allows may be the only one beyond the type's range.
		if number, ok := value.(int64); ok && n.MultipleOf != nil && *n.MultipleOf >= 1 {
			step := int64(*n.MultipleOf)
			value = number/step*step + min(max(number%step, -1), 1)*step
		}
		if e.finder.Fits(n, value) {
			e.probe(at, false, value)
		}
	}
}

// strainParser sorts texts by what t makes of them, which is much cheaper than a trial, and tries
// some of each sort.
func (e *explorer) strainParser(at *site, t reflect.Type, texts []any) {
	undecodable, decodable, rewritten, denied := maxUndecodable, maxDecodable, maxRewritten, maxDenied
	for _, text := range texts {
		if takesForEver(text) || !e.finder.Fits(e.finder.Schema(at.path), text) {
			continue
		}
		left := &rewritten
		if typed, err := decodeValue(t, text); err != nil {
			left = &undecodable
		} else if example.JSON(typed) == example.JSON(text) {
			left = &decodable
		}
		switch {
		case *left == 0 || denied == 0:
		case e.probe(at, false, text):
			*left--
		default:
			denied--
		}
	}
}

// readable returns obj with a value that the Go types decode in place of each that they do not, but
// for what is at keep. Otherwise one required duration would keep every object from being written back.
func (e *explorer) readable(obj object, keep fieldref.Path) object {
	if e.decodesAsGiven(obj) {
		return obj
	}
	for _, path := range leaves(obj) {
		for _, goType := range e.goTypes {
			place := gotype.At(goType, path)
			decodes := func(value any) bool {
				_, err := decodeValue(place.Type, value)
				return err == nil
			}
			if slices.Equal(path, keep) || len(place.Path) < len(path) || decodes(valueAt(obj, path)) {
				continue
			}
			for _, value := range slices.Concat(e.finder.Samples(path), parsedTexts) {
				other := example.With(obj, path, value)
				if e.finder.Fits(e.finder.Schema(path), value) && !takesForEver(value) && decodes(value) && e.try(trial{other}, path).admitted {
					obj = other
					break
				}
			}
		}
	}
	return obj
}

// undeclared returns an object with fields that a schema keeps without describing them: one that the
// Go type lacks, and some of its own with values of two types.
func undeclared(now any, t reflect.Type, declared func(string) *shape.Node) (values []any) {
	fields, _ := now.(object)
	keys := []string{example.MapKey}
	for _, f := range gotype.Fields(t) {
		if declared(f.Key) == nil && !shape.IsEnvelope(f.Key) && len(keys) <= maxDecodable {
			keys = append(keys, f.Key)
		}
	}
	for _, key := range keys {
		for _, value := range []any{"a", int64(1)} {
			values = append(values, example.With(fields, fieldref.Path{}.Child(key), value))
		}
	}
	return values
}
