package intree

import (
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apiserver/pkg/registry/generic"
	serveroptions "k8s.io/apiserver/pkg/server/options"
	serverstorage "k8s.io/apiserver/pkg/server/storage"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/component-base/compatibility"
	"k8s.io/kubernetes/pkg/kubeapiserver"

	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/upstream"
)

// encodings is the newest server's own choice of key and storage version for each resource.
// It holds for every release, since what reads a stored object takes it to be in that version.
var encodings = sync.OnceValue(func() *serverstorage.DefaultStorageFactory {
	return encodingsOf(compatibility.NewEffectiveVersionFromString(upstream.Newest.String(), "", ""))
})

// ownEncodings is the current release's choice.
var ownEncodings = sync.OnceValue(func() *serverstorage.DefaultStorageFactory { return encodingsOf(upstream.EffectiveVersion()) })

func encodingsOf(release compatibility.EffectiveVersion) *serverstorage.DefaultStorageFactory {
	config := kubeapiserver.NewStorageFactoryConfigEffectiveVersion(release)
	enabled := serverstorage.NewResourceConfig()
	enabled.EnableVersions(
		schema.GroupVersion{Version: "v1"}, schema.GroupVersion{Group: "apps", Version: "v1"}, schema.GroupVersion{Group: "networking.k8s.io", Version: "v1"},
	) // of the groups that share a resource's storage, the first that is enabled has it
	config.APIResourceConfig = enabled
	factory, err := config.Complete(&serveroptions.EtcdOptions{DefaultStorageMediaType: runtime.ContentTypeProtobuf}).New()
	utilruntime.Must(err) // it is made of constants
	return factory
}

// tableOf returns where a built-in resource is kept.
func tableOf(group, resource string) store.Table {
	return store.Table("/" + encodings().ResourcePrefix(schema.GroupResource{Group: group, Resource: resource}))
}

// informed returns an example of a kind that client-go has, and where its objects are kept.
func informed(kind schema.GroupVersionKind) (runtime.Object, store.Table) {
	example, err := clientgoscheme.Scheme.New(kind)
	utilruntime.Must(err) // the kinds are constants
	resource, _ := meta.UnsafeGuessKindToResource(kind)
	return example, tableOf(kind.Group, resource.Resource)
}

// tables gives registries their storage, and notes it by resource.
type tables map[string]*store.Storage

func (t tables) GetRESTOptions(resource schema.GroupResource, example runtime.Object) (generic.RESTOptions, error) {
	config, err := encodings().NewConfig(resource, example)
	if err != nil {
		return generic.RESTOptions{}, err
	}
	table := tableOf(resource.Group, resource.Resource)
	t[resource.Resource] = &store.Storage{Table: table, Codec: config.Codec, New: example.DeepCopyObject}
	return store.Options(resource, table, config.Codec, advertised{config.EncodeVersioner, resource, example}), nil
}

// advertised is the storage version that discovery gives the hash of.
type advertised struct {
	runtime.GroupVersioner
	resource schema.GroupResource
	example  runtime.Object
}

func (a advertised) KindForGroupVersionKinds(kinds []schema.GroupVersionKind) (schema.GroupVersionKind, bool) {
	if config, err := ownEncodings().NewConfig(a.resource, a.example); err == nil {
		return config.EncodeVersioner.KindForGroupVersionKinds(kinds)
	}
	return a.GroupVersioner.KindForGroupVersionKinds(kinds)
}
