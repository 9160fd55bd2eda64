package coverage

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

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

	obj, _ := record.Prepared.(*unstructured.Unstructured)
	all := outcomes{}
	// troubled is set if some keyword failed. Otherwise none has to be run again.
	troubled, ratcheted := false, map[string]bool{}
	for _, step := range record.Steps() {
		for _, check := range step.Checks {
			if all.note(ruleAt(check.Origin), held); !check.Held {
				all.note(ruleAt(check.Origin), forgiven)
			}
		}
		isSchema := step.Stage == trace.OpenAPI
		troubled = troubled || isSchema && step.Outcome != trace.Passed
		switch rule := ruleAt(step.Origin); {
		case !isSchema || step.Outcome != trace.Forgiven || obj == nil:
		case rule != nil && rule.Keyword == shape.ListType:
			all.note(rule, forgiven)
		default:
			path, _ := fieldref.Resolve(step.Field, obj.Object)
			ratcheted[path.String()] = true
		}
		for _, denial := range step.Denials {
			// Any other error of a schema may come from a branch of a junctor, so the keywords are tried below.
			if !isSchema || denial.Type == metav1.CauseTypeFieldValueDuplicate {
				all.note(ruleAt(denial.Origin), refused)
			}
		}
	}
	d := definitionAt(record.Schema.Revision)
	if obj == nil || d == nil {
		return all
	}
	v := d.versions[record.Schema.Path.String()]
	// The server checks the keywords only of what is of its kind, and for a write to the status only those below it.
	isOfKind, onlyStatus := obj.GroupVersionKind() == v.kind, record.Info.Subresource == "status"
	v.judge.Walk(v.root, obj.Object, func(k *shape.Keyword, value any, path fieldref.Path) bool {
		refuses := troubled && k.Refuses(value)
		switch {
		case k.Name != shape.ListType && (!isOfKind || onlyStatus && (len(path) == 0 || path[0].Key != "status")):
		case !refuses:
			all.note(v.rules[k], held)
		case ratcheted[path.String()]:
			all.note(v.rules[k], forgiven)
		default:
			all.note(v.rules[k], refused)
		}
		return refuses
	})
	return all
}
