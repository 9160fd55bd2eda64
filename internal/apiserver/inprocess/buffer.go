// Package inprocess carries HTTP between a client and a handler with no socket.
package inprocess

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
)

// Buffer is a ResponseWriter that keeps the response. The zero value is ready.
type Buffer struct {
	Code   int
	Body   []byte
	header http.Header
}

// Header implements http.ResponseWriter.
func (b *Buffer) Header() http.Header {
	if b.header == nil {
		b.header = http.Header{}
	}
	return b.header
}

// WriteHeader implements http.ResponseWriter.
func (b *Buffer) WriteHeader(code int) {
	if b.Code == 0 {
		b.Code = code
	}
}

// Write implements http.ResponseWriter.
func (b *Buffer) Write(data []byte) (int, error) {
	b.WriteHeader(http.StatusOK)
	b.Body = append(b.Body, data...)
	return len(data), nil
}

// Response returns what was written, as the answer to req that net/http's server would give.
func (b *Buffer) Response(req *http.Request) *http.Response {
	b.WriteHeader(http.StatusOK)
	if _, set := b.Header()["Content-Type"]; !set && len(b.Body) > 0 {
		b.Header().Set("Content-Type", http.DetectContentType(b.Body))
	}
	body := b.Body
	if req.Method == http.MethodHead {
		body = nil
	}
	return response(req, b.Code, b.Header(), io.NopCloser(bytes.NewReader(body)), int64(len(b.Body)))
}

func response(req *http.Request, code int, header http.Header, body io.ReadCloser, length int64) *http.Response {
	return &http.Response{
		Status: fmt.Sprintf("%d %s", code, http.StatusText(code)), StatusCode: code,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header: header, Body: body, ContentLength: length, Request: req,
	}
}
