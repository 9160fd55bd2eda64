package generate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/analysis/random"
	"github.com/admitsim/admitsim/internal/replay"
	tree "github.com/admitsim/admitsim/internal/shape"
)

// serialsField is a map in status in which each applier counts its requests.
const serialsField = "serials"

// faultChance, in percent, leaves about as many requests denied as admitted.
const faultChance = 45

// A request is the making of one step, for one object in one version.
type request struct {
	*Custom
	old     *object // nil if there is none
	version string
	schema  *node
}

func (r request) step() replay.Step {
	var step replay.Step
	switch roll := r.IntN(100); {
	case r.old == nil && roll < 70, roll < 2:
		step = replay.Step{Verb: "create", Object: encode(r.fresh(""))}
	case r.old == nil && roll < 97:
		step = r.apply("")
	case roll < 5 || r.old == nil:
		return replay.Step{Verb: "get", Object: encode(r.stub()), Subresource: pick(r.dice, []string{"", "", "status", "scale"})}
	case roll < 8:
		return replay.Step{Verb: "delete", Object: encode(r.stub()), DryRun: r.percent(10)}
	case roll < 15 && r.subresources["scale"] != nil:
		step = r.scale()
	case roll < 33 && r.subresources["status"] != nil:
		step = r.write("status")
	default:
		step = r.write("")
	}
	step.DryRun = r.percent(5)
	step.FieldValidation = pick(r.dice, []string{"", "", "Ignore", "Warn", "Strict", "Strict"})
	if step.Verb == "patch" && step.Subresource != "scale" && step.FieldValidation == "Strict" && !quotable(r.stored()) {
		step.FieldValidation = "Warn"
	}
	// Beyond ten updaters the server merges the oldest, by the clock. Each version and subresource counts as one.
	if step.Verb != "apply" && step.Subresource == "" && len(r.versionSeeds) < 3 && r.percent(30) {
		step.FieldManager = new("editor")
	}
	return step
}

func (r request) stub() map[string]any {
	return map[string]any{"apiVersion": r.group + "/" + r.version, "kind": "Thing", "metadata": map[string]any{"name": r.name}}
}

// fresh returns a new object, with at most one mistake.
func (r request) fresh(subresource string) any {
	object := r.stub()
	for _, f := range r.schema.fields {
		if f.name == r.section(subresource) || r.percent(30) {
			object[f.name] = r.value(f.node)
		}
	}
	if r.percent(faultChance) {
		return r.change(object, subresource, true).applyTo(object)
	}
	return object
}

func (request) section(subresource string) string {
	if subresource == "status" {
		return "status"
	}
	return "spec"
}

var (
	metadataEdits = []change{
		{path: []any{"metadata", "labels", "team"}, value: "a"},
		{path: []any{"metadata", "labels", "team"}, value: "b"},
		{path: []any{"metadata", "labels"}, remove: true},
		{path: []any{"metadata", "finalizers"}, value: []any{"example.com/hold"}},
		{path: []any{"metadata", "finalizers"}, remove: true},
		{path: []any{"metadata", "generation"}, value: 9},
	}
	metadataFaults = []change{
		{path: []any{"metadata", "labels", "team"}, value: "not valid"},
		{path: []any{"metadata", "labels", "team"}, value: 1, undecodable: true},
		{path: []any{"metadata", "finalizers"}, value: []any{"unqualified"}},
		{path: []any{"metadata", "resourceVersion"}, value: "1"},
		{path: []any{"metadata", "typo"}, value: "a"},
		{path: []any{"typo"}, value: "a"},
	}
)

// change picks a place, mostly in the part of the object that the endpoint writes, and changes it.
func (r request) change(object any, subresource string, faulty bool) change {
	if r.percent(10) {
		if faulty {
			return pick(r.dice, metadataFaults)
		}
		return pick(r.dice, metadataEdits)
	}
	sites := site{node: r.schema, value: object}.withDescendants()[1:]
	if r.percent(90) {
		sites = slices.DeleteFunc(sites, func(s site) bool { return s.path[0] != r.section(subresource) })
	}
	if faulty {
		return r.fault(pick(r.dice, sites))
	}
	return r.edit(pick(r.dice, sites))
}

// base returns the stored object without what the server sets.
func (r request) base() any {
	var object any = r.stub()
	for _, keys := range [][]string{{"spec"}, {"status"}, {"metadata", "labels"}, {"metadata", "annotations"}, {"metadata", "finalizers"}} {
		if value := child(r.old.stored, keys...); value != nil {
			c := change{value: value}
			for _, key := range keys {
				c.path = append(c.path, key)
			}
			object = c.applyTo(object)
		}
	}
	return object
}

func (r request) write(subresource string) replay.Step {
	// Applying to an object with wrong types or duplicates fails with its errors in map order.
	if !r.old.mistyped && !r.holdsDuplicates() && r.percent(30) {
		return r.apply(subresource)
	}
	object := r.base()
	c := r.change(object, subresource, r.percent(faultChance))
	step := replay.Step{Verb: "patch", Subresource: subresource, Object: encode(r.stub())}
	switch roll := r.IntN(100); {
	case roll < 50 && c.undecodable && !quotable(r.stored()):
		step.Verb, step.Object = "update", encode(c.applyTo(object))
	case roll < 25:
		step.PatchType, step.Patch = "merge", encode(c.mergePatch(object))
	case roll < 50:
		step.PatchType, step.Patch = "json", encode(c.jsonPatch())
	case roll < 55:
		step.Verb, step.Object = "update", encode(object)
	case roll < 65:
		step.Verb, step.Object = "update", encode(r.fresh(subresource))
	default:
		object = c.applyTo(object)
		for r.percent(35) {
			object = r.change(object, subresource, r.percent(faultChance)).applyTo(object)
		}
		step.Verb, step.Object = "update", encode(object)
	}
	return step
}

func (r request) apply(subresource string) replay.Step {
	manager := pick(r.dice, []string{"ann", "ann", "bob", "eve"})
	object := r.fresh(subresource)
	// An apply that changes only its own timestamp is written if that reorders
	// the appliers, which depends on the clock. Among several, always change something.
	if managers(r.stored(), "Apply") > 1 {
		path := []any{"metadata", "annotations", manager}
		var serial any = fmt.Sprint(r.serial)
		if subresource == "status" {
			path, serial = []any{"status", serialsField, manager}, r.serial
		}
		object = change{path: path, value: serial}.applyTo(object)
	}
	return replay.Step{Verb: "apply", Subresource: subresource, Object: encode(object), FieldManager: &manager, Force: r.percent(55)}
}

// holdsDuplicates reports whether the stored object repeats an item of a set or a keyed list.
func (r request) holdsDuplicates() bool {
	for _, schema := range r.current.versions {
		for _, s := range (site{node: schema, value: r.old.stored}).withDescendants() {
			items, _ := s.value.([]any)
			seen := map[string]bool{}
			for _, item := range items {
				key := random.Identity(s.node.asTree(map[*tree.Node][]any{}), item)
				if key != "" && seen[key] {
					return true
				}
				seen[key] = true
			}
		}
	}
	return false
}

// quotable reports whether the object reads the same at any time. The error for
// a patch that cannot be decoded quotes it whole, with its managers in the order of the clock.
func quotable(stored any) bool {
	return managers(stored, "Apply") < 2 && managers(stored, "Update") < 2 && child(stored, "metadata", "deletionTimestamp") == nil
}

func (r request) stored() any {
	if r.old == nil {
		return nil
	}
	return r.old.stored
}

func managers(stored any, operation string) int {
	entries, _ := child(stored, "metadata", "managedFields").([]any)
	return len(slices.DeleteFunc(slices.Clone(entries), func(entry any) bool { return child(entry, "operation") != operation }))
}

func (r request) scale() replay.Step {
	spec := map[string]any{"replicas": pick(r.dice, slices.Concat(counter.good, counter.bad))}
	step := replay.Step{Verb: pick(r.dice, []string{"update", "patch", "apply"}), Subresource: "scale", Object: encode(r.stub())}
	if step.Verb == "patch" {
		step.PatchType, step.Patch = "merge", encode(map[string]any{"spec": spec})
		return step
	}
	step.Body = encode(map[string]any{"apiVersion": "autoscaling/v1", "kind": "Scale", "metadata": map[string]any{"name": r.name}, "spec": spec})
	step.Force = step.Verb == "apply" && r.percent(55)
	return step
}

// mergePatch returns the change as a merge patch for the object. Such a patch replaces a list whole.
func (c change) mergePatch(object any) any {
	value := c.applyTo(object)
	var path []any
	for _, step := range c.path {
		key, isKey := step.(string)
		if !isKey {
			break
		}
		path, value = append(path, key), child(value, key)
	}
	return change{path: path, value: value}.applyTo(nil)
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

func (c change) jsonPatch() any {
	var pointer strings.Builder
	for _, step := range c.path {
		pointer.WriteString("/" + pointerEscapes.Replace(fmt.Sprint(step)))
	}
	if c.remove {
		return []any{map[string]any{"op": "remove", "path": pointer.String()}}
	}
	op := "add"
	if _, isIndex := c.path[len(c.path)-1].(int); isIndex {
		op = "replace"
	}
	return []any{map[string]any{"op": op, "path": pointer.String(), "value": c.value}}
}
