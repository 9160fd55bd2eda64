// Package basic serves, read-only and without k8s.io/kubernetes, the few built-in
// kinds that configure admission: Namespaces, ConfigMaps, Services, webhook
// configurations, policies and bindings. They get their documented defaults, and
// the checks without which admission would go wrong. Package builtin replaces them
// with the server's own.
package basic

import (
	"context"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/generic"
	genericregistry "k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/storage/names"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// kind is one of the kinds. Its methods make it the registry's strategy.
type kind struct {
	runtime.ObjectTyper
	names.NameGenerator
	name, plural string
	namespaced   bool
	validName    apivalidation.ValidateNameFunc
}

// Versions returns the two group versions.
func Versions() []*api.Version {
	subdomain := apivalidation.NameIsDNSSubdomain
	return []*api.Version{
		newVersion(corev1.SchemeGroupVersion, corev1.AddToScheme,
			kind{name: "Namespace", plural: "namespaces", validName: apivalidation.ValidateNamespaceName},
			kind{name: "ConfigMap", plural: "configmaps", validName: subdomain, namespaced: true},
			kind{name: "Service", plural: "services", validName: apivalidation.NameIsDNSLabel, namespaced: true}),
		newVersion(admissionregistrationv1.SchemeGroupVersion, admissionregistrationv1.AddToScheme,
			kind{name: "MutatingWebhookConfiguration", plural: "mutatingwebhookconfigurations", validName: subdomain},
			kind{name: "ValidatingWebhookConfiguration", plural: "validatingwebhookconfigurations", validName: subdomain},
			kind{name: "MutatingAdmissionPolicy", plural: "mutatingadmissionpolicies", validName: subdomain},
			kind{name: "MutatingAdmissionPolicyBinding", plural: "mutatingadmissionpolicybindings", validName: subdomain},
			kind{name: "ValidatingAdmissionPolicy", plural: "validatingadmissionpolicies", validName: subdomain},
			kind{name: "ValidatingAdmissionPolicyBinding", plural: "validatingadmissionpolicybindings", validName: subdomain}),
	}
}

func newVersion(gv schema.GroupVersion, register func(*runtime.Scheme) error, kinds ...kind) *api.Version {
	v := &api.Version{GroupVersion: gv, Scheme: runtime.NewScheme(), ReadOnly: true}
	v.Build = func() (api.Registries, error) {
		utilruntime.Must(register(v.Scheme))
		metav1.AddToGroupVersion(v.Scheme, schema.GroupVersion{Version: "v1"})
		v.Codecs = serializer.NewCodecFactory(v.Scheme)
		built := api.Registries{ByPath: map[string]rest.Storage{}, Storage: map[string]*store.Storage{}}
		for _, k := range kinds {
			registry, err := k.registry(v)
			if err != nil {
				return built, err
			}
			built.ByPath[k.plural], built.Storage[k.plural] = registry, registry.Storage.Storage.(*store.Storage)
		}
		return built, nil
	}
	return v
}

func (k kind) registry(v *api.Version) (*genericregistry.Store, error) {
	example, err := v.Scheme.New(v.WithKind(k.name))
	if err != nil {
		return nil, err
	}
	list, err := v.Scheme.New(v.WithKind(k.name + "List"))
	if err != nil {
		return nil, err
	}
	v.Scheme.AddTypeDefaultingFunc(example, setDefaults)
	k.ObjectTyper, k.NameGenerator = v.Scheme, names.SimpleNameGenerator
	resource := v.WithResource(k.plural).GroupResource()
	registry := &genericregistry.Store{
		NewFunc: example.DeepCopyObject, NewListFunc: list.DeepCopyObject,
		DefaultQualifiedResource: resource, SingularQualifiedResource: v.WithResource(strings.ToLower(k.name)).GroupResource(),
		CreateStrategy: k, DeleteStrategy: k, TableConvertor: rest.NewDefaultTableConvertor(resource),
	}
	format := protobuf.NewSerializer(v.Scheme, v.Scheme)
	codec := runtime.NewCodec(v.Codecs.EncoderForVersion(format, v.GroupVersion), v.Codecs.WithoutConversion().DecoderToVersion(format, nil))
	return registry, registry.CompleteWithOptions(&generic.StoreOptions{
		RESTOptions: store.Options(resource, live.TableOf(resource), codec, v.GroupVersion),
	})
}

func (k kind) NamespaceScoped() bool                                   { return k.namespaced }
func (kind) Canonicalize(runtime.Object)                               {}
func (kind) WarningsOnCreate(context.Context, runtime.Object) []string { return nil }

func (kind) PrepareForCreate(_ context.Context, obj runtime.Object) {
	switch obj := obj.(type) {
	case *corev1.Namespace:
		activate(obj)
	case *corev1.ConfigMap, *corev1.Service:
	default:
		obj.(metav1.Object).SetGeneration(1)
	}
}

func (k kind) Validate(_ context.Context, obj runtime.Object) field.ErrorList {
	return append(apivalidation.ValidateObjectMetaAccessor(obj.(metav1.Object), k.namespaced, k.validName, field.NewPath("metadata")), validate(obj)...)
}
