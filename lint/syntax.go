package lint

import (
	"fmt"
	"strconv"
	"sync"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/parser"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

// This is the package's only file that imports cel-go.

// An expr is a CEL expression as it is written, with its macros as calls.
type expr struct {
	// op is the name of a function, or one of the constants below.
	op string
	// name is that of a variable or of a selected field.
	name string
	// value is that of a literal.
	value any
	// args start with the receiver, if there is one.
	args []*expr
}

const (
	opVariable = "<variable>"
	opLiteral  = "<literal>"
	opSelect   = "<select>"
	opList     = "<list>"
	// opOther is a map, a message or a list with optional items.
	opOther = "<other>"

	opAnd, opOr, opNot, opIf = operators.LogicalAnd, operators.LogicalOr, operators.LogicalNot, operators.Conditional
	opEqual, opUnequal       = operators.Equals, operators.NotEquals
	opLess, opAtMost         = operators.Less, operators.LessEquals
	opGreater, opAtLeast     = operators.Greater, operators.GreaterEquals
	opAdd, opIn, opIndex     = operators.Add, operators.In, operators.Index
	opMaybeIndex             = operators.OptIndex
	opMaybeSelect            = operators.OptSelect
)

var macrolessParser = sync.OnceValue(func() *parser.Parser {
	p, err := parser.NewParser(parser.EnableOptionalSyntax(true), parser.EnableIdentEscapeSyntax(true))
	utilruntime.Must(err)
	return p
})

// parse reads an expression that is known to compile.
func parse(text string) *expr {
	tree, errs := macrolessParser().Parse(common.NewTextSource(text))
	if len(errs.GetErrors()) > 0 {
		return &expr{op: opOther, name: text}
	}
	return convert(tree.Expr())
}

func convert(e ast.Expr) *expr {
	with := func(op string, args ...ast.Expr) *expr {
		converted := &expr{op: op}
		for _, arg := range args {
			converted.args = append(converted.args, convert(arg))
		}
		return converted
	}
	switch e.Kind() {
	case ast.IdentKind:
		return &expr{op: opVariable, name: e.AsIdent()}
	case ast.LiteralKind:
		return &expr{op: opLiteral, value: e.AsLiteral().Value()}
	case ast.SelectKind:
		return &expr{op: opSelect, name: e.AsSelect().FieldName(), args: []*expr{convert(e.AsSelect().Operand())}}
	case ast.CallKind:
		call := e.AsCall()
		if call.IsMemberFunction() {
			return with(call.FunctionName(), append([]ast.Expr{call.Target()}, call.Args()...)...)
		}
		return with(call.FunctionName(), call.Args()...)
	case ast.ListKind:
		if len(e.AsList().OptionalIndices()) > 0 {
			return with(opOther, e.AsList().Elements()...)
		}
		return with(opList, e.AsList().Elements()...)
	case ast.MapKind:
		var parts []ast.Expr
		for _, entry := range e.AsMap().Entries() {
			parts = append(parts, entry.AsMapEntry().Key(), entry.AsMapEntry().Value())
		}
		return with(opOther, parts...)
	}
	return with(opOther)
}

// String writes a chain of selections as a rule would, and leaves out anything else.
func (e *expr) String() string {
	switch e.op {
	case opVariable:
		return e.name
	case opLiteral:
		if text, ok := e.value.(string); ok {
			quoted := strconv.Quote(text)
			return "'" + quoted[1:len(quoted)-1] + "'"
		}
		return fmt.Sprint(e.value)
	case opSelect:
		return e.args[0].String() + "." + e.name
	case opMaybeSelect:
		return fmt.Sprintf("%s.?%s", e.args[0], e.args[1].value)
	case opIndex:
		return fmt.Sprintf("%s[%s]", e.args[0], e.args[1])
	case "value":
		return e.args[0].String() + ".value()"
	}
	return "(...)"
}

// isImmutability recognises self == oldSelf.
func (e *expr) isImmutability() bool {
	if e.op != opEqual || e.args[0].op != opVariable || e.args[1].op != opVariable {
		return false
	}
	return e.args[0].name != e.args[1].name
}
