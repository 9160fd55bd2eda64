package apiserver

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apiserver/pkg/registry/rest"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/apiserver/kinds/basic"
	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/internal/memo"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/upstream"
)

// ErrUnknownKind is wrapped by the error for a kind that no CRD defines.
var ErrUnknownKind = errors.New("unknown kind")

// Catalog is the group versions that a cluster serves beside those of its CRDs.
type Catalog struct {
	versions  []*api.Version // in the order of discovery
	byVersion map[schema.GroupVersion]*api.Version

	// loaded shares what Load makes of a document between pipelines.
	loaded    *memo.Cache[loaded]
	openAPIV2 func() ([]*spec.Swagger, error)
	openAPIV3 memo.Map[string, http.Handler]
	// withoutCRDs holds the description of a cluster that has none.
	withoutCRDs memo.Slots
}

// NewCatalog does no work until a version is asked for.
func NewCatalog(versions ...*api.Version) *Catalog {
	c := &Catalog{versions: versions, byVersion: map[schema.GroupVersion]*api.Version{}, loaded: memo.NewCache[loaded](32 << 20)}
	for _, v := range versions {
		c.byVersion[v.GroupVersion] = v
	}
	c.openAPIV2 = sync.OnceValues(func() ([]*spec.Swagger, error) { return api.OpenAPIV2(versions) })
	return c
}

// Basic is the catalog of a cluster without the built-in kinds.
var Basic = NewCatalog(append(basic.Versions(), crd.Definitions)...)

// lacks reports whether a real server would have a group that the catalog leaves out.
func (c *Catalog) lacks(group string) bool {
	return c == Basic && group != crd.DefinitionKind.Group && upstream.IsBuiltIn(group)
}

func (s *Server) needsBuiltin(what string) error {
	return s.config.Remedies.Missing(trace.NeedBuiltinKinds, "", what+" needs the built-in kinds")
}

// ForKind implements policies.Host.
func (s *Server) ForKind(ctx context.Context, kind schema.GroupVersionKind) (*api.Resource, error) {
	if version := s.config.Catalog.byVersion[kind.GroupVersion()]; version != nil {
		resources, err := version.Resources()
		for _, resource := range resources {
			if resource.Scope.Kind == kind && resource.Scope.Subresource == "" {
				return resource, nil
			}
		}
		if err != nil {
			return nil, err
		}
	}
	definitions, err := crd.In(s.db)
	if err != nil {
		return nil, err
	}
	if definition := definitions.ForKind(kind.GroupKind()); definition != nil && definition.Serves(kind.Version) {
		resources, err := definition.Resources(ctx, kind.Version, s.routes.Load())
		return resources[""], err
	}
	if s.config.Catalog.lacks(kind.Group) && replacement(kind) == "" {
		return nil, s.needsBuiltin(describeKind(kind))
	}
	return nil, nil
}

// Capitalized implements policies.Host.
func (s *Server) Capitalized(kind schema.GroupVersionKind) schema.GroupVersionKind {
	var known []string
	if version := s.config.Catalog.byVersion[kind.GroupVersion()]; version != nil {
		resources, _ := version.Resources() // ForKind reports the errors
		for _, resource := range resources {
			known = append(known, resource.Scope.Kind.Kind)
		}
	} else if definitions, err := crd.In(s.db); err == nil {
		for _, d := range definitions.Published()[kind.GroupVersion()] {
			known = append(known, d.Status.AcceptedNames.Kind)
		}
	}
	if i := slices.IndexFunc(known, func(k string) bool { return strings.ToLower(k) == kind.Kind }); i >= 0 {
		kind.Kind = known[i]
	}
	return kind
}

// Find is ForKind with an error that explains a kind which the cluster does not have.
// It never lacks the kind of an XRD.
func (s *Server) Find(ctx context.Context, kind schema.GroupVersionKind) (*api.Resource, error) {
	if kind.GroupKind() == xrd.Kind {
		if err := s.defineXRDs(); err != nil {
			return nil, err
		}
	}
	switch resource, err := s.ForKind(ctx, kind); {
	case s.SnapshotErr() != nil:
		return nil, s.SnapshotErr()
	case resource != nil && !resource.Custom && s.switchedOff(kind):
		return nil, fmt.Errorf("%s is not served by the cluster of the snapshot, which is Kubernetes %s", describeKind(kind), s.config.Snapshot.Release)
	case resource != nil && resource.Custom:
		if err := s.unestablished(kind); err != nil {
			return nil, err
		}
		return resource, err
	case resource != nil || err != nil:
		return resource, err
	case kind.GroupVersion().String() == snapshotfile.APIVersion:
		return nil, errors.New("this is a snapshot and no manifest; give it to --cluster, or in Go to pipeline.Snapshot")
	}
	if err := s.unsimulated(kind.GroupVersion()); err != nil {
		return nil, err
	}
	definitions, err := crd.In(s.db)
	if err != nil {
		return nil, err
	}
	name := describeKind(kind)
	if definition := definitions.ForKind(kind.GroupKind()); definition != nil {
		return nil, fmt.Errorf("%s is %w; the versions that %s serves are %v", name, ErrNotServed, definition.Name, definition.Served())
	}
	for _, d := range definitions.All {
		if d.Spec.Group == kind.Group && d.Spec.Names.Kind == kind.Kind && upstream.IsBuiltIn(kind.Group) {
			return nil, fmt.Errorf("%s is not served, because the API server passes no request for a group of its own to a CRD such as %s", name, d.Name)
		}
	}
	if advice := replacement(kind); advice != "" {
		return nil, fmt.Errorf("%s is %w by Kubernetes %s; %s", name, ErrNotServed, upstream.Current(), advice)
	}
	return nil, s.unknownKind(kind, definitions)
}

// unestablished is the error for a kind that discovery lacks because of its CRD's caBundle, so that no
// client can send it. Whoever serves the conversion replaces that bundle, as envtest does.
func (s *Server) unestablished(kind schema.GroupVersionKind) error {
	definitions, err := crd.In(s.db)
	if err != nil {
		return err
	}
	d, routes := definitions.ForKind(kind.GroupKind()), s.routes.Load()
	if d == nil || !d.HasBadCABundle() || routes.Serves(d.Name) || routes.Mux != nil {
		return nil
	}
	return fmt.Errorf("%s is not served, because the CRD %s is not established: the caBundle of its conversion webhook holds no certificate; "+
		"correct it or leave it out", describeKind(kind), d.Name)
}

func describeKind(kind schema.GroupVersionKind) string {
	return kind.GroupVersion().String() + " " + kind.Kind
}

// replacement says what to use in place of a built-in kind's old version, if it is one.
func replacement(kind schema.GroupVersionKind) string {
	switch {
	case kind.Kind == "PodSecurityPolicy" && (kind.Group == "policy" || kind.Group == "extensions"):
		return "it was removed in favour of the pod-security.kubernetes.io labels on namespaces"
	case !upstream.IsBuiltIn(kind.Group) || !strings.Contains(kind.Version, "alpha") && !strings.Contains(kind.Version, "beta"):
		return ""
	}
	// The type may name another old version, so the kind is followed to its group's stable one.
	type replaced interface {
		APILifecycleReplacement() schema.GroupVersionKind
	}
	obj, _ := clientgoscheme.Scheme.New(kind) // nil for a type that has left k8s.io/api
	if old, ok := obj.(replaced); ok {
		kind = old.APILifecycleReplacement()
	}
	for _, version := range []string{"v2", "v1"} {
		stable := kind.GroupKind().WithVersion(version)
		if clientgoscheme.Scheme.Recognizes(stable) || stable == crd.DefinitionKind || stable.String() == "apiregistration.k8s.io/v1, Kind=APIService" {
			return "use " + describeKind(stable)
		}
	}
	return ""
}

// ForResource returns nil for a resource that the cluster does not have. A
// subresource is written as in pods/status.
func (s *Server) ForResource(ctx context.Context, resource schema.GroupVersionResource) *api.Resource {
	if version := s.config.Catalog.byVersion[resource.GroupVersion()]; version != nil {
		resources, _ := version.Resources()
		return resources[resource.Resource]
	}
	name, subresource, _ := strings.Cut(resource.Resource, "/")
	if definitions, err := crd.In(s.db); err == nil {
		if d := definitions.ForResource(schema.GroupResource{Group: resource.Group, Resource: name}); d != nil && d.Serves(resource.Version) {
			resources, _ := d.Resources(ctx, resource.Version, s.routes.Load())
			return resources[subresource]
		}
	}
	return nil
}

// Types implements policies.Host. A server gives its policies the OpenAPI document of
// the kind's own group, which lacks a kind such as Scale or Eviction that only another
// group's subresource takes, and the options of a connection.
func (s *Server) Types(kind schema.GroupVersionKind) managedfields.TypeConverter {
	if kind == crd.ScaleKind {
		return api.NoTypes()
	}
	if version := s.config.Catalog.byVersion[kind.GroupVersion()]; version != nil && version.Models != nil {
		resources, _ := version.Resources()
		for _, resource := range resources {
			if _, connects := resource.Registry.(rest.Connecter); resource.Scope.Kind == kind && !connects {
				return version.Models
			}
		}
		return api.NoTypes()
	}
	if definitions, err := crd.In(s.db); err == nil && definitions.ForKind(kind.GroupKind()) != nil {
		if types, err := definitions.ForKind(kind.GroupKind()).Types(); err == nil {
			return types
		}
	}
	return nil
}
