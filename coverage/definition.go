package coverage

import (
	"slices"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/internal/shape"
)

// A definition is the rules of one CRD or policy. Once it is read, only their counters change.
type definition struct {
	doc    *manifest.Document
	file   *file
	byPath map[string]*Rule
	// versions are a CRD's served versions, by the path of their schemas.
	versions map[string]version
}

// readers are given documents that a pipeline has decoded and validated, so they cannot fail.
var readers = map[schema.GroupKind]func(*definition){
	{Group: apiextensionsv1.GroupName, Kind: "CustomResourceDefinition"}:          (*definition).readCRD,
	{Group: admissionregistrationv1.GroupName, Kind: "ValidatingAdmissionPolicy"}: (*definition).readPolicy,
}

func (d *definition) readPolicy() {
	var policy admissionregistrationv1.ValidatingAdmissionPolicy
	utilruntime.Must(json.Unmarshal(d.doc.JSON(), &policy))
	for i, v := range policy.Spec.Validations {
		d.add(fieldref.Path{}.Child("spec").Child("validations").At(i), Rule{Kind: Policy, Keyword: "expression", Text: v.Expression})
	}
}

func (d *definition) readCRD() {
	var crd apiextensionsv1.CustomResourceDefinition
	utilruntime.Must(json.Unmarshal(d.doc.JSON(), &crd))
	d.versions = map[string]version{}
	for i, v := range crd.Spec.Versions {
		if !v.Served || v.Schema == nil || v.Schema.OpenAPIV3Schema == nil {
			continue
		}
		root, err := shape.New(v.Schema.OpenAPIV3Schema)
		utilruntime.Must(err)
		kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: v.Name, Kind: crd.Spec.Names.Kind}
		d.versions[shape.RootPath(i).String()] = d.readSchema(kind, root, shape.RootPath(i), xrd.FieldsOf(v.Schema.OpenAPIV3Schema))
	}
}

// add returns the one Rule for what is written at a path.
func (d *definition) add(at fieldref.Path, rule Rule) *Rule {
	position, _ := d.doc.Locate(at)
	_, last := d.doc.Extent(at)
	rule.Source, rule.Path = d.doc.Name, at.String()
	rule.Line, rule.Column, rule.LastLine = position.Line, position.Column, max(last, position.Line)

	key := ruleKey{line: rule.Line, column: rule.Column}
	if last == 0 {
		key.path = rule.Path
	}
	known := d.file.rules[key]
	if known == nil {
		known = &rule
		d.file.rules[key] = known
	}
	for _, name := range rule.Versions {
		if !slices.Contains(known.Versions, name) {
			known.Versions = append(known.Versions, name)
		}
	}
	known.Dead = known.Dead && rule.Dead // an alias may put it where it runs
	d.byPath[rule.Path] = known
	return known
}
