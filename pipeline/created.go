package pipeline

import (
	"context"
	"errors"
	"net/http"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// Created is, as an old object, one that admin creates first, through every stage. So it is
// stored as the mutators leave it, which a plain old object is not: use it to test a rule
// on a field that a webhook defaults. For an [Apply], it is created by an apply.
//
// It replaces its namesake. If the create is denied, Admit fails. [Given] and [Seed] take such
// a source too, and create its objects in order, after they have stored the others.
func Created(src Source) Source { return Source(source.Source(src).Created()) }

// readStored returns the objects that are to be stored as they are, and those that are to be created.
func (p *Pipeline) readStored(srcs []Source) (kept, created []*manifest.Document, err error) {
	var errs []error
	for _, src := range srcs {
		plain, isCreated := source.Source(src).Plain()
		set, err := plain.Read(p.settings.Schemes)
		if errs = append(errs, err); isCreated {
			created = append(created, set.Documents...)
		} else {
			kept = append(kept, set.Documents...)
		}
	}
	return kept, created, errors.Join(errs...)
}

// create sends the objects of a [Created] source, by a create or an apply.
func (p *Pipeline) create(ctx context.Context, s *apiserver.Server, by verb, docs ...*manifest.Document) error {
	for _, doc := range docs {
		result, err := p.admit(ctx, s, Request{verb: by, old: source.Stored(source.Reference{}), obj: source.Of(doc), asNew: true})
		if err != nil {
			return err
		}
		// A workload is stored even if its Pod is denied. The denial is not wrapped, or the
		// error could pass for the verdict on the request that follows.
		if explain.Of(result).Record.Code >= http.StatusMultipleChoices {
			return apiserver.Problem(doc, errors.New("it was to be created first, and was denied: "+result.Mask(result.Err().Error())))
		}
	}
	return nil
}

// rehearsal returns a function that tells what a create would make of an old object. It
// works on a copy of the cluster, unobserved, and returns nil if there is no verdict.
func (p *Pipeline) rehearsal(s *apiserver.Server, old *manifest.Document) func() *explain.Report {
	return func() *explain.Report {
		unobserved, scratch := *p, s.Fork()
		unobserved.settings.Observers, unobserved.settings.Pods = nil, nil
		defer scratch.DB().Close()
		result, err := unobserved.admit(context.Background(), scratch, Create(Source(source.Of(old)), AsNew(), DryRun()))
		if err != nil {
			return nil
		}
		return explain.Of(result)
	}
}
