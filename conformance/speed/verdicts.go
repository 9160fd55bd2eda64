package main

import (
	"fmt"
	"os"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/retry"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/conformance/realserver"
	"github.com/admitsim/admitsim/pipeline"
)

// verdicts measures creates once all is warm. Each object has a new name, and goes
// in as a Go value on both sides.
func (b *bench) verdicts() {
	server := must(realserver.Start(b.ctx))
	defer func() { check(server.Stop()) }()
	client := must(dynamic.NewForConfig(server.Config))
	definitions := client.Resource(schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"})

	for _, c := range []input{b.route, b.app} {
		must(definitions.Create(b.ctx, read(c.crd), metav1.CreateOptions{}))
		next, objects := c.objects(), client.Resource(c.resource).Namespace(metav1.NamespaceDefault)
		create := func() error {
			_, err := objects.Create(b.ctx, next(), metav1.CreateOptions{})
			return err
		}
		check(retry.OnError(wait.Backoff{Duration: 100 * time.Millisecond, Steps: 100}, apierrors.IsNotFound, create))
		time.Sleep(realserver.Settle)
		theirs := b.each(300, func() { check(create()) })

		p := c.load()
		ours := b.each(2000, func() { b.admit(p, pipeline.Create(pipeline.Objects(next()))) })
		b.faster("each admitted "+c.kind, ours, "envtest", theirs, "")

		const many = 41
		perFile := (b.kubectlValidate(c, b.copies(c, many)) - b.kubectlValidate(c, b.copies(c, 1))) / (many - 1)
		b.faster("", ours, "kubectl-validate", perFile, "")
	}

	text := string(must(os.ReadFile(b.route.crd)))
	unseen := b.route
	first := b.median(func() time.Duration {
		unseen.crd = b.write("unseen.yaml", []byte(uncached(text)))
		return timed(func() { unseen.load() })
	})
	b.faster("a second New on the same files", b.each(50, func() { unseen.load() }), "the first", first, "")
}

// clusters measures a cluster's start, and its reads and writes as it fills.
func (b *bench) clusters() {
	start := b.median(func() time.Duration {
		var server *realserver.Server
		defer func() { check(server.Stop()) }()
		return timed(func() { server = must(realserver.Start(b.ctx)) })
	})
	p, next := b.app.load(builtin.Kinds(), builtin.RBAC()), b.app.objects()
	open := func() (*pipeline.Cluster, dynamic.ResourceInterface) {
		cluster := must(p.NewCluster())
		return cluster, must(dynamic.NewForConfig(cluster.RESTConfig())).Resource(b.app.resource).Namespace(metav1.NamespaceDefault)
	}
	b.faster("NewCluster, a client and its first write", b.each(500, func() {
		cluster, apps := open()
		must(apps.Create(b.ctx, next(), metav1.CreateOptions{}))
		check(cluster.Close())
	}), "envtest's start", start, "")

	cluster, apps := open()
	defer func() { check(cluster.Close()) }()
	stored, name := 0, ""
	create := func() { stored, name = stored+1, must(apps.Create(b.ctx, next(), metav1.CreateOptions{})).GetName() }
	with := func(count int) (gets, creates time.Duration) {
		for stored < count {
			create()
		}
		return b.each(2000, func() { must(apps.Get(b.ctx, name, metav1.GetOptions{})) }), b.each(200, create)
	}
	fewGets, fewCreates := with(1000)
	manyGets, manyCreates := with(100_000)
	b.grows("a get among 100,000 objects, not 1,000", fewGets, manyGets, "")
	b.grows("a create among 100,000 objects, not 1,000", fewCreates, manyCreates, "")
}

const policy = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: policy-%[1]d}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [platform.example.com], apiVersions: [v1], operations: [CREATE], resources: [%[2]s]}]
  validations: [{expression: "object.spec.replicas < 100 + %[1]d"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: binding-%[1]d}
spec: {policyName: policy-%[1]d, validationActions: [Deny]}
---`

// policies measures what policies add to a verdict.
func (b *bench) policies() {
	request := pipeline.Create(pipeline.Objects(read(b.app.object)))
	with := func(count int, resource string) time.Duration {
		var opts []pipeline.Option
		for i := range count {
			opts = append(opts, pipeline.Load(pipeline.YAML(fmt.Sprintf(policy, i, resource))))
		}
		p := b.app.load(opts...)
		b.admit(p, request)
		return b.each(500, func() { b.admit(p, request) })
	}
	none, unmatched, matched := with(0, ""), with(200, "others"), with(200, "apps")
	b.grows("200 policies that do not match, not none", none, unmatched, fmt.Sprint(round((unmatched-none)/200), " a policy"))
	b.grows("200 policies that match, not none", none, matched, fmt.Sprint(round((matched-none)/200), " a policy"))
}
