package intree

import (
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/restmapper"

	"github.com/admitsim/admitsim/internal/apiserver/live"
)

// currentMapper has the one method with which a plugin finds the resource of an
// owner. It asks anew each time, since its View moves from cluster to cluster.
type currentMapper struct {
	meta.RESTMapper
	view *live.View
}

func (m currentMapper) RESTMappings(kind schema.GroupKind, versions ...string) ([]*meta.RESTMapping, error) {
	return restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(live.Client(m.view).Discovery())).RESTMappings(kind, versions...)
}
