package example

import (
	celgo "github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/json"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream"
)

// This file runs the parts of a rule on a draft, and finds the values that they stand for.

// A term is something that a rule computes with. It is an expression, the value at a path
// of the draft, or a constant, whichever of the fields is set first.
type term struct {
	expr  *rule.Expr
	scope scope
	path  fieldref.Path
	// optional wraps the value at path, as optionalOldSelf does.
	optional bool
	constant ref.Val
}

type scope map[string]term

// arg returns an operand of an expression.
func (t term) arg(i int) term { return term{expr: t.expr.Args[i], scope: t.scope}.resolved() }

// resolved returns what a variable stands for, and any other term as it is.
func (t term) resolved() term {
	if bound, ok := t.scope[t.expr.Name]; ok && t.expr.Op == rule.OpVariable {
		return bound
	}
	return t
}

func (t term) op() string {
	if t.expr == nil {
		return ""
	}
	return t.expr.Op
}

// ruleAt returns a rule with self at a path.
func ruleAt(r *rule.Rule, path fieldref.Path) term {
	old := term{path: onSide(path[0].Index+1, path[1:]), optional: ptr.Deref(r.OptionalOldSelf, false)}
	return term{expr: r.Syntax, scope: scope{"self": {path: path}, "oldSelf": old}}.resolved()
}

// isVerdict tells a rule that is false from one that could not be evaluated.
func (f *Finder) isVerdict(b breach, d draft) bool {
	return b.Rule == nil || f.eval(ruleAt(b.Rule, b.path), d) == types.False
}

var errNoValue = types.NewErr("no value")

// eval returns an error as a value.
func (f *Finder) eval(t term, d draft) ref.Val {
	if t.expr == nil {
		return f.read(t, d)
	}
	program := f.program(t.expr)
	if program == nil {
		return errNoValue
	}
	value, details, err := program.Eval(activation{f, t.scope, d})
	if f.effort += 5; details != nil {
		f.effort += int(ptr.Deref(details.ActualCost(), 0))
	}
	if err != nil {
		return errNoValue
	}
	return value
}

func (f *Finder) read(t term, d draft) ref.Val {
	if t.path == nil {
		return t.constant
	}
	decoded, found := t.path.Get(d.seen)
	if decoded == nil && t.optional {
		return types.OptionalNone
	} else if !found {
		return errNoValue
	}
	var value ref.Val
	switch n := f.checker.Root().At(t.path[1:]); {
	case n.Type == "" && !n.XIntOrString:
		value = types.DefaultTypeAdapter.NativeToValue(decoded)
	default:
		value = common.UnstructuredToVal(decoded, f.celSchema(n))
	}
	if t.optional {
		return types.OptionalOf(value)
	}
	return value
}

func (f *Finder) celSchema(n *shape.Node) common.Schema {
	if f.celSchemas[n] == nil {
		if f.celSchemas[n] = shape.ForValues(n.Structural); n.IsResource() {
			f.celSchemas[n] = f.celSchemas[n].WithTypeAndObjectMeta()
		}
	}
	return f.celSchemas[n]
}

// program compiles a part of a rule on the server's libraries. It needs no types, since the
// whole rule was checked when its CRD was loaded.
func (f *Finder) program(e *rule.Expr) celgo.Program {
	text := e.Source()
	program, known := f.programs[text]
	if !known {
		env := upstream.Current().CELEnvironment().StoredExpressionsEnv()
		if tree, issues := env.Parse(text); issues.Err() == nil {
			program, _ = env.Program(tree) // nil will do for the error
		}
		f.programs[text] = program
	}
	return program
}

type activation struct {
	finder *Finder
	scope  scope
	draft  draft
}

func (a activation) ResolveName(name string) (any, bool) {
	if t, ok := a.scope[name]; ok {
		return a.finder.eval(t, a.draft), true
	}
	return nil, false
}

func (activation) Parent() interpreter.Activation { return nil }

// place returns the path that t reads, whether or not there is a value, or nil if t computes something.
func (f *Finder) place(t term, d draft) fieldref.Path {
	var key ref.Val
	switch t.op() {
	case "":
		return t.path
	case "value", "orValue", "or", "dyn":
		return f.place(t.arg(0), d)
	case rule.OpSelect:
		key = types.String(t.expr.Name)
	case operators.OptSelect, operators.Index, operators.OptIndex:
		key = f.eval(t.arg(1), d)
	default:
		return nil
	}
	parent := f.place(t.arg(0), d)
	if index, ok := key.(types.Int); ok && parent != nil {
		return parent.At(int(index))
	}
	name, ok := key.(types.String)
	if !ok || parent == nil {
		return nil
	}
	if unescaped, ok := apiservercel.Unescape(string(name)); ok && f.schemaAt(parent).Property(unescaped) != nil {
		return parent.Child(unescaped)
	}
	return parent.Child(string(name))
}

// decoded returns the value of t as JSON, or nil if it has no such form.
func (f *Finder) decoded(t term, d draft) (value any) {
	if path := f.place(t, d); path != nil && d.at(path) != nil {
		return d.own(path)
	}
	native, _ := f.eval(t, d).ConvertToNative(types.JSONValueType)
	if wrapped, ok := native.(*structpb.Value); ok {
		_ = json.Unmarshal([]byte(JSON(wrapped.AsInterface())), &value) // this makes whole numbers int64
	}
	return value
}

func (f *Finder) number(t term, d draft) (float64, bool) {
	switch number := f.eval(t, d).(type) {
	case types.Int:
		return float64(number), true
	case types.Double:
		return float64(number), true
	}
	return 0, false
}
