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
		if rule := ruleAt(step.Origin); isSchema && step.Outcome == trace.Forgiven && rule != nil && rule.Keyword == "x-kubernetes-list-type" {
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
			w.object(d.versions[record.Schema.Path.String()], obj, record.Info.Subresource)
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
	// troubled is set if some constraint failed. Otherwise none has to be run again.
	troubled bool
	// denied holds the fields of each message of the OpenAPI stage.
	denied map[string][]string
	// root is what the server puts before the paths of the values.
	root *field.Path
}

func (w *walk) object(v version, obj *unstructured.Unstructured, subresource string) {
	if v.root == nil {
		return
	}
	v.root.each(obj.Object, "", func(n *node, value any, _ string) {
		if typeOf(value) == aList {
			w.note(n.unique, held)
		}
	})
	status, hasStatus := obj.Object["status"]
	switch {
	case obj.GroupVersionKind() != v.kind: // the server checks no keyword of such an object
	case subresource != "status":
		v.root.each(obj.Object, "", w.check)
	case hasStatus:
		w.root = field.NewPath("status")
		v.root.properties["status"].each(status, "", w.check)
	}
}

// each visits the values that have a schema, with their paths as upstream's validator writes them.
func (n *node) each(value any, path string, visit func(*node, any, string)) {
	if n == nil {
		return
	}
	visit(n, value, path)
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			n.items.each(item, fmt.Sprintf("%s[%d]", path, i), visit)
		}
	case map[string]any:
		for name, child := range value {
			switch property := n.properties[name]; {
			case property == nil:
				n.values.each(child, path+"."+name, visit)
			case path == "":
				property.each(child, name, visit)
			default:
				property.each(child, path+"."+name, visit)
			}
		}
	}
}

func (w *walk) check(n *node, value any, path string) {
	stopped := false
	for _, c := range n.constraints {
		if c.on&typeOf(value) == 0 || c.inTurn && stopped {
			continue
		}
		var errs field.ErrorList
		if w.troubled {
			errs = validation.ValidateCustomResource(w.root, value, validator{validate.NewSchemaValidator(c.alone, nil, path, strfmt.Default)})
		}
		switch {
		case len(errs) == 0:
			w.note(c.rule, held)
		case slices.ContainsFunc(errs, w.wasDenied):
			w.note(c.rule, refused)
		default:
			w.note(c.rule, forgiven)
		}
		stopped = stopped || c.inTurn && len(errs) > 0
	}
}

func (w *walk) wasDenied(err *field.Error) bool {
	fields := w.denied[err.ErrorBody()]
	// A junctor's error has its path in the message, and none of its own.
	return slices.Contains(fields, err.Field) || len(fields) > 0 && err.Field == w.root.String()
}

type validator struct{ *validate.SchemaValidator }

func (v validator) Validate(value any, _ ...validation.ValidationOption) *validate.Result {
	return v.SchemaValidator.Validate(value)
}
