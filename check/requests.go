package check

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/pipeline"
)

// This file has the requests that the clients are made of.

// as returns the options of a request that sets fields.
func (r *rehearsal) as(by sender, more ...pipeline.RequestOption) []pipeline.RequestOption {
	return append(more, r.asUser(), pipeline.FieldManager(by.manager), pipeline.FieldValidation(cmp.Or(r.fieldValidation, by.fieldValidation)))
}

func (r *rehearsal) asUser() pipeline.RequestOption {
	if r.user == nil || r.earlier {
		return pipeline.RequestOption{}
	}
	return pipeline.AsUser(r.user.name, r.user.groups...)
}

func (it *item) stored() pipeline.Source {
	return pipeline.StoredAs(it.APIVersion, it.Kind, it.sentTo, it.Name)
}

func (r *rehearsal) create(ctx context.Context, it *item, by sender) outcome {
	return r.write(ctx, it, Create, pipeline.Create(it.rewritten(it.manifest), r.as(by)...))
}

// createAsWritten is for an object that kubectl and Helm cannot read or address. The server
// refuses it too, and says better where.
func (r *rehearsal) createAsWritten(ctx context.Context, it *item, by sender) outcome {
	answer, err := r.admit(ctx, pipeline.Create(it.source(), r.as(by, pipeline.DryRun())...))
	return r.answered(it, it.operation(), answer, err)
}

func (r *rehearsal) applyRequest(it *item, by sender, more ...pipeline.RequestOption) pipeline.Request {
	return pipeline.Apply(pipeline.Stored(), it.rewritten(it.manifest), r.as(by, append(more, pipeline.AsWritten())...)...)
}

func (r *rehearsal) apply(ctx context.Context, it *item, by sender, more ...pipeline.RequestOption) outcome {
	return r.write(ctx, it, it.operation(), r.applyRequest(it, by, more...))
}

// A diff is a patch, or why none could be made.
type diff struct {
	patchType types.PatchType
	patch     []byte
	err       error
}

func (d diff) empty() bool { return d.err == nil && string(d.patch) == "{}" }

// patch sends a diff unless it is empty.
func (r *rehearsal) patch(ctx context.Context, it *item, by sender, d diff) outcome {
	var out outcome
	switch {
	case d.empty() && r.exact:
		return r.unchanged(it)
	case d.err != nil:
		out = r.refuse(it, "no patch can be made for it: "+it.masker().Text(d.err.Error()))
	default:
		out = r.write(ctx, it, Update, pipeline.Patch(it.stored(), d.patchType, string(d.patch), r.as(by)...))
	}
	if !out.refused {
		return out
	}
	// To a patch with a mistyped value the server answers with the whole object. To an update it names the field.
	if _, _, mistyped := it.resource.Decode(encode(it.manifest.Object)); mistyped != nil || d.err != nil && !r.exact {
		return r.write(ctx, it, Update, pipeline.Update(pipeline.Stored(), it.rewritten(it.manifest), r.as(by)...))
	}
	return out
}

// tidy sends a JSON patch by which a client hands over fields or removes its old notes.
func (r *rehearsal) tidy(ctx context.Context, it *item, by sender, patch []byte) outcome {
	answer, err := r.admit(ctx, pipeline.Patch(it.stored(), types.JSONPatchType, string(patch), r.as(by)...))
	if err == nil {
		err = r.reread(ctx, it)
	}
	return r.answered(it, Update, answer, err)
}

// remove deletes an object, and leaves its dependents to the garbage collector.
func (r *rehearsal) remove(ctx context.Context, it *item) outcome {
	options := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}
	return r.write(ctx, it, Delete, pipeline.Delete(it.stored(), r.asUser(), pipeline.DeleteOptions(options)))
}

// forbiddenRead returns the refusal of a client that must read an object first, and may not.
func (r *rehearsal) forbiddenRead(ctx context.Context, it *item) (_ outcome, forbidden bool) {
	if r.user == nil || r.earlier || !r.exact {
		return outcome{}, false
	}
	config, err := r.cluster.RESTConfigFor(r.user.name, r.user.groups...)
	if err != nil {
		return r.failed(it.object, err), true
	}
	resource := it.resource.Scope.Resource
	at := api.Path(resource.GroupVersion())
	if it.sentTo != "" {
		at = path.Join(at, "namespaces", it.sentTo)
	}
	get := &http.Request{Method: http.MethodGet, Header: http.Header{}, URL: &url.URL{Path: path.Join(at, resource.Resource, it.Name)}}
	response, err := config.Transport.RoundTrip(get.WithContext(ctx))
	if err != nil {
		return r.failed(it.object, err), true
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusForbidden {
		return outcome{}, false
	}
	var status metav1.Status
	if err := json.NewDecoder(response.Body).Decode(&status); err != nil {
		return r.failed(it.object, fmt.Errorf("reading it as %s: %w", r.user.name, err)), true
	}
	out := r.deny(it, pipeline.Violation{Stage: pipeline.StageAuthorize, Message: status.Message, Value: it.Position})
	out.Code = response.StatusCode
	return out, true
}
