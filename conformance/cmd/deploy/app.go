package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"

	"github.com/admitsim/admitsim/internal/replay/scenario"
)

// An app is a scenario in a namespace of its own, in the hands of one client.
type app struct {
	*cluster
	scenario.Scenario
	namespace, client string
	// last is the file of the last deployment, or empty.
	last string
	runs int
}

func (c *cluster) inNamespace(ctx context.Context, s *scenario.Scenario, namespace, client string, work func(*app) error) error {
	a := &app{cluster: c, Scenario: s.For(namespace), namespace: namespace, client: client}
	if err := c.create(ctx, a.Cluster, namespace); apierrors.IsNotFound(err) || a.Cluster == "" { // unless it starts with the Namespace
		own := fmt.Sprintf("{apiVersion: v1, kind: Namespace, metadata: {name: %s}}\n---\n", namespace)
		if err := c.create(ctx, own+a.Cluster, namespace); err != nil {
			return err
		}
	} else if err != nil {
		return err
	}
	if err := work(a); err != nil {
		return err
	}
	// Node ports and addresses belong to the whole cluster.
	return c.typed.CoreV1().RESTClient().Delete().Namespace(namespace).Resource("services").Do(ctx).Error()
}

func (a *app) upgrade(ctx context.Context, r *scenario.Recording) (err error) {
	if r.First, err = a.deploy(ctx, a.Before); err != nil || r.First.Error != "" {
		return err
	}
	if a.Meddle != "" {
		if err := a.each(a.Meddle, a.namespace, func(resource dynamic.ResourceInterface, patch *unstructured.Unstructured) error {
			data, err := patch.MarshalJSON()
			if err == nil {
				_, err = resource.Patch(ctx, patch.GetName(), types.MergePatchType, data, metav1.PatchOptions{FieldManager: cmp.Or(a.Meddler, "operator")})
			}
			return err
		}); err != nil {
			return err
		}
		if r.Export, err = a.stored(ctx, a.Before); err != nil {
			return err
		}
	}
	run, err := a.deploy(ctx, a.After)
	r.Upgrade = &run
	return err
}

// deploy has the client deploy some manifests, which for Helm are a chart's only template.
func (a *app) deploy(ctx context.Context, manifests string) (run scenario.Run, err error) {
	a.runs++
	chart := filepath.Join(a.dir, fmt.Sprint(a.namespace, "-", a.runs))
	file := filepath.Join(chart, "templates", "all.yaml")
	if err := errors.Join(
		os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(manifests), 0o600),
		os.WriteFile(filepath.Join(chart, "Chart.yaml"), []byte("{apiVersion: v2, name: app, version: 1.0.0}"), 0o600),
		a.awaitQuotas(ctx),
	); err != nil {
		return run, err
	}
	var output []byte
	switch a.client {
	case "kubectl", "kubectl-ssa":
		// With -n, kubectl would refuse an object that names another namespace.
		config := filepath.Join(chart, "kubeconfig")
		if err := a.writeKubeconfig(config, a.namespace); err != nil {
			return run, err
		}
		output, err = a.command(ctx, "kubectl", "apply", "--kubeconfig", config, "-f", file, fmt.Sprint("--server-side=", a.client == "kubectl-ssa")).CombinedOutput()
	case "helm", "helm3":
		output, err = a.command(ctx, a.client, "upgrade", "--install", "app", chart, "-n", a.namespace, "--timeout", "30s").CombinedOutput()
	case "argocd":
		output, err = a.peer(ctx, "argocd-sync", a.namespace, file)
	case "flux":
		output, err = a.reconcile(ctx, file)
	}
	if _, failed := errors.AsType[*exec.ExitError](err); failed && ctx.Err() == nil {
		run.Error = strings.ReplaceAll(strings.TrimSpace(string(output)), chart, "chart")
		run.Error = run.Error[:min(len(run.Error), 2000)]
	} else if err != nil {
		return run, err
	} else if *pods {
		run.Error, err = a.awaitRollouts(ctx)
		return run, err
	}
	run.Stored, err = a.stored(ctx, manifests)
	return run, err
}

// reconcile builds the manifests with kustomize, as kustomize-controller does, and applies them.
func (a *app) reconcile(ctx context.Context, file string) ([]byte, error) {
	dir := filepath.Dir(file)
	if err := os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte("resources: [all.yaml]"), 0o600); err != nil {
		return nil, err
	}
	built := filepath.Join(dir, "built.yaml")
	if output, err := a.command(ctx, "kubectl", "kustomize", dir, "-o", built).CombinedOutput(); err != nil {
		return output, err
	}
	if a.NoTargetNamespace {
		return a.peer(ctx, "flux-apply", "", built)
	}
	return a.peer(ctx, "flux-apply", a.namespace, built)
}

// peer runs a program of peers/, which prunes by the last manifests.
func (a *app) peer(ctx context.Context, program, namespace, manifests string) ([]byte, error) {
	args := []string{a.kubeconfig, namespace, manifests}
	if a.last != "" {
		args = append(args, a.last)
	}
	a.last = manifests
	return a.command(ctx, program, args...).CombinedOutput()
}

// awaitQuotas waits until the controller has counted, and admission has had time to see that.
func (a *app) awaitQuotas(ctx context.Context) error {
	if !strings.Contains(a.Cluster, "ResourceQuota") && !strings.Contains(a.Cluster, "LimitRange") {
		return nil
	}
	defer time.Sleep(time.Second)
	return wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, 3*time.Minute, true, func(ctx context.Context) (bool, error) {
		quotas, err := a.typed.CoreV1().ResourceQuotas(a.namespace).List(ctx, metav1.ListOptions{})
		return err == nil && !slices.ContainsFunc(quotas.Items, func(q corev1.ResourceQuota) bool { return len(q.Status.Used) < len(q.Spec.Hard) }), err
	})
}

// stored returns the objects of either version that the cluster holds, in the apiVersion that was deployed.
func (a *app) stored(ctx context.Context, deployed string) ([]json.RawMessage, error) {
	var stored []json.RawMessage
	seen := map[types.UID]bool{}
	err := a.each(deployed+"\n---\n"+a.Before+"\n---\n"+a.After, a.namespace, func(resource dynamic.ResourceInterface, obj *unstructured.Unstructured) error {
		if obj.GetName() == "" {
			return nil
		}
		found, err := resource.Get(ctx, obj.GetName(), metav1.GetOptions{})
		if apierrors.IsNotFound(err) || err == nil && seen[found.GetUID()] {
			return nil
		} else if err != nil {
			return err
		}
		seen[found.GetUID()] = true
		data, err := found.MarshalJSON()
		stored = append(stored, data)
		return err
	})
	return stored, err
}
