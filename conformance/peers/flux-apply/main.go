// Command flux-apply reconciles built manifests with github.com/fluxcd/pkg/ssa, as kustomize-controller
// does for a Kustomization that prunes. It is a module of its own because it needs newer libraries.
//
//	flux-apply KUBECONFIG NAMESPACE MANIFESTS [LAST-MANIFESTS]
//
// NAMESPACE stands for targetNamespace, and may be empty. The last manifests stand for the inventory.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/fluxcd/cli-utils/pkg/kstatus/polling"
	"github.com/fluxcd/pkg/ssa"
	"github.com/fluxcd/pkg/ssa/normalize"
	"github.com/fluxcd/pkg/ssa/utils"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	controller = "kustomize-controller"
	group      = "kustomize.toolkit.fluxcd.io"
	// The Kustomization's.
	name, namespace = "app", "flux-system"
)

func main() {
	if err := reconcile(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func reconcile(ctx context.Context, args []string) error {
	if len(args) < 3 || args[0] == "" {
		return errors.New("usage: flux-apply KUBECONFIG NAMESPACE MANIFESTS [LAST-MANIFESTS]")
	}
	config, err := clientcmd.BuildConfigFromFlags("", args[0])
	if err != nil {
		return err
	}
	config.QPS = -1
	c, err := client.New(config, client.Options{})
	if err != nil {
		return err
	}
	manager := ssa.NewResourceManager(c, polling.NewStatusPoller(c, c.RESTMapper(), polling.Options{}), ssa.Owner{Field: controller, Group: group})
	objects, err := read(c, args[1], args[2])
	if err != nil {
		return err
	}
	manager.SetOwnerLabels(objects, name, namespace)
	if err := normalize.UnstructuredList(objects); err != nil {
		return err
	}
	if _, err := manager.ApplyAllStaged(ctx, objects, applyOptions()); err != nil || len(args) == 3 {
		return err
	}

	last, err := read(c, args[1], args[3])
	if err != nil {
		return err
	}
	stale := slices.DeleteFunc(last, func(old *unstructured.Unstructured) bool {
		return slices.ContainsFunc(objects, func(o *unstructured.Unstructured) bool { return utils.FmtUnstructured(o) == utils.FmtUnstructured(old) })
	})
	_, err = manager.DeleteAll(ctx, stale, ssa.DeleteOptions{
		PropagationPolicy: metav1.DeletePropagationBackground,
		Inclusions:        manager.GetOwnerLabels(name, namespace),
		Exclusions:        map[string]string{group + "/prune": "disabled", group + "/reconcile": "disabled", group + "/ssa": "Ignore"},
	})
	return err
}

func read(c client.Client, target, path string) ([]*unstructured.Unstructured, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	objects, err := utils.ReadObjects(file)
	for _, o := range objects {
		// Like kustomize, it takes a kind that it does not know to have namespaces.
		if namespaced, unknown := c.IsObjectNamespaced(o); (namespaced || unknown != nil) && o.GetNamespace() == "" {
			o.SetNamespace(target)
		}
	}
	return objects, err
}

func applyOptions() ssa.ApplyOptions {
	options := ssa.DefaultApplyOptions()
	options.WaitInterval = 200 * time.Millisecond
	options.ExclusionSelector = map[string]string{group + "/reconcile": "disabled", group + "/ssa": "Ignore"}
	options.IfNotPresentSelector = map[string]string{group + "/ssa": "IfNotPresent"}
	options.ForceSelector = map[string]string{group + "/force": "enabled"}
	options.Cleanup = ssa.ApplyCleanupOptions{
		Annotations: []string{corev1.LastAppliedConfigAnnotation, group + "/checksum", "fluxcd.io/sync-checksum"},
		Labels:      []string{"fluxcd.io/sync-gc-mark"},
		Exclusions:  map[string]string{group + "/ssa": "Merge"},
		FieldManagers: []ssa.FieldManager{
			{Name: "kubectl", OperationType: metav1.ManagedFieldsOperationApply},
			{Name: "kubectl", OperationType: metav1.ManagedFieldsOperationUpdate},
			{Name: "before-first-apply", OperationType: metav1.ManagedFieldsOperationUpdate},
			{Name: controller, OperationType: metav1.ManagedFieldsOperationUpdate},
		},
	}
	return options
}
