package expect

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// impossible catches a path that no object of the kind can have, for which Absent would
// always hold. One that the request did have, and lost, is meant as it is written.
func (s *subject) impossible(obj map[string]any, path fieldref.Path) error {
	if slices.ContainsFunc(s.report.Pruned(), func(c explain.Change) bool { return path.HasPrefix(c.Path) }) {
		return nil
	}
	// Where the schema keeps unknown fields, only the object shows what is a list.
	missing, parent := firstMissing(obj, path)
	last := missing[len(missing)-1]
	_, isList := parent.([]any)
	switch wanted := criteria(last); {
	case isList && !namesItem(last):
		return notAnItem(missing)
	case !isList && wanted != nil && meets(parent, wanted):
		return fmt.Errorf("%s selects from what is no list; name the key alone", missing)
	case slices.ContainsFunc(path, func(step fieldref.Step) bool { return strings.HasSuffix(step.Key, `\`) }):
		return fmt.Errorf("a backslash escapes nothing in %s; put a key with dots in brackets", path)
	case s.report.Reread != nil:
		return follow(s.report.Reread.Schema(), path, 0)
	}
	if record := s.report.Record; record.Reader != nil && obj["kind"] == record.Kind.Kind {
		return follow(record.Reader.Schema(), path, 0)
	}
	return nil
}

func namesItem(step fieldref.Step) bool {
	return step.IsIndex || criteria(step) != nil && !isGarbled(step)
}

func notAnItem(path fieldref.Path) error {
	list := path[:len(path)-1]
	return fmt.Errorf("%s cannot exist, because %s is a list; name an item, as in %[2]s[0] or %[2]s[name=web]", path, list)
}

// follow takes the steps of path from the one at next on, in the schema of the value before it.
func follow(node *spec.Schema, path fieldref.Path, next int) error {
	switch {
	case node == nil || next == len(path):
		return nil
	case isScalar(node):
		return fmt.Errorf("%s cannot exist, because %s is of the type %s", path[:next+1], path[:next], node.Type[0])
	case !node.Type.Contains("array"):
		return followField(node, path, next)
	case !namesItem(path[next]):
		return notAnItem(path[:next+1])
	case node.Items == nil || node.Items.Schema == nil:
		return nil
	}
	wanted := criteria(path[next])
	for _, key := range slices.Sorted(maps.Keys(wanted)) {
		inItem, _ := fieldref.Parse(key)
		if err := follow(node.Items.Schema, slices.Concat(path[:next+1], inItem), next+1); err != nil {
			return err
		}
		if why := cannotRead(declaredAt(node.Items.Schema, inItem), wanted[key]); why != "" {
			return fmt.Errorf("%s can select nothing, because %s", path[:next+1], why)
		}
	}
	return follow(node.Items.Schema, path, next+1)
}

// cannotRead says why no value of a schema reads as text, or returns "".
func cannotRead(node *spec.Schema, text string) string {
	_, notNumber := strconv.ParseFloat(text, 64)
	switch {
	case node == nil:
	case node.Type.Contains("object") || node.Type.Contains("array"):
		return "it compares an object or a list with a value"
	case len(node.Enum) > 0 && !slices.ContainsFunc(node.Enum, func(member any) bool { return reads(member, text) }):
		return fmt.Sprintf("%q is not one of %s", text, explain.Value(node.Enum))
	case len(node.Type) != 1:
	case node.Type[0] == "boolean" && text != "true" && text != "false", (node.Type[0] == "integer" || node.Type[0] == "number") && notNumber != nil:
		return fmt.Sprintf("%q is no %s", text, node.Type[0])
	}
	return ""
}

func followField(node *spec.Schema, path fieldref.Path, next int) error {
	// A name with dots in it may be written as several steps.
	for end := next + 1; end <= len(path); end++ {
		if property, declared := node.Properties[dotted(path[next:end])]; declared {
			return follow(&property, path, end)
		}
	}
	if values := node.AdditionalProperties; values != nil {
		if values.Schema == nil || isScalar(values.Schema) {
			return nil
		}
		return follow(values.Schema, path, next+1)
	}
	hint := DidYouMean(path[next].Key, slices.Collect(maps.Keys(node.Properties)))
	if open, _ := node.Extensions.GetBool("x-kubernetes-preserve-unknown-fields"); hint == "" && (open || len(node.Properties) == 0) {
		return nil
	}
	return fmt.Errorf("neither the schema nor the request has %s%s", path[:next+1], hint)
}

// declaredAt returns the schema of a field below node, or nil.
func declaredAt(node *spec.Schema, path fieldref.Path) *spec.Schema {
	for _, step := range path {
		property, declared := node.Properties[step.Key]
		if !declared {
			return nil
		}
		node = &property
	}
	return node
}

func isScalar(node *spec.Schema) bool {
	return len(node.Type) > 0 && !node.Type.Contains("object") && !node.Type.Contains("array")
}
