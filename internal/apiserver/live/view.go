package live

import (
	"net/http"
	"reflect"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/admitsim/admitsim/internal/apiserver/inprocess"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// View is a set of listers and a client. Upstream's listers take no context, so a
// View is pointed at one cluster at a time, and serves one request at a time.
type View struct {
	// DB is what the listers read, and API what the client calls.
	DB  *store.DB
	API http.Handler

	// The compiler makes over 2,000 of client-go's generic functions again in each package that uses
	// a type which reaches the informers, by a field or by a method. So these two have no type here.
	informers, client any
}

// Informers returns the source of a View's listers.
func Informers(v *View) informers.SharedInformerFactory {
	return v.informers.(informers.SharedInformerFactory)
}

// Client returns a View's client.
func Client(v *View) kubernetes.Interface { return v.client.(kubernetes.Interface) }

// NewView returns a View that lists Namespaces. Inform adds other kinds.
func NewView() (*View, error) {
	v := &View{}
	client, err := kubernetes.NewForConfig(LoopbackConfig(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		v.API.ServeHTTP(w, req)
	})))
	if err != nil {
		return nil, err
	}
	v.client, v.informers = client, informers.NewSharedInformerFactory(client, 0)
	Inform(v, &corev1.Namespace{}, Namespaces)
	return v, nil
}

// LoopbackConfig is the server's own client configuration, for calls to api.
func LoopbackConfig(api http.Handler) *rest.Config {
	return &rest.Config{Host: "https://loopback.invalid", UserAgent: ServerManager, QPS: -1, Transport: inprocess.Transport{Handler: api}}
}

// ServerManager owns the fields that the server writes itself.
const ServerManager = "kube-apiserver"

// Inform makes the View's informer for the type of an example read a table.
func Inform(v *View, example runtime.Object, table store.Table) {
	Informers(v).InformerFor(example, func(kubernetes.Interface, time.Duration) cache.SharedIndexInformer {
		return Synced{Indexer: indexer{view: v, example: example, table: table}}
	})
}

// Synced is an informer that is always in sync and never has an event. It has the
// methods that listers and admission plugins call.
type Synced struct {
	cache.SharedIndexInformer
	Indexer cache.Indexer
}

// HasSynced implements cache.SharedInformer.
func (Synced) HasSynced() bool { return true }

// GetIndexer implements cache.SharedIndexInformer.
func (s Synced) GetIndexer() cache.Indexer { return s.Indexer }

// AddEventHandler implements cache.SharedInformer.
func (s Synced) AddEventHandler(cache.ResourceEventHandler) (cache.ResourceEventHandlerRegistration, error) {
	return s, nil
}

// indexer has the methods that listers call.
type indexer struct {
	cache.Indexer
	view    *View
	example runtime.Object
	table   store.Table
}

func (i indexer) GetByKey(key string) (any, bool, error) {
	entry := i.view.DB.Get(i.table.Key("", key))
	if entry == nil {
		return nil, false, nil
	}
	obj, err := decode(entry.Content, reflect.TypeOf(i.example))
	if namespace, ok := obj.(*corev1.Namespace); ok && err == nil {
		return asInformed(*namespace, entry.Revision), true, nil
	}
	return obj, err == nil, err
}

// asInformed returns a Namespace as the server's informer holds it, since a policy can read every field.
func asInformed(namespace corev1.Namespace, revision int64) *corev1.Namespace {
	namespace.TypeMeta, namespace.ManagedFields = metav1.TypeMeta{}, nil
	namespace.ResourceVersion = strconv.FormatInt(revision, 10)
	return &namespace
}

func (i indexer) List() []any {
	items, err := ListLike(i.example, i.view.DB, i.table.Prefix(""))
	utilruntime.Must(err) // the interface has no error, and an empty list would be a wrong answer
	return items
}

// Index knows only the index by namespace.
func (i indexer) Index(_ string, obj any) ([]any, error) {
	like, err := meta.Accessor(obj)
	if err != nil {
		return nil, err
	}
	return ListLike(i.example, i.view.DB, i.table.Prefix(like.GetNamespace()))
}
