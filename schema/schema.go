// Package schema is the OpenAPI stage: it checks a custom resource against the
// keywords of its schema, as the API server does.
//
// It also holds the compiled [Schema] that the packages pruning, defaulting and
// cel work from. The stages take decoded JSON, such as the Object of an
// unstructured.Unstructured, in which whole numbers are int64. The server runs
// them in the order prune, default, OpenAPI, CEL; the package pipeline does that
// and adds the rest of the write path, the rules for metadata among it.
package schema

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
	"github.com/admitsim/admitsim/internal/shape"
)

type holder = structural.Holder

// Schema is the compiled schema of one version of a custom resource. It is
// immutable and safe to share.
type Schema struct {
	holder
	root   *keywords
	status *keywords // nil if the schema declares no status
}

// Compile compiles the openAPIV3Schema of one version of a CRD, which must be
// structural. The server checks more than that before it accepts a CRD; so does
// pipeline.Load.
func Compile(props *apiextensionsv1.JSONSchemaProps) (*Schema, error) {
	tree, err := shape.New(props.DeepCopy())
	if err != nil {
		return nil, err
	}
	root := newKeywords(tree)
	return &Schema{holder: structural.Hold(tree), root: root, status: root.below(tree.Property("status"))}, nil
}
