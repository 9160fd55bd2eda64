package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/conversion/queryparams"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/api"
)

// httpRequest returns what a client would send for the call.
func (c *call) httpRequest(ctx context.Context) (*http.Request, error) {
	path, err := c.path()
	if err != nil {
		return nil, err
	}
	query, err := c.query()
	if err != nil {
		return nil, err
	}
	method, contentType := http.MethodPost, runtime.ContentTypeJSON
	var body []byte
	switch c.verb {
	case verbCreate:
		body, err = c.newObject(nil)
	case verbUpdate:
		method = http.MethodPut
		body, err = c.newObject(c.read())
	case verbApply:
		method, contentType = http.MethodPatch, string(types.ApplyYAMLPatchType)
		body, err = c.newObject(nil)
	case verbPatch:
		method, contentType, body = http.MethodPatch, string(c.patchType), c.doc.JSON()
	case verbDelete:
		options := cmp.Or(c.deleteOptions, &metav1.DeleteOptions{}).DeepCopy()
		if c.dryRun {
			options.DryRun = []string{metav1.DryRunAll}
		}
		method = http.MethodDelete
		body, err = json.Marshal(options)
	}
	req := &http.Request{
		Method: method, URL: &url.URL{Path: path, RawQuery: query.Encode()}, RemoteAddr: "127.0.0.1:0",
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header: http.Header{"Content-Type": {contentType}, "User-Agent": {apiserver.Manager}},
		Body:   io.NopCloser(bytes.NewReader(body)), ContentLength: int64(len(body)),
	}
	return req.WithContext(ctx), err
}

func (c *call) path() (string, error) {
	resource := c.resource.Scope.Resource
	path := api.Path(resource.GroupVersion())
	if problems := content.IsPathSegmentName(c.namespace); len(problems) > 0 {
		return "", fmt.Errorf("no client can send the namespace %q: it %s", c.namespace, strings.Join(problems, " and "))
	}
	if c.namespace != "" {
		path += "/namespaces/" + c.namespace
	}
	path += "/" + resource.Resource
	if c.verb == verbCreate && c.subresource == "" {
		return path, nil
	}
	if c.name == "" || len(content.IsPathSegmentName(c.name)) > 0 {
		return "", fmt.Errorf("no client can send this %s for the name %q", c.verb, c.name)
	}
	return strings.TrimSuffix(path+"/"+c.name+"/"+c.subresource, "/"), nil
}

func (c *call) query() (url.Values, error) {
	if c.verb == verbConnect {
		return queryparams.Convert(c.connect)
	}
	query := url.Values{}
	if c.dryRun && c.verb != verbDelete {
		query.Set("dryRun", metav1.DryRunAll)
	}
	if c.fieldValidation != "" {
		query.Set("fieldValidation", c.fieldValidation)
	}
	if c.fieldManager != "" || c.verb == verbApply {
		query.Set("fieldManager", cmp.Or(c.fieldManager, apiserver.Manager))
	}
	if c.force {
		query.Set("force", "true")
	}
	return query, nil
}

// newObject returns the new object with the identity of the stored one. Where
// stored is nil, it has none that would keep it from being sent to this cluster.
func (c *call) newObject(stored map[string]any) ([]byte, error) {
	data := c.doc.JSON()
	if c.asWritten || stored == nil && !bytes.Contains(data, []byte(`"resourceVersion"`)) {
		return data, nil
	}
	obj := c.doc.Object()
	metadata, ok := obj["metadata"].(map[string]any)
	if !ok {
		return data, nil // for the server to refuse
	}
	delete(metadata, "resourceVersion")
	if c.verb == verbApply {
		delete(metadata, "uid")
	}
	if stored != nil {
		identity := unstructured.Unstructured{Object: stored}
		metadata["resourceVersion"], metadata["uid"] = identity.GetResourceVersion(), identity.GetUID()
	}
	return json.Marshal(obj)
}

func connectSubresource(options runtime.Object) (string, error) {
	switch options.(type) {
	case *corev1.PodExecOptions:
		return "exec", nil
	case *corev1.PodAttachOptions:
		return "attach", nil
	case *corev1.PodPortForwardOptions:
		return "portforward", nil
	}
	return "", fmt.Errorf("the options of a Connect are for exec, attach or port-forward, and not a %T", options)
}
