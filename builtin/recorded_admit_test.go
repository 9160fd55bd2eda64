package builtin_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/pipeline"
)

// An admitter turns the steps of a recorded case into calls of Admit.
type admitter struct {
	t       *testing.T
	c       *replay.Case
	cluster *pipeline.Cluster
	// configuration is the CRDs, policies, bindings and webhooks that are in force.
	configuration []*file
	sent          []sentStep
}

// A sentStep is a step, and what became of it.
type sentStep struct {
	step            replay.Step
	object          *file // addresses the request
	configuration   []*file
	disabledPlugins []string
	// body is the object or patch that Admit was given, if any.
	body *file
	// result is nil for a step that is no write, or that reached no kind.
	result *pipeline.Result
	// direct is set if result is Admit's, and not from the history of clients' writes.
	direct bool
	// unjudged is Admit's error, after which a client sent the step.
	unjudged error
}

// admitCase replays a case, and returns what became of each step and its answer.
func admitCase(t *testing.T, c *replay.Case) ([]sentStep, []replay.Answer) {
	a := &admitter{t: t, c: c}
	answers, err := replay.RunOn(t.Context(), c, replay.Options{Intercept: a.intercept}, a.start)
	require.NoError(t, err)
	return a.sent, answers
}

// start loads the setup's configuration from files, so that its rules have positions. It
// leaves the rest to a client, with what a step will show the managedFields of.
func (a *admitter) start(setup []json.RawMessage) (*rest.Config, []json.RawMessage, error) {
	var targets []*file
	for _, step := range a.c.Steps {
		targets = append(targets, newFile(a.t, "", step.Object))
	}
	var sources []pipeline.Source
	var remaining []json.RawMessage
	inOrder := false // set once a policy that is loaded could refuse what a client has yet to create
	for i, object := range setup {
		f := newFile(a.t, fmt.Sprintf("setup-%d.yaml", i), object)
		if f.configures() {
			a.configuration = append(a.configuration, f)
		}
		if f.kind() == definitionKind || f.configures() && !inOrder && !slices.ContainsFunc(targets, f.sameObject) {
			sources = append(sources, f.source())
		} else {
			f.name, remaining = "", append(remaining, object)
			inOrder = inOrder || strings.HasSuffix(f.kind(), "WebhookConfiguration")
		}
	}
	a.cluster = clusterFor(a.t, a.c, pipeline.Load(sources...))
	return a.cluster.RESTConfig(), remaining, nil
}

func (a *admitter) intercept(step replay.Step, send func() (replay.Response, error)) (resp replay.Response, err error) {
	sent := sentStep{step: step, object: newFile(a.t, "step.yaml", step.Object), configuration: a.configuration, disabledPlugins: a.c.DisabledPlugins}
	if request, ok := sent.request(a.t); ok {
		sent.result, sent.unjudged = a.cluster.Admit(a.t.Context(), request)
	}
	if sent.direct = sent.result != nil; sent.direct {
		resp = responseOf(a.t, sent.result)
	} else {
		known := len(a.cluster.History())
		resp, err = send()
		if history := a.cluster.History(); len(history) > known {
			sent.result = history[known]
		}
	}
	if sent.result != nil && sent.result.Allowed() && !step.DryRun && sent.object.configures() {
		a.replace(sent.object, sent.result)
	}
	a.sent = append(a.sent, sent)
	return resp, err
}

// replace notes configuration that a step wrote. It is in no file from then on.
func (a *admitter) replace(target *file, result *pipeline.Result) {
	a.configuration = slices.DeleteFunc(slices.Clone(a.configuration), target.sameObject)
	if saved := result.Object(); saved != nil {
		a.configuration = append(a.configuration, newFile(a.t, "", marshal(a.t, saved)))
	}
}

var patchTypes = map[string]types.PatchType{"json": types.JSONPatchType, "merge": types.MergePatchType, "strategic": types.StrategicMergePatchType}

// request returns the step as a Request, and false if none stands for it.
func (s *sentStep) request(t *testing.T) (pipeline.Request, bool) {
	step, data := s.step, s.step.Object
	if step.Verb == "patch" {
		data = step.Patch
	} else if step.Body != nil {
		data = step.Body
	}
	raw := step.Accept != "" || step.ContentType != "" || data[0] != '{' && step.PatchType != "json"
	if step.Verb == "get" || step.Verb == "list" || raw || step.FieldManager != nil && *step.FieldManager == "" {
		return pipeline.Request{}, false
	}
	s.body = newFile(t, "step.yaml", data)
	old := pipeline.StoredAs(s.object.text("apiVersion"), s.object.kind(), s.object.namespace(), s.object.objectName())
	object := s.body.source()
	switch step.Verb {
	case "delete":
		s.body = nil
		return pipeline.Delete(old, s.options()...), true
	case "patch":
		s.body.name = "<patch>"
		return pipeline.Patch(old, patchTypes[step.PatchType], string(s.body.yaml), s.options()...), true
	case "update":
		return pipeline.Update(old, object, s.options()...), s.bodyIsSentAsWritten()
	case "apply":
		return pipeline.Apply(old, object, s.options()...), s.bodyIsSentAsWritten()
	}
	return pipeline.Create(object, s.options()...), s.bodyIsSentAsWritten()
}

// bodyIsSentAsWritten is false where the body contradicts the step's path, which Admit
// takes from the body, or has an identity, which Admit replaces with the stored one.
func (s *sentStep) bodyIsSentAsWritten() bool {
	sameKind := s.body.text("apiVersion") == s.object.text("apiVersion") && s.body.kind() == s.object.kind()
	name := s.object.objectName()
	if parent, _, nested := strings.Cut(s.step.Subresource, "/"); nested {
		name = parent
	}
	return (sameKind || s.step.Subresource != "" && s.body.kind() != "" && s.body.text("apiVersion") != "") && s.body.objectName() == name && s.body.namespace() == s.object.namespace() &&
		s.body.find("metadata.resourceVersion") == nil && s.body.find("metadata.uid") == nil
}

func (s *sentStep) options() []pipeline.RequestOption {
	step := s.step
	opts := []pipeline.RequestOption{pipeline.FieldValidation(step.FieldValidation)}
	if step.Verb != "delete" {
		opts = append(opts, pipeline.FieldManager(*cmp.Or(step.FieldManager, new(replay.Manager))))
	}
	if step.Subresource != "" {
		opts = append(opts, pipeline.Subresource(path.Base(step.Subresource)))
	}
	if step.As != nil {
		opts = append(opts, pipeline.AsUser(step.As.Name, step.As.Groups...))
	}
	if step.Force {
		opts = append(opts, pipeline.Force())
	}
	if step.DryRun {
		opts = append(opts, pipeline.DryRun())
	}
	return opts
}

// responseOf returns what a Result says, in the form of a server's response.
func responseOf(t *testing.T, result *pipeline.Result) replay.Response {
	resp := replay.Response{Code: result.Code(), Body: []byte("null")}
	if denial, denied := errors.AsType[*apierrors.StatusError](result.Err()); denied {
		status := denial.Status()
		status.APIVersion, status.Kind = "v1", "Status" // which a client's decoder clears
		resp.Body = marshal(t, status)
	} else if object := result.Object(); object != nil {
		resp.Body = marshal(t, object.Object)
	}
	for _, text := range result.Warnings() {
		header, err := utilnet.NewWarningHeader(299, "-", text)
		require.NoError(t, err)
		resp.Warnings = append(resp.Warnings, header)
	}
	return resp
}

// comparable turns the recorded answer into what Admit promises for it.
func (s sentStep) comparable(want, got replay.Answer) (replay.Answer, replay.Answer) {
	if !s.direct {
		return want, got
	}
	want.Stored, got.Stored = want.StoredObject(), got.StoredObject()
	// Result.Object is the saved object, where the server may answer with a Scale or a Status.
	switch {
	case isText(want): // a client makes an error of its own from it
		want.Body, got.Body = nil, nil
	case !want.Admitted():
	case want.Written != nil && !s.step.DryRun && s.readsBack():
		want.Body = want.Stored
	case child(want.Body, "kind") == "Status" && child(want.Body, "status") == metav1.StatusSuccess:
		want.Body = nil
	}
	for _, review := range want.Reviews {
		// The step's manager came from its user agent. Admit names it in the options.
		if options, ok := child(review, "request", "options").(map[string]any); ok && s.step.FieldManager == nil && s.step.Verb != "delete" {
			options["fieldManager"] = replay.Manager
		}
		// An Update gives the new object the UID of the old one from the start.
		if metadata, ok := child(review, "request", "object", "metadata").(map[string]any); ok && s.step.Verb == "update" {
			metadata["uid"] = "*"
		}
	}
	return want, got
}

// readsBack is false for a create that answers with what it stored, or with what is never stored.
func (s sentStep) readsBack() bool {
	subresource := path.Base(s.step.Subresource)
	return s.step.Verb != "create" || subresource == "eviction" || subresource == "binding" || s.object.kind() == definitionKind
}

func isText(answer replay.Answer) bool {
	_, text := answer.Body.(string)
	return text
}

func child(value any, keys ...string) any {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

// checkRefusalToJudge allows Admit an error only for an object or an endpoint that is
// not there, or for a request that the real server could make nothing of.
func (s sentStep) checkRefusalToJudge(recorded replay.Answer) error {
	malformed := []int{http.StatusBadRequest, http.StatusNotFound, http.StatusMethodNotAllowed}
	// A few kinds can be created by an update, which for Admit is a mistake in the test.
	creates := s.step.Verb == "update" && (recorded.Code == http.StatusCreated || recorded.Stored == nil)
	if s.unjudged == nil || slices.Contains(malformed, recorded.Code) || creates || strings.HasPrefix(recorded.Message(), "PatchOptions.") {
		return nil
	}
	return fmt.Errorf("the real server answered %d %s, and Admit gave no verdict: %w", recorded.Code, recorded.Message(), s.unjudged)
}

func (s sentStep) violations() []pipeline.Violation {
	if s.result == nil {
		return nil
	}
	return s.result.Violations()
}

func marshal(t *testing.T, value any) []byte {
	data, err := json.Marshal(value)
	require.NoError(t, err)
	return data
}
