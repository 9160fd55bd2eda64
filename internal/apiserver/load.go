package apiserver

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	apiruntime "k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/internal/memo"
	"github.com/admitsim/admitsim/internal/trace"
)

// Sources maps the revisions of loaded objects to their documents.
type Sources map[int64]*manifest.Document

// loaded is what became of one document, wherever it was written.
type loaded struct {
	Stored
	unknown []unknownField
	err     error
}

// Load validates documents that are no exports, and stores all past admission. One of a
// later layer replaces its namesake in an earlier one. It reports every problem.
func (s *Server) Load(layers [][]*manifest.Document) (Sources, error) {
	docs, problems := s.latest(layers)
	var origins map[*manifest.Document]*manifest.Document
	if slices.ContainsFunc(docs, xrd.Is) {
		layers, origins = withDerivedCRDs(layers, docs)
		docs, problems = s.latest(layers)
	}
	results := make([]loaded, len(docs))
	sources := Sources{}
	var definitions []*crd.Definition

	// The objects of a batch may depend on those of the batches before.
	for batch := range dependent + 1 {
		var work errgroup.Group
		work.SetLimit(runtime.GOMAXPROCS(0))
		for i, doc := range docs {
			if s.batchOf(doc) == batch && batch != allocating && batch != pinned {
				work.Go(func() error { results[i] = s.load(doc, batch); return nil })
			} else if s.batchOf(doc) == batch {
				results[i] = s.load(doc, batch)
			}
		}
		_ = work.Wait() // problems are in the results
		for i, doc := range docs {
			if result := &results[i]; s.batchOf(doc) == batch && result.Content != nil {
				revision, _ := s.db.Swap(result.Table, result.Key, store.Any, s.withUsage(result.Stored))
				if sources[revision] = doc; result.Table == crd.Table {
					definitions, result.err = crd.Join(definitions, result.Content)
				}
			}
		}
	}
	for i, doc := range docs {
		// The objects of a CRD that was refused have nothing to add.
		if !errors.Is(results[i].err, ErrUnknownKind) || !slices.ContainsFunc(docs, func(d *manifest.Document) bool { return defines(d, doc) }) {
			problems = append(problems, results[i].problems(doc)...)
		}
	}
	return sources, errors.Join(blameXRDs(problems, origins)...)
}

func defines(definition, doc *manifest.Document) bool {
	if KindOf(definition) != crd.DefinitionKind {
		return false
	}
	obj := definition.Object()
	group, _ := fieldref.Path{}.Child("spec").Child("group").Get(obj)
	kind, _ := fieldref.Path{}.Child("spec").Child("names").Child("kind").Get(obj)
	return group == KindOf(doc).Group && kind == doc.Kind
}

// latest drops the documents that a later layer replaces.
func (s *Server) latest(layers [][]*manifest.Document) (docs []*manifest.Document, problems []error) {
	type identity struct{ group, kind, namespace, name string }
	type place struct{ layer, index int }
	seen := map[identity]place{}
	for n, layer := range layers {
		for _, doc := range layer {
			id := identity{KindOf(doc).Group, doc.Kind, doc.Namespace, doc.Name}
			if id.namespace == "default" || KindOf(doc) == crd.DefinitionKind || xrd.Is(doc) {
				id.namespace = ""
			}
			switch earlier, exists := seen[id]; {
			case !exists || doc.Name == "":
				seen[id], docs = place{n, len(docs)}, append(docs, doc)
			case earlier.layer == n:
				problems = append(problems, Problem(doc, fmt.Errorf("it is a duplicate of the one at %s", docs[earlier.index].Position())))
			default:
				seen[id], docs[earlier.index] = place{n, earlier.index}, doc
			}
		}
	}
	return docs, problems
}

// The batches, in order.
const (
	// independent objects are the same in every cluster, so they are worked out once.
	independent = iota
	// pinned Services name their addresses or ports, which allocating ones must not take.
	pinned
	allocating
	// dependent objects need a CRD.
	dependent
)

func (s *Server) batchOf(doc *manifest.Document) int {
	switch kind := KindOf(doc); {
	case s.config.Catalog.byVersion[kind.GroupVersion()] == nil:
		return dependent
	case kind.Group != "" || kind.Kind != "Service":
		return independent
	case bytes.Contains(doc.JSON(), []byte(`"clusterIP`)) || bytes.Contains(doc.JSON(), []byte(`"nodePort"`)):
		return pinned
	}
	return allocating
}

func (s *Server) load(doc *manifest.Document, batch int) loaded {
	if batch != independent {
		return s.validate(doc)
	}
	if KindOf(doc) == crd.DefinitionKind && s.config.Defers != nil && s.config.Defers(doc) {
		content, ok := crd.Postponed(doc.JSON(), func() (*store.Content, error) {
			result := s.validateOnce(doc)
			return result.Content, errors.Join(result.problems(doc)...)
		})
		if ok {
			return loaded{Stored: Stored{crd.Table, crd.Table.Key("", doc.Name), content}}
		}
	}
	return s.validateOnce(doc)
}

func (s *Server) validateOnce(doc *manifest.Document) loaded {
	result, _ := s.config.Catalog.loaded.Get(memo.KeyOf(doc.JSON(), thisHour()), len(doc.JSON()), func() (loaded, error) {
		return New(s.config, store.New()).validate(doc), nil
	})
	return result
}

func (s *Server) validate(doc *manifest.Document) (result loaded) {
	j := &trace.Journal{}
	ctx := s.Context(context.Background(), Admin, j)
	resource, err := s.Find(ctx, KindOf(doc))
	if err != nil {
		return loaded{err: err}
	}
	if size := len(doc.JSON()); size > api.MaxRequestBytes {
		return loaded{err: fmt.Errorf("it takes %d bytes as JSON, and the API server's limit for a request is %d", size, api.MaxRequestBytes)}
	}
	obj, unknown, err := resource.Decode(doc.JSON())
	if err != nil {
		return loaded{err: err}
	}
	result.unknown = unknownFields(resource, doc, unknown)
	if accessor, err := meta.Accessor(obj); err == nil && resource.Storage != nil && doc.Name != "" && IsExport(accessor) {
		result.Stored, result.err = s.export(ctx, resource, doc, obj)
		return result
	}
	if KindOf(doc) == crd.DefinitionKind {
		result.Table, result.Key = crd.Table, crd.Table.Key("", doc.Name)
		result.Content, result.err = crd.Accept(requestFor(ctx, resource, ""), obj, func(obj apiruntime.Object) apiruntime.Object {
			return own(resource, obj, Manager)
		})
		return result
	}
	result.Stored, result.err = s.createKeeping(ctx, resource, doc, obj)
	if result.err = cmp.Or(j.Err(), result.err); result.err == nil && xrd.Is(doc) {
		result.err = claimClash(doc.Object(), doc.Name)
	}
	return result
}

// createKeeping creates an object, and then puts back the status that the document gives it.
func (s *Server) createKeeping(ctx context.Context, resource *api.Resource, doc *manifest.Document, obj apiruntime.Object) (Stored, error) {
	namespace, written := NamespaceOf(resource, doc.Namespace), obj.DeepCopyObject()
	if resource.Storage != nil { // the server's own object of that name gives way
		if err := s.Remove(ctx, resource, resource.Storage.Table.Key(namespace, doc.Name)); err != nil {
			return Stored{}, err
		}
	}
	created, err := create(ctx, resource, obj, namespace, Manager)
	if err != nil {
		return Stored{}, err
	}
	restore(created, written, doc)
	data, err := resource.Storage.Encode(created)
	if err != nil {
		return Stored{}, err
	}
	accessor, err := meta.Accessor(created)
	if err != nil {
		return Stored{}, err
	}
	table := resource.Storage.Table
	return Stored{table, table.Key(namespace, accessor.GetName()), store.Bytes(data)}, nil
}
