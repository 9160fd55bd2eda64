package intree

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strconv"
	"sync"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apiserver/pkg/registry/generic"
	genericregistry "k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"
	coreapi "k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/registry/core/service/ipallocator"
	"k8s.io/kubernetes/pkg/registry/core/service/portallocator"
	servicestore "k8s.io/kubernetes/pkg/registry/core/service/storage"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/memo"
	"github.com/admitsim/admitsim/internal/trace"
)

var servicesTable = live.TableOf(corev1.Resource("services"))

// allocating is the Service registry of one cluster, with its allocators.
type allocating struct {
	*servicestore.REST
	status *servicestore.StatusREST
	proxy  rest.Storage
	db     *store.DB
	ports  portallocator.Interface

	// The registry tells its allocators nothing of the request, so they serve one at a time.
	mu             sync.Mutex
	asking         *coreapi.Service
	outOfAddresses bool
}

func newAllocating(options generic.RESTOptionsGetter, nodePorts utilnet.PortRange, families ...coreapi.IPFamily) (*allocating, error) {
	ports, err := portallocator.NewInMemory(nodePorts)
	if err != nil {
		return nil, err
	}
	a := &allocating{ports: ports}
	byFamily := map[coreapi.IPFamily]ipallocator.Interface{}
	for _, family := range families {
		byFamily[family] = addresses{services: a, family: family}
	}
	if a.REST, a.status, a.proxy, err = servicestore.NewREST(options, families[0], byFamily, ports, nil, nil, nil); err != nil {
		return nil, err
	}
	api.UndoFor("Service").Apply(a.Store)
	beginCreate, beginUpdate := a.BeginCreate, a.BeginUpdate
	a.BeginCreate = func(ctx context.Context, obj runtime.Object, options *metav1.CreateOptions) (genericregistry.FinishFunc, error) {
		return a.allocate(ctx, obj, func() (genericregistry.FinishFunc, error) { return beginCreate(ctx, obj, options) })
	}
	a.BeginUpdate = func(ctx context.Context, obj, old runtime.Object, options *metav1.UpdateOptions) (genericregistry.FinishFunc, error) {
		return a.allocate(ctx, obj, func() (genericregistry.FinishFunc, error) { return beginUpdate(ctx, obj, old, options) })
	}
	return a, nil
}

// serviceOptions are the same for each cluster's registry, since their codecs are costly to make.
var serviceOptions = sync.OnceValues(func() (generic.RESTOptions, error) {
	return tables{}.GetRESTOptions(coreapi.Resource("services"), &coreapi.Service{})
})

// allocatingIn returns the registry of the cluster of ctx, which starts from its stored Services.
func allocatingIn(ctx context.Context) (*allocating, error) {
	db := store.From(ctx)
	return memo.Fill(&db.Local, func() (*allocating, error) {
		given := apiserver.From(ctx).ServiceRanges()
		families, err := familiesIn(db, given.Addresses)
		options, optionsErr := serviceOptions()
		if err := cmp.Or(err, optionsErr); err != nil {
			return nil, err
		}
		a, err := newAllocating(options, cmp.Or(given.NodePorts, defaultNodePorts), families...)
		if err != nil {
			return nil, err
		}
		a.db = db
		stored, err := live.List[*corev1.Service](db, servicesTable.Prefix(""))
		for _, service := range stored {
			a.reservePorts(storedNodePorts(service))
		}
		return a, err
	})
}

// allocate runs the registry's allocation for a Service. If that fails for lack of a range which
// is only our default, the result says so.
func (a *allocating) allocate(ctx context.Context, obj runtime.Object, begin func() (genericregistry.FinishFunc, error)) (genericregistry.FinishFunc, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.asking, a.outOfAddresses = obj.(*coreapi.Service), false
	wanted := slices.Clone(a.asking.Spec.ClusterIPs)
	for _, port := range nodePorts(a.asking) {
		wanted = append(wanted, strconv.Itoa(port))
	}
	apiserver.From(ctx).Allocates(ctx, wanted)
	finish, err := begin()
	if err == nil {
		return finish, nil
	}
	j := trace.From(ctx)
	if (a.outOfAddresses || needsIPv6(a.asking)) && HasDefaultAddresses(a.db) {
		assumption := trace.DefaultSetting("--service-cluster-ip-range", defaultAddresses.String())
		if apiserver.Assuming(ctx) { // the range is envtest's, and a working cluster seldom has it
			assumption.Need, assumption.Accepted = trace.NeedServiceRange, ""
		}
		j.Assume(assumption)
	}
	outside := func(port int) bool { return !defaultNodePorts.Contains(port) }
	if apiserver.From(ctx).ServiceRanges().NodePorts.Size == 0 && slices.ContainsFunc(nodePorts(a.asking), outside) {
		j.Assume(trace.DefaultSetting("--service-node-port-range", defaultNodePorts.String()))
	}
	return nil, err
}

func needsIPv6(service *coreapi.Service) bool {
	policy := service.Spec.IPFamilyPolicy
	return policy != nil && *policy == coreapi.IPFamilyPolicyRequireDualStack || slices.Contains(service.Spec.IPFamilies, coreapi.IPv6Protocol) ||
		slices.ContainsFunc(parseAddresses(service.Spec.ClusterIPs...), netip.Addr.Is6)
}

// PrepareToKeep implements apiserver.Keeper.
func (a *allocating) PrepareToKeep(ctx context.Context, obj runtime.Object) {
	service := obj.(*coreapi.Service)
	if complete := service.Spec.ClusterIP != "" && len(service.Spec.IPFamilies) > 0 && len(service.Spec.ClusterIPs) > 0; !complete {
		allocated := service.DeepCopy()
		if finish, err := a.BeginCreate(ctx, allocated, &metav1.CreateOptions{}); err == nil {
			finish(ctx, true)
			*service = *allocated
			return
		}
	}
	// It was never validated here, so it may hold what is taken or out of range.
	for _, address := range parseAddresses(append([]string{service.Spec.ClusterIP}, service.Spec.ClusterIPs...)...) {
		a.take(address, service)
	}
	a.reservePorts(nodePorts(service))
}

// Release implements apiserver.Keeper.
func (a *allocating) Release(stored *store.Content) error {
	service, err := live.Decode[*corev1.Service](stored)
	if err != nil {
		return err
	}
	for _, address := range parseAddresses(append([]string{service.Spec.ClusterIP}, service.Spec.ClusterIPs...)...) {
		key := addressesTable.Key("", address.String())
		ip, found, err := live.Get[*networkingv1.IPAddress](a.db, key)
		if err != nil {
			return err
		}
		if found && ip.Spec.ParentRef != nil && ip.Spec.ParentRef.Namespace == service.Namespace && ip.Spec.ParentRef.Name == service.Name {
			a.db.Swap(addressesTable, key, store.Any, nil)
		}
	}
	for _, port := range storedNodePorts(service) {
		_ = a.ports.Release(port) // in memory it cannot fail
	}
	return nil
}

func (a *allocating) reservePorts(ports []int) {
	for _, port := range ports {
		_ = a.ports.Allocate(port) // one that is taken or out of range leaves nothing to reserve
	}
}

// parseAddresses leaves out what is no address, such as None.
func parseAddresses(written ...string) []netip.Addr {
	var parsed []netip.Addr
	for _, text := range written {
		if address, err := netip.ParseAddr(text); err == nil {
			parsed = append(parsed, address)
		}
	}
	return parsed
}

func nodePorts(service *coreapi.Service) []int {
	ports := []int{int(service.Spec.HealthCheckNodePort)}
	for _, port := range service.Spec.Ports {
		ports = append(ports, int(port.NodePort))
	}
	return slices.DeleteFunc(ports, isUnset)
}

func storedNodePorts(service *corev1.Service) []int {
	ports := []int{int(service.Spec.HealthCheckNodePort)}
	for _, port := range service.Spec.Ports {
		ports = append(ports, int(port.NodePort))
	}
	return slices.DeleteFunc(ports, isUnset)
}

func isUnset(port int) bool { return port == 0 }
