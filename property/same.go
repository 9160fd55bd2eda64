package property

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/analysis/random"
	"github.com/admitsim/admitsim/internal/gotype"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// This file decides which differences between two objects matter.

// A change is one difference. Its path is in the first object, and a missing value is absent.
type change struct {
	path          fieldref.Path
	before, after any
	// with is set if the value went with the object at that path.
	with fieldref.Path
}

func (c change) String() string {
	switch {
	case c.before == absent:
		return fmt.Sprintf("%s is set to %s", c.path, explain.Value(c.after))
	case c.after == absent:
		return fmt.Sprintf("%s, which was %s, is gone", c.path, explain.Value(c.before))
	}
	return fmt.Sprintf("%s changes from %s to %s", c.path, explain.Value(c.before), explain.Value(c.after))
}

func show(value any) string {
	if value == absent {
		return "nothing"
	}
	return explain.Value(value)
}

// A comparison finds the changes between two objects of one schema. A list that gains or loses
// items is one change, and not one for each item that has moved.
type comparison struct {
	root *shape.Node
	// byMeaning passes over what no reader could tell apart: spellings, the order of a set, and a
	// value that is as good as none.
	byMeaning bool
	// goType is that of the reader, or nil if it is not known.
	goType reflect.Type
}

func (s *search) exactly() comparison { return comparison{root: s.root()} }

// asRead compares as a program does that has the kind's Go type.
func (s *search) asRead() comparison {
	c := comparison{root: s.root(), byMeaning: true}
	for _, scheme := range slices.Backward(s.schemes) {
		if t, ok := scheme.AllKnownTypes()[s.kind]; ok {
			c.goType = t
		}
	}
	if len(s.goTypes) > 0 {
		c.goType = s.goTypes[0]
	}
	return c
}

func (c comparison) changes(before, after object) []change {
	return c.at(nil, plain(before), plain(after))
}

// losses are the changes that do more than add.
func (c comparison) losses(before, after object) []change {
	return slices.DeleteFunc(c.changes(before, after), func(found change) bool { return found.before == absent })
}

func (c comparison) at(path fieldref.Path, before, after any) (changes []change) {
	if reflect.DeepEqual(before, after) {
		return nil
	}
	fields, wasObject := before.(object)
	items, wasList := before.([]any)
	newFields, isObject := after.(object)
	newItems, isList := after.([]any)
	switch {
	case wasObject && isObject:
		keys := slices.AppendSeq(slices.Collect(maps.Keys(fields)), maps.Keys(newFields))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			step := fieldref.Path{}.Child(key)
			changes = append(changes, c.at(path.Child(key), valueAt(fields, step), valueAt(newFields, step))...)
		}
	case wasObject && after == absent && c.byMeaning && c.isStruct(path) && len(c.at(path, fields, object{})) > 0:
		// An object is often left out because it has lost its only field.
		changes = c.at(path, fields, object{})
		for i := range changes {
			changes[i].with = path
		}
	case wasList && isList && len(items) == len(newItems):
		for i, item := range items {
			other := newItems[i]
			if same := counterpart(c.root.At(path), items, i, newItems); c.byMeaning && same != absent {
				other = same
			}
			changes = append(changes, c.at(path.At(i), item, other)...)
		}
	case len(fieldref.Diff(before, after)) == 0: // 3 and 3.0
	case !c.byMeaning || !c.meanTheSame(path, before, after):
		return []change{{path: path, before: before, after: after}}
	}
	return changes
}

// counterpart returns the item of others that stands for the ith of items, or absent.
func counterpart(list *shape.Node, items []any, i int, others []any) any {
	if key := random.Identity(list, items[i]); key != "" {
		i = slices.IndexFunc(others, func(other any) bool { return random.Identity(list, other) == key })
	}
	if i < 0 || i >= len(others) {
		return absent
	}
	return others[i]
}

func (c comparison) meanTheSame(path fieldref.Path, before, after any) bool {
	if before == absent || after == absent || before == nil || after == nil {
		isEntry := len(path) > 0 && c.root.At(path).IsElement() && (before == absent || after == absent)
		return !isEntry && c.isUnset(path, before) && c.isUnset(path, after)
	}
	n, t := c.root.At(path), c.typeAt(path)
	isOwn := t != nil && gotype.DecodesItself(t)
	if isRespelt(fmt.Sprint(before), fmt.Sprint(after), n, mayBeQuantity(n, t, before, after)) {
		return true
	}
	// A type that reads two members of an enum alike has lost one.
	if isOwn && !explain.IsBlank(after) && (len(n.Enum) == 0 || strings.EqualFold(fmt.Sprint(before), fmt.Sprint(after))) {
		was, _ := decodeValue(t, before)
		is, err := decodeValue(t, after)
		return err == nil && reflect.DeepEqual(was, is)
	}
	was, wasNumber := example.Number(before)
	is, isNumber := example.Number(after)
	return wasNumber && isNumber && was == is && n.Type == "number"
}

// mayBeQuantity reports whether two values may be read as quantities. To an IntOrString, 80 is
// a port's number and "80" its name. Without a Go type, only a pattern shows that it is none.
func mayBeQuantity(n *shape.Node, t reflect.Type, before, after any) bool {
	if t != nil && gotype.DecodesItself(t) {
		return gotype.Indirect(t) != reflect.TypeFor[intstr.IntOrString]()
	}
	takesUnits, _ := regexp.MatchString(n.Pattern, "1Gi")
	return n.XIntOrString && (reflect.TypeOf(before) == reflect.TypeOf(after) || n.Pattern != "" && takesUnits)
}

// typeAt returns the Go type of the value at path, or nil.
func (c comparison) typeAt(path fieldref.Path) reflect.Type {
	if c.goType == nil {
		return nil
	}
	if place := gotype.At(c.goType, path); len(place.Path) == len(path) {
		return place.Type
	}
	return nil
}

// isStruct reports whether the object at path has fields that the reader knows, and no entries.
func (c comparison) isStruct(path fieldref.Path) bool {
	if c.goType == nil {
		return len(c.root.At(path).Fields) > 0
	}
	t := c.typeAt(path)
	return t != nil && len(gotype.Fields(t)) > 0 && (!gotype.DecodesItself(t) || len(c.root.At(path).Fields) > 0)
}

// isUnset reports whether the reader takes a value for none. If its type is not known, it is
// taken to tell 0 and false from none, and not what is empty.
func (c comparison) isUnset(path fieldref.Path, value any) bool {
	t := c.typeAt(path)
	fields, isObject := value.(object)
	switch {
	case value == absent || value == nil:
		return true
	case c.goType != nil && t == nil:
		return false
	case isObject && len(fields) > 0:
		return c.isStruct(path) && !slices.ContainsFunc(parts(nil, fields), func(step fieldref.Path) bool {
			return !c.isUnset(slices.Concat(path, step), valueAt(fields, step))
		})
	case t == nil:
		return explain.IsBlank(value) && value != false && value != int64(0)
	case t.Kind() == reflect.Pointer:
		return isObject && c.isStruct(path)
	case gotype.DecodesItself(t) && (value == "0" || value == "0s"):
		return true
	}
	return explain.IsBlank(value)
}

// isRespelt reports whether after is how Go writes the duration, time, bytes or quantity before.
func isRespelt(before, after string, n *shape.Node, asQuantity bool) bool {
	if duration, err := time.ParseDuration(before); err == nil && duration.String() == after {
		return true
	}
	if was, err := time.Parse(time.RFC3339, before); err == nil {
		is, err := time.Parse(time.RFC3339, after)
		return err == nil && was.Unix() == is.Unix() // metav1.Time keeps whole seconds
	}
	if n.Format == "byte" {
		was, _ := base64.StdEncoding.DecodeString(before)
		is, err := base64.StdEncoding.DecodeString(after)
		return err == nil && bytes.Equal(was, is)
	}
	if !asQuantity || takesForEver(before) || takesForEver(after) {
		return false
	}
	was, err := resource.ParseQuantity(before)
	is, otherErr := resource.ParseQuantity(after)
	return err == nil && otherErr == nil && was.Cmp(is) == 0
}

var longExponent = regexp.MustCompile(`^[+-]?[0-9.]*[eE][+-]?[0-9]{4,}$`)

// takesForEver is true of a quantity such as 1e-999999999, whose parser would write it out in full.
func takesForEver(value any) bool {
	text, _ := value.(string)
	return longExponent.MatchString(text)
}
