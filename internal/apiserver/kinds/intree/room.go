package intree

import (
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// MakeRoomForServices adds a second range to a cluster whose addresses are only our default, if
// n Services might use that up. A working cluster's range is far larger.
func MakeRoomForServices(db *store.DB, n int) {
	const comfortable = 200
	if n <= comfortable || !HasDefaultAddresses(db) {
		return
	}
	more := &networkingv1.ServiceCIDR{ObjectMeta: metav1.ObjectMeta{Name: "assumed"}, Spec: networkingv1.ServiceCIDRSpec{CIDRs: []string{"10.1.0.0/16"}}}
	rest.FillObjectMetaSystemFields(more)
	db.Swap(live.ServiceCIDRs, live.ServiceCIDRs.Key("", more.Name), 0, live.ContentOf(networkingv1.SchemeGroupVersion.WithKind("ServiceCIDR"), more))
}
