// Package propertytest has small APIs that each have a bug for package property to find, and a
// mended twin. The tests of that package search them, and those in conformance confirm each finding
// on a real server.
package propertytest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/admitsim/admitsim/pipeline"
)

// A Spec is that of a Widget, as decoded JSON.
type Spec = map[string]any

// An API is the kind Widget, with what guards it. Only Schema is needed.
type API struct {
	// Schema is that of the spec in v1, and Status that of the status, as YAML on one line without the braces.
	Schema, Status string
	// Type is the Go type of v1.
	Type runtime.Object
	// Mutate and Validate are webhooks. Validate returns why it refuses; old is nil for a create.
	Mutate   func(spec Spec)
	Validate func(spec, old Spec) string
	// Policy is the expression of a ValidatingAdmissionPolicy.
	Policy string
	// Convert is the webhook between v1 and v2, which is stored and keeps any spec.
	Convert func(spec Spec, to string)
}

// Widget is a Go type with any spec.
type Widget[S any] struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              S `json:"spec"`
}

// DeepCopyObject implements runtime.Object. Nothing edits a Widget, so the copy shares its spec.
func (w *Widget[S]) DeepCopyObject() runtime.Object { return new(*w) }

// Kind returns that of a Widget in a group.
func Kind(group string) schema.GroupVersionKind {
	return schema.GroupVersionKind{Group: group, Version: "v1", Kind: "Widget"}
}

// Pipeline loads the API into a group.
func (a API) Pipeline(group string, opts ...pipeline.Option) (*pipeline.Pipeline, error) {
	service := func(path string) string { return "{service: {namespace: system, name: webhooks, path: " + path + "}}" }
	return pipeline.New(append(opts, pipeline.Load(pipeline.Bytes("widgets.yaml", []byte(a.Manifests(group, service)))), pipeline.WithWebhookMux(a.Webhooks()))...)
}

// Manifests returns the API's objects. clientConfig says how the server reaches a path of [API.Webhooks].
func (a API) Manifests(group string, clientConfig func(path string) string) string {
	subresources, status, more := "{}", "", ""
	if a.Status != "" {
		subresources, status = "{status: {}}", "status: {type: object, "+a.Status+"}"
	}
	if a.Convert != nil {
		more = `
  - {name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
  conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: ` + clientConfig("/convert") + "}}"
	}
	docs := []string{fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.%s}
spec:
  group: %[1]s
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: %t
    subresources: %s
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec: {type: object, %s}
          %s%s`, group, a.Convert == nil, subresources, a.Schema, status, more)}

	rules := "[{apiGroups: [" + group + "], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [widgets]}]"
	add := func(kind, rest string) {
		docs = append(docs, fmt.Sprintf("{apiVersion: admissionregistration.k8s.io/v1, kind: %s, metadata: {name: %s}, %s}", kind, group, rest))
	}
	webhook := func(name string) string {
		return fmt.Sprintf("webhooks: [{name: %s.%s, sideEffects: None, admissionReviewVersions: [v1], rules: %s, clientConfig: %s}]", name, group, rules, clientConfig("/"+name))
	}
	if a.Mutate != nil {
		add("MutatingWebhookConfiguration", webhook("mutate"))
	}
	if a.Validate != nil {
		add("ValidatingWebhookConfiguration", webhook("validate"))
	}
	if a.Policy != "" {
		add("ValidatingAdmissionPolicy", fmt.Sprintf("spec: {matchConstraints: {resourceRules: %s}, validations: [{expression: %q, message: not so}]}", rules, a.Policy))
		add("ValidatingAdmissionPolicyBinding", "spec: {policyName: "+group+", validationActions: [Deny]}")
	}
	return strings.Join(docs, "\n---\n")
}

// Webhooks serves the API's webhooks.
func (a API) Webhooks() http.Handler {
	mux := http.NewServeMux()
	handle(mux, "/mutate", func(review *admissionv1.AdmissionReview) {
		spec := specOf(review.Request.Object)
		a.Mutate(spec)
		patch := encode([]any{map[string]any{"op": "add", "path": "/spec", "value": spec}})
		review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true, Patch: patch, PatchType: new(admissionv1.PatchTypeJSONPatch)}
	})
	handle(mux, "/validate", func(review *admissionv1.AdmissionReview) {
		reason := a.Validate(specOf(review.Request.Object), specOf(review.Request.OldObject))
		review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: reason == "", Result: &metav1.Status{Message: reason}}
	})
	handle(mux, "/convert", func(review *apiextensionsv1.ConversionReview) {
		review.Response = &apiextensionsv1.ConversionResponse{UID: review.Request.UID, Result: metav1.Status{Status: metav1.StatusSuccess}}
		for _, raw := range review.Request.Objects {
			obj := decode(raw)
			obj["apiVersion"] = review.Request.DesiredAPIVersion
			if spec, ok := obj["spec"].(Spec); ok {
				_, version, _ := strings.Cut(review.Request.DesiredAPIVersion, "/")
				a.Convert(spec, version)
			}
			review.Response.ConvertedObjects = append(review.Response.ConvertedObjects, runtime.RawExtension{Raw: encode(obj)})
		}
	})
	return mux
}

func handle[Review any](mux *http.ServeMux, path string, answer func(*Review)) {
	mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
		var review Review
		utilruntime.Must(json.NewDecoder(r.Body).Decode(&review))
		answer(&review)
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(encode(review)) // the server reports a broken answer
	})
}

func decode(raw runtime.RawExtension) (obj map[string]any) {
	if raw.Raw != nil {
		utilruntime.Must(utiljson.Unmarshal(raw.Raw, &obj))
	}
	return obj
}

func specOf(raw runtime.RawExtension) Spec {
	obj := decode(raw)
	spec, _ := obj["spec"].(Spec)
	if spec == nil && obj != nil {
		return Spec{}
	}
	return spec
}

func encode[T any](value T) []byte {
	data, err := json.Marshal(value)
	utilruntime.Must(err)
	return data
}
