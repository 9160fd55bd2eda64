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
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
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
// after. CRDs are paired by name, a Crossplane XRD stands for its CRDs, and other kinds in the
// two sources are counted.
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

	if err := report.replay(ctx, pairs, objects); err != nil {
		return nil, err
	}
	for _, p := range pairs {
		p.settleRemovals()
	}
	for _, p := range pairs {
		findings := p.findings()
		// A claim shares the author's lines with its composite resource, which has the XRD's name.
		if p.new != nil && p.new.xrd != "" && p.new.xrd != p.name {
			composite := pairs[slices.Index(report.CRDs, p.new.xrd)].findings()
			findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Version != "" && slices.ContainsFunc(composite, f.isRepeatedBy) })
		}
		report.Findings = append(report.Findings, findings...)
	}
	return report, nil
}

// replay runs each exported object, or exported CRD, through the pair that it belongs to.
func (r *Report) replay(ctx context.Context, pairs []*pair, objects []pipeline.Document) error {
	byKind, byName := map[schema.GroupKind]*pair{}, map[string]*pair{}
	for _, p := range pairs {
		if p.old != nil {
			byKind[schema.GroupKind{Group: p.old.Spec.Group, Kind: p.old.Spec.Names.Kind}], byName[p.name] = p, p
		}
	}
	for _, doc := range objects {
		if p := byKind[groupKind(doc)]; p != nil {
			p.objects, r.Objects = append(p.objects, doc.Object()), append(r.Objects, p.replay(ctx, doc))
		} else if p := byName[doc.Name]; p != nil && p.new != nil && groupKind(doc) == definitionKind {
			p.isAmongObjects, r.Objects = true, append(r.Objects, p.replayDefinition(ctx, doc))
		} else {
			count(&r.SkippedObjects, doc)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	// An old CRD that was exported is one of the cluster's objects too.
	for _, p := range pairs {
		if len(objects) > 0 && p.isRefused && !p.isAmongObjects && p.old.UID != "" {
			r.Objects = append(r.Objects, p.replayDefinition(ctx, p.old.doc))
		}
	}
	return ctx.Err()
}

// A pair is the two editions of one CRD. Either may be nil.
type pair struct {
	name     string
	old, new *definition
	changes  []*change
	// isRefused is set if the server does not take the new CRD in place of the old.
	isRefused bool
	// objects are those that were replayed, and isAmongObjects is set if the CRD itself was.
	objects        []*unstructured.Unstructured
	isAmongObjects bool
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
	return nil
}

// findings returns the worst first.
func (p *pair) findings() (findings []Finding) {
	for _, c := range p.changes {
		findings = append(findings, c.Finding)
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(b.Class.rank()-a.Class.rank(), cmp.Compare(a.Field, b.Field))
	})
	return findings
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
		if kind := groupKind(doc); kind == definitionKind || kind == xrd.Kind {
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
		crds, err := pipeline.Source(xrd.Expanded(source.Source(doc.Source))).Documents()
		if err != nil {
			return nil, err
		}
		for _, crd := range crds {
			if definitions[crd.Name], err = newDefinition(crd, loaded); err != nil {
				return nil, fmt.Errorf("%s: %w", doc.Position, err)
			}
			if groupKind(doc) == xrd.Kind {
				definitions[crd.Name].xrd = doc.Name
			}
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
