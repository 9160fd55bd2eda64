package rule

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/admitsim/admitsim/internal/analysis/pattern"
)

// This file lists the small edits of a rule, which its cases should tell from the rule itself.

// Unwritten stands for any other string in an edit. No example may hold it, so a case has to use
// the rule's own constant, and then notices whatever takes its place.
const Unwritten = "\uffff"

// An Edit replaces one part of a rule.
type Edit struct {
	// At leads through the Args of the rule to the part.
	At []int
	// Rule returns the whole rule after the edit.
	Rule func() *Expr
}

// swaps are the functions that a slip or a change of mind may put in the place of another.
var swaps = map[string][]string{
	opLess: {opAtMost, opGreater}, opAtMost: {opLess, opAtLeast}, opGreater: {opAtLeast, opLess}, opAtLeast: {opGreater, opAtMost},
	opEqual: {opUnequal}, opUnequal: {opEqual},
	operators.All: {operators.Exists}, operators.Exists: {operators.All}, operators.ExistsOne: {operators.Exists}, "existsOne": {operators.Exists},
}

// Edits returns those that lose an operand, flip a comparison or move a constant. An operand is
// lost by putting a constant in its place that leaves the result to the others.
func Edits(text string) (edits []Edit) {
	tree, errs := macrolessParser().Parse(common.NewTextSource(text))
	if len(errs.GetErrors()) > 0 {
		return nil
	}
	factory := ast.NewExprFactory()
	var visit func(e, parent *Expr, at []int)
	visit = func(e, parent *Expr, at []int) {
		add := func(replace func(part ast.Expr) ast.Expr) {
			edits = append(edits, Edit{at, func() *Expr {
				whole := factory.CopyExpr(tree.Expr())
				part := whole
				for _, i := range at {
					part = argsOf(part)[i]
				}
				part.SetKindCase(replace(part))
				return convert(whole)
			}})
		}
		for _, constant := range constantsFor(e, parent, at) {
			add(func(ast.Expr) ast.Expr { return factory.NewLiteral(0, constant) })
		}
		for _, function := range swaps[e.Op] {
			add(func(part ast.Expr) ast.Expr {
				if call := part.AsCall(); call.IsMemberFunction() {
					return factory.NewMemberCall(0, function, call.Target(), call.Args()...)
				}
				return factory.NewCall(0, function, argsOf(part)...)
			})
		}
		for i := 0; i < len(e.Args) && e.Op != opOther && e.Op != opMaybeSelect; i++ {
			visit(e.Args[i], e, append(slices.Clip(at), i))
		}
	}
	visit(convert(tree.Expr()), &Expr{}, nil)
	return edits
}

// argsOf returns the parts of e in the order of Expr.Args.
func argsOf(e ast.Expr) []ast.Expr {
	switch call := e.AsCall(); {
	case e.Kind() == ast.SelectKind:
		return []ast.Expr{e.AsSelect().Operand()}
	case e.Kind() == ast.ListKind:
		return e.AsList().Elements()
	case call.IsMemberFunction():
		return append([]ast.Expr{call.Target()}, call.Args()...)
	default:
		return call.Args()
	}
}

// constantsFor returns what may stand in the place of e.
func constantsFor(e, parent *Expr, at []int) []ref.Val {
	switch value := e.Value.(type) {
	case bool:
		return []ref.Val{types.Bool(!value)}
	case int64:
		return []ref.Val{types.Int(value + 1), types.Int(value - 1)}
	case uint64:
		return []ref.Val{types.Uint(value + 1), types.Uint(value - 1)}
	case float64:
		return []ref.Val{types.Double(value + 1), types.Double(value - 1)}
	case string:
		var constants []ref.Val
		for _, text := range textsFor(value, parent.Op) {
			constants = append(constants, types.String(text))
		}
		return constants
	}
	switch {
	case len(at) == 0:
		return []ref.Val{types.False}
	case e.Op == parent.Op && e.Op != opIf && e.Op != operators.Subtract: // each link of a chain has its own edit
	case parent.Op == opAnd || parent.Op == opOr:
		return []ref.Val{types.Bool(parent.Op == opAnd)}
	case parent.Op == opAdd || parent.Op == operators.Subtract:
		return []ref.Val{types.IntZero}
	case parent.Op == opIf && at[len(at)-1] == 0, e.Op == operators.Has && parent.Op != opNot:
		return []ref.Val{types.True, types.False}
	}
	return nil
}

// textsFor returns what may stand in the place of a string that is given to a function.
func textsFor(text, function string) []string {
	switch runes := []rune(text); function {
	case "matches", "find", "findAll":
		return pattern.Edits(text)
	case "duration", "quantity":
		return Neighbours(text)
	case "contains", "startsWith":
		return []string{text + Unwritten, string(runes[:max(len(runes)-1, 0)])}
	case "endsWith":
		return []string{Unwritten + text, string(runes[min(len(runes), 1):])}
	}
	return []string{Unwritten}
}

var leadingNumber = regexp.MustCompile(`^\d{1,9}`)

// Neighbours returns the amounts on either side of one such as 30s or 2Gi.
func Neighbours(text string) []string {
	digits := leadingNumber.FindString(text)
	number, err := strconv.Atoi(digits)
	if err != nil {
		return nil
	}
	return []string{strconv.Itoa(number+1) + text[len(digits):], strconv.Itoa(number-1) + text[len(digits):]}
}
