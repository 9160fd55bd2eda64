package options

import (
	"fmt"
	"os"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apiserver/pkg/util/proxy"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/pipeline"
)

// UnreachableServices makes the call to a webhook behind a Service fail, as it does under envtest,
// where no Service's address leads anywhere. Nothing is dialled.
func UnreachableServices() pipeline.Option {
	return pipeline.Option(settings.New(func(s *settings.Settings) error {
		s.Routes.Unreachable = whyUnreachable
		return nil
	}))
}

func whyUnreachable(db *store.DB, ref *admissionregistrationv1.ServiceReference) error {
	service, found, err := live.Get[*corev1.Service](db, live.TableOf(corev1.Resource("services")).Key(ref.Namespace, ref.Name))
	known := cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil)
	switch {
	case err != nil || found && service.Spec.Type == corev1.ServiceTypeExternalName:
		return nil // a real server may reach such a name
	case found:
		_ = known.Add(service) // it has a key
	}
	address, err := proxy.ResolveCluster(corelisters.NewServiceLister(known), ref.Namespace, ref.Name, ptr.Deref(ref.Port, 443))
	if err != nil {
		return err
	}
	return fmt.Errorf("dial tcp %s: %w", address.Host, os.ErrDeadlineExceeded)
}
