// Package vacuous recognises the CEL rules that no object of an old schema can fail,
// since they are about fields or enum values that it does not have. It evaluates a rule
// on what the schemas say of a value, in place of the value, and gives up on anything
// that it does not model.
package vacuous

import (
	"cmp"
	"maps"
	"slices"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/parser"

	"github.com/admitsim/admitsim/diff/internal/shape"
)

// maxSteps bounds the case analysis, which doubles with each optional field.
const maxSteps = 20000

// parse leaves the macros as the calls that they are written as.
func parse(rule string) *ast.AST {
	p, err := parser.NewParser(parser.EnableOptionalSyntax(true))
	if err != nil {
		return nil
	}
	tree, issues := p.Parse(common.NewTextSource(rule))
	if len(issues.GetErrors()) > 0 {
		return nil
	}
	return tree
}

// Canonical returns a rule without its layout and comments.
func Canonical(rule string) string {
	if tree := parse(rule); tree != nil {
		if text, err := parser.Unparse(tree.Expr(), tree.SourceInfo()); err == nil {
			return text
		}
	}
	return rule
}

// Holds reports whether a rule of the schema after is sure to be true, and not to fail
// with an error, for every value that the schema before admits.
func Holds(rule string, before, after shape.Node) bool {
	tree := parse(rule)
	if tree == nil || before.Type() != after.Type() {
		return false
	}
	e := &evaluator{}
	return e.decide(tree.Expr(), scope{values: map[string]fact{"self": {before: before, after: after, path: "self"}}}).constant == true
}

// A fact is what is known of an expression. With the zero value it may even be an error.
type fact struct {
	// constant is a bool, an int64, a string or an emptyList.
	constant any
	// boolean is set for what is true or false, and no error.
	boolean bool
	// before and after are the schemas of a value that is there, and path names it.
	before, after shape.Node
	path          string
}

type emptyList struct{}

func truth(value bool) fact { return fact{constant: value, boolean: true} }

type scope struct {
	values map[string]fact
	// present is what is assumed of optional fields, by path.
	present map[string]bool
}

type evaluator struct {
	steps int
	// undecided is the first optional field that was tested with nothing assumed of it.
	undecided string
}

// decide evaluates expr, if need be once with and once without each optional field.
func (e *evaluator) decide(expr ast.Expr, s scope) fact {
	outer := e.undecided
	defer func() { e.undecided = outer }()
	e.undecided = ""
	result := e.eval(expr, s)
	path := e.undecided
	if result.constant != nil || path == "" {
		return result
	}
	with := e.decide(expr, scope{s.values, extend(s.present, path, true)})
	if with.constant != nil && with.constant == e.decide(expr, scope{s.values, extend(s.present, path, false)}).constant {
		return with
	}
	return result
}

func extend[V any](m map[string]V, key string, value V) map[string]V {
	extended := map[string]V{}
	maps.Copy(extended, m)
	extended[key] = value
	return extended
}

func (e *evaluator) eval(expr ast.Expr, s scope) fact {
	if e.steps++; e.steps > maxSteps {
		return fact{}
	}
	switch expr.Kind() {
	case ast.LiteralKind:
		switch value := expr.AsLiteral().Value().(type) {
		case bool:
			return truth(value)
		case int64, string:
			return fact{constant: value}
		}
	case ast.IdentKind:
		return s.values[expr.AsIdent()]
	case ast.SelectKind:
		if field, there := e.field(expr.AsSelect(), s); there.constant == true && field.before.Type() == field.after.Type() {
			return field
		}
	case ast.CallKind:
		return e.call(expr.AsCall(), s)
	}
	return fact{}
}

// field returns a selected field, and whether it is there.
func (e *evaluator) field(selection ast.SelectExpr, s scope) (field, there fact) {
	parent := e.eval(selection.Operand(), s)
	names := parent.after.Names()
	i := slices.IndexFunc(names, func(name string) bool {
		escaped, _ := shape.CELName(name)
		return selection.FieldName() == escaped || selection.FieldName() == name
	})
	if i < 0 || slices.Contains([]string{"apiVersion", "kind", "metadata"}, names[i]) && parent.before.Field(names[i]) == nil {
		return fact{}, fact{}
	}
	name := names[i]
	field = fact{before: parent.before.Field(name), after: parent.after.Property(name), path: parent.path + "." + selection.FieldName()}
	defaulted := field.after.Has("default")
	switch assumed, ok := s.present[field.path]; {
	case field.before == nil && !parent.before.Flag(shape.Preserve) && !defaulted:
		return fact{}, truth(false)
	case field.before == nil || field.before.Flag("nullable") || field.after.Flag("nullable"):
		return fact{}, fact{boolean: true}
	case defaulted || parent.before.Requires(name) && !field.before.Has("default"):
		return field, truth(true)
	case ok:
		return field, truth(assumed)
	}
	e.undecided = cmp.Or(e.undecided, field.path)
	return field, fact{boolean: true}
}

func (e *evaluator) call(call ast.CallExpr, s scope) fact {
	name, args := call.FunctionName(), call.Args()
	if call.IsMemberFunction() {
		args = slices.Insert(slices.Clone(args), 0, call.Target())
	}
	switch {
	case name == "has" && len(args) == 1 && args[0].Kind() == ast.SelectKind:
		_, there := e.field(args[0].AsSelect(), s)
		return there
	case call.IsMemberFunction() && len(args) == 3 && args[1].Kind() == ast.IdentKind:
		return e.comprehension(name, e.eval(args[0], s), args[1].AsIdent(), args[2], s)
	}
	facts := make([]fact, len(args))
	for i, arg := range args {
		facts[i] = e.eval(arg, s)
	}
	return apply(name, facts)
}

func (e *evaluator) comprehension(macro string, list fact, variable string, predicate ast.Expr, s scope) fact {
	before, after := list.before.Items(), list.after.Items()
	if before == nil || before.Type() != after.Type() || before.Flag("nullable") {
		return fact{}
	}
	// The path is new each time, so that what is assumed of one item is not of another.
	item := fact{before: before, after: after, path: list.path + "[" + shape.JSON(e.steps) + "]"}
	switch each := e.decide(predicate, scope{extend(s.values, variable, item), s.present}).constant; {
	case macro == operators.All && each == true:
		return truth(true)
	case macro == operators.Exists && each == false:
		return truth(false)
	case macro == operators.Filter && each == false:
		return fact{constant: emptyList{}}
	}
	return fact{}
}
