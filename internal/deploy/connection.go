package deploy

import (
	"cmp"
	"context"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/internal/apiserver/kinds/intree"
	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/deploy/workload"
	"github.com/admitsim/admitsim/pipeline"
)

// A connection sends a client's requests to a cluster. It is the [client.Cluster].
type connection struct {
	*cluster
	user    *User
	details Details
	// controllers is nil if nothing depends on what they do after a write.
	controllers *workload.Controllers
	// isNew tells the objects that do not exist, whatever a snapshot says.
	isNew func(*object.Given) bool
}

// present returns the connection for the inputs.
func (c *cluster) present() *connection {
	return &connection{c, c.User, c.Details, c.newControllers(c.Pods), func(*object.Given) bool { return false }}
}

func (c *cluster) newControllers(pods bool) *workload.Controllers {
	return &workload.Controllers{Server: c.server, Admit: c.admit, Pods: pods}
}

// past returns the connection for the old manifests. The administrator sends them, and no
// quota stands in their way: they are in its usage already, or will be counted.
func (c *cluster) past(ctx context.Context) (context.Context, *connection) {
	return intree.Against(ctx, nil), &connection{cluster: c, isNew: func(*object.Given) bool { return true }}
}

// as returns the options of a request that sets fields.
func (c *connection) as(by client.Sender, more ...pipeline.RequestOption) []pipeline.RequestOption {
	return append(more, c.asUser(), pipeline.FieldManager(by.Manager), pipeline.FieldValidation(cmp.Or(c.FieldValidation, by.FieldValidation)))
}

func (c *connection) asUser() pipeline.RequestOption {
	if c.user == nil {
		return pipeline.RequestOption{}
	}
	return pipeline.AsUser(c.user.Name, c.user.Groups...)
}

// asNew is for a create or an apply.
func (c *connection) asNew(it *object.Item) pipeline.RequestOption {
	if it.Current != nil || !c.isNew(it.Given) {
		return pipeline.RequestOption{}
	}
	return pipeline.AsNew()
}

func stored(it *object.Item) pipeline.Source {
	return pipeline.StoredAs(it.APIVersion, it.Kind, it.SentTo, it.Name)
}

func (c *connection) Create(ctx context.Context, it *object.Item, by client.Sender) object.Outcome {
	return c.write(ctx, it, object.Create, pipeline.Create(it.Rewritten(it.Manifest), c.as(by, c.asNew(it))...))
}

func (c *connection) CreateAsWritten(ctx context.Context, it *object.Item, by client.Sender) object.Outcome {
	answer, err := c.admit(ctx, pipeline.Create(it.AtHome(), c.as(by, pipeline.DryRun())...))
	return c.answered(it, it.Operation(), answer, err)
}

func (c *connection) applyRequest(it *object.Item, by client.Sender, opts ...pipeline.RequestOption) pipeline.Request {
	return pipeline.Apply(pipeline.Stored(), it.Rewritten(it.Manifest), c.as(by, append(opts, pipeline.AsWritten(), c.asNew(it))...)...)
}

func (c *connection) Apply(ctx context.Context, it *object.Item, by client.Sender, opts ...pipeline.RequestOption) object.Outcome {
	return c.write(ctx, it, it.Operation(), c.applyRequest(it, by, opts...))
}

func (c *connection) DryRun(ctx context.Context, it *object.Item, by client.Sender) object.Outcome {
	answer, err := c.admitCounted(ctx, it, c.applyRequest(it, by, pipeline.Force(), pipeline.DryRun()))
	return c.unlessUnseen(ctx, c.answered(it, it.Operation(), answer, err))
}

func (c *connection) Patch(ctx context.Context, it *object.Item, by client.Sender, d client.Diff) object.Outcome {
	if d.Empty() {
		return c.Unchanged(it)
	}
	return c.sendPatch(ctx, it, by, d)
}

func (c *connection) sendPatch(ctx context.Context, it *object.Item, by client.Sender, d client.Diff) (out object.Outcome) {
	if d.Err != nil {
		out = c.Refuse(it, "no patch can be made for it: "+it.Masker().Text(d.Err.Error()))
	} else if out = c.write(ctx, it, object.Update, pipeline.Patch(stored(it), d.Type, string(d.Patch), c.as(by)...)); !out.Refused {
		return out
	}
	// To a patch with a mistyped value the server answers with the whole object. To an update it names the field.
	if _, _, mistyped := it.Resource.Decode(object.Encode(it.Manifest.Object)); mistyped != nil {
		return c.Replace(ctx, it, by)
	}
	return out
}

func (c *connection) Replace(ctx context.Context, it *object.Item, by client.Sender) object.Outcome {
	return c.replace(ctx, it, by, it.Rewritten(it.Manifest))
}

func (c *connection) replace(ctx context.Context, it *object.Item, by client.Sender, with pipeline.Source) object.Outcome {
	return c.write(ctx, it, object.Update, pipeline.Update(pipeline.Stored(), with, c.as(by)...))
}

func (c *connection) Tidy(ctx context.Context, it *object.Item, by client.Sender, patch []byte) object.Outcome {
	answer, err := c.admit(ctx, pipeline.Patch(stored(it), types.JSONPatchType, string(patch), c.as(by)...))
	if err == nil {
		err = c.Get(ctx, it)
	}
	return c.answered(it, object.Update, answer, err)
}

func (c *connection) Delete(ctx context.Context, it *object.Item) object.Outcome {
	options := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}
	return c.write(ctx, it, object.Delete, pipeline.Delete(stored(it), c.asUser(), pipeline.DeleteOptions(options)))
}

func (c *connection) ForbiddenRead(ctx context.Context, it *object.Item) (_ object.Outcome, forbidden bool) {
	if c.user == nil {
		return object.Outcome{}, false
	}
	config, err := c.front.RESTConfigFor(c.user.Name, c.user.Groups...)
	if err != nil {
		return c.Failed(it.Given, err), true
	}
	config.WarningHandler = rest.NoWarnings{}
	_, err = dynamic.NewForConfigOrDie(config).Resource(it.Resource.Scope.Resource).Namespace(it.SentTo).Get(ctx, it.Name, metav1.GetOptions{})
	if !apierrors.IsForbidden(err) { // any other failure comes up again with the write
		return object.Outcome{}, false
	}
	out := it.Deny(pipeline.Violation{Stage: pipeline.StageAuthorize, Message: err.Error(), Value: it.Position})
	out.Code = http.StatusForbidden
	return out, true
}

func (c *connection) Old(o *object.Given) *object.Given { return c.deployed.find(o) }

func (c *connection) Unchanged(it *object.Item) object.Outcome {
	out := it.Admit(object.Update)
	if out.Unchanged = true; c.details.Trace {
		out.TraceText = "no request is sent, because nothing would change\n"
	}
	if c.details.Saved {
		out.Saved = &unstructured.Unstructured{Object: it.Masker(c.config.secrets...).Value(nil, it.Current.Object).(map[string]any)}
	}
	return out
}

func (c *connection) Refuse(it *object.Item, why string) object.Outcome {
	return it.Deny(pipeline.Violation{Stage: object.StageClient, Source: c.Via, Message: why, Value: it.Position})
}

// answered is the outcome of a request.
func (c *connection) answered(it *object.Item, op object.Operation, answer *pipeline.Result, err error) object.Outcome {
	if err != nil {
		out := c.Failed(it.Given, err)
		out.Operation, out.Item = op, it
		return out
	}
	return Answered(it, op, answer, c.details)
}
