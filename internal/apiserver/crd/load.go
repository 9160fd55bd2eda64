package crd

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/memo"
)

// Accept validates a decoded CRD as a create does, and returns it established.
// Encoding a large CRD costs as much as validating it, and few tests ever read one
// back, so that waits; so does own, which gives the object its managedFields.
func Accept(ctx context.Context, obj runtime.Object, own func(runtime.Object) runtime.Object) (*store.Content, error) {
	internal := obj.(*apiextensions.CustomResourceDefinition)
	rest.WipeObjectMetaSystemFields(internal)
	rest.FillObjectMetaSystemFields(internal)
	internal.ResourceVersion = ""
	if err := rest.BeforeCreate(definitionStrategy(), ctx, internal); err != nil {
		return nil, err
	}
	crd := &apiextensionsv1.CustomResourceDefinition{}
	if err := scheme.Convert(internal, crd, nil); err != nil {
		return nil, err
	}
	settle(crd, nil)
	content := contentOf(crd, own)
	memo.Preset(&content.Derived, newKind(crd))
	return content, nil
}

// Join adds an accepted CRD to those that were loaded before it. It fails if the
// server would not serve it beside them.
func Join(earlier []*Definition, content *store.Content) ([]*Definition, error) {
	joining, err := definitionOf(&store.Entry{Content: content})
	crd := joining.CustomResourceDefinition
	if err != nil || apihelpers.IsCRDConditionFalse(crd, apiextensionsv1.NamesAccepted) { // an export that its own server did not serve
		return earlier, err
	}
	clash := func(others ...*Definition) *condition {
		_, conflict := acceptNames(crd.Spec.Names, names{}, takenIn(crd.Spec.Group, others))
		return conflict
	}
	if clash(earlier...) == nil {
		return append(earlier, &joining), nil
	}
	other := earlier[slices.IndexFunc(earlier, func(d *Definition) bool { return clash(d) != nil })]
	conflict := clash(other)
	return earlier, fmt.Errorf("its names clash with those of %s: %s: %s", other.Name, conflict.Reason, conflict.Message)
}

// WrittenAt turns a field of a CRD, as the server names it in an error, into the
// field of the manifest. The server validates an internal form, in which what all
// versions have in common has moved to the top.
func WrittenAt(field string) string {
	for internal, written := range map[string]string{
		"spec.validation":                          "spec.versions[0].schema",
		"spec.subresources":                        "spec.versions[0].subresources",
		"spec.additionalPrinterColumns":            "spec.versions[0].additionalPrinterColumns",
		"spec.selectableFields":                    "spec.versions[0].selectableFields",
		"spec.conversion.webhookClientConfig":      "spec.conversion.webhook.clientConfig",
		"spec.conversion.conversionReviewVersions": "spec.conversion.webhook.conversionReviewVersions",
	} {
		if rest, ok := strings.CutPrefix(field, internal); ok {
			return written + rest
		}
	}
	return field
}

// Exported returns a decoded CRD as a real server has stored it, without validating it again.
func Exported(obj runtime.Object) (*store.Content, error) {
	crd := &apiextensionsv1.CustomResourceDefinition{}
	if err := scheme.Convert(obj, crd, nil); err != nil {
		return nil, err
	}
	crd.ResourceVersion = ""
	if !apihelpers.IsCRDConditionFalse(crd, apiextensionsv1.NamesAccepted) {
		settle(crd, nil) // its status may have been left out
	}
	return contentOf(crd, unchanged), nil
}
