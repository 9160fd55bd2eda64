package intree

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apiserver/pkg/registry/rest"
	networkinginformers "k8s.io/client-go/informers/networking/v1"
	networkingclient "k8s.io/client-go/kubernetes/typed/networking/v1"
	networkinglisters "k8s.io/client-go/listers/networking/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/kubernetes/pkg/api/servicecidr"
	coreapi "k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/registry/core/service/ipallocator"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

var addressesTable = live.TableOf(networkingv1.Resource("ipaddresses"))

// addresses allocates the addresses of one family: from the ServiceCIDRs that are ready, with
// an IPAddress for each. Upstream's allocator for that follows informers on a goroutine; this
// one reads the DB for each call, and leaves each single range to upstream.
type addresses struct {
	ipallocator.Interface // has the methods that the registry never calls
	services              *allocating
	family                coreapi.IPFamily
	dryRun                bool
}

func (a addresses) DryRun() ipallocator.Interface {
	a.dryRun = true
	return a
}

func (a addresses) Allocate(ip net.IP) error {
	ranges, err := a.ranges()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(ranges, func(r netip.Prefix) bool { return servicecidr.PrefixContainsIP(r, servicecidr.IPToAddr(ip)) })
	if i < 0 {
		a.services.outOfAddresses = true
		if !a.dryRun || len(ranges) == 0 {
			return ipallocator.ErrMismatchedNetwork
		}
		i = 0 // a server tries a dry run on any one range, which words the error
	}
	allocator, err := a.from(ranges[i])
	if err != nil {
		return err
	}
	return allocator.Allocate(ip)
}

func (a addresses) AllocateNext() (net.IP, error) {
	ranges, err := a.ranges()
	if err != nil {
		return nil, err
	}
	for _, r := range ranges {
		allocator, err := a.from(r)
		if err != nil {
			return nil, err
		}
		if ip, err := allocator.AllocateNext(); !errors.Is(err, ipallocator.ErrFull) {
			return ip, err
		}
	}
	a.services.outOfAddresses = true
	return nil, ipallocator.ErrFull
}

func (a addresses) Release(ip net.IP) error {
	if !a.dryRun {
		a.services.db.Swap(addressesTable, addressesTable.Key("", ip.String()), store.Any, nil)
	}
	return nil
}

// ranges are in the order of the names of their ServiceCIDRs.
func (a addresses) ranges() ([]netip.Prefix, error) {
	cidrs, err := live.List[*networkingv1.ServiceCIDR](a.services.db, live.ServiceCIDRs.Prefix(""))
	var ranges []netip.Prefix
	for _, cidr := range cidrs {
		ready := meta.FindStatusCondition(cidr.Status.Conditions, networkingv1.ServiceCIDRConditionReady)
		if cidr.DeletionTimestamp == nil && (ready == nil || ready.Status == metav1.ConditionTrue) {
			ranges = append(ranges, prefixesOf(cidr)...)
		}
	}
	return slices.DeleteFunc(ranges, func(r netip.Prefix) bool {
		return familyOf(r.Addr()) != a.family || r.Addr().BitLen()-r.Bits() > mostHostBits
	}), err
}

func (a addresses) from(r netip.Prefix) (ipallocator.Interface, error) {
	network := &net.IPNet{IP: r.Addr().AsSlice(), Mask: net.CIDRMask(r.Bits(), r.Addr().BitLen())}
	allocator, err := ipallocator.NewIPAllocator(network, addressClient{services: a.services}, addressInformer{db: a.services.db})
	if err == nil && a.dryRun {
		return allocator.DryRun(), nil
	}
	return allocator, err
}

// addressOf returns the IPAddress that the server creates for a Service.
func addressOf(address netip.Addr, service metav1.Object) apiserver.Stored {
	ip := &networkingv1.IPAddress{
		ObjectMeta: metav1.ObjectMeta{Name: address.String(), Labels: map[string]string{
			networkingv1.LabelIPAddressFamily: string(familyOf(address)), networkingv1.LabelManagedBy: ipallocator.ControllerName,
		}},
		Spec: networkingv1.IPAddressSpec{
			ParentRef: &networkingv1.ParentReference{Resource: "services", Namespace: service.GetNamespace(), Name: service.GetName()},
		},
	}
	rest.FillObjectMetaSystemFields(ip)
	ip.CreationTimestamp = ip.CreationTimestamp.Rfc3339Copy()
	ip.ManagedFields = []metav1.ManagedFieldsEntry{{
		Manager: live.ServerManager, Operation: metav1.ManagedFieldsOperationUpdate, APIVersion: networkingv1.SchemeGroupVersion.String(),
		Time: &ip.CreationTimestamp, FieldsType: "FieldsV1", FieldsV1: metav1.NewFieldsV1(addressFields),
	}}
	content := live.ContentOf(networkingv1.SchemeGroupVersion.WithKind("IPAddress"), ip)
	return apiserver.Stored{Table: addressesTable, Key: addressesTable.Key("", ip.Name), Content: content}
}

const addressFields = `{"f:metadata":{"f:labels":{".":{},"f:` + networkingv1.LabelIPAddressFamily + `":{},"f:` + networkingv1.LabelManagedBy + `":{}}},` +
	`"f:spec":{"f:parentRef":{".":{},"f:name":{},"f:namespace":{},"f:resource":{}}}}`

// take reports false if the address is taken already.
func (a *allocating) take(address netip.Addr, service metav1.Object) bool {
	o := addressOf(address, service)
	_, ok := a.db.Swap(o.Table, o.Key, 0, o.Content)
	return ok
}

// The client and the informer have the methods that upstream's allocator calls.
type (
	addressClient struct {
		networkingclient.NetworkingV1Interface
		services *allocating
	}
	addressWriter struct {
		networkingclient.IPAddressInterface
		services *allocating
	}
	addressInformer struct {
		networkinginformers.IPAddressInformer
		db *store.DB
	}
)

func (c addressClient) IPAddresses() networkingclient.IPAddressInterface {
	return addressWriter{services: c.services}
}

func (w addressWriter) Create(_ context.Context, ip *networkingv1.IPAddress, _ metav1.CreateOptions) (*networkingv1.IPAddress, error) {
	address, err := netip.ParseAddr(ip.Name)
	if err == nil && !w.services.take(address, w.services.asking) {
		err = apierrors.NewAlreadyExists(networkingv1.Resource("ipaddresses"), ip.Name)
	}
	return ip, err
}

func (addressInformer) Informer() cache.SharedIndexInformer         { return live.Synced{} }
func (i addressInformer) Lister() networkinglisters.IPAddressLister { return i }

func (i addressInformer) Get(name string) (*networkingv1.IPAddress, error) {
	return live.Find[*networkingv1.IPAddress](i.db, addressesTable, networkingv1.Resource("ipaddresses"), "", name)
}

// List serves only the allocator's metrics, which nobody reads.
func (addressInformer) List(labels.Selector) ([]*networkingv1.IPAddress, error) { return nil, nil }
