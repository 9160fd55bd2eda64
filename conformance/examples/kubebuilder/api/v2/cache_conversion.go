package v2

import (
	"sigs.k8s.io/controller-runtime/pkg/conversion"

	v1 "github.com/admitsim/admitsim/conformance/examples/kubebuilder/api/v1"
)

// ConvertTo converts c to v1.
func (c *Cache) ConvertTo(hub conversion.Hub) error {
	to := hub.(*v1.Cache)
	to.ObjectMeta, to.Status = c.ObjectMeta, v1.CacheStatus(c.Status)
	to.Spec = v1.CacheSpec{Size: c.Spec.Replicas, Image: c.Spec.Image, Topology: c.Spec.Topology}
	return nil
}

// ConvertFrom sets c from v1.
func (c *Cache) ConvertFrom(hub conversion.Hub) error {
	from := hub.(*v1.Cache)
	c.ObjectMeta, c.Status = from.ObjectMeta, CacheStatus(from.Status)
	c.Spec = CacheSpec{Replicas: from.Spec.Size, Image: from.Spec.Image, Topology: from.Spec.Topology}
	return nil
}
