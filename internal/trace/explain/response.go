package explain

import (
	"net/http"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/upstream/maporder"
)

// Response returns the object that the server answered with, or nil if that was a
// Status. Callers do not modify it.
func (r *Report) Response() map[string]any {
	r.responseOnce.Do(r.readResponse)
	return r.response
}

// Status returns why the request was refused, or nil. Callers do not modify it.
func (r *Report) Status() *metav1.Status {
	switch {
	case r.Allowed():
		return nil
	case r.Record.Code < http.StatusMultipleChoices:
		return r.Pod.Status()
	}
	r.responseOnce.Do(r.readResponse)
	return r.status
}

func (r *Report) readResponse() {
	if r.ReadBack != nil {
		r.response = r.ReadBack()
		return
	}
	body := decode(r.Record.Response)
	isStatus := body["kind"] == "Status" && body["apiVersion"] == "v1"
	if r.Record.Code < http.StatusMultipleChoices {
		if !isStatus {
			r.response = body
		}
		return
	}
	r.status = &metav1.Status{}
	if !isStatus || runtime.DefaultUnstructuredConverter.FromUnstructured(body, r.status) != nil {
		info := r.Record.Info // what client-go makes of such an answer
		r.status = &apierrors.NewGenericServerResponse(r.Record.Code, info.Verb, schema.GroupResource{Group: info.APIGroup, Resource: info.Resource},
			info.Name, strings.TrimSpace(string(r.Record.Response)), 0, true).ErrStatus
	}
	r.status.TypeMeta = metav1.TypeMeta{}
	maporder.Status(r.status)
}

// Warnings returns the texts of the response's Warning headers.
func (r *Report) Warnings() []string {
	var texts []string
	headers, _ := utilnet.ParseWarningHeaders(r.Record.Header["Warning"]) // upstream wrote them
	for _, header := range headers {
		texts = append(texts, header.Text)
	}
	if r.Pod != nil {
		for _, text := range r.Pod.Warnings() {
			texts = append(texts, "its Pods: "+text)
		}
	}
	return texts
}

// Locate returns where the request has a field, or else the nearest field above it.
func (r *Report) Locate(field string) (at manifest.Position) {
	if r.Document != nil {
		path, _ := fieldref.Resolve(field, r.Sent())
		at, _ = r.Document.Locate(path)
	}
	return at
}

// Sent returns the object that the client sent or patched together, or nil. Callers do not modify it.
func (r *Report) Sent() map[string]any {
	r.sentOnce.Do(func() {
		if r.input = decode(r.Record.Input); r.Record.Input == nil && r.Applies() {
			r.input = decode(r.Record.Body)
		}
	})
	return r.input
}

// decode reads an object in any of the server's formats, or returns nil.
func decode(data []byte) map[string]any {
	var obj map[string]any
	if len(data) == 0 || json.Unmarshal(data, &obj) == nil {
		return obj
	}
	if strings.HasPrefix(string(data[:min(len(data), 4)]), "k8s\x00") {
		typed, kind, err := clientgoscheme.Codecs.UniversalDeserializer().Decode(data, nil, nil)
		if err != nil {
			return nil
		}
		typed.GetObjectKind().SetGroupVersionKind(*kind)
		return api.JSON(typed)
	}
	if converted, err := yaml.YAMLToJSON(data); err != nil || json.Unmarshal(converted, &obj) != nil {
		return nil
	}
	return obj
}
