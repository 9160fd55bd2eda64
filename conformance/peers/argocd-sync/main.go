// Command argocd-sync syncs manifests with Argo CD's engine, as its controller does for an Application
// named app that prunes. It is a module of its own because it needs a newer Go.
//
//	argocd-sync KUBECONFIG NAMESPACE MANIFESTS [LAST-MANIFESTS]
//
// NAMESPACE is the destination. The last manifests stand for the controller's cache of the cluster.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/tracing"
	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/clientcmd"
)

const (
	application = "app"
	trackingID  = "argocd.argoproj.io/tracking-id"
)

func main() {
	os.Args[0] = "argocd-application-controller" // it names the manager of a request that gives none
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	err := run(ctx, os.Args[1:])
	if cancel(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// A cluster is the destination of the Application.
type cluster struct {
	config    *rest.Config
	mapper    meta.ResettableRESTMapper
	objects   dynamic.Interface
	namespace string
}

func run(ctx context.Context, args []string) error {
	if len(args) < 3 || args[0] == "" {
		return errors.New("usage: argocd-sync KUBECONFIG NAMESPACE MANIFESTS [LAST-MANIFESTS]")
	}
	config, err := clientcmd.BuildConfigFromFlags("", args[0])
	if err != nil {
		return err
	}
	config.QPS, config.Burst, config.WarningHandler = 1000, 1000, rest.NoWarnings{}
	kinds := memory.NewMemCacheClient(discovery.NewDiscoveryClientForConfigOrDie(config))
	c := cluster{config, restmapper.NewDeferredDiscoveryRESTMapper(kinds), dynamic.NewForConfigOrDie(config), args[1]}
	targets, err := c.read(args[2])
	if err != nil {
		return err
	}
	known := slices.Clone(targets)
	if len(args) > 3 {
		last, err := c.read(args[3])
		if err != nil {
			return err
		}
		known = append(known, last...)
	}
	return c.sync(ctx, targets, known)
}

// read does what the repo server and the controller do before the engine: they take Lists apart, mark each
// object but a CRD, give it the destination if it has no namespace, and keep the last of two that have one name.
func (c cluster) read(path string) ([]*unstructured.Unstructured, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	written, err := kube.SplitYAML(data)
	var items, objects []*unstructured.Unstructured
	for _, o := range written {
		if o.IsList() {
			err = errors.Join(err, o.EachListItem(func(item runtime.Object) error {
				items = append(items, item.(*unstructured.Unstructured))
				return nil
			}))
		} else if o.GetKind() != "List" { // else its items are null
			items = append(items, o)
		}
	}
	for _, o := range items {
		namespace, kind := cmp.Or(o.GetNamespace(), c.namespace), o.GroupVersionKind()
		if !kube.IsCRD(o) {
			id := fmt.Sprintf("%s:%s/%s:%s/%s", application, kind.Group, kind.Kind, namespace, o.GetName())
			if err := mark(o, id); err != nil {
				return nil, err
			}
		}
		if o.SetNamespace(""); kube.IsNamespacedOrUnknown(c, kind.GroupKind()) {
			o.SetNamespace(namespace)
		}
		objects = append(slices.DeleteFunc(objects, func(earlier *unstructured.Unstructured) bool {
			return o.GetName() != "" && kube.GetResourceKey(earlier) == kube.GetResourceKey(o)
		}), o)
	}
	return objects, err
}

func mark(o *unstructured.Unstructured, id string) error {
	annotations, _, err := unstructured.NestedNullCoercingStringMap(o.Object, "metadata", "annotations")
	if annotations == nil {
		annotations = map[string]string{}
	}
	annotations[trackingID] = id
	o.SetAnnotations(annotations)
	return err
}

func (c cluster) IsNamespaced(kind schema.GroupKind) (bool, error) {
	mapping, err := c.mapper.RESTMapping(kind)
	return err == nil && mapping.Scope.Name() == meta.RESTScopeNameNamespace, err
}

// sync calls the engine with what is live until it is done, as each turn of the controller does.
func (c cluster) sync(ctx context.Context, targets, known []*unstructured.Unstructured) error {
	var (
		phase, message = common.OperationRunning, ""
		results        []common.ResourceSyncResult
		started        = metav1.Now()
		kubectl        = &kube.KubectlCmd{Log: logr.Discard(), Tracer: tracing.NopTracer{}}
	)
	for !phase.Completed() {
		live, err := c.live(ctx, targets, known)
		if err != nil {
			return fmt.Errorf("%s: %w", message, err)
		}
		operation, cleanup, err := sync.NewSyncContext(strings.Repeat("0", 40), sync.Reconcile(targets, live, c.namespace, c), c.config, c.config, kubectl, c.namespace,
			sync.WithLogr(logr.Discard()), sync.WithInitialState(phase, message, results, started), sync.WithHealthOverride(healthy{}),
			sync.WithPrune(true), sync.WithServerSideApplyManager("argocd-controller"),
			sync.WithPrunePropagationPolicy(new(metav1.DeletePropagationBackground)), // no garbage collector runs
		)
		if err != nil {
			return err
		}
		operation.Sync(ctx)
		cleanup()
		phase, message, results = operation.GetState()
		c.mapper.Reset()
		for _, result := range results { // a hook may have got its name only now
			sent := &unstructured.Unstructured{}
			sent.SetGroupVersionKind(result.ResourceKey.GroupKind().WithVersion(result.Version))
			sent.SetNamespace(result.ResourceKey.Namespace)
			sent.SetName(result.ResourceKey.Name)
			if result.HookType != "" && result.HookPhase.Running() {
				known = append(known, sent)
			}
		}
	}
	if phase.Successful() {
		return nil
	}
	var failures []error
	for _, result := range results {
		if result.Status == common.ResultCodeSyncFailed || result.HookPhase.Completed() && !result.HookPhase.Successful() {
			failures = append(failures, fmt.Errorf("%s: %s", result.ResourceKey.String(), result.Message))
		}
	}
	return cmp.Or(errors.Join(failures...), errors.New(message))
}

// live returns the stored objects that are targets, or that are marked as the Application's.
func (c cluster) live(ctx context.Context, targets, known []*unstructured.Unstructured) (map[kube.ResourceKey]*unstructured.Unstructured, error) {
	live := map[kube.ResourceKey]*unstructured.Unstructured{}
	for _, o := range known {
		kind := o.GroupVersionKind()
		mapping, err := c.mapper.RESTMapping(kind.GroupKind(), kind.Version)
		if meta.IsNoMatchError(err) || o.GetName() == "" {
			continue
		} else if err != nil {
			return nil, err
		}
		stored, err := c.objects.Resource(mapping.Resource).Namespace(o.GetNamespace()).Get(ctx, o.GetName(), metav1.GetOptions{})
		switch {
		case apierrors.IsNotFound(err):
		case err != nil:
			return nil, err
		case slices.Contains(targets, o) || strings.HasPrefix(stored.GetAnnotations()[trackingID], application+":"):
			live[kube.GetResourceKey(stored)] = stored
		}
	}
	return live, nil
}

// healthy stands for the controllers that would finish a hook and make a wave ready.
type healthy struct{}

func (healthy) GetResourceHealth(*unstructured.Unstructured) (*health.HealthStatus, error) {
	return &health.HealthStatus{Status: health.HealthStatusHealthy}, nil
}
