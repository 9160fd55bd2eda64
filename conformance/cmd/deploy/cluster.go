package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/admitsim/admitsim/conformance/edits"
	"github.com/admitsim/admitsim/conformance/realserver"
)

// A cluster is a real server with some of its controllers. The clients know of no other.
type cluster struct {
	server      *realserver.Server
	controllers *exec.Cmd
	// dir is the clients' home.
	dir, kubeconfig string

	typed   kubernetes.Interface
	dynamic dynamic.Interface
	mapper  meta.ResettableRESTMapper
}

func startCluster(ctx context.Context, common string) (_ *cluster, err error) {
	c := &cluster{}
	if c.server, err = realserver.Start(ctx); err != nil {
		return nil, err
	}
	if err := c.prepare(ctx, common); err != nil {
		return nil, errors.Join(err, c.stop())
	}
	return c, nil
}

func (c *cluster) prepare(ctx context.Context, common string) (err error) {
	if c.dir, err = os.MkdirTemp("", "deploy"); err != nil {
		return err
	}
	config := c.server.Config
	c.kubeconfig = filepath.Join(c.dir, "kubeconfig")
	if err := c.writeKubeconfig(c.kubeconfig, ""); err != nil {
		return err
	}
	c.typed, c.dynamic = kubernetes.NewForConfigOrDie(config), dynamic.NewForConfigOrDie(config)
	c.mapper = restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(c.typed.Discovery()))
	objects, err := os.ReadFile(common)
	if err != nil {
		return err
	}
	if err := c.create(ctx, string(objects), ""); err != nil {
		return err
	}
	names := "resourcequota"
	if *pods {
		names += ",deployment,replicaset,statefulset,job"
	}
	c.controllers = c.command(ctx, "kube-controller-manager", "--kubeconfig", c.kubeconfig, "--controllers", names,
		"--leader-elect=false", "--secure-port=0", "--kube-api-qps=500", "--kube-api-burst=500")
	if err := c.controllers.Start(); err != nil {
		return err
	}
	time.Sleep(realserver.Settle)
	c.mapper.Reset()
	return nil
}

func (c *cluster) writeKubeconfig(file, namespace string) error {
	config := c.server.Config
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:  map[string]*clientcmdapi.Cluster{"real": {Server: config.Host, CertificateAuthorityData: config.CAData}},
		AuthInfos: map[string]*clientcmdapi.AuthInfo{"real": {Token: config.BearerToken}},
		Contexts:  map[string]*clientcmdapi.Context{"real": {Cluster: "real", AuthInfo: "real", Namespace: namespace}}, CurrentContext: "real",
	}, file)
}

func (c *cluster) stop() error {
	if c.controllers != nil && c.controllers.Process != nil {
		_ = c.controllers.Process.Kill() // it may have ended with the context
		_ = c.controllers.Wait()         // it was killed
	}
	return errors.Join(c.server.Stop(), os.RemoveAll(c.dir))
}

func (c *cluster) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = []string{"HOME=" + c.dir, "KUBECONFIG=" + c.kubeconfig, "GOGC=400"}
	return cmd
}

func withoutLists(objects []*unstructured.Unstructured) (items []*unstructured.Unstructured) {
	for _, obj := range objects {
		listed, _ := obj.Object["items"].([]any)
		for _, item := range listed {
			fields, _ := item.(map[string]any)
			items = append(items, &unstructured.Unstructured{Object: fields})
		}
		if obj.GetKind() != "List" {
			items = append(items, obj)
		}
	}
	return items
}

// each calls do with the objects of some manifests whose kinds are served.
func (c *cluster) each(manifests, namespace string, do func(dynamic.ResourceInterface, *unstructured.Unstructured) error) error {
	objects, err := edits.ObjectsIn(manifests)
	if err != nil {
		return err
	}
	for _, obj := range withoutLists(objects) {
		kind := obj.GroupVersionKind()
		mapping, err := c.mapper.RESTMapping(kind.GroupKind(), kind.Version)
		if meta.IsNoMatchError(err) {
			c.mapper.Reset()
			if mapping, err = c.mapper.RESTMapping(kind.GroupKind(), kind.Version); meta.IsNoMatchError(err) {
				continue
			}
		}
		if err != nil {
			return err
		}
		in := ""
		if mapping.Scope.Name() == meta.RESTScopeNameNamespace {
			if in = obj.GetNamespace(); in == "" {
				in = namespace
			}
		}
		if err := do(c.dynamic.Resource(mapping.Resource).Namespace(in), obj); err != nil {
			return err
		}
	}
	return nil
}

// create stores objects that are not the client's.
func (c *cluster) create(ctx context.Context, manifests, namespace string) error {
	return c.each(manifests, namespace, func(resource dynamic.ResourceInterface, obj *unstructured.Unstructured) error {
		_, err := resource.Create(ctx, obj, metav1.CreateOptions{FieldManager: "admitsim"}) // which owns what admitsim loads
		return err
	})
}
