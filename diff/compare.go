package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/pipeline"
)

// An Option configures [Compare].
type Option struct {
	objects []pipeline.Source
}

// Objects replays objects, such as the output of kubectl get -o yaml, as ones that were
// stored under the old CRDs.
func Objects(srcs ...pipeline.Source) Option { return Option{objects: slices.Clone(srcs)} }

// Compare reports what changes when the CRDs of before are replaced with those of
// after. CRDs are paired by name, and other kinds in the two sources are counted.
//
// A harmful change is a [Finding]. An error means that there is no report: a file cannot
// be read, a source has no CRD, or a CRD is invalid by itself. [pipeline.Problems] splits
// it into files and lines.
func Compare(ctx context.Context, before, after pipeline.Source, opts ...Option) (*Report, error) {
	report := &Report{FormatVersion: formatVersion, Findings: []Finding{}}
	olds, oldErr := report.load("old", before)
	news, newErr := report.load("new", after)
	objects, objectsErr := readObjects(opts)
	if err := errors.Join(oldErr, newErr, objectsErr, ctx.Err()); err != nil {
		return nil, err
	}

	report.CRDs = union(olds, news)
	pairs := make([]*pair, len(report.CRDs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range report.CRDs {
		pairs[i] = &pair{name: name, old: olds[name], new: news[name]}
		group.Go(func() error { return pairs[i].judge(ctx) })
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}

	byKind := map[schema.GroupKind]*pair{}
	for _, p := range pairs {
		report.Findings = append(report.Findings, p.findings...)
		if p.old != nil {
			byKind[schema.GroupKind{Group: p.old.Spec.Group, Kind: p.old.Spec.Names.Kind}] = p
		}
	}
	for _, doc := range objects {
		if p := byKind[groupKind(doc)]; p != nil {
			report.Objects = append(report.Objects, p.replay(ctx, doc))
		} else {
			count(&report.SkippedObjects, doc)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return report, nil
}

// A pair is the two editions of one CRD. Either may be nil.
type pair struct {
	name     string
	old, new *definition
	changes  []*change
	findings []Finding
	// spent counts the values in the examples that were searched for.
	spent int
}

// judge lists the changes, and then looks for the proof of each.
func (p *pair) judge(ctx context.Context) error {
	if err := p.compareDefinitions(ctx); err != nil {
		return fmt.Errorf("comparing %s: %w", p.name, err)
	}
	// What only a proof can judge has the first claim on the budget.
	unjudged := slices.DeleteFunc(slices.Clone(p.changes), func(c *change) bool { return c.Class != NotJudged })
	others := slices.DeleteFunc(slices.Clone(p.changes), func(c *change) bool { return c.Class == NotJudged })
	for _, c := range slices.Concat(unjudged, others) {
		if err := p.prove(ctx, c); err != nil {
			return fmt.Errorf("comparing %s: %w", p.name, err)
		}
	}
	for _, c := range p.changes {
		p.findings = append(p.findings, c.Finding)
	}
	slices.SortStableFunc(p.findings, func(a, b Finding) int {
		return cmp.Or(b.Class.rank()-a.Class.rank(), cmp.Compare(a.Field, b.Field))
	})
	return nil
}

var definitionKind = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}

// load reads one set of CRDs, by name.
func (r *Report) load(side string, src pipeline.Source) (map[string]*definition, error) {
	all, err := src.Documents()
	if err != nil {
		return nil, err
	}
	var docs []pipeline.Document
	var sources []pipeline.Source
	for _, doc := range all {
		if groupKind(doc) == definitionKind {
			docs, sources = append(docs, doc), append(sources, doc.Source)
		} else {
			count(&r.SkippedManifests, doc)
		}
	}
	if len(docs) == 0 {
		return nil, fmt.Errorf("%s: the %s manifests hold no CustomResourceDefinition", all[0].Position.File, side)
	}
	loaded, err := pipeline.New(pipeline.Load(sources...))
	if err != nil {
		return nil, err
	}
	definitions := map[string]*definition{}
	for _, doc := range docs {
		if definitions[doc.Name], err = newDefinition(doc, loaded); err != nil {
			return nil, fmt.Errorf("%s: %w", doc.Position, err)
		}
	}
	return definitions, nil
}

func readObjects(opts []Option) (docs []pipeline.Document, err error) {
	for _, o := range opts {
		for _, src := range o.objects {
			read, readErr := src.Documents()
			docs, err = append(docs, read...), errors.Join(err, readErr)
		}
	}
	return docs, err
}

func groupKind(doc pipeline.Document) schema.GroupKind {
	return schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind).GroupKind()
}

func count(counts *map[string]int, doc pipeline.Document) {
	if *counts == nil {
		*counts = map[string]int{}
	}
	(*counts)[groupKind(doc).String()]++
}

// union returns the keys of both maps, sorted.
func union[M ~map[string]V, V any](a, b M) []string {
	return slices.Sorted(maps.Keys(sets.KeySet(a).Union(sets.KeySet(b))))
}
