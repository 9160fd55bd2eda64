package pipeline

import (
	"github.com/admitsim/admitsim/internal/apiserver/controllers"
	"github.com/admitsim/admitsim/internal/trace"
)

// CollectGarbage runs the garbage collector: an object goes when its owners have, in
// the background or the foreground, or is orphaned, as the delete asked.
//
// The work is done before the write that calls for it returns. The collector's requests
// pass through admission, as its ServiceAccount, and are in the [Cluster.History]. One
// that is refused is sent again after each later write; if many are, they take turns.
//
// With a [Snapshot], an owner that the cluster does not start with is taken to exist.
func CollectGarbage() ClusterOption {
	return ClusterOption{func(o *clusterOptions) { o.collectGarbage = true }}
}

// DeleteNamespaces runs the namespace controller: a deleted namespace is emptied and
// goes, or says in its conditions what holds it up. It works as [CollectGarbage] does,
// and needs builtin.Kinds.
func DeleteNamespaces() ClusterOption {
	return ClusterOption{func(o *clusterOptions) { o.deleteNamespaces = true }}
}

// startControllers also has them deal with the objects that the cluster starts with.
func (c *Cluster) startControllers(options clusterOptions) error {
	if !options.collectGarbage && !options.deleteNamespaces {
		return nil
	}
	config := controllers.Config{DB: c.server.DB(), API: c.controllerHandler, Unjudged: c.notJudged, CollectGarbage: options.collectGarbage}
	config.LacksOwners, c.server.SweepsNamespaces = c.pipeline.settings.Snapshot != nil, options.deleteNamespaces
	if options.deleteNamespaces {
		if config.DeleteNamespace = c.pipeline.settings.DeleteNamespace; config.DeleteNamespace == nil {
			return c.pipeline.settings.Remedies.Missing(trace.NeedBuiltinKinds, "", "DeleteNamespaces needs the built-in kinds")
		}
	}
	c.controllers = controllers.New(config)
	c.settle(0)
	return nil
}

// settle does the controllers' work for the writes after a revision.
func (c *Cluster) settle(since int64) {
	if c.controllers != nil {
		c.controllers.Settle(c.open, since)
	}
}
