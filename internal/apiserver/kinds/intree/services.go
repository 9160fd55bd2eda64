package intree

import (
	"context"
	"errors"
	"net"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/rest"
	coreapi "k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/registry/core/service/ipallocator"
	"k8s.io/kubernetes/pkg/registry/core/service/portallocator"
	servicestore "k8s.io/kubernetes/pkg/registry/core/service/storage"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/memo"
)

// The ranges are envtest's.
var (
	serviceRange  = net.IPNet{IP: net.IPv4(10, 0, 0, 0).To4(), Mask: net.CIDRMask(24, 32)}
	nodePortRange = utilnet.PortRange{Base: 30000, Size: 2768}
)

// allocating is the Service registry of one cluster, with its allocators.
type allocating struct {
	*servicestore.REST
	status    *servicestore.StatusREST
	proxy     rest.Storage
	addresses ipallocator.Interface
	ports     portallocator.Interface
}

func newAllocating(options generic.RESTOptionsGetter) (*allocating, error) {
	addresses, addressesErr := ipallocator.NewInMemory(&serviceRange)
	ports, portsErr := portallocator.NewInMemory(nodePortRange)
	if err := errors.Join(addressesErr, portsErr); err != nil {
		return nil, err
	}
	registry, status, proxy, err := servicestore.NewREST(options, coreapi.IPv4Protocol,
		map[coreapi.IPFamily]ipallocator.Interface{coreapi.IPv4Protocol: serviceCIDRs{addresses}}, ports, nil, nil, nil)
	return &allocating{registry, status, proxy, addresses, ports}, err
}

// serviceCIDRs words an address out of range as the server's allocator does, which
// knows of more ranges than one.
type serviceCIDRs struct{ ipallocator.Interface }

func (a serviceCIDRs) Allocate(ip net.IP) error {
	err := a.Interface.Allocate(ip)
	if _, outside := errors.AsType[*ipallocator.ErrNotInRange](err); outside {
		return ipallocator.ErrMismatchedNetwork
	}
	return err
}

// allocatingIn returns the registry of the cluster of ctx, which starts from its stored Services.
func allocatingIn(ctx context.Context) (*allocating, error) {
	db := store.From(ctx)
	return memo.Fill(&db.Local, func() (*allocating, error) {
		a, err := newAllocating(tables{})
		if err != nil {
			return nil, err
		}
		stored, err := live.List[*corev1.Service](db, tableOf("", "services").Prefix(""))
		for _, service := range stored {
			ports := []int32{service.Spec.HealthCheckNodePort}
			for _, port := range service.Spec.Ports {
				ports = append(ports, port.NodePort)
			}
			a.reserve(service.Spec.ClusterIP, ports)
		}
		return a, err
	})
}

// reserve takes what a Service holds. One that was never validated may hold what is
// taken or out of range, and there is then nothing to take.
func (a *allocating) reserve(address string, ports []int32) {
	if ip := net.ParseIP(address); ip != nil {
		_ = a.addresses.Allocate(ip)
	}
	for _, port := range ports {
		_ = a.ports.Allocate(int(port))
	}
}

// PrepareToKeep implements server.Preparer.
func (a *allocating) PrepareToKeep(ctx context.Context, obj runtime.Object) {
	service := obj.(*coreapi.Service)
	allocated := service.DeepCopy()
	if finish, err := a.BeginCreate(ctx, allocated, &metav1.CreateOptions{}); err == nil {
		finish(ctx, true)
		*service = *allocated
		return
	}
	// It comes from a cluster with other ranges, or is invalid.
	ports := []int32{service.Spec.HealthCheckNodePort}
	for _, port := range service.Spec.Ports {
		ports = append(ports, port.NodePort)
	}
	a.reserve(service.Spec.ClusterIP, ports)
}
