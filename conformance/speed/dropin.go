package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/conformance/dropin"
	"github.com/admitsim/admitsim/conformance/realserver"
	"github.com/admitsim/admitsim/pipeline"
)

var keptPrograms = flag.String("programs", "", "keep the drop-in's binaries in this folder, and build only those that it lacks")

// dropIn measures envtest on the folder of admitsim envtest, and on the real binaries.
func (b *bench) dropIn() {
	programs := dropin.Programs(cmp.Or(*keptPrograms, b.scratch))
	ours, theirs := must(programs.Assets(b.ctx)), must(realserver.Build(b.ctx))
	check(os.Unsetenv("KUBEBUILDER_ASSETS")) // it would override each folder

	compare := func(what string, measure func(assets string) time.Duration) {
		took := b.inTurns(func() time.Duration { return measure(ours) }, func() time.Duration { return measure(theirs) })
		b.faster(what, took[0], "the real binaries", took[1], "")
	}
	compare("envtest's Start", func(assets string) time.Duration {
		env := &envtest.Environment{BinaryAssetsDirectory: assets, UseExistingCluster: new(false)}
		defer func() { check(env.Stop()) }()
		return timed(func() { must(env.Start()) })
	})
	compare("controller-runtime's client suite", func(assets string) time.Duration {
		cmd := must(programs.Suite(b.ctx, "client", assets, b.scratch))
		return timed(func() { b.run(cmd) })
	})
}

// cascades measures the delete of an owner, which returns when its dependents have gone.
func (b *bench) cascades() {
	p := must(pipeline.New(builtin.RBAC()))
	deleting := func(count int, policy metav1.DeletionPropagation) time.Duration {
		return b.median(func() time.Duration {
			cluster := must(p.NewCluster(pipeline.CollectGarbage()))
			defer func() { check(cluster.Close()) }()
			maps := must(corev1client.NewForConfig(cluster.RESTConfig())).ConfigMaps(metav1.NamespaceDefault)
			owner := must(maps.Create(b.ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "owner"}}, metav1.CreateOptions{}))
			refs := []metav1.OwnerReference{*metav1.NewControllerRef(owner, corev1.SchemeGroupVersion.WithKind("ConfigMap"))}
			for i := range count {
				must(maps.Create(b.ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint(i), OwnerReferences: refs}}, metav1.CreateOptions{}))
			}
			elapsed := timed(func() { check(maps.Delete(b.ctx, owner.Name, metav1.DeleteOptions{PropagationPolicy: &policy})) })
			if left := must(maps.List(b.ctx, metav1.ListOptions{})).Items; len(left) > 0 {
				check(fmt.Errorf("%d objects are left", len(left)))
			}
			return elapsed
		})
	}
	for _, policy := range []metav1.DeletionPropagation{metav1.DeletePropagationBackground, metav1.DeletePropagationForeground} {
		b.grows(fmt.Sprintf("%s deletion of an owner of 10,000 objects, not 1,000", policy), deleting(1000, policy), deleting(10_000, policy), "")
	}
}
