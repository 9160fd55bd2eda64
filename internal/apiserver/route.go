package apiserver

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/endpoints/request"

	"github.com/admitsim/admitsim/internal/apiserver/admission/chain"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/apiserver/kinds/basic"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/internal/trace"
)

// route hands an authorized request to its resource.
func route(w http.ResponseWriter, req *http.Request) {
	s := From(req.Context())
	trace.From(req.Context()).Enter(trace.Decode)
	info, _ := request.RequestInfoFrom(req.Context())
	definitions, err := crd.In(s.db)
	gv := schema.GroupVersion{Group: info.APIGroup, Version: info.APIVersion}
	switch version := s.config.Catalog.byVersion[gv]; {
	case err != nil:
	case !info.IsResourceRequest:
		err = s.describe(w, req, definitions)
	case version != nil && (info.APIPrefix == "api") == (gv.Group == ""):
		err = s.serveBuiltIn(w, req, info, version, definitions)
	default:
		err = s.serveCustom(w, req, info, definitions)
	}
	if err != nil {
		refuse(w, req, err)
	}
}

func (s *Server) serveBuiltIn(w http.ResponseWriter, req *http.Request, info *request.RequestInfo, version *api.Version, definitions *crd.Index) error {
	resources, err := version.Resources()
	if err != nil {
		return err
	}
	path := info.Resource
	if info.Subresource != "" {
		path += "/" + info.Subresource
	}
	resource := resources[path]
	if version.ReadOnly && (resource == nil || trace.IsWrite(info)) {
		return s.needsBuiltin(info.Verb + " of " + path)
	}
	switch refusal := version.Unrouted(req, info, resource); {
	case refusal != nil:
		trace.From(req.Context()).Refuse(trace.Decode, "")
		fail(w, req, refusal)
		return nil
	case path == "pods/log":
		return trace.Unsupported("there is no kubelet, so a Pod has no log")
	case version == crd.Definitions && info.Verb != "create":
		if err := definitions.Problem(info.Name); err != nil {
			return err
		}
	case trace.IsWrite(info):
		if resource, err = resource.ForWrite(req.Context()); err != nil {
			return err
		}
	}
	s.serve(w, req, info, resource, s.chain(req.Context()))
	if version != crd.Definitions || !trace.IsWrite(info) {
		return nil
	}
	return s.reconcile(req.Context(), definitions)
}

func (s *Server) serveCustom(w http.ResponseWriter, req *http.Request, info *request.RequestInfo, definitions *crd.Index) error {
	name := schema.GroupResource{Group: info.APIGroup, Resource: info.Resource}
	definition := definitions.ForResource(name)
	if definition == nil || !definition.Serves(info.APIVersion) {
		if s.config.Catalog.lacks(info.APIGroup) {
			return s.needsBuiltin(info.Verb + " of " + name.String())
		}
		if err := s.unsimulated(schema.GroupVersion{Group: info.APIGroup, Version: info.APIVersion}); err != nil {
			return err
		}
		s.notFound(w, req)
		return nil
	}
	resources, err := definition.Resources(req.Context(), info.APIVersion, s.routes.Load())
	if err != nil {
		return fmt.Errorf("serving %s: %w", definition.Name, err)
	}
	resource := resources[info.Subresource]
	switch {
	case !inScope(resources[""], info):
		http.NotFound(w, req)
		return nil
	case resource == nil:
		resources[""].Warn(req.Context())
		fail(w, req, apierrors.NewNotFound(name, info.Name))
		return nil
	case !trace.IsWrite(info):
		s.serve(w, req, info, resource, s.chain(req.Context()))
		return nil
	}
	ctx := store.WithParent(req.Context(), definition.AsParent())
	if admit := (whileDefined{s.chain(req.Context()), definition}); name != xrd.Resource {
		s.serve(w, req.WithContext(ctx), info, resource, admit)
	} else if err := s.serveXRD(w, req.WithContext(ctx), info, resource, admit, definitions); err != nil {
		return err
	}

	// The CRD may have been deleted meanwhile, and its last object may have gone.
	if definitions, err = crd.In(s.db); err != nil {
		return err
	}
	if definition = definitions.ForResource(name); definition == nil || !definition.CleanupDue(s.db) {
		return nil
	}
	return s.reconcile(req.Context(), definitions)
}

// notFound answers in go-restful's words for a path under one of its roots, and else in net/http's.
func (s *Server) notFound(w http.ResponseWriter, req *http.Request) {
	path := segments(req)
	inGroup := func(v *api.Version) bool { return v.Group == path[1] }
	if path[0] == "api" || path[0] == "version" || path[0] == "apis" && len(path) > 1 && slices.ContainsFunc(s.config.Catalog.versions, inGroup) {
		fail(w, req, api.RoutingError(http.StatusNotFound))
		return
	}
	http.NotFound(w, req)
}

func segments(req *http.Request) []string { return strings.Split(strings.Trim(req.URL.Path, "/"), "/") }

// inScope reports whether the path has a namespace just where a custom resource needs one.
func inScope(resource *api.Resource, info *request.RequestInfo) bool {
	if resource.Namespaced {
		return info.Namespace != "" || info.Verb == "list" || info.Verb == "watch"
	}
	return info.Namespace == ""
}

func (s *Server) serve(w http.ResponseWriter, req *http.Request, info *request.RequestInfo, resource *api.Resource, admit admission.Interface) {
	if trace.IsWrite(info) {
		s.noteUnread(req.Context(), info, resource)
	}
	if s.Working && trace.IsWrite(info) {
		s.assume(req.Context(), info, resource)
	}
	if s.SweepsNamespaces && resource.Namespaced && trace.IsWrite(info) {
		req = req.WithContext(s.whileActive(req.Context(), info))
	}
	resource.Serve(w, req, admit, createGate)
}

func (s *Server) chain(ctx context.Context) *chain.Chain {
	return &chain.Chain{Plugins: s.config.Plugins, Funcs: s.config.Funcs, Routes: s.routes.Load(), Host: Host{s, ctx}}
}

// assume puts in place what a working cluster would have by the time of a write.
func (s *Server) assume(ctx context.Context, info *request.RequestInfo, resource *api.Resource) {
	assumed := resource.Namespaced && (s.config.AssumesNamespace == nil || s.config.AssumesNamespace(info.Namespace))
	if key := live.Namespaces.Key("", info.Namespace); assumed && s.db.Get(key) == nil {
		if _, ok := s.db.Swap(live.Namespaces, key, 0, live.MarkAssumed(basic.Namespace(info.Namespace, time.Now()))); ok {
			Assumed(ctx, "the namespace "+info.Namespace+" exists, with no labels of its own")
		}
	}
	if s.config.Assume != nil {
		s.config.Assume(ctx, info)
	}
}

// Assumed records an assumption that is harmless in itself.
func Assumed(ctx context.Context, what string) { trace.From(ctx).Assume(trace.Assumption{Text: what}) }

func (s *Server) reconcile(ctx context.Context, before *crd.Index) error {
	s.reconciling.Lock()
	defer s.reconciling.Unlock()
	// This is the controllers' work and not the request's, so it has its own journal.
	return crd.Reconcile(s.Context(context.WithoutCancel(ctx), loopback, &trace.Journal{}), before, s.routes.Load())
}

// whileDefined refuses new objects of a CRD that is being deleted.
type whileDefined struct {
	*chain.Chain
	definition *crd.Definition
}

func (c whileDefined) Admit(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	if a.GetOperation() == admission.Create && c.definition.Terminating() {
		trace.From(ctx).Refuse(trace.Mutate, "")
		return c.definition.RefuseCreate(a.GetName())
	}
	return c.Chain.Admit(ctx, a, o)
}
