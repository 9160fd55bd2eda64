package crd

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/cel"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream/older"
	stage "github.com/admitsim/admitsim/schema"
)

// olderDefaults judges the defaults on which an older release and today's may disagree: it had no
// ranges for numbers, another sort of optional oldSelf, and other words for a failed rule. Upstream
// compiles no rule once it has refused a default, so those defaults are hidden from it.
type olderDefaults struct {
	ctx context.Context
	// all is set if today's validation has refused the CRD. Else only an optional oldSelf can matter.
	all      bool
	refusals field.ErrorList
}

// takeOver judges a schema's doubtful defaults and hides them, in place. It reports whether there are any.
func (d *olderDefaults) takeOver(schema *apiextensions.JSONSchemaProps, at *field.Path) bool {
	outline := shape.Outline(schema)
	if !d.all && !hasOptionalOldSelf(outline) {
		return false
	}
	root, err := shape.New(shape.Versioned(schema))
	if err != nil { // no release looks at the defaults of such a schema
		return false
	}
	before, hidden := len(d.refusals), map[*shape.Node]bool{}
	d.judge(root, outline, at, hidden)
	if len(hidden) == 0 {
		return false
	}
	*schema = *outline.Rewrite(func(n *shape.Node, s shape.Props) *shape.Props {
		// A field that has a default adds nothing to the least size of its object, on which costs rest.
		s.Required = slices.DeleteFunc(slices.Clone(s.Required), func(name string) bool { return hidden[n.Property(name)] })
		if hidden[n] {
			// Upstream passes over a default of null, but still sees that there is one, and where two schemas differ.
			s.Default, s.Description = new(apiextensions.JSON), fmt.Sprintf("%s%#v", s.Description, *s.Default)
		}
		return &s
	})
	if len(d.refusals) > before {
		older.Uncompiled(schema)
	}
	return true
}

// judge passes over the values of a map, as the server does. Only written, the outline of n, has
// the defaults as they were decoded, with 2.0 a float.
func (d *olderDefaults) judge(n, written *shape.Node, at *field.Path, hidden map[*shape.Node]bool) {
	if n == nil || isInEnvelope(n) {
		return
	}
	if optional := hasOptionalOldSelf(n); (d.all || optional) && d.hasWellFormedDefault(n) {
		errs := older.KeywordErrors(againstKeywords(n, older.ForDefaults(n.Structural.ToKubeOpenAPI()), at))
		if len(errs) == 0 {
			errs = d.againstRules(n, *written.Default, at)
		}
		if len(errs) > 0 || optional || len(againstKeywords(n, n.Structural.ToKubeOpenAPI(), at)) > 0 {
			d.refusals, hidden[written] = append(d.refusals, errs...), true
		}
	}
	d.judge(n.Item, written.Item, at.Child("items"), hidden)
	for _, f := range n.Fields {
		d.judge(f, written.Property(f.Name), at.Child("properties").Key(f.Name), hidden)
	}
}

// hasWellFormedDefault is false for a default with unknown fields or bad metadata, which every release refuses.
func (d *olderDefaults) hasWellFormedDefault(n *shape.Node) bool {
	pruned := n.Structural.Default.Object
	return pruned != nil && reflect.DeepEqual(pruned, any(*n.Default)) &&
		len(objectmeta.Validate(d.ctx, nil, pruned, n.Structural, n.IsResource())) == 0
}

func againstKeywords(n *shape.Node, keywords *spec.Schema, at *field.Path) field.ErrorList {
	return validation.ValidateCustomResource(at.Child("default"), n.Structural.Default.Object, validation.NewSchemaValidatorFromOpenAPI(keywords))
}

// againstRules tries a default as an update to itself, in which nothing is forgiven, and if that passes as a create.
func (d *olderDefaults) againstRules(n *shape.Node, value any, at *field.Path) field.ErrorList {
	const name = "default"
	holder, err := stage.Compile(&apiextensionsv1.JSONSchemaProps{
		Type: "object", Properties: map[string]apiextensionsv1.JSONSchemaProps{name: *shape.Versioned(n.JSONSchemaProps)},
	})
	if err != nil {
		return field.ErrorList{field.InternalError(at.Child(name), err)}
	}
	rules, obj := cel.New(holder), map[string]any{name: value}
	update, errs := rules.Validate(d.ctx, obj, obj), rules.Validate(d.ctx, obj, nil).Violations
	if len(update.Violations)+len(update.Warnings) > 0 {
		notForgiven := func(err *field.Error) bool { return !slices.Contains(update.Warnings, err.Error()) }
		errs = append(update.Violations, slices.DeleteFunc(errs, notForgiven)...)
	}
	for _, err := range errs {
		err.Field = at.Child(name).String() + strings.TrimPrefix(err.Field, name)
	}
	return errs
}

func hasOptionalOldSelf(n *shape.Node) bool {
	for below := range n.All() {
		if slices.ContainsFunc(below.XValidations, func(r apiextensions.ValidationRule) bool { return r.OptionalOldSelf != nil }) {
			return older.OptionalKeepsSchema.Undone()
		}
	}
	return false
}
