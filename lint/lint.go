package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/pipeline"
)

// Options configure [Run]. The zero value is the default.
type Options struct {
	// MinKubernetes is the oldest release that must accept the CRDs' expressions, such as
	// 1.31. A leading v and a patch number are allowed.
	MinKubernetes string
}

// Run is [RunContext] with a context that never ends.
func Run(opts Options, srcs ...pipeline.Source) (*Report, error) {
	return RunContext(context.Background(), opts, srcs...)
}

// RunContext checks the CRDs and Crossplane XRDs among the objects of srcs, and counts the others.
// It is an error if a source cannot be read, if there is no CRD at all, or if ctx ends first.
func RunContext(ctx context.Context, opts Options, srcs ...pipeline.Source) (*Report, error) {
	oldest, err := parseRelease(opts.MinKubernetes)
	errs := []error{err}
	report := &Report{FormatVersion: formatVersion, Findings: []Finding{}, Schemas: []Schema{}}
	var docs []*manifest.Document
	for _, src := range srcs {
		set, err := source.Source(src).Read(nil)
		errs = append(errs, err)
		for _, doc := range set.Documents {
			if apiserver.KindOf(doc).GroupKind() == crd.DefinitionKind.GroupKind() || xrd.Is(doc) {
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
		return nil, fmt.Errorf("there is no CustomResourceDefinition to check, among %s", spelling.Count(report.Skipped, "object"))
	}

	refusals := refusalsOf(ctx, docs)
	for _, doc := range docs {
		read := readDefinition
		if xrd.Is(doc) {
			read = readXRD
		}
		d := read(doc)
		for _, v := range d.versions {
			v.checkCosts()
			v.checkRelease(oldest)
			if v.served {
				v.checkBehaviour(ctx)
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		d.reportRefusals(refusals[doc])
		slices.SortStableFunc(d.findings, func(a, b Finding) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
		report.Findings, report.Schemas = append(report.Findings, d.findings...), append(report.Schemas, d.schemas...)
	}
	return report, nil
}

// checkBehaviour finds what the server accepts, and then does to an author's surprise.
func (v *version) checkBehaviour(ctx context.Context) {
	v.checkDodges()
	for _, r := range v.Rules() {
		if ctx.Err() != nil {
			return
		}
		if v.checkDead(r); r.Node.HidesRules() == nil {
			v.checkGuards(ctx, r)
			v.checkSides(ctx, r)
			v.checkNegatedAll(ctx, r)
			v.checkRuleCanFail(r)
		}
	}
	for n := range v.Root.All() {
		v.checkDefaults(n)
		v.checkPreserved(n)
		v.checkSet(n)
		v.checkMetadata(n)
		v.checkKeywordsCanFail(n)
		v.checkNumbers(ctx, n)
		v.checkEnum(ctx, n)
		v.checkAnchors(ctx, n)
	}
}

// A definition is one CRD that is being checked.
type definition struct {
	doc      *manifest.Document
	group    string
	kind     string
	written  []apiextensionsv1.CustomResourceDefinitionVersion
	versions []*version
	findings []Finding
	schemas  []Schema
}

// A version is a structural schema, and all the versions of a CRD that have it.
type version struct {
	*definition
	*rule.Schema
	declared *apiextensionsv1.CustomResourceDefinitionVersion
	names    []string
	served   bool
	at       fieldref.Path
	contexts map[*shape.Node]*validation.CELSchemaContext
	compiled map[*shape.Node][]schemacel.CompilationResult
	// defaults holds what defaultFor has found, since the fields of an object all ask about it.
	defaults map[*shape.Node]string
	examples examples
	// foreign are the fields that Crossplane wrote, which are not the author's to mend.
	foreign xrd.Fields
}

// readDefinition passes over what is too broken to analyse. The server's refusal says why.
func readDefinition(doc *manifest.Document) *definition {
	d := &definition{doc: doc}
	var decoded apiextensionsv1.CustomResourceDefinition
	if apiserver.KindOf(doc) != crd.DefinitionKind || len(doc.JSON()) > api.MaxRequestBytes || json.Unmarshal(doc.JSON(), &decoded) != nil {
		return d
	}
	d.checkBundle(&decoded)
	d.group, d.kind, d.written = decoded.Spec.Group, decoded.Spec.Names.Kind, decoded.Spec.Versions
	for i := range d.written {
		written := &d.written[i]
		v := &version{definition: d, declared: written, names: []string{written.Name}, served: written.Served, defaults: map[*shape.Node]string{}}
		if same := slices.IndexFunc(d.versions, v.isLike); same >= 0 {
			like := d.versions[same]
			like.names, like.served = append(like.names, written.Name), like.served || written.Served
			continue
		}
		if written.Schema == nil {
			continue
		}
		if root, err := shape.New(written.Schema.OpenAPIV3Schema); err == nil {
			v.at, d.versions = shape.RootPath(i), append(d.versions, v)
			v.foreign = xrd.FieldsOf(written.Schema.OpenAPIV3Schema)
			v.readRules(root)
		}
	}
	return d
}

func (v *version) isLike(other *version) bool {
	return v.hasStatus() == other.hasStatus() && reflect.DeepEqual(v.declared.Schema, other.declared.Schema)
}

func (v *version) hasStatus() bool {
	return v.declared.Subresources != nil && v.declared.Subresources.Status != nil
}

// A spot is a place in a schema, and what a finding there is about.
type spot struct {
	Location
	subject string
	// gist is what sets the finding apart from others with the same advice, if it has any to share.
	gist string
}

// locate returns where n is written, or something of n's further down.
func (v *version) locate(n *shape.Node, below fieldref.Path) Location {
	return v.locateAt(n.Field(), slices.Concat(v.at, n.Written(), below))
}

func (d *definition) locateAt(field string, written fieldref.Path) Location {
	at, _ := d.doc.Locate(written)
	return Location{Field: field, File: at.File, Line: at.Line, Column: at.Column}
}

func (v *version) atField(n *shape.Node) spot { return spot{Location: v.locate(n, nil)} }

func (v *version) atKeyword(n *shape.Node, keyword string) spot {
	return spot{Location: v.locate(n, fieldref.Path{}.Child(keyword)), subject: keyword}
}

// atRule returns the spot of one of a rule's keywords, such as rule or messageExpression.
func (v *version) atRule(r *rule.Rule, keyword string) spot {
	at := spot{Location: v.locate(r.Node, shape.RulePath(r.Index).Child(keyword)), subject: rule.OneLine(r.Rule)}
	if keyword != "rule" {
		at.subject = keyword + " of " + at.subject
	}
	return at
}

func (v *version) report(check Check, severity Severity, at spot, message string) {
	v.show(check, severity, at, message, nil)
}

func (v *version) show(check Check, severity Severity, at spot, message string, example *Example) {
	if v.foreign.Has(at.Field) {
		return
	}
	v.add(Finding{Check: check, Severity: severity, Versions: slices.Clone(v.names), Location: at.Location, Subject: at.subject, Message: message, Example: example, gist: at.gist})
}

// add merges a finding with the same one in other versions.
func (d *definition) add(f Finding) {
	for i, other := range d.findings {
		elsewhere := len(f.Versions) > 0 && len(other.Versions) > 0 && !slices.Contains(other.Versions, f.Versions[0])
		if elsewhere && other.Check == f.Check && other.Severity == f.Severity && other.Field == f.Field && other.Subject == f.Subject && other.Message == f.Message {
			d.findings[i].Versions = append(other.Versions, f.Versions...)
			return
		}
	}
	f.CRD = d.doc.Name
	d.findings = append(d.findings, f)
}
