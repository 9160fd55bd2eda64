package explain

import (
	"cmp"
	"sync"

	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/upstream"
)

// violations gathers the denials of all steps, each once.
func (t *tracer) violations() []Violation {
	if !t.refused() {
		return nil
	}
	obj := t.prepared
	for _, fallback := range []map[string]any{t.mutated, t.sent, t.decoded} {
		if obj == nil {
			obj = fallback
		}
	}
	setters := t.setters()
	document := sync.OnceValue(func() map[string]any { return t.Document.Object() })
	type identity struct{ source, field, message string }
	seen := map[identity]bool{}
	var violations []Violation
	for _, step := range t.steps {
		suggestions := map[string]string{}
		for _, c := range step.Changes {
			if c.Unknown {
				suggestions[c.Path.String()] = c.Suggestion
			}
		}
		for _, denial := range step.Denials {
			v := Violation{
				Stage: step.Stage, Source: step.Source, Field: denial.Field, Message: t.Mask(denial.Message),
				Unmasked: denial.Message, Type: denial.Type, Rule: t.Position(denial.Origin), Keyword: denial.Keyword, Terms: denial.Terms,
			}
			if v.Field == upstream.RootField {
				v.Field = ""
			}
			if id := (identity{v.Source, v.Field, v.Message}); !seen[id] {
				seen[id], v.Suggestion = true, suggestions[v.Field]
				t.place(&v, obj, document, setters)
				violations = append(violations, v)
			}
		}
	}
	return violations
}

// place finds the value that a violation is about, and who set it.
func (t *tracer) place(v *Violation, obj map[string]any, document func() map[string]any, setters map[string]setter) {
	written := v.Field
	if t.record.Kind == crd.DefinitionKind {
		written = crd.WrittenAt(written)
	}
	path, present := fieldref.Resolve(written, obj)
	if t.Document != nil {
		at := path
		if !present { // the request may have a field that was pruned or removed since
			if sent, _ := fieldref.Resolve(written, document()); len(sent) > len(at) {
				at = sent
			}
		}
		v.Value, v.Exact = t.Document.Locate(at)
		v.Exact = v.Exact && present && v.Field != ""
	}
	if v.Field == "" {
		return
	}
	if missing, err := fieldref.Parse(written); !present && err == nil {
		path = missing // a mutation may have removed it
	}
	last := setters[path.String()]
	for end := len(path) - 1; end > 0; end-- {
		if above := setters[path[:end].String()]; above.whole && above.order > last.order {
			last = above
		}
	}
	v.SetBy = last.name
}

// setter is the last step to touch a field.
type setter struct {
	name  string
	order int
	// whole is set if the step wrote the field itself, and not something in it.
	whole bool
}

func (t *tracer) setters() map[string]setter {
	setters := map[string]setter{}
	for n, step := range t.steps {
		if step.Stage != trace.Mutate && step.Stage != trace.Default {
			continue
		}
		for _, c := range step.Changes {
			setters[c.Path.String()] = setter{cmp.Or(step.Source, string(step.Stage)), n + 1, true}
			// A rule on an object reads its fields, so a mutation inside it counts.
			for end := len(c.Path) - 1; end > 0 && step.Stage == trace.Mutate; end-- {
				setters[c.Path[:end].String()] = setter{step.Source, n + 1, false}
			}
		}
	}
	return setters
}
