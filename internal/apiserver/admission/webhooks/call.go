package webhooks

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"sync"

	admissionv1 "k8s.io/api/admission/v1"
	admissionv1beta1 "k8s.io/api/admission/v1beta1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"
	webhookutil "k8s.io/apiserver/pkg/util/webhook"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/apiserver/admission/matching"
	"github.com/admitsim/admitsim/internal/trace"
)

var reviewSerializer = sync.OnceValue(func() runtime.NegotiatedSerializer {
	scheme := runtime.NewScheme()
	utilruntime.Must(admissionv1.AddToScheme(scheme))
	utilruntime.Must(admissionv1beta1.AddToScheme(scheme))
	codec := serializer.NewCodecFactory(scheme).LegacyCodec(admissionv1beta1.SchemeGroupVersion, admissionv1.SchemeGroupVersion)
	return serializer.NegotiatedSerializerWrapper(runtime.SerializerInfo{Serializer: codec})
})

// call is a webhook in one round of one request. Upstream's dispatcher takes it
// for the webhook's accessor, and so shows it all that happens to the webhook.
type call struct {
	hook
	round *round
	// undecided is nil unless the labels of a namespace that nobody gave decide whether the webhook applies.
	undecided *matching.Undecided

	conditions *matchconditions.MatchResult
	called     bool
	exchange   exchange
	transport  http.RoundTripper
	failedOpen bool
	err        error

	// These are for a validating webhook, which is called beside the others.
	sending  func()
	warnings []string
}

// AddWarning implements warning.Recorder.
func (c *call) AddWarning(_, text string) { c.warnings = append(c.warnings, text) }

// GetCompiledMatcher implements webhook.WebhookAccessor.
func (c *call) GetCompiledMatcher(compiler cel.ConditionCompiler) matchconditions.Matcher {
	return matching.Conditions{Matcher: c.hook.GetCompiledMatcher(compiler), Saw: func(result matchconditions.MatchResult) {
		c.conditions, c.round.last = &result, c
	}}
}

// GetRESTClient implements webhook.WebhookAccessor.
func (c *call) GetRESTClient(*webhookutil.ClientManager) (*rest.RESTClient, error) {
	if c.called, c.round.last = true, c; c.sending != nil {
		c.sending()
	}
	if c.transport, c.exchange.err = c.route(); c.exchange.err != nil {
		return nil, c.exchange.err
	}
	config := c.GetClientConfig()

	// The address shows in the server's messages, wherever the call really goes.
	client := &rest.Config{QPS: -1, ContentConfig: rest.ContentConfig{NegotiatedSerializer: reviewSerializer(), ContentType: runtime.ContentTypeJSON}}
	if s := config.Service; s != nil {
		client.Host, client.APIPath = fmt.Sprintf("https://%s.%s.svc:%d", s.Name, s.Namespace, ptr.Deref(s.Port, 443)), ptr.Deref(s.Path, "")
	} else {
		address, err := url.Parse(ptr.Deref(config.URL, ""))
		if err != nil {
			return nil, err
		}
		client.Host, client.APIPath = address.Scheme+"://"+address.Host, address.Path
	}
	return rest.UnversionedRESTClientForConfigAndClient(client, &http.Client{Transport: c})
}

func (c *call) route() (http.RoundTripper, error) {
	routes, name := c.round.routes, c.GetName()
	if !c.skipped() {
		return routes.transport(c.round.db, name, c.GetClientConfig())
	}
	uncalled := trace.Uncalled("webhook", name, c.round.stage, routes.Skips(name))
	if c.foreign != nil {
		uncalled.Text = c.foreign.String() + " may apply to the request, and only its own engine can run it, as a webhook"
	}
	// Who skips a webhook that they have loaded needs no reminder. A snapshot's they may not know of.
	if !c.onTrial() && (!routes.Skips(name) || routes.Snapshot > 0) {
		c.round.journal.Assume(uncalled)
	}
	return handlerTransport{handler: http.HandlerFunc(allow)}, nil
}

// RoundTrip implements http.RoundTripper.
func (c *call) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("User-Agent", "kube-apiserver-admission")
	return c.exchange.over(c.transport, req)
}

// skipped reports whether the request goes on as if the webhook had let it through.
func (c *call) skipped() bool {
	routes, name := c.round.routes, c.GetName()
	if c.foreign != nil {
		return !routes.Serves(name)
	}
	return routes.Skips(name) || routes.PassesOver(name, c.origin.Revision, c.GetClientConfig().Service)
}

// allow stands in for a webhook that is skipped.
func allow(w http.ResponseWriter, req *http.Request) {
	var review admissionv1.AdmissionReview
	if err := json.NewDecoder(req.Body).Decode(&review); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	review.Request, review.Response = nil, &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true}
	w.Header().Set("Content-Type", runtime.ContentTypeJSON)
	_ = json.NewEncoder(w).Encode(review) // into memory
}

// explain returns false for a webhook that has nothing to add to the round before.
func (c *call) explain() (trace.Step, bool) {
	step := trace.Step{Stage: c.round.stage, Source: c.GetName(), Origin: c.origin, Outcome: trace.Passed}
	if c.round.again {
		step.Reason, step.Detail = trace.Reinvoked, "reinvoked"
	}
	switch problem := c.exchange.problem(); {
	case c.onTrial():
		return c.whyNot(step), !c.round.again
	case c.err != nil:
		step.Outcome, step.Denials = trace.Denied, trace.DenialsOf(c.err, c.origin)
		if problem != "" {
			step.Detail = "the call failed: " + problem
		}
	case c.failedOpen:
		if problem == "" {
			problem = "its answer is not a valid AdmissionReview"
		}
		step.Outcome, step.Reason, step.Detail = trace.Forgiven, trace.FailureIgnored, "the call failed, and its failurePolicy is Ignore: "+problem
	case c.called && c.skipped() && !c.round.routes.Skips(c.GetName()):
		step = step.Skip(trace.SkippedByName, "nobody serves it")
	case c.called && c.skipped():
		step = step.Skip(trace.SkippedByName, "it is skipped by name")
	case c.called:
		step.Before, step.After = c.exchange.patched()
	case c.round.again:
		return step, false
	default:
		return c.whyNot(step), true
	}
	return step, true
}

func (c *call) whyNot(step trace.Step) trace.Step {
	if c.conditions != nil && !c.conditions.Matches && !c.onTrial() {
		return matching.Unmet(step, *c.conditions, c.GetMatchConditions(), c.origin)
	}
	exclusion := c.round.request.Excluded(c.criteria())
	switch {
	case exclusion != nil && exclusion.Field == "resourceRules":
		exclusion.Field = "rules"
	case exclusion == nil && c.round.request.ExemptFromWebhooks():
		return c.round.request.Exempted(step, "webhooks")
	case exclusion == nil && c.round.stopped:
		step.Outcome = trace.NotReached
		return step
	case exclusion == nil:
		exclusion = &matching.Exclusion{Field: "objectSelector", Reason: "objectSelector does not match the labels that an earlier webhook set"}
	}
	return exclusion.Skip(step, "its", c.origin)
}
