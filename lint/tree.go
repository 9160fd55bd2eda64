package lint

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	upstream "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// A node is one schema in the tree of a version.
type node struct {
	*apiextensions.JSONSchemaProps
	parent *node
	// name is that of a property. The items of a list and the values of a map are its element.
	name       string
	at         fieldref.Path
	context    *validation.CELSchemaContext
	properties map[string]*node
	implied    map[string]*node
	element    *node
	// rules are those that compile.
	rules []*rule
}

type rule struct {
	apiextensions.ValidationRule
	node     *node
	at       fieldref.Path // below the node
	compiled upstream.CompilationResult
	syntax   *expr
}

func newTree(props *apiextensions.JSONSchemaProps) *node {
	return (&node{JSONSchemaProps: props, context: validation.RootCELContext(props)}).grow()
}

func (n *node) grow() *node {
	for i, compiled := range compile(n.context, n.XValidations, environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion())) {
		if written := n.XValidations[i]; compiled.Program != nil {
			n.rules = append(n.rules, &rule{written, n, fieldref.Path{}.Child("x-kubernetes-validations").At(i), compiled, parse(written.Rule)})
		}
	}
	child := func(props *apiextensions.JSONSchemaProps, name string, at fieldref.Path, context *validation.CELSchemaContext) *node {
		return (&node{JSONSchemaProps: props, parent: n, name: name, at: at, context: context}).grow()
	}
	n.properties, n.implied = map[string]*node{}, map[string]*node{}
	for name, props := range n.Properties {
		n.properties[name] = child(&props, name, n.at.Child("properties").Child(name), n.context.ChildPropertyContext(&props, name))
	}
	if items := n.Items; items != nil && items.Schema != nil {
		n.element = child(items.Schema, "", n.at.Child("items"), n.context.ChildItemsContext(items.Schema))
	} else if values := n.AdditionalProperties; values != nil && values.Schema != nil {
		n.element = child(values.Schema, "", n.at.Child("additionalProperties"), n.context.ChildAdditionalPropertiesContext(values.Schema))
	}
	return n
}

// compile compiles rules as the server does for a new CRD. It returns nothing where the
// schema has no CEL type, for which the server refuses the CRD.
func compile(context *validation.CELSchemaContext, rules apiextensions.ValidationRules, env *environment.EnvSet) []upstream.CompilationResult {
	if len(rules) == 0 {
		return nil
	}
	info, err := context.TypeInfo()
	if err != nil || info == nil {
		return nil
	}
	schema := *info.Schema
	schema.XValidations = nil
	for _, r := range rules {
		schema.XValidations = append(schema.XValidations, externalRule(r))
	}
	results, err := upstream.Compile(&schema, info.DeclType, celconfig.PerCallLimit, env, upstream.NewExpressionsEnvLoader())
	if err != nil {
		return nil
	}
	return results
}

// externalRule keeps what bears on compiling.
func externalRule(r apiextensions.ValidationRule) apiextensionsv1.ValidationRule {
	return apiextensionsv1.ValidationRule{Rule: r.Rule, MessageExpression: r.MessageExpression, OptionalOldSelf: r.OptionalOldSelf}
}

// all yields n and what is below it, parents first and properties by name.
func (n *node) all() iter.Seq[*node] {
	return func(yield func(*node) bool) { n.walk(yield) }
}

func (n *node) walk(yield func(*node) bool) bool {
	if !yield(n) || n.element != nil && !n.element.walk(yield) {
		return false
	}
	for _, property := range n.sortedProperties() {
		if !property.walk(yield) {
			return false
		}
	}
	return true
}

func (n *node) sortedProperties() []*node {
	return slices.SortedFunc(maps.Values(n.properties), func(a, b *node) int { return strings.Compare(a.name, b.name) })
}

// property also finds the metadata that every rule at the root can read. It returns nil
// for another field that is not declared.
func (n *node) property(name string) *node {
	isImplied := n.parent == nil && name == "metadata" || n.isTopLevel("metadata") && (name == "name" || name == "generateName")
	if n.properties[name] != nil || !isImplied {
		return n.properties[name]
	}
	if n.implied[name] == nil {
		n.implied[name] = &node{
			JSONSchemaProps: &apiextensions.JSONSchemaProps{}, parent: n, name: name,
			at: n.at.Child("properties").Child(name), implied: map[string]*node{},
		}
	}
	return n.implied[name]
}

func (n *node) allRules() iter.Seq[*rule] {
	return func(yield func(*rule) bool) {
		for n := range n.all() {
			for _, r := range n.rules {
				if !yield(r) {
					return
				}
			}
		}
	}
}

// line returns the nodes from the root down to n.
func (n *node) line() []*node {
	if n == nil {
		return nil
	}
	return append(n.parent.line(), n)
}

func (n *node) field() string { return structural.FieldOf(n.at) }

func (n *node) isElement() bool { return n.parent != nil && n.parent.element == n }

func (n *node) isTopLevel(name string) bool {
	return n.parent != nil && n.parent.parent == nil && n.name == name
}

// isRequired reports whether the schema refuses a parent without the property n.
func (n *node) isRequired() bool {
	isTypeMeta := n.name == "apiVersion" || n.name == "kind"
	return slices.Contains(n.parent.Required, n.name) || isTypeMeta && (n.parent.parent == nil || n.parent.XEmbeddedResource) ||
		n.isTopLevel("metadata") || n.name == "name" && n.parent.isTopLevel("metadata")
}

// isOptional reports whether a rule can find the parent without the property n. To CEL
// a null is absent, and a nullable one gets no default.
func (n *node) isOptional() bool { return n.Nullable || n.Default == nil && !n.isRequired() }

// isNamedIn reports whether an expression may select the property n.
func (n *node) isNamedIn(expression string) bool {
	escaped, ok := apiservercel.Escape(n.name)
	return ok && (strings.Contains(expression, escaped) || strings.Contains(expression, n.name))
}

func (r *rule) isTransition() bool { return r.compiled.UsesOldSelf }

// runsOnCreate is true of any rule but one that needs an oldSelf.
func (r *rule) runsOnCreate() bool { return !r.isTransition() || ptr.Deref(r.OptionalOldSelf, false) }
