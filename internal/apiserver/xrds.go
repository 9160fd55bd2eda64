package apiserver

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/internal/trace"
)

// This file does Crossplane's part for an XRD: it keeps the XRD's CRDs in step with it.

// crossplane is what refuses an XRD whose CRD the server would refuse.
const crossplane = "Crossplane"

// defineXRDs gives the cluster a CRD for XRDs, unless it has Crossplane's.
func (s *Server) defineXRDs() error {
	key := crd.Table.Key("", xrd.Resource.String())
	if s.db.Get(key) != nil {
		return nil
	}
	standIn := s.load(xrd.StandIn(), independent)
	if standIn.err == nil {
		s.db.Swap(crd.Table, key, 0, standIn.Content)
	}
	return standIn.err
}

// withDerivedCRDs adds, after each layer, one with the CRDs of those of its XRDs that are among kept.
// origins leads from each such CRD to its XRD.
func withDerivedCRDs(layers [][]*manifest.Document, kept []*manifest.Document) (all [][]*manifest.Document, origins map[*manifest.Document]*manifest.Document) {
	origins = map[*manifest.Document]*manifest.Document{}
	for _, layer := range layers {
		var derived []*manifest.Document
		for _, doc := range layer {
			if !xrd.Is(doc) || !slices.Contains(kept, doc) {
				continue
			}
			for _, definition := range xrd.CRDs(doc) {
				derived, origins[definition] = append(derived, definition), doc
			}
		}
		all = append(all, layer, derived)
	}
	return all, origins
}

// blameXRDs makes the problems of a derived CRD those of its XRD. It keeps those of the first to
// have any, since the XRD and its CRDs share most of their mistakes.
func blameXRDs(problems []error, origins map[*manifest.Document]*manifest.Document) []error {
	if len(origins) == 0 {
		return problems
	}
	speaker := map[*manifest.Document]*manifest.Document{}
	return slices.DeleteFunc(problems, func(problem error) bool {
		fault, ok := errors.AsType[*Fault](problem)
		if !ok {
			return false
		}
		doc, origin := fault.Document, fault.Document
		if derivedFrom := origins[doc]; derivedFrom != nil {
			origin = derivedFrom
		}
		if speaker[origin] == nil {
			speaker[origin] = doc
		}
		fault.Document = origin
		return speaker[origin] != doc
	})
}

// claimClash is the error for an XRD whose claim can get no CRD, or nil.
func claimClash(object map[string]any, name string) error {
	if errs := xrd.Clashes(object); len(errs) > 0 {
		return apierrors.NewInvalid(xrd.Kind, name, errs)
	}
	return nil
}

// serveXRD serves a write of XRDs, and then writes their CRDs. before is the CRDs as they are.
func (s *Server) serveXRD(w http.ResponseWriter, req *http.Request, info *request.RequestInfo, resource *api.Resource, admit whileDefined, before *crd.Index) error {
	x := &xrdAdmission{whileDefined: admit, server: s, admitted: map[string]admittedXRD{}}
	s.serve(w, req, info, resource, x)
	return errors.Join(x.follow(context.WithoutCancel(req.Context())), s.reconcile(req.Context(), before))
}

// xrdAdmission is the admission of one request for XRDs. After all else it tries each XRD's CRDs.
type xrdAdmission struct {
	whileDefined
	server *Server

	mu sync.Mutex
	// admitted has each XRD that passed, by its key.
	admitted map[string]admittedXRD
}

type admittedXRD struct {
	// old and new are nil for a create and a delete.
	old, new map[string]any
	before   *store.Entry
}

func (x *xrdAdmission) Validate(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	if err := x.whileDefined.Validate(ctx, a, o); err != nil || a.GetSubresource() != "" {
		return err
	}
	key := x.definition.Table().Key("", a.GetName())
	change := admittedXRD{old: contentOf(a.GetOldObject()), new: contentOf(a.GetObject()), before: x.server.db.Get(key)}
	if change.new != nil {
		if err := x.server.writeCRDsOf(ctx, change.new, []string{metav1.DryRunAll}); err != nil {
			trace.From(ctx).Refuse(trace.Validate, crossplane)
			return err
		}
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	x.admitted[key] = change
	return nil
}

func contentOf(obj runtime.Object) map[string]any {
	if u, ok := obj.(*unstructured.Unstructured); ok && u != nil {
		return u.DeepCopy().Object
	}
	return nil
}

// follow writes and deletes CRDs for the XRDs that the request has changed.
func (x *xrdAdmission) follow(ctx context.Context) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	var errs []error
	for key, change := range x.admitted {
		switch now := x.server.db.Get(key); {
		case now == nil && change.old != nil:
			errs = append(errs, x.server.deleteCRDsOf(ctx, change.old))
		case now != nil && change.new != nil && (change.before == nil || now.Revision != change.before.Revision):
			errs = append(errs, x.server.writeCRDsOf(ctx, change.new, nil))
		}
	}
	return errors.Join(errs...)
}

// definitions returns the resource of CRDs, and a context for work on it that is not the request's.
func (s *Server) definitions(ctx context.Context) (context.Context, *api.Resource, error) {
	ctx = s.Context(ctx, loopback, &trace.Journal{})
	resource, err := s.Find(ctx, crd.DefinitionKind)
	if err != nil {
		return nil, nil, err
	}
	return requestFor(ctx, resource, ""), resource, nil
}

// writeCRDsOf creates or updates the CRDs of an XRD, past admission. A refusal names the fields of the XRD.
func (s *Server) writeCRDsOf(ctx context.Context, object map[string]any, dryRun []string) error {
	name := (&unstructured.Unstructured{Object: object}).GetName()
	if err := claimClash(object, name); err != nil {
		return err
	}
	ctx, resource, err := s.definitions(ctx)
	if err != nil {
		return err
	}
	for nth, derived := range xrd.Derive(object) {
		if err := writeCRD(ctx, resource, derived, dryRun); err != nil {
			return refusalOfXRD(name, derived, nth, err)
		}
	}
	return nil
}

func writeCRD(ctx context.Context, resource *api.Resource, derived map[string]any, dryRun []string) error {
	data, _ := json.Marshal(derived) // it is decoded JSON
	obj, _, err := resource.Decode(data)
	if err != nil {
		return err
	}
	wanted, _ := meta.Accessor(obj) // it is a CRD
	overStored := func(_ context.Context, obj, stored runtime.Object) (runtime.Object, error) {
		to, _ := meta.Accessor(obj)
		from, _ := meta.Accessor(stored)
		to.SetResourceVersion(from.GetResourceVersion())
		to.SetFinalizers(from.GetFinalizers())
		return obj, nil
	}
	const orCreate = true
	_, _, err = resource.Registry.(rest.Updater).Update(ctx, wanted.GetName(), rest.DefaultUpdatedObjectInfo(obj, overStored),
		rest.ValidateAllObjectFunc, rest.ValidateAllObjectUpdateFunc, orCreate, &metav1.UpdateOptions{DryRun: dryRun})
	return err
}

// refusalOfXRD turns the refusal of the nth CRD of an XRD into one of the XRD.
func refusalOfXRD(name string, derived map[string]any, nth int, err error) error {
	refusal := apierrors.NewInvalid(xrd.Kind, name, nil)
	refusal.ErrStatus.Message += ": " + err.Error()
	var causes []metav1.StatusCause
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && status.ErrStatus.Details != nil {
		causes = status.ErrStatus.Details.Causes
	} else if bad, ok := errors.AsType[*api.DecodeError](err); ok {
		causes = []metav1.StatusCause{{Type: metav1.CauseTypeTypeInvalid, Field: bad.Path.String(), Message: err.Error()}}
	}
	for _, cause := range causes {
		cause.Field = crd.WrittenAt(cause.Field)
		if path, _ := fieldref.Resolve(cause.Field, derived); !slices.Equal(path, xrd.WrittenAt(path, nth)) {
			cause.Field = xrd.WrittenAt(path, nth).String()
		}
		refusal.ErrStatus.Details.Causes = append(refusal.ErrStatus.Details.Causes, cause)
	}
	return refusal
}

func (s *Server) deleteCRDsOf(ctx context.Context, object map[string]any) error {
	ctx, resource, err := s.definitions(ctx)
	if err != nil {
		return err
	}
	for _, derived := range xrd.Derive(object) {
		name := (&unstructured.Unstructured{Object: derived}).GetName()
		_, _, err := resource.Registry.(rest.GracefulDeleter).Delete(ctx, name, rest.ValidateAllObjectFunc, &metav1.DeleteOptions{})
		if err != nil && !apierrors.IsNotFound(err) {
			return fmt.Errorf("deleting the CRD %s with its XRD: %w", name, err)
		}
	}
	return nil
}
