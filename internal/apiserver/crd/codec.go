package crd

import (
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/crdserverscheme"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer/json"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/apimachinery/pkg/runtime/serializer/versioning"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
)

// This file is where the prune and default stages sit: in the decoders for
// requests and for storage, and in the conversion to the storage version.

// objects makes and names custom resources, and the options that come with them.
type objects struct{}

var unstructuredTyper = crdserverscheme.NewUnstructuredObjectTyper()

func (objects) New(gvk schema.GroupVersionKind) (runtime.Object, error) {
	obj := &unstructured.Unstructured{}
	obj.SetGroupVersionKind(gvk)
	return obj, nil
}

func (objects) ObjectKinds(obj runtime.Object) ([]schema.GroupVersionKind, bool, error) {
	if _, ok := obj.(runtime.Unstructured); ok {
		return unstructuredTyper.ObjectKinds(obj)
	}
	return scheme.ObjectKinds(obj)
}

func (objects) Recognizes(schema.GroupVersionKind) bool { return false }

// Protobuf is for metadata alone, so it is not among the plain formats.
var (
	plainFormats = []runtime.SerializerInfo{jsonFormat(), yamlFormat()}
	allFormats   = append(slices.Clone(plainFormats), protobufFormat())
)

func textSerializer(opts json.SerializerOptions) runtime.Serializer {
	return json.NewSerializerWithOptions(json.DefaultMetaFactory, objects{}, objects{}, opts)
}

func jsonFormat() runtime.SerializerInfo {
	plain := textSerializer(json.SerializerOptions{})
	return runtime.SerializerInfo{
		MediaType: runtime.ContentTypeJSON, MediaTypeType: "application", MediaTypeSubType: "json", EncodesAsText: true,
		Serializer:       plain,
		PrettySerializer: textSerializer(json.SerializerOptions{Pretty: true}),
		StrictSerializer: textSerializer(json.SerializerOptions{Strict: true}),
		StreamSerializer: &runtime.StreamSerializerInfo{EncodesAsText: true, Serializer: plain, Framer: json.Framer},
	}
}

func yamlFormat() runtime.SerializerInfo {
	return runtime.SerializerInfo{
		MediaType: runtime.ContentTypeYAML, MediaTypeType: "application", MediaTypeSubType: "yaml", EncodesAsText: true,
		Serializer:       textSerializer(json.SerializerOptions{Yaml: true}),
		StrictSerializer: textSerializer(json.SerializerOptions{Yaml: true, Strict: true}),
	}
}

func protobufFormat() runtime.SerializerInfo {
	return runtime.SerializerInfo{
		MediaType: runtime.ContentTypeProtobuf, MediaTypeType: "application", MediaTypeSubType: "vnd.kubernetes.protobuf",
		Serializer: protobuf.NewSerializer(objects{}, objects{}),
		StreamSerializer: &runtime.StreamSerializerInfo{
			Serializer: protobuf.NewRawSerializer(objects{}, objects{}), Framer: protobuf.LengthDelimitedFramer,
		},
	}
}

// wire is the serializer for requests and responses.
type wire struct {
	kind      *kind
	converter runtime.ObjectConvertor
}

func (wire) SupportedMediaTypes() []runtime.SerializerInfo { return allFormats }

func (w wire) EncoderForVersion(e runtime.Encoder, gv runtime.GroupVersioner) runtime.Encoder {
	return versioning.NewCodec(e, nil, w.converter, scheme, scheme, scheme, gv, nil, "customResources")
}

func (w wire) DecoderToVersion(d runtime.Decoder, gv runtime.GroupVersioner) runtime.Decoder {
	text, isText := d.(*json.Serializer)
	pruner := requestDecoder{Decoder: d, kind: w.kind, strict: isText && text.IsStrict()}
	return versioning.NewCodec(nil, pruner, runtime.UnsafeObjectConvertor(scheme), scheme, scheme, w.kind, nil, gv, "customResources")
}

// storageCodec writes the storage version, and reads into another.
func (k *kind) storageCodec(converter runtime.ObjectConvertor, stored, read schema.GroupVersion) runtime.Codec {
	plain := unstructured.UnstructuredJSONScheme
	return versioning.NewCodec(plain, storageDecoder{plain, k}, pruningConverter{converter, k},
		objects{}, unstructuredTyper, k, stored, read, "customResourceStorage")
}

// Default implements runtime.ObjectDefaulter.
func (k *kind) Default(obj runtime.Object) {
	if u, ok := obj.(*unstructured.Unstructured); ok {
		// A schema that does not compile has failed the request before this.
		if s, err := k.schemaOf(u.GroupVersionKind()); err == nil {
			defaulting.Default(u.Object, structural.Of(s))
		}
	}
}

func (k *kind) prune(obj runtime.Object) (unknown []string, err error) {
	u, ok := obj.(*unstructured.Unstructured)
	if !ok {
		return nil, nil
	}
	s, err := k.schemaOf(u.GroupVersionKind())
	if err != nil {
		return nil, err
	}
	return structural.Prune(structural.Of(s), u.Object)
}

type requestDecoder struct {
	runtime.Decoder
	kind   *kind
	strict bool
}

func (d requestDecoder) Decode(data []byte, defaults *schema.GroupVersionKind, into runtime.Object) (runtime.Object, *schema.GroupVersionKind, error) {
	obj, gvk, err := d.Decoder.Decode(data, defaults, into)
	var complaints []error
	if strict, ok := runtime.AsStrictDecodingError(err); ok && obj != nil {
		complaints = strict.Errors()
	} else if err != nil {
		return nil, gvk, err
	}
	unknown, err := d.kind.prune(obj)
	if err != nil {
		return nil, gvk, err
	}
	for _, field := range unknown {
		complaints = append(complaints, api.UnknownFieldError(field))
	}
	if d.strict && len(complaints) > 0 {
		return obj, gvk, runtime.NewStrictDecodingError(complaints)
	}
	return obj, gvk, nil
}

// storageDecoder never refuses what was stored under another schema.
type storageDecoder struct {
	runtime.Decoder
	kind *kind
}

func (d storageDecoder) Decode(data []byte, defaults *schema.GroupVersionKind, into runtime.Object) (runtime.Object, *schema.GroupVersionKind, error) {
	obj, gvk, err := d.Decoder.Decode(data, defaults, into)
	u, ok := obj.(*unstructured.Unstructured)
	if err != nil || !ok {
		return obj, gvk, err
	}
	if _, err = d.kind.prune(u); err != nil {
		err = d.dropMalformedMetadata(u)
	}
	if u.GetGeneration() == 0 {
		u.SetGeneration(1)
	}
	return u, gvk, err
}

func (d storageDecoder) dropMalformedMetadata(u *unstructured.Unstructured) error {
	s, err := d.kind.schemaOf(u.GroupVersionKind())
	if err != nil {
		return err
	}
	if err := objectmeta.Coerce(nil, u.Object, structural.Of(s), true, true); err != nil {
		return err
	}
	_, err = d.kind.prune(u)
	return err
}

// pruningConverter prunes an object in the version that it was converted to.
type pruningConverter struct {
	runtime.ObjectConvertor
	kind *kind
}

// Convert is how the storage codec hands over what it has just decoded, pruned and
// defaulted. In the same version there is nothing more to do, and nothing to copy.
func (c pruningConverter) Convert(in, out, context any) error {
	from, _ := in.(*unstructured.Unstructured)
	if to, ok := out.(*unstructured.Unstructured); ok && from != nil && from.GroupVersionKind() == to.GroupVersionKind() {
		to.Object = from.Object
		return nil
	}
	if err := c.ObjectConvertor.Convert(in, out, context); err != nil {
		return err
	}
	converted, _ := out.(runtime.Object)
	_, err := c.kind.prune(converted)
	return err
}

func (c pruningConverter) ConvertToVersion(in runtime.Object, gv runtime.GroupVersioner) (runtime.Object, error) {
	out, err := c.ObjectConvertor.ConvertToVersion(in, gv)
	if err != nil {
		return nil, err
	}
	_, err = c.kind.prune(out)
	return out, err
}
