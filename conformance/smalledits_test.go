package conformance

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/parser"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/analysis/pattern"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file edits schemas as a person might. It does not use the generator's own list of a rule's edits.

// A smallEdit gives some keywords of one schema other values.
type smallEdit struct {
	sort, detail string
	node         *shape.Node
	keywords     map[string]any
}

func (e smallEdit) String() string {
	return fmt.Sprintf("%s: %s: %s", e.node.Field(), e.sort, e.detail)
}

func (e smallEdit) applyTo(root map[string]any) map[string]any {
	for keyword, value := range e.keywords {
		root = example.With(root, e.node.Written().Child(keyword), value)
	}
	return root
}

// smallEdits returns the edits of n, whose keywords are written.
func smallEdits(n *shape.Node, written map[string]any) (edits []smallEdit) {
	add := func(sort, keyword string, value any) {
		edits = append(edits, smallEdit{sort, keyword + " " + example.JSON(value), n, map[string]any{keyword: value}})
	}
	enum, _ := written["enum"].([]any)
	for i := range enum {
		if len(enum) > 1 {
			add("enum", "enum", slices.Delete(slices.Clone(enum), i, i+1))
		}
	}
	if len(enum) > 0 {
		add("enum", "enum", append(slices.Clip(enum), another(enum[len(enum)-1])))
	}
	if value, has := written["default"]; has {
		add("default", "default", example.Absent{})
		others := slices.DeleteFunc(append(slices.Clip(enum), another(value)), func(other any) bool { return example.JSON(other) == example.JSON(value) })
		if len(others) > 0 {
			add("default", "default", others[0])
		}
	}
	for _, keyword := range []string{"minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"} {
		if bound, ok := example.Number(written[keyword]); ok && math.Abs(bound) < 1<<53 {
			add("bound", keyword, int64(bound)+1)
			if bound > 0 || keyword == "minimum" || keyword == "maximum" {
				add("bound", keyword, int64(bound)-1)
			}
		}
	}
	for _, field := range n.Fields {
		if i := slices.Index(n.Required, field.Name); field.Default != nil || n.Parent == nil && shape.IsEnvelope(field.Name) {
			continue // it is always there
		} else if i >= 0 {
			add("required", "required", slices.Delete(slices.Clone(n.Required), i, i+1))
		} else {
			add("required", "required", append(slices.Clip(n.Required), field.Name))
		}
	}
	for _, edited := range pattern.Edits(n.Pattern) {
		add("pattern", "pattern", edited)
	}
	if listType := written[shape.ListType]; n.Item != nil && (listType == "set" || listType == "map") {
		edits = append(edits, smallEdit{"list", "atomic", n, map[string]any{shape.ListType: "atomic", "x-kubernetes-list-map-keys": example.Absent{}}})
	} else if n.Item != nil && len(n.Item.Required) > 0 {
		edits = append(edits, smallEdit{"list", "map", n, map[string]any{shape.ListType: "map", "x-kubernetes-list-map-keys": n.Item.Required[:1]}})
	} else if n.Item != nil {
		add("list", shape.ListType, "set")
	}
	for i, r := range n.XValidations {
		for _, e := range ruleEdits(r.Rule) {
			rules := example.Set(written["x-kubernetes-validations"], fieldref.Path{}.At(i).Child("rule"), e.rule)
			edits = append(edits, smallEdit{e.sort, fmt.Sprintf("rule %d, %s", i, e.detail), n, map[string]any{"x-kubernetes-validations": rules}})
		}
	}
	return edits
}

// another returns a value that is a little different.
func another(value any) any {
	switch value := value.(type) {
	case string:
		return value + "x"
	case bool:
		return !value
	case int64:
		return value + 1
	case float64:
		return value + 1
	case []any:
		if len(value) > 0 {
			return example.Set(value, fieldref.Path{}.At(0), another(value[0]))
		}
	case map[string]any:
		if names := slices.Sorted(maps.Keys(value)); len(names) > 0 {
			return example.Set(value, fieldref.Path{}.Child(names[len(names)-1]), another(value[names[len(names)-1]]))
		}
	}
	return value
}

var flips = map[string][]string{
	operators.Equals: {operators.NotEquals}, operators.NotEquals: {operators.Equals},
	operators.Less: {operators.LessEquals, operators.GreaterEquals}, operators.LessEquals: {operators.Less, operators.Greater},
	operators.Greater: {operators.GreaterEquals, operators.LessEquals}, operators.GreaterEquals: {operators.Greater, operators.Less},
}

type ruleEdit struct{ sort, detail, rule string }

func ruleEdits(text string) (edits []ruleEdit) {
	p, _ := parser.NewParser(parser.EnableOptionalSyntax(true), parser.EnableIdentEscapeSyntax(true))
	tree, _ := p.Parse(common.NewTextSource(text))
	spell := func(e ast.Expr) string {
		text, _ := parser.Unparse(e, tree.SourceInfo(), parser.WrapOnColumn(math.MaxInt))
		return text
	}
	factory := ast.NewExprFactory()
	replace := func(sort string, e, with ast.Expr) {
		detail, before := fmt.Sprintf("%.200s to %.200s", spell(e), spell(with)), factory.CopyExpr(e)
		e.SetKindCase(factory.CopyExpr(with))
		edits = append(edits, ruleEdit{sort, detail, spell(tree.Expr())})
		e.SetKindCase(before)
	}
	// moved returns a call or a list with other constants.
	moved := func(e ast.Expr, parts []ast.Expr, rebuild func([]ast.Expr) ast.Expr) {
		for i, part := range parts {
			with := func(sort string, value any) {
				literal := factory.NewLiteral(0, types.DefaultTypeAdapter.NativeToValue(value))
				replace(sort, e, rebuild(slices.Replace(slices.Clone(parts), i, i+1, literal)))
			}
			switch value := part.AsLiteral().(type) {
			case types.Int:
				with("constant", value+1)
				with("constant", value-1)
			case types.String:
				if e.AsCall().FunctionName() != "matches" {
					with("constant", value+"x")
					continue
				}
				for _, edited := range pattern.Edits(string(value)) {
					with("pattern", edited)
				}
			}
		}
	}
	// Replacing a part replaces all that is in it, so the parts come first.
	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		call, items := e.AsCall(), e.AsList().Elements()
		function, args := call.FunctionName(), call.Args()
		switch {
		case function == operators.LogicalAnd || function == operators.LogicalOr || function == operators.Add:
			for i, operand := range args {
				if operand.AsCall().FunctionName() != function {
					replace("operand", e, args[1-i])
				}
			}
		case len(items) > 1:
			for i := range items {
				replace("operand", e, factory.NewList(0, slices.Delete(slices.Clone(items), i, i+1), nil))
			}
		}
		for _, flipped := range flips[function] {
			replace("comparison", e, factory.NewCall(0, flipped, args...))
		}
		if function != operators.OptSelect {
			moved(e, args, func(args []ast.Expr) ast.Expr {
				if call.IsMemberFunction() {
					return factory.NewMemberCall(0, function, call.Target(), args...)
				}
				return factory.NewCall(0, function, args...)
			})
		}
	}))
	return edits
}
