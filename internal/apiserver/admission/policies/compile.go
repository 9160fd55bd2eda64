// Package policies runs ValidatingAdmissionPolicies and MutatingAdmissionPolicies
// on upstream's dispatchers. Upstream's plugins would refresh them once a second
// and run them in map order; here they are read from the DB and run in name order.
package policies

import (
	v1 "k8s.io/api/admissionregistration/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/mutating"
	"k8s.io/apiserver/pkg/admission/plugin/policy/mutating/patch"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/admitsim/admitsim/internal/upstream"
)

// compiler compiles the expressions of one policy, and notes which do not compile.
type compiler struct {
	*cel.CompositedCompiler
	mode     environment.Type
	declared cel.OptionalVariableDeclarations
	errs     field.ErrorList
}

var spec = field.NewPath("spec")

func newCompiler(policy string, mode environment.Type, params *v1.ParamKind, variables []v1.Variable) *compiler {
	composited, err := cel.NewCompositedCompiler(upstream.Current().CELEnvironment())
	utilruntime.Must(err) // it adds a constant to a constant environment
	watching := watchingCompiler{composited.Compiler, policy}
	composited.Compiler, composited.ConditionCompiler, composited.MutatingCompiler = watching, watching, watching
	c := &compiler{CompositedCompiler: composited, mode: mode, declared: cel.OptionalVariableDeclarations{HasParams: params != nil, HasAuthorizer: true}}
	for i, v := range variables {
		result := c.CompileAndStoreVariable(&validating.Variable{Name: v.Name, Expression: v.Expression}, c.declared, mode)
		c.note(spec.Child("variables").Index(i).Child("expression"), result)
	}
	return c
}

func (c *compiler) note(at *field.Path, result cel.CompilationResult) {
	if result.Error != nil {
		c.errs = append(c.errs, field.Invalid(at, result.ExpressionAccessor.GetExpression(), result.Error.Detail))
	}
}

// list compiles the expressions in one field of a list's items. A nil one is absent.
func (c *compiler) list(at *field.Path, name string, expressions []cel.ExpressionAccessor, declared cel.OptionalVariableDeclarations) cel.ConditionEvaluator {
	evaluator := c.CompileCondition(expressions, declared, c.mode)
	if len(evaluator.CompilationErrors()) > 0 { // which does not say where
		for i, expression := range expressions {
			if expression != nil {
				c.note(at.Index(i).Child(name), c.CompileCELExpression(expression, declared, c.mode))
			}
		}
	}
	return evaluator
}

// conditions returns nil if there are none.
func (c *compiler) conditions(at *field.Path, name string, conditions []v1.MatchCondition, onFailure *v1.FailurePolicyType) matchconditions.Matcher {
	if len(conditions) == 0 {
		return nil
	}
	var expressions []cel.ExpressionAccessor
	for i := range conditions {
		expressions = append(expressions, (*matchconditions.MatchCondition)(&conditions[i]))
	}
	return matchconditions.NewMatcher(c.list(at.Child("matchConditions"), "expression", expressions, c.declared), onFailure, "policy", "validate", name)
}

// validations is a compiled ValidatingAdmissionPolicy.
type validations struct {
	conditions                    matchconditions.Matcher
	checks, messages, annotations cel.ConditionEvaluator
	errs                          field.ErrorList
}

func compileValidating(p *v1.ValidatingAdmissionPolicy, mode environment.Type) *validations {
	c := newCompiler(p.Name, mode, p.Spec.ParamKind, p.Spec.Variables)
	var checks, annotations []cel.ExpressionAccessor
	messages := make([]cel.ExpressionAccessor, len(p.Spec.Validations))
	for i, v := range p.Spec.Validations {
		checks = append(checks, &validating.ValidationCondition{Expression: v.Expression, Message: v.Message, Reason: v.Reason})
		if v.MessageExpression != "" {
			messages[i] = &validating.MessageExpressionCondition{MessageExpression: v.MessageExpression}
		}
	}
	for _, a := range p.Spec.AuditAnnotations {
		annotations = append(annotations, &validating.AuditAnnotationCondition{Key: a.Key, ValueExpression: a.ValueExpression})
	}
	compiled := &validations{
		conditions:  c.conditions(spec, p.Name, p.Spec.MatchConditions, p.Spec.FailurePolicy),
		checks:      c.list(spec.Child("validations"), "expression", checks, c.declared),
		messages:    c.list(spec.Child("validations"), "messageExpression", messages, cel.OptionalVariableDeclarations{HasParams: c.declared.HasParams}),
		annotations: c.list(spec.Child("auditAnnotations"), "valueExpression", annotations, c.declared),
	}
	compiled.errs = c.errs
	return compiled
}

// mutations is a compiled MutatingAdmissionPolicy.
type mutations struct {
	mutating.PolicyEvaluator
	errs field.ErrorList
}

func compileMutating(p *v1.MutatingAdmissionPolicy, mode environment.Type) *mutations {
	c := newCompiler(p.Name, mode, p.Spec.ParamKind, p.Spec.Variables)
	compiled := &mutations{}
	compiled.CompositedCompiler = c.CompositedCompiler
	compiled.Matcher = c.conditions(spec, p.Name, p.Spec.MatchConditions, p.Spec.FailurePolicy)
	declared := c.declared
	declared.HasPatchTypes = true
	add := func(at *field.Path, expression cel.ExpressionAccessor, patcher func(cel.MutatingEvaluator) patch.Patcher) {
		evaluator := c.CompileMutatingEvaluator(expression, declared, mode)
		if len(evaluator.CompilationErrors()) > 0 {
			c.note(at.Child("expression"), c.CompileCELExpression(expression, declared, mode))
		}
		compiled.Mutators = append(compiled.Mutators, patcher(evaluator))
	}
	for i, m := range p.Spec.Mutations {
		switch at := spec.Child("mutations").Index(i); {
		case m.PatchType == v1.PatchTypeJSONPatch && m.JSONPatch != nil:
			add(at.Child("jsonPatch"), &patch.JSONPatchCondition{Expression: m.JSONPatch.Expression}, patch.NewJSONPatcher)
		case m.PatchType == v1.PatchTypeApplyConfiguration && m.ApplyConfiguration != nil:
			add(at.Child("applyConfiguration"), &patch.ApplyConfigurationCondition{Expression: m.ApplyConfiguration.Expression}, patch.NewApplyConfigurationPatcher)
		default:
			c.errs = append(c.errs, field.Invalid(at.Child("patchType"), m.PatchType, "must be JSONPatch beside jsonPatch, or ApplyConfiguration beside applyConfiguration"))
		}
	}
	compiled.errs = c.errs
	return compiled
}

// The checks below compile as the server does for a new object, which allows
// fewer functions than it does for a stored one.

// CheckValidating returns the expressions of a new policy that do not compile.
func CheckValidating(p *v1.ValidatingAdmissionPolicy) field.ErrorList {
	return compileValidating(p, environment.NewExpressions).errs
}

// CheckMutating returns the expressions of a new policy that do not compile.
func CheckMutating(p *v1.MutatingAdmissionPolicy) field.ErrorList {
	return compileMutating(p, environment.NewExpressions).errs
}

// CheckConditions returns the match conditions of a new webhook that do not compile.
func CheckConditions(webhook *field.Path, conditions []v1.MatchCondition) field.ErrorList {
	if len(conditions) == 0 {
		return nil
	}
	c := newCompiler("", environment.NewExpressions, nil, nil)
	c.conditions(webhook, "", conditions, nil)
	return c.errs
}
