package explain

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/upstream"
)

// This file works out, from the snapshots, the steps that nothing records itself.

// diff returns the changes from one snapshot to the next, with a new map spelt out
// by its entries. The server's own bookkeeping is left out.
func diff(before, after map[string]any) []Change {
	if before == nil || after == nil || before["apiVersion"] != after["apiVersion"] || before["kind"] != after["kind"] {
		return nil
	}
	var (
		changes []Change
		add     func(Change)
	)
	add = func(c Change) {
		fields, _ := c.New.(map[string]any)
		switch {
		case len(c.Path) > 1 && c.Path[0].Key == "metadata" && (c.Path[1].Key == "managedFields" || c.Path[1].Key == "resourceVersion"):
		case c.Old != nil || len(fields) == 0:
			changes = append(changes, c)
		default:
			for _, key := range slices.Sorted(maps.Keys(fields)) {
				add(Change{Path: c.Path.Child(key), New: fields[key]})
			}
		}
	}
	for _, c := range fieldref.Diff(before, after) {
		add(Change{Path: c.Path, Old: c.Old, New: c.New, Removed: c.Removed})
	}
	return changes
}

func (t *tracer) prune() {
	if t.record.Reader == nil {
		return
	}
	obj, data := t.sent, t.record.Input
	if data == nil && t.record.Info.Verb == "patch" { // an apply or a strategic merge patch
		obj, data = decode(t.record.Body), t.record.Body
	}
	if data == nil {
		return
	}
	step := trace.Step{Stage: trace.Prune, Outcome: trace.Passed, Routine: true}
	var changes []Change
	for _, field := range t.record.Reader.Unknown(data) {
		if path, exact := fieldref.Resolve(field, obj); exact && len(path) > 0 && !strings.HasPrefix(path[len(path)-1].Key, "$") {
			changes = append(changes, t.unknown(path, obj))
		}
	}
	switch status := t.Status(); {
	case t.decoded != nil:
		for _, c := range diff(t.sent, t.decoded) {
			if c.Removed && c.Old == nil && c.Path[0].Key != "metadata" && !slices.ContainsFunc(changes, func(u Change) bool { return slices.Equal(u.Path, c.Path) }) {
				changes = append(changes, c) // a null that is not nullable
			}
		}
	case status != nil && len(changes) > 0 && strings.Contains(status.Message, upstream.StrictDecodingError) && !strings.Contains(status.Message, upstream.DuplicateField):
		step.Outcome, step.Routine = trace.Denied, false
		for _, c := range changes {
			step.Denials = append(step.Denials, trace.Denial{
				Field: c.Path.String(), Message: fmt.Sprintf("%s: unknown field %q", upstream.StrictDecodingError, c.Path),
			})
		}
	case status != nil && t.Applies() && t.record.Reached() == trace.Decode && strings.Contains(status.Message, upstream.UndeclaredField):
		step.Outcome, step.Routine = trace.Denied, false
		step.Denials = []trace.Denial{{Field: upstream.UnfitField(status.Message), Message: status.Message}}
		if len(changes) > 0 {
			step.Denials[0].Field = changes[0].Path.String()
		}
	case len(changes) == 0:
		return
	}
	t.add(step, changes)
}

// unknown returns the removal of a field of obj that the schema does not have.
func (t *tracer) unknown(path fieldref.Path, obj map[string]any) Change {
	c := Change{Path: path, Removed: true, Unknown: true}
	c.Old, _ = path.Get(obj)
	c.Suggestion, _ = spelling.Closest(path[len(path)-1].Key, t.record.Reader.Siblings(path.String(), obj))
	return c
}

func (t *tracer) defaults() {
	if t.sent == nil || t.decoded == nil {
		return
	}
	changes := slices.DeleteFunc(diff(t.sent, t.decoded), func(c Change) bool {
		_, stored := c.Path.Get(t.old)
		return c.Removed || c.Old != nil || c.Path[0].Key == "metadata" || t.Applies() && stored || !t.record.Custom && isEmpty(c.New)
	})
	t.add(trace.Step{Stage: trace.Default, Outcome: trace.Passed, Routine: true}, changes)
}

// isEmpty reports whether a value is no more than a Go struct's zero value.
func isEmpty(value any) bool {
	fields, isMap := value.(map[string]any)
	return value == nil || isMap && len(fields) == 0
}

// mutations adds the mutate stage, with the defaults that followed each change.
func (t *tracer) mutations(steps []trace.Step) {
	var last map[string]any
	defaultsUpTo := func(next map[string]any) {
		if changes := diff(last, next); len(changes) > 0 {
			t.add(trace.Step{Stage: trace.Default, Outcome: trace.Passed, Detail: "again, after a mutation"}, changes)
		}
	}
	writers := map[string]string{} // the policy that last wrote each field
	for _, step := range steps {
		changes := diff(step.Before, step.After)
		if len(changes) > 0 {
			defaultsUpTo(step.Before)
			last = step.After
		}
		for _, c := range changes {
			if other := writers[c.Path.String()]; step.Policy && other != "" && other != step.Source {
				step.Reason = trace.Unordered
				step.Detail += fmt.Sprintf("; %s also writes %s, and a real server runs the two in no fixed order", other, c.Path)
			}
			if step.Policy {
				writers[c.Path.String()] = step.Source
			}
		}
		t.add(step, changes)
	}
	defaultsUpTo(t.mutated)
}

func (t *tracer) prepare() {
	if t.mutated == nil || t.prepared == nil {
		return
	}
	step := trace.Step{Stage: trace.Prepare, Outcome: trace.Passed, Routine: true}
	t.add(step, slices.DeleteFunc(diff(t.mutated, t.prepared), func(c Change) bool { return isEmpty(c.Old) && isEmpty(c.New) }))
}

// builtInValidation stands for the Go code that validates a built-in kind or a CRD.
func (t *tracer) builtInValidation(recorded []trace.Step) {
	if len(recorded) == 0 && t.mutated != nil && !t.connects() && trace.CEL.Before(t.record.Reached()) {
		t.add(trace.Step{Stage: trace.OpenAPI, Source: trace.BuiltInValidation, Outcome: trace.Passed}, nil)
	}
}

// save adds what the trip through storage did to a custom resource.
func (t *tracer) save() {
	step := trace.Step{Stage: trace.Save, Outcome: trace.Passed, Routine: true}
	var changes []Change
	if t.record.Custom {
		changes = diff(t.prepared, t.Response())
	}
	changes = slices.DeleteFunc(changes, func(c Change) bool { return c.Path[0].Key == "metadata" })
	for i, c := range changes {
		if c.Removed && c.Old != nil {
			changes[i] = t.unknown(c.Path, t.prepared)
		}
	}
	version := fieldref.Path{}.Child("metadata").Child("resourceVersion")
	was, _ := version.Get(t.old)
	now, _ := version.Get(t.Response())
	switch {
	case t.record.DryRun:
		step.Outcome, step.Reason, step.Routine, step.Detail = trace.Skipped, trace.DryRun, false, "nothing was stored, because this is a dry run"
	case was != nil && reflect.DeepEqual(was, now) && t.record.Info.Verb != "delete":
		step.Reason, step.Routine, step.Detail = trace.Unchanged, false, "nothing was written, because nothing changed"
	}
	t.add(step, changes)
}

// serverDenials splits the server's answer into its causes.
func (t *tracer) serverDenials() []trace.Denial {
	status := t.Status()
	if field := t.undecodable(); field != "" {
		return []trace.Denial{{Field: field, Message: status.Message}}
	}
	if status.Details != nil {
		var denials []trace.Denial
		for _, cause := range status.Details.Causes {
			if cause.Field != "" {
				field := cause.Field
				if cause.Type == metav1.CauseTypeFieldManagerConflict {
					field = strings.TrimPrefix(field, ".")
				}
				denials = append(denials, trace.Denial{Field: field, Message: cause.Message, Type: cause.Type})
			}
		}
		if len(denials) > 0 {
			return denials
		}
	}
	return []trace.Denial{{Field: upstream.UnfitField(status.Message), Message: status.Message}}
}

// undecodable returns the value that kept the request from being decoded, or "".
func (t *tracer) undecodable() string {
	if t.record.Reached() != trace.Decode || t.record.Reader == nil {
		return ""
	}
	obj := t.sent
	if obj == nil { // a strategic merge patch is not decoded as bytes
		obj = decode(t.record.Body)
	}
	return t.record.Reader.Undecodable(obj, t.Status().Message).String()
}
