package rule

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/parser"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	apiservercel "k8s.io/apiserver/pkg/cel"
)

// An Expr is a CEL expression as it is written, with its macros as calls.
type Expr struct {
	// Op is the name of a function, or one of the constants below.
	Op string
	// Name is that of a variable or of a selected field.
	Name string
	// Value is that of a literal.
	Value any
	// Args start with the receiver, if there is one.
	Args []*Expr

	source func() string
}

// Source returns e as an expression that can be compiled by itself.
func (e *Expr) Source() string { return e.source() }

// The kinds of expression that are no calls.
const (
	OpVariable = "<variable>"
	OpLiteral  = "<literal>"
	OpSelect   = "<select>"
	OpList     = "<list>"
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

// Parse reads an expression. One with a mistake in it has no parts.
func Parse(text string) *Expr {
	tree, errs := macrolessParser().Parse(common.NewTextSource(text))
	if len(errs.GetErrors()) > 0 {
		return &Expr{Op: opOther, Name: text, source: func() string { return text }}
	}
	return convert(tree.Expr())
}

// Canonical returns an expression without its layout and comments.
func Canonical(text string) string {
	if tree, errs := macrolessParser().Parse(common.NewTextSource(text)); len(errs.GetErrors()) == 0 {
		if canonical, err := parser.Unparse(tree.Expr(), tree.SourceInfo()); err == nil {
			return canonical
		}
	}
	return text
}

// OneLine returns an expression as its author wrote it, with single spaces between the words.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func convert(e ast.Expr) *Expr {
	converted := partsOf(e)
	converted.source = sync.OnceValue(func() string {
		text, _ := parser.Unparse(e, ast.NewSourceInfo(nil), parser.WrapOnColumn(math.MaxInt)) // what was parsed can be written
		return text
	})
	return converted
}

func partsOf(e ast.Expr) *Expr {
	with := func(op string, args ...ast.Expr) *Expr {
		converted := &Expr{Op: op}
		for _, arg := range args {
			converted.Args = append(converted.Args, convert(arg))
		}
		return converted
	}
	switch e.Kind() {
	case ast.IdentKind:
		return &Expr{Op: OpVariable, Name: e.AsIdent()}
	case ast.LiteralKind:
		return &Expr{Op: OpLiteral, Value: e.AsLiteral().Value()}
	case ast.SelectKind:
		return &Expr{Op: OpSelect, Name: e.AsSelect().FieldName(), Args: []*Expr{convert(e.AsSelect().Operand())}}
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
		return with(OpList, e.AsList().Elements()...)
	case ast.MapKind:
		var parts []ast.Expr
		for _, entry := range e.AsMap().Entries() {
			parts = append(parts, entry.AsMapEntry().Key(), entry.AsMapEntry().Value())
		}
		return with(opOther, parts...)
	}
	return with(opOther)
}

// Mentions returns the names of the variables, fields and functions in e, and its constants in order.
func (e *Expr) Mentions() (names []string, constants []any) {
	switch e.Op {
	case OpLiteral:
		return nil, []any{e.Value}
	case opMaybeSelect:
		names, constants = e.Args[0].Mentions()
		return append(names, fmt.Sprint(e.Args[1].Value)), constants
	}
	names = []string{cmp.Or(e.Name, e.Op)}
	for _, arg := range e.Args {
		moreNames, moreConstants := arg.Mentions()
		names, constants = append(names, moreNames...), append(constants, moreConstants...)
	}
	return names, constants
}

// Fields returns the names, as a schema spells them, of the fields that e may select.
func (e *Expr) Fields() sets.Set[string] {
	fields := sets.New[string]()
	e.each(func(part *Expr) {
		name := part.Name
		if part.Op == opMaybeSelect {
			name = fmt.Sprint(part.Args[1].Value)
		} else if part.Op != OpSelect {
			return
		}
		unescaped, _ := apiservercel.Unescape(name)
		fields.Insert(cmp.Or(unescaped, name))
	})
	return fields
}

func (e *Expr) each(visit func(*Expr)) {
	visit(e)
	for _, arg := range e.Args {
		arg.each(visit)
	}
}

// Uses reports whether e reads a variable.
func (e *Expr) Uses(variable string) bool {
	return e.Op == OpVariable && e.Name == variable || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Uses(variable) })
}

// String writes a chain of selections as a rule would, and leaves out anything else.
func (e *Expr) String() string {
	switch e.Op {
	case OpVariable:
		return e.Name
	case OpLiteral:
		if text, ok := e.Value.(string); ok {
			quoted := strconv.Quote(text)
			return "'" + quoted[1:len(quoted)-1] + "'"
		}
		return fmt.Sprint(e.Value)
	case OpSelect:
		return e.Args[0].String() + "." + e.Name
	case opMaybeSelect:
		return fmt.Sprintf("%s.?%s", e.Args[0], e.Args[1].Value)
	case opIndex:
		return fmt.Sprintf("%s[%s]", e.Args[0], e.Args[1])
	case "value":
		return e.Args[0].String() + ".value()"
	}
	return "(...)"
}

// isImmutability recognises self == oldSelf.
func (e *Expr) isImmutability() bool {
	if e.Op != opEqual || e.Args[0].Op != OpVariable || e.Args[1].Op != OpVariable {
		return false
	}
	return e.Args[0].Name != e.Args[1].Name
}
