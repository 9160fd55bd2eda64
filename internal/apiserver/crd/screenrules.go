package crd

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/memo"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream"
)

// This file compiles and runs the rules of a CRD that is being screened.

// compiledSites are shared by all CRDs, whose authors repeat a Go type in many places.
var compiledSites = memo.NewCache[[]schemacel.CompilationResult](8 << 20)

func (site *ruleSite) compile() (err error) {
	var text strings.Builder
	for _, r := range site.XValidations {
		text.WriteString(r.Rule + r.MessageExpression)
	}
	var key strings.Builder
	if err := json.NewEncoder(&key).Encode(site.XValidations); err != nil {
		return err
	}
	self := narrowed(site.types.DeclType, text.String(), &key)
	site.compiled, err = compiledSites.Get(memo.KeyOf([]byte(key.String())), key.Len(), func() ([]schemacel.CompilationResult, error) {
		return schemacel.Compile(site.types.Schema, self, celconfig.PerCallLimit, upstream.Current().CELEnvironment(), schemacel.NewExpressionsEnvLoader())
	})
	return err
}

// narrowed returns t without the fields that are nowhere in the text of some rules, and writes to key
// all of it that can matter to the compiler. Were a field missed, its rule would only fail to compile.
func narrowed(t *apiservercel.DeclType, text string, key *strings.Builder) *apiservercel.DeclType {
	if t == nil {
		return nil
	}
	fmt.Fprintf(key, "(%s %d %d", t.TypeName(), t.MaxElements, t.MinSerializedSize)
	narrow := *t
	narrow.KeyType, narrow.ElemType, narrow.Fields = narrowed(t.KeyType, text, key), narrowed(t.ElemType, text, key), maps.Clone(t.Fields)
	maps.DeleteFunc(narrow.Fields, func(name string, _ *apiservercel.DeclField) bool {
		return !strings.Contains(text, strings.Trim(name, "_"))
	})
	for _, name := range slices.Sorted(maps.Keys(narrow.Fields)) {
		fmt.Fprintf(key, " %q", name)
		kept := *t.Fields[name]
		kept.Type, narrow.Fields[name] = narrowed(kept.Type, text, key), &kept
	}
	key.WriteString(")")
	return &narrow
}

// defaultsBudget is half of what the server lets the rules spend on a schema's defaults.
const defaultsBudget uint64 = celconfig.RuntimeCELCostBudget / 2

// passesDefaults reports whether a rule holds for each value that a default puts here, as an update to itself.
func (site *ruleSite) passesDefaults(r apiextensions.ValidationRule, compiled schemacel.CompilationResult, budget *uint64) bool {
	for _, value := range defaultsAt(site.Node) {
		if site.IsResource() || ptr.Deref(r.OptionalOldSelf, false) {
			return false // the server has more to say about these
		}
		if compiled.UsesOldSelf && isInList(site.Node) {
			return false // of two items with the same keys, the second has the first for its oldSelf
		}
		// These are two values, since adding to a set changes what the value remembers.
		self, oldSelf := schemacel.UnstructuredToVal(value, site.types.Schema), schemacel.UnstructuredToVal(value, site.types.Schema)
		result, details, err := compiled.Program.Eval(map[string]any{schemacel.ScopedVarName: self, schemacel.OldScopedVarName: oldSelf})
		if err != nil || result != types.True || ptr.Deref(details.ActualCost(), *budget) >= *budget {
			return false
		}
		*budget -= *details.ActualCost()
	}
	return true
}

func isInList(n *shape.Node) bool {
	return n.Parent != nil && (n == n.Parent.Item || isInList(n.Parent))
}
