package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authentication/user"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/kinds/intree"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/deploy/workload"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// An OwnClient runs the user's program against the cluster of a kubeconfig. If that fails, the
// complaint is what it wrote to standard error.
type OwnClient func(kubeconfig []byte) (complaint string, err error)

// Running judges the writes of a client in place of the inputs.
func Running(own OwnClient) Option {
	return Option{func(o *Options) {
		o.witness, o.StrictNamespaces = &witness{client: own}, true
		o.Server = append(o.Server, pipeline.AllowLoopbackWebhooks(), pipeline.Option(settings.New(func(s *settings.Settings) error {
			s.Witness = o.witness
			return nil
		})))
	}}
}

// A witness follows the requests of an [OwnClient], and does what controllers would do after each write.
type witness struct {
	client OwnClient
	// ctx outlasts a signal, since the client may still write while it stops.
	ctx context.Context
	// connection is nil while the cluster starts.
	*connection
	// writing lets one write in at a time, so that none falls between the reading and the saving of a quota.
	writing sync.Mutex

	mu     sync.Mutex
	writes []seenWrite
	// problems are the reasons for no verdict that belong to no write of the client.
	problems []error
}

// runOwnClient reports the writes once the client has ended, since only then is it known which refusals it expected.
func (c *Check) runOwnClient(ctx context.Context, take func(object.Outcome) error) error {
	w := c.witness
	w.ctx = context.WithoutCancel(ctx)
	stage, err := c.newCluster(pipeline.CollectGarbage(), pipeline.DeleteNamespaces())
	if err != nil {
		return err
	}
	defer stage.close()
	stage.restoreRoutes()
	intree.MakeRoomForServices(stage.server.DB(), manyServices)
	w.connection = stage.present()
	if err := errors.Join(workload.FinishAll(stage.inside(ctx)), w.countQuotas()); err != nil {
		return err
	}
	kubeconfig, err := stage.front.Listen(0)
	if err != nil {
		return err
	}
	complaint, failure := w.client(kubeconfig)

	w.writing.Lock() // something that the client left running may still be writing
	defer w.writing.Unlock()
	w.mu.Lock()
	writes, problems := w.writes, w.problems
	w.mu.Unlock()
	for _, out := range worthReporting(writes, complaint) {
		if out.Retry != nil {
			out = out.Retry(w.ctx, out)
		}
		if out.Refused || len(out.Withheld) > 0 { // that is why it failed
			failure = nil
		}
		if err := take(out); err != nil {
			return err
		}
	}
	return errors.Join(append(problems, failure)...)
}

// manyServices stands for the number that the client will create.
const manyServices = 10000

func (w *witness) countQuotas() (err error) {
	for _, entry := range w.server.DB().List(live.Namespaces.Prefix("")) {
		err = errors.Join(err, w.controllers.Count(w.ctx, strings.TrimPrefix(entry.Key, live.Namespaces.Prefix(""))))
	}
	return err
}

func (w *witness) Around(req *http.Request, serve func()) {
	if req.Method != http.MethodGet {
		w.writing.Lock()
		defer w.writing.Unlock()
	}
	serve()
}

func (w *witness) Saw(result explain.Holding, sender user.Info) {
	answer, report := result.(*pipeline.Result), explain.Of(result)
	record, info := report.Record, report.Record.Info
	_, byController := sender.(apiserver.Controller)
	var err error
	if record.Unjudged != nil {
		err = report.Secret().Error(record.Unjudged)
	}
	if w.connection != nil && trace.IsWrite(info) {
		_, namespace, name := report.Target()
		resource := w.server.ForResource(w.inside(w.ctx), schema.GroupVersionResource{Group: info.APIGroup, Version: info.APIVersion, Resource: info.Resource})
		isStored, admitted := resource != nil && resource.Storage != nil, answer.Allowed()
		if !byController && (isStored || !admitted) { // an admitted review is only a question
			w.note(w.judged(answer, resource, err))
			err = nil
		}
		if isStored && admitted && !record.DryRun {
			err = workload.Finish(w.inside(w.ctx), resource, namespace, cmp.Or(name, object.Text(report.Response(), "metadata", "name")))
		}
	}
	if err != nil {
		w.fail(fmt.Errorf("could not judge the request to %s %s: %w", info.Verb, info.Path, err))
	}
}

func (w *witness) note(write seenWrite) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.writes = append(w.writes, write)
}

// fail says each problem once, since a client may ask again and again.
func (w *witness) fail(problem error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, known := range w.problems {
		if known.Error() == problem.Error() {
			return
		}
	}
	w.problems = append(w.problems, problem)
}

// judged is the outcome of a client's write, with what the controllers of quotas and workloads make of it.
func (w *witness) judged(answer *pipeline.Result, resource *api.Resource, unjudged error) seenWrite {
	report := explain.Of(answer)
	record, it := report.Record, itemOf(report)
	if record.Old != nil && record.Code != http.StatusCreated {
		it.Current = &unstructured.Unstructured{Object: record.Reader.View(record.Old)}
	}
	op := object.Update
	switch verb := record.Info.Verb; {
	case strings.HasPrefix(verb, "delete"):
		op = object.Delete
	case verb == "create", record.Code == http.StatusCreated,
		report.Applies() && resource != nil && resource.Storage != nil && w.server.DB().Get(resource.Storage.Table.Key(it.SentTo, it.Name)) == nil:
		op = object.Create
	}

	var (
		rollout    *workload.Rollout
		againstPod []pipeline.Violation
		err        = unjudged
	)
	switch {
	case answer.Allowed() && record.Info.Subresource == "scale" && !record.DryRun && it.Current != nil:
		rollout, err = w.followScale(answer, resource, it)
	case !answer.Allowed() || record.Info.Subresource != "" || op != object.Create && it.Current == nil:
	case record.DryRun && op != object.Delete:
		againstPod, err = w.controllers.JudgeNextPod(w.ctx, answer.Object())
	case !record.DryRun:
		rollout, err = w.controllers.Follow(w.ctx, workload.Write{
			Resource: resource.Scope.Resource.GroupResource(), Kind: it.GVK.GroupKind(), Namespace: it.SentTo,
			Before: it.Current, Deletes: op == object.Delete, Answer: answer,
		})
	}
	isAbsent := op == object.Create && answer.Allowed() && record.Info.Subresource == "" || record.Code == http.StatusNotFound
	if err == nil && isAbsent && resource != nil {
		if fact := w.unseen(resource.Scope.Resource.GroupResource(), it); fact != "" {
			err, rollout = w.remedies.Missing(trace.NeedSnapshot, it.Name, fact), nil
		}
	}
	out := w.answered(it, op, answer, err)
	out.AddViolations(againstPod...)
	if rollout != nil { // the client does not learn of a Pod that is refused
		out.Refused = false
		w.tellOf(rollout, &out)
	}
	if retry := out.Retry; retry != nil {
		out.Retry = func(ctx context.Context, out object.Outcome) object.Outcome {
			if !w.stillTries(resource, it) {
				return out
			}
			return retry(ctx, out)
		}
	}
	if record.DryRun {
		out.Note("it is a dry run")
	}
	if err != nil {
		return seenWrite{out, never}
	}
	return seenWrite{out, expectationOf(report)}
}

// followScale is given a write whose objects are a workload's Scale.
func (w *witness) followScale(answer *pipeline.Result, resource *api.Resource, it *object.Item) (*workload.Rollout, error) {
	kind, entry := resource.Scope.Kind.GroupKind(), w.server.DB().Get(resource.Storage.Table.Key(it.SentTo, it.Name))
	if entry == nil || !w.controllers.Follows(kind) {
		return nil, nil
	}
	after := resource.ReadBack(entry)
	before := &unstructured.Unstructured{Object: runtime.DeepCopyJSON(after)}
	replicas, _, _ := unstructured.NestedInt64(it.Current.Object, "spec", "replicas")
	if err := unstructured.SetNestedField(before.Object, replicas, "spec", "replicas"); err != nil {
		return nil, err
	}
	return w.controllers.Follow(w.ctx, workload.Write{
		Resource: resource.Scope.Resource.GroupResource(), Kind: kind, Namespace: it.SentTo, Before: before, Scaled: after, Answer: answer,
	})
}

// stillTries reports whether later writes can have helped a workload whose Pods were refused. Helm
// waits for a hook's Job before it sends the rest, and a workload that has gone has no next try.
func (w *witness) stillTries(resource *api.Resource, it *object.Item) bool {
	entry := w.server.DB().Get(resource.Storage.Table.Key(it.SentTo, it.Name))
	if entry == nil {
		return false
	}
	stored := unstructured.Unstructured{Object: resource.ReadBack(entry)}
	isHelms := slices.ContainsFunc(stored.GetManagedFields(), func(e metav1.ManagedFieldsEntry) bool { return e.Manager == "helm" })
	return !isHelms || stored.GetKind() != "Job" || stored.GetAnnotations()[client.HookAnnotation] == ""
}

// itemOf names the object of a request, which is in no file.
func itemOf(report *explain.Report) *object.Item {
	kind, namespace, name := report.Target()
	if info := report.Record.Info; kind.Empty() {
		kind = schema.GroupVersionKind{Group: info.APIGroup, Version: info.APIVersion, Kind: info.Resource}
	}
	named := &unstructured.Unstructured{}
	named.SetGroupVersionKind(kind)
	named.SetNamespace(namespace)
	named.SetName(name)
	named.SetGenerateName(object.Text(report.Sent(), "metadata", "generateName"))
	doc, _ := manifest.FromValue("", named.Object) // it has a kind
	docs, _ := pipeline.Source(source.Of(doc)).Documents()
	return &object.Item{Given: &object.Given{Document: docs[0], GVK: kind, Home: namespace}, SentTo: namespace}
}
