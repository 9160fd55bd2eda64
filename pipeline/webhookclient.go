package pipeline

import (
	"errors"
	"fmt"
	"net/http"

	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/inprocess"
	"github.com/admitsim/admitsim/internal/trace"
)

// RESTConfig returns a configuration for the client of a webhook, a mutator or a validator
// that runs in this process. Each call goes, as admin, to the cluster that is judging the
// request in the call's context. So it sees the request's old object, what was [Given], and
// what a variant has loaded. One client serves every variant and every [Cluster].
//
// The webhook has to pass on the context that it was called with. With any other, a call
// for objects fails, and discovery describes the kinds that p itself has.
func (p *Pipeline) RESTConfig() *rest.Config {
	return &rest.Config{Host: "https://admitsim.invalid", QPS: -1, Transport: &webhookTransport{pipeline: p}}
}

type webhookTransport struct{ pipeline *Pipeline }

// CloseIdleConnections has none to close. Without it, client-go logs a warning.
func (*webhookTransport) CloseIdleConnections() {}

func (t *webhookTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	s, inRequest := apiserver.Serving(req.Context())
	if !inRequest {
		if apiserver.IsForResource(req) {
			if req.Body != nil {
				_ = req.Body.Close() // as a RoundTripper must
			}
			return nil, errors.New("admitsim: a client from Pipeline.RESTConfig needs the context that the webhook was called with; " +
				"outside a webhook, use Cluster.RESTConfig")
		}
		s = t.pipeline.fork(false) // REST mappers ask for discovery with no context
	}
	return inprocess.Transport{Handler: http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		// The webhook may turn a call that could not be judged into a denial.
		if record := s.Serve(w, req, apiserver.Admin, &trace.Journal{}); record.Unjudged != nil {
			_ = trace.From(req.Context()).Abandon(fmt.Errorf("a webhook's own client: %w", record.Unjudged))
		}
	})}.RoundTrip(req)
}
