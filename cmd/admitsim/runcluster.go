package main

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/admitsim/admitsim/internal/output/safefile"
	"github.com/admitsim/admitsim/pipeline"
)

// A clusterRun is a cluster that lasts as long as a command serves it.
type clusterRun struct {
	pipeline *pipeline.Pipeline
	options  []pipeline.ClusterOption
	// auditLog is a file, - for standard output, or empty. It must not be one of the inputs.
	auditLog string
	inputs   []string
	// serve returns when its context is done.
	serve func(context.Context, *pipeline.Cluster) error
}

func (r clusterRun) run(ctx context.Context) error {
	switch r.auditLog {
	case "":
		return r.runWith(ctx)
	case "-":
		return r.runAudited(ctx, os.Stdout)
	}
	file, err := interruptibly(ctx, safefile.File{ // a pipe waits for its reader
		Path: r.auditLog, Foreign: safefile.Marked("an audit log", `\A\{.*"apiVersion":"audit\.k8s\.io/`),
		Inputs: r.inputs, Remedy: "give --audit-log-path another path",
	}.Append)
	if ctx.Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(r.runAudited(ctx, file), file.Close())
}

// runAudited stops at the first event that cannot be written, so that no log has a silent gap.
func (r clusterRun) runAudited(ctx context.Context, to io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	return r.runWith(ctx, pipeline.AuditLog(&checkedWriter{Writer: to, failed: stop}))
}

func (r clusterRun) runWith(ctx context.Context, more ...pipeline.ClusterOption) error {
	cluster, err := r.pipeline.NewCluster(append(more, r.options...)...)
	if err != nil {
		return err
	}
	err = r.serve(ctx, cluster)
	// Requests that were not judged have been reported as they happened.
	if unlogged, ok := errors.AsType[*pipeline.AuditLogError](cluster.Close()); ok {
		return errors.Join(err, unlogged)
	}
	return err
}
