package builtin_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
)

func newCluster(t *testing.T, p *pipeline.Pipeline, opts ...pipeline.ClusterOption) (*pipeline.Cluster, kubernetes.Interface) {
	t.Helper()
	cluster, err := p.NewCluster(opts...)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, cluster.Close()) })
	return cluster, kubernetes.NewForConfigOrDie(cluster.RESTConfig())
}

func createOwned(t *testing.T, maps corev1client.ConfigMapInterface, name string, owners ...*corev1.ConfigMap) *corev1.ConfigMap {
	t.Helper()
	obj := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}}
	for _, owner := range owners {
		obj.OwnerReferences = append(obj.OwnerReferences, metav1.OwnerReference{APIVersion: "v1", Kind: "ConfigMap", Name: owner.Name, UID: owner.UID, BlockOwnerDeletion: new(true)})
	}
	created, err := maps.Create(t.Context(), obj, metav1.CreateOptions{})
	require.NoError(t, err)
	return created
}

func namesIn(t *testing.T, maps corev1client.ConfigMapInterface) []string {
	t.Helper()
	list, err := maps.List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	var names []string
	for _, item := range list.Items {
		names = append(names, item.Name)
	}
	return names
}

func TestControllersAreOffByDefault(t *testing.T) {
	_, client := newCluster(t, newPipeline(t, builtin.Kinds(), load(`{apiVersion: v1, kind: Namespace, metadata: {name: old}}`)))
	maps := client.CoreV1().ConfigMaps("old")
	createOwned(t, maps, "child", createOwned(t, maps, "owner"))
	require.NoError(t, maps.Delete(t.Context(), "owner", metav1.DeleteOptions{}))
	require.NoError(t, client.CoreV1().Namespaces().Delete(t.Context(), "old", metav1.DeleteOptions{}))
	assert.Equal(t, []string{"child"}, namesIn(t, maps))
}

func TestControllersSeeSeedsAndAdmit(t *testing.T) {
	const owner = `{apiVersion: v1, kind: ConfigMap, metadata: {name: owner, uid: a}}`
	// Roles without RBAC make any other user's request an error.
	p := newPipeline(t, builtin.Kinds(), load(`{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: any}}`))
	cluster, client := newCluster(t, p, pipeline.CollectGarbage(), pipeline.Seed(pipeline.YAML(owner),
		pipeline.YAML(`{apiVersion: v1, kind: ConfigMap, metadata: {name: child, ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: owner, uid: a}]}}`),
		pipeline.YAML(`{apiVersion: v1, kind: ConfigMap, metadata: {name: stray, ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: gone, uid: b}]}}`)))
	maps := client.CoreV1().ConfigMaps("default")
	assert.Equal(t, []string{"child", "owner"}, namesIn(t, maps))

	result, err := cluster.Admit(t.Context(), pipeline.Delete(pipeline.YAML(owner)))
	require.NoError(t, err)
	require.True(t, result.Allowed())
	assert.Empty(t, namesIn(t, maps))
	assert.Len(t, cluster.History(), 2, "the collector's two deletes")
}

func TestConcurrentDeletesEachFinishTheirCascade(t *testing.T) {
	_, client := newCluster(t, newPipeline(t, builtin.Kinds()), pipeline.CollectGarbage())
	maps := client.CoreV1().ConfigMaps("default")
	var writers sync.WaitGroup
	for i := range 40 {
		owner := createOwned(t, maps, fmt.Sprint("owner-", i))
		leaf := createOwned(t, maps, fmt.Sprint("leaf-", i), createOwned(t, maps, fmt.Sprint("child-", i), owner))
		policy := []metav1.DeletionPropagation{metav1.DeletePropagationBackground, metav1.DeletePropagationForeground}[i%2]
		writers.Go(func() {
			assert.NoError(t, maps.Delete(t.Context(), owner.Name, metav1.DeleteOptions{PropagationPolicy: &policy}))
			for _, name := range []string{leaf.Name, owner.Name} {
				_, err := maps.Get(t.Context(), name, metav1.GetOptions{})
				assert.True(t, apierrors.IsNotFound(err), "%s is still there", name)
			}
		})
	}
	writers.Wait()
}

// A webhook that the collector calls may write, even to the object that is being deleted.
func TestAdmissionWritesDuringACascade(t *testing.T) {
	var maps corev1client.ConfigMapInterface
	touched := false
	p := newPipeline(t, builtin.Kinds(), pipeline.WithValidator("bookkeeper", func(_ context.Context, r *pipeline.Review) error {
		if r.Name != "child" || r.Operation != "DELETE" || touched {
			return nil
		}
		touched = true
		_, err := maps.Patch(t.Context(), "child", types.MergePatchType, []byte(`{"data":{"seen":"yes"}}`), metav1.PatchOptions{})
		assert.NoError(t, err)
		assert.NoError(t, maps.Delete(t.Context(), "other", metav1.DeleteOptions{}))
		assert.Equal(t, []string{"child"}, namesIn(t, maps))
		return nil
	}))
	_, client := newCluster(t, p, pipeline.CollectGarbage())
	maps = client.CoreV1().ConfigMaps("default")
	createOwned(t, maps, "child", createOwned(t, maps, "owner"))
	createOwned(t, maps, "under-other", createOwned(t, maps, "other"))
	require.NoError(t, maps.Delete(t.Context(), "owner", metav1.DeleteOptions{}))
	assert.True(t, touched)
	assert.Empty(t, namesIn(t, maps))
}

func TestAControllersUnjudgedRequestIsReported(t *testing.T) {
	p := newPipeline(t, builtin.Kinds(), load(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: guard}
webhooks:
- name: guard.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {namespace: system, name: guard}}
  rules: [{apiGroups: [""], apiVersions: [v1], operations: [DELETE], resources: [configmaps]}]`))
	var reported []error
	cluster, err := p.NewCluster(pipeline.CollectGarbage(), pipeline.OnUnjudged(func(err error) { reported = append(reported, err) }))
	require.NoError(t, err)
	maps := kubernetes.NewForConfigOrDie(cluster.RESTConfig()).CoreV1().ConfigMaps("default")
	createOwned(t, maps, "stray", &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "gone", UID: "a"}})
	require.Len(t, reported, 1)
	assert.ErrorContains(t, reported[0], "DELETE /api/v1/namespaces/default/configmaps/stray")
	assert.ErrorIs(t, cluster.Close(), pipeline.ErrUnsupported)
}

func TestANamespaceIsEmptiedInOneOrderAndWithoutWaiting(t *testing.T) {
	p := newPipeline(t, builtin.Kinds(), load(`
{apiVersion: v1, kind: Namespace, metadata: {name: old}}
---
{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: old}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, namespace: old}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: old}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: old}, spec: {containers: [{name: c, image: i}]}}`))
	for range 5 {
		synctest.Test(t, func(t *testing.T) {
			cluster, client := newCluster(t, p, pipeline.DeleteNamespaces())
			start := metav1.Now()
			require.NoError(t, client.CoreV1().Namespaces().Delete(t.Context(), "old", metav1.DeleteOptions{}))
			assert.Equal(t, start, metav1.Now())
			var kinds []string
			for _, write := range cluster.History() {
				assert.True(t, write.Allowed(), write.String())
				kinds = append(kinds, write.Target().Kind.Kind)
			}
			assert.Equal(t, []string{"Namespace", "Pod", "ConfigMap", "Secret", "ServiceAccount", "Namespace", "Namespace"}, kinds)
		})
	}
}
