package api

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"testing/iotest"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/secret"
)

// observeBody gives the journal the body as far as the handler may read it.
func observeBody(req *http.Request, j *trace.Journal) io.ReadCloser {
	if req.Body == nil {
		return http.NoBody
	}
	var body bytes.Buffer
	body.Grow(int(min(max(req.ContentLength, 0), MaxRequestBytes)) + bytes.MinRead)
	_, err := body.ReadFrom(io.LimitReader(req.Body, MaxRequestBytes+1))
	j.Edit(func(r *trace.Record) { r.Body, r.ContentType = body.Bytes(), req.Header.Get("Content-Type") })
	if err != nil {
		return io.NopCloser(io.MultiReader(bytes.NewReader(body.Bytes()), iotest.ErrReader(err)))
	}
	return io.NopCloser(bytes.NewReader(body.Bytes()))
}

// observedSerializer gives the journal the bytes that are decoded, which for a
// patch are not the body.
type observedSerializer struct {
	runtime.NegotiatedSerializer
	journal *trace.Journal
}

func (s observedSerializer) DecoderToVersion(d runtime.Decoder, gv runtime.GroupVersioner) runtime.Decoder {
	return observedDecoder{s.NegotiatedSerializer.DecoderToVersion(d, gv), s.journal}
}

type observedDecoder struct {
	runtime.Decoder
	journal *trace.Journal
}

func (d observedDecoder) Decode(data []byte, kind *schema.GroupVersionKind, into runtime.Object) (runtime.Object, *schema.GroupVersionKind, error) {
	d.journal.Edit(func(r *trace.Record) { r.Input = data })
	return d.Decoder.Decode(data, kind, into)
}

// observeRegistry records a refusal that a registry makes itself, between the two stages
// of admission. There it compares an update with the stored revision, and runs the Go
// validation of a built-in kind. Upstream has no seam before either, but each has an
// error of its own.
func observeRegistry(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	j := trace.From(ctx)
	switch reached := j.Record().Reached(); {
	case reached.Before(trace.Prepare) || trace.CEL.Before(reached):
	case apierrors.IsInvalid(err):
		j.Refuse(trace.OpenAPI, trace.BuiltInValidation)
	case apierrors.IsConflict(err):
		j.Refuse(trace.Save, "")
	}
	return err
}

type (
	observedCreater      struct{ rest.Creater }
	observedNamedCreater struct{ rest.NamedCreater }
	observedDeleter      struct{ rest.GracefulDeleter }
	observedUpdater      struct {
		rest.Updater
		rest.Getter // for a patch
	}
)

func (o observedCreater) Create(ctx context.Context, obj runtime.Object, validate rest.ValidateObjectFunc, opts *metav1.CreateOptions) (runtime.Object, error) {
	created, err := o.Creater.Create(ctx, obj, validate, opts)
	return created, observeRegistry(ctx, err)
}

func (o observedNamedCreater) Create(ctx context.Context, name string, obj runtime.Object, validate rest.ValidateObjectFunc, opts *metav1.CreateOptions) (runtime.Object, error) {
	created, err := o.NamedCreater.Create(ctx, name, obj, validate, opts)
	return created, observeRegistry(ctx, err)
}

func (o observedUpdater) Update(ctx context.Context, name string, obj rest.UpdatedObjectInfo, onCreate rest.ValidateObjectFunc,
	onUpdate rest.ValidateObjectUpdateFunc, mayCreate bool, opts *metav1.UpdateOptions,
) (runtime.Object, bool, error) {
	updated, created, err := o.Updater.Update(ctx, name, obj, onCreate, onUpdate, mayCreate, opts)
	return updated, created, asStatus(ctx, observeRegistry(ctx, err))
}

// asStatus gives the error of a patch the status that the handler would. The handler also logs one that has
// none, such as that of an apply with an unknown field, and a library must write no log line.
func asStatus(ctx context.Context, err error) error {
	if _, has := err.(apierrors.APIStatus); has || err == nil || !trace.From(ctx).Record().Reached().Before(trace.Prepare) { // the handler does not unwrap either
		return err
	}
	return &apierrors.StatusError{ErrStatus: metav1.Status{Status: metav1.StatusFailure, Code: http.StatusInternalServerError, Message: err.Error()}}
}

func (o observedDeleter) Delete(ctx context.Context, name string, validate rest.ValidateObjectFunc, opts *metav1.DeleteOptions) (runtime.Object, bool, error) {
	deleted, atOnce, err := o.GracefulDeleter.Delete(ctx, name, validate, opts)
	return deleted, atOnce, observeRegistry(ctx, err)
}

// GetCorruptObjDeleter implements rest.CorruptObjectDeleterProvider, which the handler looks for.
func (o observedDeleter) GetCorruptObjDeleter() rest.GracefulDeleter {
	if provider, ok := o.GracefulDeleter.(rest.CorruptObjectDeleterProvider); ok {
		return provider.GetCorruptObjDeleter()
	}
	return nil
}

// observeSecret gives the journal the stored Secret that a patch is for. The error of a
// patch that fails may quote it, and comes before admission has seen it.
func (r *Resource) observeSecret(ctx context.Context, info *request.RequestInfo) {
	if info.Verb != "patch" || r.Scope.Resource.GroupResource() != secret.Resource {
		return
	}
	if entry := store.From(ctx).Get(r.Storage.Table.Key(info.Namespace, info.Name)); entry != nil {
		trace.From(ctx).Read(func() map[string]any {
			stored := r.Registry.New()
			_ = r.Storage.Decode(entry, stored) // what cannot be decoded was not quoted either
			return r.View(stored)
		})
	}
}
