package api

import (
	"bytes"
	"io"
	"net/http"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/trace"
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
		return io.NopCloser(io.MultiReader(bytes.NewReader(body.Bytes()), failedReader{err}))
	}
	return io.NopCloser(bytes.NewReader(body.Bytes()))
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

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
