package deploy

import (
	"cmp"
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/deploy/workload"
)

// Each input that is judged alone meets the same quotas. Counting what they cover for each would take
// the square of the time, so it is done once, and then put right for the input's own namesake.

type tallyKey struct {
	namespace string
	pods      bool
}

// tally returns the usage of a namespace in the cluster that every input starts with, or nil.
func (c *Check) tally(ctx context.Context, key tallyKey) (*workload.Tally, error) {
	once, _ := c.tallies.LoadOrStore(key, sync.OnceValues(func() (*workload.Tally, error) {
		fresh, err := c.newCluster()
		if err != nil {
			return nil, err
		}
		defer fresh.close()
		return fresh.newControllers(key.pods).Tally(ctx, key.namespace)
	}))
	return once.(func() (*workload.Tally, error))()
}

// recounting calls change, which replaces or removes the stored namesake of o, and gives the quotas their usage after that.
func (c *cluster) recounting(ctx context.Context, o *object.Given, pods bool, change func() error) error {
	// A snapshot's quotas have their usage, and one that has none is not enforced.
	if c.longWay || !c.holdsQuotas() || c.settings.Snapshot != nil || o.Is(object.QuotaKind) {
		return change()
	}
	it, err := c.Find(ctx, o)
	if err != nil {
		return err
	}
	tally, err := c.tally(ctx, tallyKey{it.SentTo, pods})
	if err := cmp.Or(err, change()); err != nil || tally == nil {
		return err
	}
	was := it.Current
	if err := c.Get(ctx, it); err != nil {
		return err
	}
	return c.newControllers(pods).Adopt(ctx, tally, it.Resource.Scope.Resource.GroupResource(), was, it.Current)
}

func (c *cluster) holdsQuotas() bool {
	return c.server.DB().Has(live.TableOf(corev1.Resource("resourcequotas")).Prefix(""))
}
