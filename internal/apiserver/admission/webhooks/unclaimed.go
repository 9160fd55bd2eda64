package webhooks

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/internal/trace"
)

// The CRDs that controller-gen writes have no conversion stanza; kustomize adds it. A test
// that loads them and serves its manager's mux would store objects unconverted, and so
// pruned of all that the other version names differently. This file catches that.

// Unclaimed implements crd.Host.
func (r *Routes) Unclaimed(ctx context.Context, crd string) http.RoundTripper {
	if r.Mux == nil {
		return nil
	}
	if mux, ok := r.Mux.(*http.ServeMux); ok {
		if _, pattern := mux.Handler(&http.Request{Method: http.MethodPost, URL: &url.URL{Path: "/convert"}}); pattern == "" {
			return nil
		}
	}
	return unclaimed{r.Mux, crd, trace.From(ctx)}
}

// unclaimed offers each conversion to the mux. One path converts all the kinds of a manager,
// so only the answer tells whether this CRD is among them.
type unclaimed struct {
	mux     http.Handler
	crd     string
	journal *trace.Journal
}

func (u unclaimed) RoundTrip(req *http.Request) (*http.Response, error) {
	var (
		offer  exchange
		answer apiextensionsv1.ConversionReview
	)
	if response, err := offer.over(handlerTransport{handler: u.mux}, req); err == nil {
		_ = response.Body.Close() // it is in memory
	}
	if json.Unmarshal(offer.response, &answer) == nil && answer.Response != nil && answer.Response.Result.Status == metav1.StatusSuccess {
		return nil, u.journal.Abandon(trace.Unsupported("the webhook mux converts %s at /convert, but the CRD does not ask for that, so fields "+
			"would be lost; add cluster.ServeWebhook(%[1]q, mux), or the option pipeline.WithWebhook(%[1]q, mux)", u.crd))
	}
	req = req.Clone(req.Context())
	req.Body = io.NopCloser(bytes.NewReader(offer.request))
	return handlerTransport{handler: http.HandlerFunc(relabel)}.RoundTrip(req)
}

// relabel converts as the strategy None does.
func relabel(w http.ResponseWriter, req *http.Request) {
	var review apiextensionsv1.ConversionReview
	if err := json.NewDecoder(req.Body).Decode(&review); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	response := &apiextensionsv1.ConversionResponse{UID: review.Request.UID, Result: metav1.Status{Status: metav1.StatusSuccess}}
	for _, raw := range review.Request.Objects {
		obj := &unstructured.Unstructured{}
		_ = obj.UnmarshalJSON(raw.Raw) // the server has just encoded it
		obj.SetAPIVersion(review.Request.DesiredAPIVersion)
		response.ConvertedObjects = append(response.ConvertedObjects, runtime.RawExtension{Object: obj})
	}
	review.Request, review.Response = nil, response
	w.Header().Set("Content-Type", runtime.ContentTypeJSON)
	_ = json.NewEncoder(w).Encode(review) // into memory
}
