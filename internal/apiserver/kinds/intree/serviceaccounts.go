package intree

import (
	"context"
	"errors"
	"path"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/kubernetes/plugin/pkg/admission/serviceaccount"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// ServiceAccountPlugin is the name of the plugin that needs default accounts.
const ServiceAccountPlugin = serviceaccount.PluginName

// newServiceAccounts returns upstream's plugin, without its sleep.
func newServiceAccounts(view *live.View) (admission.Interface, error) {
	accounts := live.Informers(view).Core().V1().ServiceAccounts().Informer().GetIndexer()
	factory := informers.NewSharedInformerFactory(live.Client(view), 0)
	factory.InformerFor(&corev1.ServiceAccount{}, func(kubernetes.Interface, time.Duration) cache.SharedIndexInformer {
		return live.Synced{Indexer: finalAnswer{accounts}}
	})
	plugin := serviceaccount.NewServiceAccount()
	plugin.SetExternalKubeClientSet(live.Client(view))
	plugin.SetExternalKubeInformerFactory(factory)
	return plugin, plugin.ValidateInitialization()
}

// finalAnswer reports a missing account in the plugin's words but not as NotFound,
// which would make it wait for a controller to create one.
type finalAnswer struct{ cache.Indexer }

func (a finalAnswer) GetByKey(key string) (any, bool, error) {
	account, found, err := a.Indexer.GetByKey(key)
	if err == nil && !found {
		err = errors.New(apierrors.NewNotFound(corev1.Resource("serviceaccount"), path.Base(key)).Error())
	}
	return account, found, err
}

// AssumeDefaultAccount gives the namespace of a Pod the account that a controller would have.
func AssumeDefaultAccount(ctx context.Context, info *request.RequestInfo) {
	db, table := store.From(ctx), tableOf("", "serviceaccounts")
	key := table.Key(info.Namespace, serviceaccount.DefaultServiceAccountName)
	if info.APIGroup != "" || info.Resource != "pods" || db.Get(key) != nil {
		return
	}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: info.Namespace, Name: serviceaccount.DefaultServiceAccountName}}
	rest.FillObjectMetaSystemFields(account)
	if _, ok := db.Swap(table, key, 0, live.ContentOf(corev1.SchemeGroupVersion.WithKind("ServiceAccount"), account)); ok {
		apiserver.Assumed(ctx, "the namespace "+info.Namespace+" has its default ServiceAccount")
	}
}
