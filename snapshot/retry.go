package snapshot

import (
	"context"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// retrying asks again after an error of the server's, as during an election of etcd's leader.
// client-go does that only if the answer has a Retry-After. Every request here is a GET.
type retrying struct{ next http.RoundTripper }

func (r retrying) RoundTrip(req *http.Request) (*http.Response, error) {
	pauses := wait.Backoff{Duration: 100 * time.Millisecond, Factor: 3, Steps: 3}
	for {
		response, err := r.next.RoundTrip(req)
		if err != nil || response.StatusCode < http.StatusInternalServerError || response.Header.Get("Retry-After") != "" || pauses.Steps == 0 {
			return response, err
		}
		_ = response.Body.Close() // the next answer takes its place
		select {
		case <-req.Context().Done():
			return nil, context.Cause(req.Context())
		case <-time.After(pauses.Step()):
		}
	}
}
