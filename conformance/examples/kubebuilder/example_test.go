package kubebuilder_test

import (
	"context"
	"fmt"
	"net/http"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	storev1 "github.com/admitsim/admitsim/conformance/examples/kubebuilder/api/v1"
	storev2 "github.com/admitsim/admitsim/conformance/examples/kubebuilder/api/v2"
	webhookv1 "github.com/admitsim/admitsim/conformance/examples/kubebuilder/webhook/v1"
	"github.com/admitsim/admitsim/pipeline"
)

// project returns the options that load the project and serve its webhooks.
func project() []pipeline.Option {
	ctrl.SetLogger(logr.Discard())
	scheme := runtime.NewScheme()
	check(storev1.AddToScheme(scheme))
	check(storev2.AddToScheme(scheme))

	// Kubebuilder registers webhooks on a manager. This one is never started, and these
	// webhooks use no client, so it needs no server.
	mux := http.NewServeMux()
	mgr, err := ctrl.NewManager(&rest.Config{Host: "unused.invalid"}, ctrl.Options{
		Scheme: scheme, WebhookServer: webhook.NewServer(webhook.Options{WebhookMux: mux}),
	})
	check(err)
	check(webhookv1.SetupCacheWebhookWithManager(mgr))

	return []pipeline.Option{
		pipeline.Load(pipeline.Files("config/crd/bases", "config/webhook")),
		pipeline.WithScheme(scheme),
		pipeline.WithWebhookMux(mux),
		// The base CRD has no conversion stanza, which kustomize would add.
		pipeline.WithWebhook("caches.store.example.com", mux),
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func cache(spec storev1.CacheSpec) pipeline.Source {
	return pipeline.Objects(&storev1.Cache{ObjectMeta: metav1.ObjectMeta{Name: "sessions"}, Spec: spec})
}

// The schema's default comes first, and then the defaulter's.
func Example_defaulter() {
	p, err := pipeline.New(project()...)
	check(err)
	result, err := p.Admit(context.Background(), pipeline.Create(cache(storev1.CacheSpec{})))
	check(err)

	var saved storev1.Cache
	check(result.Into(&saved))
	fmt.Printf("%+v\n", saved.Spec)
	// Output:
	// {Size:1 Image:memcached:1.6 Topology:Single}
}

func Example_validator() {
	p, err := pipeline.New(project()...)
	check(err)
	result, err := p.Admit(context.Background(), pipeline.Create(cache(storev1.CacheSpec{Image: "memcached:latest"})))
	check(err)

	fmt.Println(result.Err())
	// Output:
	// admission webhook "vcache-v1.kb.io" denied the request: Cache.store.example.com "sessions" is invalid: spec.image: Invalid value: "memcached:latest": must name a version
}

// The defaulter knows only v1. It sees that five replicas are a size of five, because
// the server converts the object for it.
func Example_conversion() {
	p, err := pipeline.New(project()...)
	check(err)
	large := &storev2.Cache{ObjectMeta: metav1.ObjectMeta{Name: "sessions"}, Spec: storev2.CacheSpec{Replicas: 5}}
	result, err := p.Admit(context.Background(), pipeline.Create(pipeline.Objects(large)))
	check(err)

	var saved storev2.Cache
	check(result.Into(&saved))
	fmt.Printf("%+v\n", saved.Spec)
	// Output:
	// {Replicas:5 Image:memcached:1.6 Topology:Sharded}
}

// The user changes only the size, and is told that the topology is immutable. The
// defaulter is right on its own, and so is the rule; the bug is between them.
func Example_defaulterTripsTransitionRule() {
	p, err := pipeline.New(project()...)
	check(err)
	small := storev1.CacheSpec{Size: 2, Image: "memcached:1.6", Topology: "Single"}
	grown := small
	grown.Size = 5
	result, err := p.Admit(context.Background(), pipeline.Update(cache(small), cache(grown)))
	check(err)

	fmt.Println(result.Err())
	for _, v := range result.Violations() {
		fmt.Printf("%s was set by %s, and refused in the stage %s\n", v.Field, v.SetBy, v.Stage)
	}
	// Output:
	// Cache.store.example.com "sessions" is invalid: spec.topology: Invalid value: "Sharded": topology is immutable
	// spec.topology was set by mcache-v1.kb.io, and refused in the stage cel
}
