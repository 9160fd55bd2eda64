package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/kube-openapi/pkg/util"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/upstream/older"
)

// This file gives a built-in kind the fields that it has in an older release. The Go
// types are the newest release's, so the others are taken out before they are decoded.

// olderFields is the serializer of one kind.
type olderFields struct {
	runtime.NegotiatedSerializer
	models *Models
	model  string
	// formats are those of the embedded serializer, with the ones for text wrapped.
	formats []runtime.SerializerInfo
}

func withOlderFields(codecs runtime.NegotiatedSerializer, models *Models, example runtime.Object) *olderFields {
	f := &olderFields{codecs, models, util.GetCanonicalTypeName(example), slices.Clone(codecs.SupportedMediaTypes())}
	for i := range f.formats {
		if format := &f.formats[i]; format.EncodesAsText {
			format.Serializer, format.StrictSerializer = olderText{format.Serializer, f, false}, olderText{format.StrictSerializer, f, true}
		}
	}
	return f
}

func (f *olderFields) SupportedMediaTypes() []runtime.SerializerInfo { return f.formats }

// strip returns JSON or YAML without the fields that the Go type and the release do not
// both have, and a complaint for each that the release lacks. If there are none, or the
// text cannot be read, it returns data itself.
func (f *olderFields) strip(data []byte) (stripped []byte, complaints []error) {
	text, err := yaml.ToJSON(data)
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var value any
	if err != nil || decoder.Decode(&value) != nil {
		return data, nil
	}
	removed := false
	f.walk(value, spec.RefSchema(RefPrefix+f.model), nil, func(at *field.Path, presence older.Presence) {
		if removed = true; presence == older.Lacking {
			complaints = append(complaints, UnknownFieldError(at.String()))
		}
	})
	if !removed {
		return data, nil
	}
	stripped, _ = json.Marshal(value) // it was decoded from JSON
	return stripped, complaints
}

func (f *olderFields) walk(value any, s *spec.Schema, at *field.Path, removed func(*field.Path, older.Presence)) {
	switch value := value.(type) {
	case []any:
		for i := 0; i < len(value) && s.Items != nil; i++ {
			f.walk(value[i], s.Items.Schema, at.Index(i), removed)
		}
	case map[string]any:
		model := strings.TrimPrefix(s.Ref.String(), RefPrefix)
		if definition, ok := f.models.shared().Definitions[model]; ok {
			s = &definition.Schema
		}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if presence := older.ChangedFields()[model][name]; presence != 0 {
				delete(value, name)
				removed(at.Child(name), presence)
			} else if property, ok := s.Properties[name]; ok {
				f.walk(value[name], &property, at.Child(name), removed)
			} else if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
				f.walk(value[name], s.AdditionalProperties.Schema, at.Child(name), removed)
			}
		}
	}
}

// olderText is a serializer of JSON or YAML.
type olderText struct {
	runtime.Serializer
	fields *olderFields
	strict bool
}

func (t olderText) Decode(data []byte, kind *schema.GroupVersionKind, into runtime.Object) (runtime.Object, *schema.GroupVersionKind, error) {
	data, complaints := t.fields.strip(data)
	obj, actual, err := t.Serializer.Decode(data, kind, into)
	others, isStrict := runtime.AsStrictDecodingError(err)
	if !t.strict || len(complaints) == 0 || err != nil && !isStrict {
		return obj, actual, err
	}
	if isStrict {
		complaints = append(complaints, others.Errors()...)
		slices.SortStableFunc(complaints, func(a, b error) int { return cmp.Compare(a.Error(), b.Error()) })
	}
	return obj, actual, runtime.NewStrictDecodingError(complaints)
}

func (t olderText) Encode(obj runtime.Object, w io.Writer) error {
	if !older.AlwaysEncoded(t.fields.model) || util.GetCanonicalTypeName(obj) != t.fields.model {
		return t.Serializer.Encode(obj, w)
	}
	data, err := json.Marshal(obj)
	if err != nil {
		return err
	}
	data, _ = t.fields.strip(data)
	return t.Serializer.Encode(&runtime.Unknown{Raw: data}, w)
}
