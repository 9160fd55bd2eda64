package webhooks

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	admissionv1 "k8s.io/api/admission/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/apiserver/inprocess"
	"github.com/admitsim/admitsim/internal/trace"
)

// exchange is the bytes of one call, kept for the trace.
type exchange struct {
	request, response []byte
	code              int
	err               error
}

// over makes the call.
func (e *exchange) over(transport http.RoundTripper, req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	if req.Body != nil {
		if e.request, e.err = readAndClose(req.Body); e.err != nil {
			return nil, e.err
		}
		req.Body = io.NopCloser(bytes.NewReader(e.request))
	}
	var response *http.Response
	if response, e.err = transport.RoundTrip(req); e.err != nil {
		return nil, e.err
	}
	e.code = response.StatusCode
	if e.response, e.err = readAndClose(response.Body); e.err != nil {
		return nil, e.err
	}
	response.Body = io.NopCloser(bytes.NewReader(e.response))
	return response, nil
}

func readAndClose(body io.ReadCloser) ([]byte, error) {
	defer body.Close()
	return io.ReadAll(body)
}

// abandonIfUnserved ends a request with no verdict if nobody served the call.
func (e *exchange) abandonIfUnserved(j *trace.Journal) {
	if errors.Is(e.err, trace.ErrUnsupported) {
		_ = j.Abandon(e.err)
	}
}

// problem says what went wrong on the way, if anything.
func (e *exchange) problem() string {
	var crash *inprocess.Crash
	switch {
	case errors.As(e.err, &crash):
		return fmt.Sprintf("%v\n%s", crash, crash.Stack)
	case e.err != nil:
		return e.err.Error()
	case e.code >= http.StatusMultipleChoices:
		return fmt.Sprintf("it answered %d %s", e.code, http.StatusText(e.code))
	}
	return ""
}

func (e *exchange) desiredVersion() string {
	var review apiextensionsv1.ConversionReview
	if json.Unmarshal(e.request, &review) != nil || review.Request == nil {
		return "another version"
	}
	return review.Request.DesiredAPIVersion
}

// review returns the two halves of an AdmissionReview, which are alike in v1 and v1beta1.
func (e *exchange) review() (*admissionv1.AdmissionRequest, *admissionv1.AdmissionResponse, bool) {
	var sent, answered admissionv1.AdmissionReview
	ok := json.Unmarshal(e.request, &sent) == nil && json.Unmarshal(e.response, &answered) == nil
	return sent.Request, answered.Response, ok && sent.Request != nil && answered.Response != nil
}

// patched returns the object that was sent, before and after the patch that came back.
func (e *exchange) patched() (before, after map[string]any) {
	request, response, ok := e.review()
	if !ok || len(response.Patch) == 0 {
		return nil, nil
	}
	patch, err := jsonpatch.DecodePatch(response.Patch)
	if err != nil {
		return nil, nil
	}
	changed, err := patch.Apply(request.Object.Raw)
	if err != nil || json.Unmarshal(request.Object.Raw, &before) != nil || json.Unmarshal(changed, &after) != nil {
		return nil, nil
	}
	return before, after
}
