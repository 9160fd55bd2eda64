package policies

import (
	"context"
	"regexp"
	"strings"

	celgo "github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types/ref"
	"k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"
	"k8s.io/apiserver/pkg/cel/environment"
)

// This file notices when an evaluation reads namespaceObject. One that only mentions it, in a
// branch that is not taken or in a variable that is not used, does not.

// knownOfNamespace is what an expression can ask of a namespace that nobody gave: its name, and whether there is one.
var knownOfNamespace = regexp.MustCompile(`namespaceObject(\.metadata\.name\b|\.metadata\.labels\[.kubernetes\.io/metadata\.name.\]|\s*[!=]=\s*null\b)`)

type readerKey struct{}

// watchNamespaceObject returns a context under which a policy that reads namespaceObject leaves its name in reader.
func watchNamespaceObject(ctx context.Context, reader *string) context.Context {
	return context.WithValue(ctx, readerKey{}, reader)
}

// watchingCompiler is upstream's three compilers, for the expressions of one policy.
type watchingCompiler struct {
	cel.Compiler
	policy string
}

func (w watchingCompiler) CompileCELExpression(e cel.ExpressionAccessor, declared cel.OptionalVariableDeclarations, mode environment.Type) cel.CompilationResult {
	result := w.Compiler.CompileCELExpression(e, declared, mode)
	switch e.(type) {
	case *validating.MessageExpressionCondition, *validating.AuditAnnotationCondition: // they decide nothing
	case *matchconditions.MatchCondition: // the server gives it no namespace
	default:
		if result.Program != nil && strings.Contains(knownOfNamespace.ReplaceAllString(e.GetExpression(), ""), cel.NamespaceVarName) {
			result.Program = watchedProgram{result.Program, w.policy}
		}
	}
	return result
}

func (w watchingCompiler) CompileCondition(expressions []cel.ExpressionAccessor, declared cel.OptionalVariableDeclarations, mode environment.Type) cel.ConditionEvaluator {
	results := make([]cel.CompilationResult, len(expressions))
	for i, e := range expressions {
		if e != nil {
			results[i] = w.CompileCELExpression(e, declared, mode)
		}
	}
	return cel.NewCondition(results)
}

func (w watchingCompiler) CompileMutatingEvaluator(e cel.ExpressionAccessor, declared cel.OptionalVariableDeclarations, mode environment.Type) cel.MutatingEvaluator {
	return cel.NewMutatingEvaluator(w.CompileCELExpression(e, declared, mode))
}

type watchedProgram struct {
	celgo.Program
	policy string
}

func (p watchedProgram) ContextEval(ctx context.Context, variables any) (ref.Val, *celgo.EvalDetails, error) {
	if reader, watched := ctx.Value(readerKey{}).(*string); watched {
		variables = watchedVariables{variables.(celgo.Activation), func() { *reader = p.policy }}
	}
	return p.Program.ContextEval(ctx, variables)
}

type watchedVariables struct {
	celgo.Activation
	read func()
}

func (v watchedVariables) ResolveName(name string) (any, bool) {
	if name == cel.NamespaceVarName {
		v.read()
	}
	return v.Activation.ResolveName(name)
}
