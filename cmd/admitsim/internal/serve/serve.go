// Package serve has a cluster listen, and keeps its kubeconfig in a file.
package serve

import (
	"context"
	"log"

	"github.com/admitsim/admitsim/pipeline"
)

// Options say where a cluster is served.
type Options struct {
	// Kubeconfig is written once the server is ready.
	Kubeconfig string
	// Port is 0 for any that is free.
	Port uint16
	// Log is told when the server is ready.
	Log *log.Logger
}

// Run returns when ctx is done, which is no error. The cluster listens until it is closed.
func (o Options) Run(ctx context.Context, cluster *pipeline.Cluster) error {
	kubeconfig, err := cluster.Listen(int(o.Port))
	if err != nil {
		return err
	}
	address, err := writeKubeconfig(o.Kubeconfig, kubeconfig)
	if err != nil {
		return err
	}
	o.Log.Printf("serving %s; the kubeconfig is %s", address, o.Kubeconfig)
	<-ctx.Done()
	return nil
}
