// Package snapshot describes a live cluster in one file, so that [pipeline.Snapshot] can judge as
// that cluster, offline. It is the library behind admitsim snapshot, and the one package of
// admitsim that contacts a cluster.
//
//	data, err := snapshot.Take(ctx, config, snapshot.Options{For: []pipeline.Source{pipeline.Tree("deploy")}})
//
// It only reads, and never reads a Secret. What it is forbidden to read is recorded in the file.
package snapshot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/output/progress"
	"github.com/admitsim/admitsim/pipeline"
)

// Options say what a snapshot holds beside the cluster's configuration.
type Options struct {
	// For are manifests whose live counterparts are added. One that has none is left out. A counterpart
	// keeps no environment value, ConfigMap data or substituted variable that its manifest does not hold.
	For []pipeline.Source
	// Namespace is that of the manifests which name none. The default is default.
	//
	// What the user may not list in the whole cluster is read in this namespace, and in those of For.
	Namespace string
}

// What a configuration gets if it has no limits of its own.
const (
	requestTimeout    = 2 * time.Minute
	requestsPerSecond = 50
)

// taker is a snapshot in the making.
type taker struct {
	discovery *discovery.DiscoveryClient
	dynamic   dynamic.Interface
	metadata  metadata.Interface
	served    served
	// namespaces are those that the user has shown an interest in.
	namespaces []string

	mu      sync.Mutex
	watch   func(progress.Step)
	header  snapshotfile.Header
	objects []*unstructured.Unstructured
}

// Take returns the file that describes the cluster which config reaches. A cluster that has not
// changed gives the same bytes again. A request that gets an error of the server's is sent again.
// Any failure that lasts is an error, unless it is a refusal or that of /metrics.
func Take(ctx context.Context, config *rest.Config, opts Options) ([]byte, error) {
	wanted, err := opts.manifests()
	if err != nil {
		return nil, err
	}
	t, err := newTaker(config, progress.In(ctx))
	if err != nil {
		return nil, err
	}
	for _, step := range []func(context.Context) error{t.readRelease, t.readServed, t.readGates} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	namespace := cmp.Or(opts.Namespace, metav1.NamespaceDefault)
	counterparts := t.counterparts(wanted, namespace)
	t.namespaces = namespacesOf(counterparts, namespace)
	for _, step := range []func(context.Context) error{t.readConfiguration, t.sortOutGroups, t.readParams} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	if err := t.readEach(ctx, counterparts); err != nil {
		return nil, err
	}
	if err := t.readNames(ctx, counterparts); err != nil {
		return nil, err
	}
	t.withholdValues(wanted, namespace)
	return snapshotfile.Encode(t.header, t.objects)
}

func (o Options) manifests() ([]pipeline.Document, error) {
	var (
		all  []pipeline.Document
		errs []error
	)
	for _, src := range o.For {
		docs, err := src.Documents()
		all, errs = append(all, docs...), append(errs, err)
	}
	// An earlier snapshot may lie among the manifests.
	snapshots := map[string]bool{}
	for _, doc := range all {
		if doc.APIVersion == snapshotfile.APIVersion {
			snapshots[doc.Position.File] = true
		}
	}
	return slices.DeleteFunc(all, func(doc pipeline.Document) bool { return snapshots[doc.Position.File] }), errors.Join(errs...)
}

func newTaker(config *rest.Config, watch func(progress.Step)) (*taker, error) {
	if config == nil {
		return nil, errors.New("the client configuration is nil")
	}
	config = rest.CopyConfig(config)
	config.Timeout = cmp.Or(config.Timeout, requestTimeout)
	config.UserAgent = cmp.Or(config.UserAgent, "admitsim-snapshot")
	config.WarningHandler, config.WarningHandlerWithContext = nil, rest.NoWarnings{} // of deprecated versions, which the user did not choose
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return retrying{next} })
	if config.QPS == 0 {
		config.QPS, config.Burst = requestsPerSecond, 2*requestsPerSecond
	}
	t := &taker{watch: watch}
	var err error
	if t.discovery, err = discovery.NewDiscoveryClientForConfig(config); err == nil {
		t.dynamic, err = dynamic.NewForConfig(config)
	}
	if err == nil {
		t.metadata, err = metadata.NewForConfig(config)
	}
	if err != nil {
		return nil, fmt.Errorf("setting up the client: %w", err)
	}
	return t, nil
}

func (t *taker) report(step progress.Step) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.watch != nil {
		t.watch(step)
	}
}

func (t *taker) keep(objects ...*unstructured.Unstructured) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.objects = append(t.objects, objects...)
}

func (t *taker) lack(unread snapshotfile.Unread) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.header.Unread = append(t.header.Unread, unread)
}
