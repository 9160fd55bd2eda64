package api

import (
	"bytes"
	"errors"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/upstream"
)

// Decode reads JSON or YAML as a request for the resource is read: pruned,
// defaulted and in the hub version. It also returns the fields that were unknown. Its
// error is a *DecodeError.
func (r *Resource) Decode(data []byte) (obj runtime.Object, unknown []string, err error) {
	if obj, unknown, err = r.decode(data); err != nil {
		var fields map[string]any
		_ = json.Unmarshal(data, &fields) // with none, the error has no path
		return nil, nil, &DecodeError{r.Undecodable(fields, err.Error()), err}
	}
	return obj, unknown, nil
}

func (r *Resource) decode(data []byte) (obj runtime.Object, unknown []string, err error) {
	mediaType := runtime.ContentTypeYAML
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		mediaType = runtime.ContentTypeJSON
	}
	format, _ := runtime.SerializerInfoForMediaType(r.Scope.Serializer.SupportedMediaTypes(), mediaType)
	decoder := r.Scope.Serializer.DecoderToVersion(format.StrictSerializer, r.Scope.HubGroupVersion)
	obj, _, err = decoder.Decode(data, &r.Scope.Kind, r.Registry.New())
	strict, ok := runtime.AsStrictDecodingError(err)
	if !ok || obj == nil {
		return obj, nil, err
	}
	for _, complaint := range strict.Errors() {
		// The JSON decoder has one type of error for a field that is unknown and one that is repeated.
		if located, ok := errors.AsType[fieldError](complaint); ok && located.Error() == upstream.UnknownFieldText(located.FieldPath()) {
			unknown = append(unknown, located.FieldPath())
		}
	}
	return obj, unknown, nil
}

type fieldError interface {
	error
	FieldPath() string
}

// UnknownFieldError is a strict decoder's complaint about the field at this path.
type UnknownFieldError string

func (e UnknownFieldError) Error() string { return upstream.UnknownFieldText(string(e)) }

// FieldPath returns the path, as the errors of the JSON decoder do.
func (e UnknownFieldError) FieldPath() string { return string(e) }

// Unknown implements trace.Reader.
func (r *Resource) Unknown(data []byte) []string {
	_, unknown, _ := r.decode(data) // a body that cannot be decoded was refused for that
	return unknown
}

// External returns a copy of a hub object in the resource's version.
func (r *Resource) External(obj runtime.Object) (runtime.Object, error) {
	if _, ok := obj.(*unstructured.Unstructured); ok {
		return obj.DeepCopyObject(), nil
	}
	return r.Scope.Convertor.ConvertToVersion(obj, r.Scope.Kind.GroupVersion())
}

// View implements trace.Reader.
func (r *Resource) View(obj runtime.Object) map[string]any {
	if obj == nil {
		return nil
	}
	external, err := r.External(obj)
	if err != nil {
		return nil
	}
	return JSON(external)
}

// ReadBack returns the object with which the registry answers a create of an entry.
func (r *Resource) ReadBack(entry *store.Entry) map[string]any {
	obj := r.Registry.New()
	if r.Storage.Decode(entry, obj) != nil {
		return nil
	}
	if r.generic != nil && r.generic.Decorator != nil {
		r.generic.Decorator(obj)
	}
	return r.View(obj)
}

// JSON returns an external object as a client would decode it, or nil.
func JSON(obj runtime.Object) map[string]any {
	var decoded map[string]any
	if data, err := json.Marshal(obj); err != nil || json.Unmarshal(data, &decoded) != nil {
		return nil
	}
	return decoded
}

// Schema implements trace.Reader.
func (r *Resource) Schema() *spec.Schema {
	if r.Model == nil {
		return nil
	}
	return r.Model()
}

// Siblings implements trace.Reader.
func (r *Resource) Siblings(path string, obj map[string]any) []string {
	steps, exact := fieldref.Resolve(path, obj)
	if !exact || len(steps) == 0 {
		return nil
	}
	model := r.Schema()
	for _, step := range steps[:len(steps)-1] {
		model = below(model, step)
	}
	if model == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(model.Properties))
}

func below(s *spec.Schema, step fieldref.Step) *spec.Schema {
	if s == nil {
		return nil
	}
	property, declared := s.Properties[step.Key]
	switch {
	case step.IsIndex && s.Items != nil:
		return s.Items.Schema
	case declared:
		return &property
	case s.AdditionalProperties != nil:
		return s.AdditionalProperties.Schema
	}
	return nil
}
