package lint

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/pipeline"
)

// Options configure [Run]. The zero value is the default.
type Options struct {
	// MinKubernetes is the oldest release that must accept the CRDs' expressions, such as
	// 1.31. A leading v and a patch number are allowed.
	MinKubernetes string
}

// Run checks the CRDs among the objects of srcs, and counts the others. It is an error if
// a source cannot be read, or if there is no CRD at all.
func Run(opts Options, srcs ...pipeline.Source) (*Report, error) {
	oldest, err := parseRelease(opts.MinKubernetes)
	errs := []error{err}
	report := &Report{FormatVersion: formatVersion, Findings: []Finding{}, Schemas: []Schema{}}
	var docs []*manifest.Document
	for _, src := range srcs {
		set, err := source.Source(src).Read(nil)
		errs = append(errs, err)
		for _, doc := range set.Documents {
			if apiserver.KindOf(doc).GroupKind() == crd.DefinitionKind.GroupKind() {
				docs = append(docs, doc)
			} else {
				report.Skipped++
			}
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if report.CRDs = len(docs); len(docs) == 0 {
		return nil, fmt.Errorf("there is no CustomResourceDefinition to check, among %s", counted(report.Skipped, "object"))
	}

	refusals := refusalsOf(docs)
	for _, doc := range docs {
		d := readDefinition(doc)
		for _, v := range d.versions {
			v.checkCosts()
			v.checkRelease(oldest)
			if v.served {
				v.checkBehaviour()
			}
		}
		d.reportRefusals(refusals[doc])
		slices.SortStableFunc(d.findings, func(a, b Finding) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
		report.Findings, report.Schemas = append(report.Findings, d.findings...), append(report.Schemas, d.schemas...)
	}
	return report, nil
}

// checkBehaviour finds what the server accepts, and then does to an author's surprise.
func (v *version) checkBehaviour() {
	v.checkDodges()
	for r := range v.root.allRules() {
		v.checkGuards(r)
	}
	for n := range v.root.all() {
		v.checkDefaults(n)
		v.checkPreserved(n)
	}
}

// A definition is one CRD that is being checked.
type definition struct {
	doc      *manifest.Document
	written  []apiextensionsv1.CustomResourceDefinitionVersion
	versions []*version
	findings []Finding
	schemas  []Schema
}

// A version is a structural schema, and all the versions of a CRD that have it.
type version struct {
	*definition
	*apiextensionsv1.CustomResourceDefinitionVersion
	names  []string
	served bool
	at     fieldref.Path
	root   *node
}

// readDefinition passes over what is too broken to analyse. The server's refusal says why.
func readDefinition(doc *manifest.Document) *definition {
	d := &definition{doc: doc}
	var decoded apiextensionsv1.CustomResourceDefinition
	if apiserver.KindOf(doc) != crd.DefinitionKind || json.Unmarshal(doc.JSON(), &decoded) != nil {
		return d
	}
	d.written = decoded.Spec.Versions
	for i := range d.written {
		written := &d.written[i]
		v := &version{definition: d, CustomResourceDefinitionVersion: written, names: []string{written.Name}, served: written.Served}
		if same := slices.IndexFunc(d.versions, v.isLike); same >= 0 {
			like := d.versions[same]
			like.names, like.served = append(like.names, written.Name), like.served || written.Served
			continue
		}
		if written.Schema == nil {
			continue
		}
		if _, props, err := structural.Convert(written.Schema.OpenAPIV3Schema); err == nil {
			v.at = fieldref.Path{}.Child("spec").Child("versions").At(i).Child("schema").Child("openAPIV3Schema")
			v.root, d.versions = newTree(props), append(d.versions, v)
		}
	}
	return d
}

func (v *version) isLike(other *version) bool {
	return v.hasStatus() == other.hasStatus() && reflect.DeepEqual(v.Schema, other.Schema)
}

func (v *version) hasStatus() bool { return v.Subresources != nil && v.Subresources.Status != nil }

// locate returns where n is written, or something of n's further down.
func (v *version) locate(n *node, below fieldref.Path) Location {
	at, _ := v.doc.Locate(slices.Concat(v.at, n.at, below))
	return Location{Field: n.field(), File: at.File, Line: at.Line, Column: at.Column}
}

func (v *version) report(check Check, severity Severity, at Location, message string) {
	v.add(Finding{Check: check, Severity: severity, Versions: slices.Clone(v.names), Location: at, Message: message})
}

// add merges a finding with the same one in other versions.
func (d *definition) add(f Finding) {
	for i, other := range d.findings {
		elsewhere := len(f.Versions) > 0 && len(other.Versions) > 0 && !slices.Contains(other.Versions, f.Versions[0])
		if elsewhere && other.Check == f.Check && other.Severity == f.Severity && other.Field == f.Field && other.Message == f.Message {
			d.findings[i].Versions = append(other.Versions, f.Versions...)
			return
		}
	}
	f.CRD = d.doc.Name
	d.findings = append(d.findings, f)
}
