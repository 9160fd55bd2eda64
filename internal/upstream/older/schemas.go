package older

import (
	"context"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/warning"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/upstream"
)

// OpenAPI returns the schema that the release validates a custom resource against.
func OpenAPI(props *apiextensions.JSONSchemaProps) (*spec.Schema, error) {
	if err := upstream.Freeze(); err != nil {
		return nil, err
	}
	strip := validation.StripUnsupportedFormatsPostProcessorForVersion(upstream.Current().Compatibility())
	finish := strip
	if NumbersHaveRanges.Undone() {
		finish = func(s *spec.Schema) error {
			// Only a string's formats were known, whatever the type.
			asString := spec.Schema{SchemaProps: spec.SchemaProps{Format: s.Format}}
			err := strip(&asString)
			s.Format = asString.Format
			withoutRange(s)
			return err
		}
	}
	converted := &spec.Schema{}
	return converted, validation.ConvertJSONSchemaPropsWithPostProcess(props, converted, finish)
}

// withoutRange repeats the type of a number, since the validator checks no range if there are two
// types. KeywordErrors takes the second out of its messages.
func withoutRange(s *spec.Schema) {
	if slices.Equal(s.Type, []string{"integer"}) || slices.Equal(s.Type, []string{"number"}) && s.Format != "" {
		s.Type = []string{s.Type[0], s.Type[0]}
	}
}

// ForDefaults changes a structural schema's OpenAPI in place, into what the release validates a default against.
func ForDefaults(s *spec.Schema) *spec.Schema {
	if s == nil || !NumbersHaveRanges.Undone() {
		return s
	}
	withoutRange(s)
	for name, property := range s.Properties {
		s.Properties[name] = *ForDefaults(&property)
	}
	if s.Items != nil {
		ForDefaults(s.Items.Schema)
	}
	if s.AdditionalProperties != nil {
		ForDefaults(s.AdditionalProperties.Schema)
	}
	return s
}

var repeatedTypes = strings.NewReplacer("of type integer,integer", "of type integer", "of type number,number", "of type number")

// KeywordErrors rewords, in place, the errors of a schema that OpenAPI or ForDefaults returned.
func KeywordErrors(errs field.ErrorList) field.ErrorList {
	for _, err := range errs {
		if NumbersHaveRanges.Undone() {
			err.Detail = repeatedTypes.Replace(err.Detail)
		}
	}
	return errs
}

// OptionalOldSelf returns the oldSelf of a rule that has optionalOldSelf, for a stored value.
func OptionalOldSelf(old ref.Val) ref.Val {
	if OptionalKeepsSchema.Undone() {
		old = types.DefaultTypeAdapter.NativeToValue(old.Value())
	}
	return types.OptionalOf(old)
}

// RuleErrors rewords, in place, the errors of the rules of a schema that has the given type.
func RuleErrors(typeName string, errs field.ErrorList) field.ErrorList {
	for _, err := range errs {
		if ruleQuotesValue.Undone() && (err.Type == field.ErrorTypeInvalid || err.Type == field.ErrorTypeDuplicate) {
			err.BadValue = typeName
		}
	}
	return errs
}

// RuleWarnings returns a context in which the warnings of those rules, for one value, are reworded too.
func RuleWarnings(ctx context.Context, typeName string, value any) context.Context {
	if !ruleQuotesValue.Undone() {
		return ctx
	}
	if typeName == "object" || typeName == "array" {
		value = field.OmitValueType{}
	}
	return warning.WithWarningRecorder(ctx, ratcheted{ctx, typeName, value})
}

// ratcheted rewords the failures that upstream has already turned into warnings.
type ratcheted struct {
	next     context.Context
	typeName string
	value    any
}

func (r ratcheted) AddWarning(agent, text string) {
	for _, kind := range []field.ErrorType{field.ErrorTypeInvalid, field.ErrorTypeDuplicate} {
		now, then := (&field.Error{Type: kind, BadValue: r.value}).ErrorBody(), (&field.Error{Type: kind, BadValue: r.typeName}).ErrorBody()
		if !strings.Contains(text, ": "+then) { // as a rule that could not be evaluated still has it
			text = strings.Replace(text, ": "+now, ": "+then, 1)
		}
	}
	warning.AddWarning(r.next, agent, text)
}

// ForCosts changes a schema in place, so that today's estimator gives its rules the costs
// that a release gave them. It reports whether that can make a difference.
func ForCosts(r upstream.Release, root *apiextensions.JSONSchemaProps) bool {
	readsMetadata, changed := false, false
	visit(root, func(s *apiextensions.JSONSchemaProps) {
		readsMetadata = readsMetadata || slices.ContainsFunc(s.XValidations, func(v apiextensions.ValidationRule) bool {
			return strings.Contains(v.Rule+v.MessageExpression, "metadata")
		})
	})
	visit(root, func(s *apiextensions.JSONSchemaProps) {
		if s.XIntOrString && s.MaxLength != nil && intOrStringIsBounded.After(r) {
			s.MaxLength, changed = nil, true
		}
		if s.Type == "string" && len(s.Enum) > 0 && enumIsBounded.After(r) {
			s.Enum, changed = nil, true
		}
		if (s == root || s.XEmbeddedResource) && readsMetadata && nameIsBounded.After(r) {
			changed = unboundName(s) || changed
		}
	})
	return changed
}

// unboundName declares the fields that every resource has. The estimator takes a schema
// at its word if it declares them all, and otherwise supplies its own, which now have bounds.
func unboundName(resource *apiextensions.JSONSchemaProps) bool {
	metadata := resource.Properties["metadata"]
	declared := func(s *apiextensions.JSONSchemaProps, names ...string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return s.Properties[name].Type != "string" })
	}
	if declared(resource, "apiVersion", "kind") && declared(&metadata, "name", "generateName") {
		return false
	}
	declare := func(s *apiextensions.JSONSchemaProps, names ...string) {
		if s.Properties == nil {
			s.Properties = map[string]apiextensions.JSONSchemaProps{}
		}
		for _, name := range names {
			// A field with rules of its own keeps its bounds, which count for those.
			if property := s.Properties[name]; len(property.XValidations) == 0 {
				property.Type, property.Format, property.MaxLength, property.Enum = "string", "", nil, nil
				s.Properties[name] = property
			}
		}
	}
	declare(resource, "apiVersion", "kind")
	declare(&metadata, "name", "generateName")
	metadata.Type = "object"
	resource.Properties["metadata"] = metadata
	return true
}

// ForWarnings changes a schema in place, so that it gets only the warnings that the release gave it.
func ForWarnings(root *apiextensions.JSONSchemaProps) {
	visit(root, func(s *apiextensions.JSONSchemaProps) {
		if s.Type != "string" && NumbersHaveRanges.Undone() {
			s.Format = ""
		}
		if setsAreOfScalars.Undone() {
			s.XListType = nil
		}
	})
}

// Uncompiled changes a schema in place, so that it has only the errors that the server finds without
// compiling its rules, which it does not do once it has refused a default.
func Uncompiled(root *apiextensions.JSONSchemaProps) {
	standIn := func(expression, constant string) string {
		switch trimmed := strings.TrimSpace(expression); {
		case trimmed == "":
			return expression
		case strings.ContainsAny(trimmed, "\n\r"):
			return "(\n" + constant + ")"
		}
		return constant
	}
	visit(root, func(s *apiextensions.JSONSchemaProps) {
		for i := range s.XValidations {
			r := &s.XValidations[i]
			r.Rule, r.MessageExpression, r.OptionalOldSelf = standIn(r.Rule, "true"), standIn(r.MessageExpression, "''"), nil
		}
	})
}

// visit calls change for s and then for each schema in it.
func visit(s *apiextensions.JSONSchemaProps, change func(*apiextensions.JSONSchemaProps)) {
	if s == nil {
		return
	}
	change(s)
	for name, property := range s.Properties {
		visit(&property, change)
		s.Properties[name] = property
	}
	for _, branches := range [][]apiextensions.JSONSchemaProps{s.AllOf, s.AnyOf, s.OneOf} {
		for i := range branches {
			visit(&branches[i], change)
		}
	}
	if s.Items != nil {
		visit(s.Items.Schema, change)
	}
	if s.AdditionalProperties != nil {
		visit(s.AdditionalProperties.Schema, change)
	}
	visit(s.Not, change)
}
