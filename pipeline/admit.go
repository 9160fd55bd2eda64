package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// admit turns a Request into HTTP, and sends it to the handler that serves clients too.
func (p *Pipeline) admit(ctx context.Context, s *apiserver.Server, r Request) (*Result, error) {
	if err := errors.Join(ctx.Err(), r.check()); err != nil {
		return nil, err
	}
	// What is done around the request, such as storing its old object, stays out of its trace.
	aside := &trace.Journal{}
	c := &call{Request: r, pipeline: p, server: s, ctx: s.Context(ctx, apiserver.Admin, aside), journal: &trace.Journal{Direct: true}}
	err := c.prepare(ctx)
	if unjudged := cmp.Or(s.SnapshotErr(), aside.Err()); unjudged != nil {
		return nil, unjudged
	}
	if err != nil {
		return nil, err
	}
	if storage := c.resource.Storage; storage != nil && c.name != "" && !c.asNew && s.DB().Get(storage.Table.Key(c.namespace, c.name)) == nil {
		s.TakesAsNew(trace.With(c.ctx, c.journal), c.resource.Scope.Resource.GroupResource().String(), c.namespace, c.name)
	}
	receipt := c.receipt()
	req, err := c.httpRequest(store.WithReceipt(ctx, receipt))
	if err != nil {
		return nil, c.locate(err)
	}
	as := r.user
	if as == nil {
		as = apiserver.Admin
	}
	record := s.Serve(nil, req, as, c.journal)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if record.Unjudged != nil {
		return nil, c.locate(p.report(record).Secret().Error(record.Unjudged))
	}

	report := p.report(record)
	report.Document, report.Old, report.Given, report.GoType = c.doc, c.oldDoc, c.givenDocs, r.obj.GoType()
	if entry, resource := receipt.Entry(), c.resource; entry != nil && record.Code < http.StatusMultipleChoices {
		report.ReadBack = func() map[string]any { return resource.ReadBack(entry) }
	}
	if c.oldDoc != nil && !c.oldCreated {
		report.Rehearse = p.rehearsal(s, c.oldDoc)
	}
	result := &Result{holder: explain.Hold(report)}
	if report.Allowed() && !r.dryRun && c.answerIsNotTheObject() {
		report.Saved, report.Reread = c.saved(), c.resource
	}
	if err := p.admitPod(ctx, s, result); err != nil {
		return nil, c.locate(apiserver.OfPods(err))
	}
	p.observe(report)
	return result, nil
}

func (p *Pipeline) report(record *trace.Record) *explain.Report {
	report := &explain.Report{Record: record, Sources: p.sources, Snapshot: &p.settings.Config, Schemes: p.settings.Schemes}
	for _, f := range p.settings.Funcs {
		report.Functions = append(report.Functions, f.Name)
	}
	return report
}

func (p *Pipeline) observe(report *explain.Report) {
	for _, observe := range p.settings.Observers {
		observe(report)
	}
}

// check refuses what would otherwise be ignored, or would pass for a denial.
func (r Request) check() error {
	writesFields := r.verb != verbDelete && r.verb != verbConnect
	misplaced := map[string]bool{
		"Force":           r.force && r.verb != verbApply,
		"AsWritten":       r.asWritten && r.verb != verbApply,
		"AsNew":           r.asNew && (r.verb != verbCreate && r.verb != verbApply || r.subresource != ""),
		"DeleteOptions":   r.deleteOptions != nil && r.verb != verbDelete,
		"FieldValidation": r.fieldValidation != "" && !writesFields,
		"FieldManager":    r.fieldManager != "" && !writesFields,
		"Subresource":     r.subresource != "" && !writesFields,
		"DryRun":          r.dryRun && r.verb == verbConnect,
	}
	for _, option := range slices.Sorted(maps.Keys(misplaced)) {
		if misplaced[option] {
			return fmt.Errorf("the option %s does not go with this %s", option, r.verb)
		}
	}
	switch r.fieldValidation {
	case "", metav1.FieldValidationIgnore, metav1.FieldValidationWarn, metav1.FieldValidationStrict:
	default:
		return fmt.Errorf("FieldValidation is %q, and must be Ignore, Warn or Strict", r.fieldValidation)
	}
	switch {
	case r.verb == "":
		return errors.New("the Request is the zero value")
	case r.user != nil && r.user.GetName() == "":
		return errors.New("AsUser needs a name")
	}
	return nil
}

// receipt has a key if the response can be worked out later: it is what was stored, reading that
// calls nobody, and no audit event quotes it.
func (c *call) receipt() *store.Receipt {
	if c.verb != verbCreate || c.subresource != "" || c.resource.Storage == nil || c.resource.Converts || c.pipeline.settings.AuditPolicy != nil {
		return &store.Receipt{}
	}
	return &store.Receipt{Key: c.resource.Storage.Table.Key(c.namespace, c.name)}
}

// saved returns what a read gives now. A CRD is large and has no conversion, so it is decoded only if somebody asks.
func (c *call) saved() func() map[string]any {
	if resource, entry := c.resource, c.server.DB().Get(crd.Table.Key("", c.name)); resource.Scope.Kind == crd.DefinitionKind && entry != nil {
		return sync.OnceValue(func() map[string]any { return resource.ReadBack(entry) })
	}
	obj := c.read()
	return func() map[string]any { return obj }
}

// answerIsNotTheObject reports whether a read would return something else than the response.
func (c *call) answerIsNotTheObject() bool {
	if c.resource.Storage == nil || c.verb == verbConnect || c.target.Scope.Kind.Kind == "TokenRequest" {
		return false
	}
	// Taking away the last finalizer deletes the object.
	gone := c.verb != verbCreate && c.server.DB().Get(c.resource.Storage.Table.Key(c.namespace, c.name)) == nil
	return gone || c.verb == verbDelete || c.target.Scope.Kind != c.resource.Scope.Kind || c.resource.Scope.Kind == crd.DefinitionKind
}

// admitPod judges the Pod that an admitted workload would make, as a dry run.
func (p *Pipeline) admitPod(ctx context.Context, s *apiserver.Server, result *Result) error {
	report := explain.Of(result)
	if info := report.Record.Info; p.settings.Pods == nil || !report.Allowed() || info.Subresource != "" || info.Verb == "delete" {
		return nil
	}
	pod, err := p.settings.Pods(report.Response())
	if err != nil || pod == nil {
		return err
	}
	judged, err := p.admit(ctx, s, Request{verb: verbCreate, obj: source.Source(Objects(pod.In(s))), user: pod.Creator, dryRun: true})
	if err != nil {
		return err
	}
	report.Pod, report.Template = explain.Of(judged), pod.Template
	return nil
}

// keep stores documents as old objects are stored, and tells note what they lost.
func keep(ctx context.Context, s *apiserver.Server, docs []*manifest.Document, by metav1.ManagedFieldsOperationType, note func(string)) error {
	var errs []error
	for _, definitions := range []bool{true, false} {
		for _, doc := range docs {
			if (apiserver.KindOf(doc) == crd.DefinitionKind || xrd.Is(doc)) != definitions {
				continue
			}
			pruned, err := s.Keep(ctx, doc, by)
			if err != nil {
				errs = append(errs, apiserver.Locate(doc, err))
			} else if len(pruned) > 0 {
				note(fmt.Sprintf("the stored %s %s was pruned of %s", doc.Kind, doc.Name, strings.Join(pruned, ", ")))
			}
		}
	}
	return errors.Join(errs...)
}
