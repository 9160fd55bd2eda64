package coverage

import (
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/trace"
)

// This file works out what each rule did to one request.

// An outcome is what a rule did. Over several values or bindings the greatest counts.
type outcome int

const (
	held outcome = iota + 1
	forgiven
	refused
)

type outcomes map[*Rule]outcome

func (o outcomes) note(rule *Rule, what outcome) {
	if rule != nil {
		o[rule] = max(o[rule], what)
	}
}

func judge(record *trace.Record, definitionAt func(revision int64) *definition) outcomes {
	definitions := map[int64]*definition{}
	ruleAt := func(origin trace.Origin) *Rule {
		d, known := definitions[origin.Revision]
		if !known {
			d = definitionAt(origin.Revision)
			definitions[origin.Revision] = d
		}
		if d == nil {
			return nil
		}
		return d.byPath[origin.Path.String()]
	}

	w := &walk{outcomes: outcomes{}, denied: map[string][]string{}}
	for _, step := range record.Steps() {
		for _, check := range step.Checks {
			if w.note(ruleAt(check.Origin), held); !check.Held {
				w.note(ruleAt(check.Origin), forgiven)
			}
		}
		isSchema := step.Stage == trace.OpenAPI
		w.troubled = w.troubled || isSchema && step.Outcome != trace.Passed
		if rule := ruleAt(step.Origin); isSchema && step.Outcome == trace.Forgiven && rule != nil && rule.Keyword == shape.ListType {
			w.note(rule, forgiven)
		}
		for _, denial := range step.Denials {
			if rule := ruleAt(denial.Origin); rule != nil && (!isSchema || isNamedBy(denial, rule)) {
				w.note(rule, refused)
			}
			if isSchema {
				w.denied[denial.Message] = append(w.denied[denial.Message], denial.Field)
			}
		}
	}
	if obj, ok := record.Prepared.(*unstructured.Unstructured); ok {
		if d := definitionAt(record.Schema.Revision); d != nil {
			w.version = d.versions[record.Schema.Path.String()]
			w.object(obj, record.Info.Subresource)
		}
	}
	return w.outcomes
}

// isNamedBy reports whether a denial can come from nothing but its keyword. Any other may
// come from a branch of a junctor, so the walk checks the keyword itself.
func isNamedBy(denial trace.Denial, rule *Rule) bool {
	return denial.Type == metav1.CauseTypeFieldValueDuplicate || rule.Keyword == "oneOf" || rule.Keyword == "not"
}

// A walk finds the constraints that an object reached. One that fails alone has refused
// the request if the server said the same words, and was ratcheted if it did not.
type walk struct {
	outcomes
	version
	// troubled is set if some constraint failed. Otherwise none has to be run again.
	troubled bool
	// denied holds the fields of each message of the OpenAPI stage.
	denied map[string][]string
	// prefix is what the server puts before the paths of the values.
	prefix *field.Path
}

func (w *walk) object(obj *unstructured.Unstructured, subresource string) {
	w.root.Walk(obj.Object, func(n *shape.Node, value any, _ fieldref.Path) bool {
		if _, isList := value.([]any); isList {
			w.note(w.unique[n], held)
		}
		return true
	})
	status, hasStatus := obj.Object["status"]
	switch {
	case obj.GroupVersionKind() != w.kind: // the server checks no keyword of such an object
	case subresource != "status":
		w.root.Walk(obj.Object, w.check)
	case hasStatus:
		w.prefix = field.NewPath("status")
		w.root.Property("status").Walk(status, w.check)
	}
}

// inUpstreamsWords writes the path of a value of n as upstream's validator does.
func inUpstreamsWords(n *shape.Node, path fieldref.Path) string {
	if len(path) == 0 {
		return ""
	}
	above, last := inUpstreamsWords(n.Parent, path[:len(path)-1]), path[len(path)-1]
	switch {
	case last.IsIndex:
		return fmt.Sprintf("%s[%d]", above, last.Index)
	case above == "" && !n.IsElement():
		return last.Key
	}
	return above + "." + last.Key
}

func (w *walk) check(n *shape.Node, value any, path fieldref.Path) bool {
	stopped := false
	for _, c := range w.constraints[n] {
		if !c.LooksAt(value) || c.InTurn && stopped {
			continue
		}
		var errs field.ErrorList
		if w.troubled {
			errs = validation.ValidateCustomResource(w.prefix, value, validator{validate.NewSchemaValidator(c.Alone, nil, inUpstreamsWords(n, path), strfmt.Default)})
		}
		switch {
		case len(errs) == 0:
			w.note(c.rule, held)
		case slices.ContainsFunc(errs, w.wasDenied):
			w.note(c.rule, refused)
		default:
			w.note(c.rule, forgiven)
		}
		stopped = stopped || c.InTurn && len(errs) > 0
	}
	return true
}

func (w *walk) wasDenied(err *field.Error) bool {
	fields := w.denied[err.ErrorBody()]
	// A junctor's error has its path in the message, and none of its own.
	return slices.Contains(fields, err.Field) || len(fields) > 0 && err.Field == w.prefix.String()
}

type validator struct{ *validate.SchemaValidator }

func (v validator) Validate(value any, _ ...validation.ValidationOption) *validate.Result {
	return v.SchemaValidator.Validate(value)
}
