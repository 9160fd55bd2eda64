package intree

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	coreapi "k8s.io/kubernetes/pkg/apis/core"
	netutils "k8s.io/utils/net"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/memo"
)

// The default ranges are envtest's.
var (
	defaultAddresses = netip.MustParsePrefix("10.0.0.0/24")
	defaultNodePorts = utilnet.PortRange{Base: 30000, Size: 2768}
)

// ownName is that of the Service and the ServiceCIDR which the server makes for itself.
const ownName = "kubernetes"

// The server wants room for eight addresses, and its allocator counts them in 64 bits.
const fewestHostBits, mostHostBits = 3, 64

// ParseAddressRanges reads the value of --service-cluster-ip-range.
func ParseAddressRanges(value string) ([]netip.Prefix, error) {
	var ranges []netip.Prefix
	for cidr := range strings.SplitSeq(value, ",") {
		_, network, err := netutils.ParseCIDRSloppy(cidr)
		if err != nil {
			return nil, fmt.Errorf("%q is not a CIDR such as 10.96.0.0/16", cidr)
		}
		prefix, err := netip.ParsePrefix(network.String())
		switch hostBits := prefix.Addr().BitLen() - prefix.Bits(); {
		case err != nil:
			return nil, err
		case hostBits < fewestHostBits:
			return nil, fmt.Errorf("%s has fewer than %d addresses", cidr, 1<<fewestHostBits)
		case hostBits > mostHostBits:
			return nil, fmt.Errorf("%s is larger than a /64", cidr)
		}
		ranges = append(ranges, prefix)
	}
	if len(ranges) > 2 || len(ranges) == 2 && familyOf(ranges[0].Addr()) == familyOf(ranges[1].Addr()) {
		return nil, errors.New("there can be one range of each IP family; a ServiceCIDR adds more")
	}
	return ranges, nil
}

// ParseNodePorts reads the value of --service-node-port-range.
func ParseNodePorts(value string) (utilnet.PortRange, error) {
	ports, err := utilnet.ParsePortRange(value)
	if err != nil {
		return utilnet.PortRange{}, fmt.Errorf("%q is not a range such as 30000-32767: %w", value, err)
	}
	return *ports, nil
}

func familyOf(address netip.Addr) coreapi.IPFamily {
	if address.Is4() {
		return coreapi.IPv4Protocol
	}
	return coreapi.IPv6Protocol
}

// networks holds what NetworkObjects made of each set of ranges.
var networks memo.Map[string, []apiserver.Stored]

// NetworkObjects returns the ServiceCIDR, the Service and the IPAddress that the server
// creates for its address ranges. No ranges stand for the default.
func NetworkObjects(ranges []netip.Prefix) []apiserver.Stored {
	objects, _ := networks.Get(fmt.Sprint(ranges), func() ([]apiserver.Stored, error) { return newNetwork(ranges), nil })
	return objects
}

// byDefault marks the content of the ServiceCIDR that stands for no flag.
type byDefault bool

func newNetwork(ranges []netip.Prefix) []apiserver.Stored {
	notGiven := len(ranges) == 0
	if notGiven {
		ranges = []netip.Prefix{defaultAddresses}
	}
	cidr := &networkingv1.ServiceCIDR{ObjectMeta: metav1.ObjectMeta{Name: ownName}}
	for _, r := range ranges {
		cidr.Spec.CIDRs = append(cidr.Spec.CIDRs, r.String())
	}
	storedCIDR := apiserver.Bootstrapped(networking, "servicecidrs", live.ServiceCIDRs, cidr)
	live.DecodesAs(storedCIDR.Content, cidr) // so that a Service does not set up the networking group
	memo.Preset(&storedCIDR.Content.Derived, byDefault(notGiven))

	first := ranges[0].Addr().Next()
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: metav1.NamespaceDefault, Name: ownName, Labels: map[string]string{"component": "apiserver", "provider": "kubernetes"},
		},
		Spec: corev1.ServiceSpec{
			ClusterIP: first.String(), IPFamilyPolicy: new(corev1.IPFamilyPolicySingleStack),
			Ports: []corev1.ServicePort{{Name: "https", Port: 443, TargetPort: intstr.FromInt32(6443)}},
		},
	}
	return []apiserver.Stored{
		storedCIDR,
		apiserver.Bootstrapped(core, "services", servicesTable, service, storedCIDR),
		addressOf(first, service),
	}
}

// familiesIn returns a cluster's IP families, the primary first. A server takes them from its flag,
// and writes that in its own ServiceCIDR, so a loaded one can stand for the flag.
func familiesIn(db *store.DB, given []netip.Prefix) ([]coreapi.IPFamily, error) {
	own, found, err := live.Get[*networkingv1.ServiceCIDR](db, live.ServiceCIDRs.Key("", ownName))
	if len(given) == 0 && found {
		given = prefixesOf(own)
	}
	if len(given) == 0 {
		given = []netip.Prefix{defaultAddresses}
	}
	var families []coreapi.IPFamily
	for _, r := range given {
		families = append(families, familyOf(r.Addr()))
	}
	return families, err
}

func prefixesOf(cidr *networkingv1.ServiceCIDR) []netip.Prefix {
	var prefixes []netip.Prefix
	for _, written := range cidr.Spec.CIDRs {
		if prefix, err := netip.ParsePrefix(written); err == nil { // the server passes over any other too
			prefixes = append(prefixes, prefix.Masked())
		}
	}
	return prefixes
}

// HasDefaultAddresses reports whether nothing has told a cluster its address ranges.
func HasDefaultAddresses(db *store.DB) bool {
	own := db.Get(live.ServiceCIDRs.Key("", ownName))
	if own == nil {
		return false
	}
	marked, _ := memo.Fill(&own.Derived, func() (byDefault, error) { return false, nil })
	return bool(marked)
}
