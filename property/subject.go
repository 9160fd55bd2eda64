package property

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// A subject is one kind, as one pipeline serves it.
type subject struct {
	// pipeline is a variant of the user's that nobody observes.
	pipeline   *pipeline.Pipeline
	kind       schema.GroupVersionKind
	definition *crd.Definition
	version    apiextensionsv1.CustomResourceDefinitionVersion
	checker    *example.Checker
	schemes    []*runtime.Scheme
	// hasAdmission is set if there is a webhook, a policy or a function, for whatever kind.
	hasAdmission bool
	// loaded are the pipeline's documents, in the order in which it stored them.
	loaded []*manifest.Document
	// locate finds a part of the version's schema in its file.
	locate func(fieldref.Path) pipeline.Position
}

func newSubject(ctx context.Context, p *pipeline.Pipeline, kind schema.GroupVersionKind) (*subject, error) {
	if p == nil {
		return nil, errors.New("the pipeline is nil")
	}
	s, origins := &subject{kind: kind}, &explain.Report{}
	var err error
	s.pipeline, err = p.With(pipeline.Option(settings.New(func(variant *settings.Settings) error {
		s.schemes, s.hasAdmission, origins.Snapshot = variant.Schemes, len(variant.Funcs) > 0, &variant.Config
		variant.Observers = nil
		variant.OnLoad = []settings.LoadObserver{{Loaded: func(sources apiserver.Sources) { origins.Sources = sources }}}
		return nil
	})))
	if err != nil {
		return nil, err
	}
	if s.definition, err = definitionOf(ctx, s.pipeline, kind); err != nil {
		return nil, err
	}
	index := slices.IndexFunc(s.definition.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == kind.Version })
	if s.version = s.definition.Spec.Versions[index]; s.version.Schema == nil {
		return nil, fmt.Errorf("%s has no schema for %s", s.definition.Name, kind.Version)
	}
	s.locate = func(path fieldref.Path) pipeline.Position {
		return pipeline.Position(origins.Position(trace.Origin{Revision: s.definition.Revision, Path: slices.Concat(shape.RootPath(index), path)}))
	}
	s.loaded = origins.Snapshot.SnapshotAdmission()
	for _, revision := range slices.Sorted(maps.Keys(origins.Sources)) {
		s.loaded = append(s.loaded, origins.Sources[revision])
	}
	s.hasAdmission = s.hasAdmission || slices.ContainsFunc(s.loaded, isAdmission)
	s.checker, err = example.NewChecker(s.version.Schema.OpenAPIV3Schema)
	return s, err
}

func definitionOf(ctx context.Context, p *pipeline.Pipeline, kind schema.GroupVersionKind) (_ *crd.Definition, err error) {
	cluster, err := p.NewCluster()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, cluster.Close()) }()
	server := apiserver.Of(cluster)
	resource, err := server.Find(server.Context(ctx, apiserver.Admin, &trace.Journal{}), kind)
	if err != nil {
		return nil, err
	}
	if !resource.Custom {
		return nil, fmt.Errorf("%s is built in, and only a custom resource has a schema to search", kind.Kind)
	}
	index, err := crd.In(server.DB())
	if err != nil {
		return nil, err
	}
	return index.ForKind(kind.GroupKind()), nil
}

func (s *subject) root() *shape.Node { return s.checker.Root() }

func (s *subject) hasStatus() bool {
	return s.version.Subresources != nil && s.version.Subresources.Status != nil
}

// anyElement is the key of the step [*].
const anyElement = "*"

// declared follows a path for as long as the schema describes it. It returns the last schema, and
// the steps that are left.
func (s *subject) declared(path fieldref.Path) (n *shape.Node, rest fieldref.Path) {
	n = s.root()
	for i, step := range path {
		next := n.At(path[i : i+1])
		if n.Item != nil && step.Key == anyElement {
			next = n.Item
		}
		if next == shape.Any {
			return n, path[i:]
		}
		n = next
	}
	return n, nil
}

// field names a path with [*] for each item and entry. All that is in an undeclared field counts as
// the field above it, but for the parts of the metadata.
func (s *subject) field(path fieldref.Path) string {
	if len(path) > 1 && path[0].Key == "metadata" {
		return path[:2].String()
	}
	n, _ := s.declared(path)
	return n.Field()
}

// isWithin reports whether a field is another, or lies below it.
func isWithin(field, outer string) bool {
	rest, ok := strings.CutPrefix(field, outer)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// parse reads a user's path, and refuses one that no object can have.
func (s *subject) parse(text string) (fieldref.Path, error) {
	path, err := fieldref.Parse(text)
	n, rest := s.declared(path)
	switch {
	case err != nil || len(rest) == 0 || path[0].Key == "metadata" || n.KeepsUnknown() || n.IsMap():
		return path, err
	case n.Item != nil:
		return nil, fmt.Errorf("%s has no field %s, because %s is a list; write %[3]s[*] for its items", s.kind.Kind, text, n.Field())
	}
	hint := ""
	if closest, ok := spelling.Closest(rest[0].Key, slices.Sorted(maps.Keys(n.Properties))); ok {
		hint = fmt.Sprintf("; did you mean %q?", closest)
	}
	return nil, fmt.Errorf("%s has no field %s%s", s.kind.Kind, text, hint)
}

// position returns where the schema describes the value at path, or else the nearest one above it.
func (s *subject) position(path fieldref.Path) pipeline.Position {
	n, _ := s.declared(path)
	return s.locate(n.Written())
}
