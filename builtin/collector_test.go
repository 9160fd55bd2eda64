package builtin_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
)

const tenantCRD = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: tenants.example.com}, spec: {group: example.com,
  scope: Cluster, names: {kind: Tenant, plural: tenants}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`

// ownedBy is a ConfigMap whose owner, of some apiVersion and kind, has the name and the UID "owner".
func ownedBy(name, kind string) pipeline.Source {
	return pipeline.YAML("{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + ", ownerReferences: [{" + kind + ", name: owner, uid: owner}]}}")
}

const (
	aConfigMap = "apiVersion: v1, kind: ConfigMap"
	aTenant    = "apiVersion: example.com/v1, kind: Tenant"
)

func write(tb testing.TB, cluster *pipeline.Cluster, r pipeline.Request) {
	tb.Helper()
	result, err := cluster.Admit(tb.Context(), r)
	require.NoError(tb, err)
	require.NoError(tb, result.Err())
}

var anyWrite = pipeline.Create(pipeline.YAML("{apiVersion: v1, kind: Secret, metadata: {generateName: a-}}"))

// keeping refuses to delete what keeps holds for.
func keeping(keeps func(name string) bool) pipeline.Option {
	return pipeline.WithValidator("keeper", func(_ context.Context, r *pipeline.Review) error {
		if r.Operation == "DELETE" && keeps(r.Name) {
			return errors.New("it stays")
		}
		return nil
	})
}

// The long way is to send every refused request again after every write.
func TestRefusedDeletesThatTakeTurnsEndAsIfAllWereSentAgain(t *testing.T) {
	random, kept, asked := rand.New(rand.NewPCG(20, 7)), map[string]bool{}, 0
	p := newPipeline(t, builtin.Kinds(), keeping(func(name string) bool { asked++; return kept[name] }))
	for range 4 {
		cluster, client := newCluster(t, p, pipeline.CollectGarbage())
		clear(kept)
		for i := range 1 + random.IntN(30) {
			kept[fmt.Sprint("c", i)] = true
			write(t, cluster, pipeline.Create(ownedBy(fmt.Sprint("c", i), aConfigMap)))
		}
		for len(kept) > 0 {
			before := len(kept)
			for _, name := range slices.Sorted(maps.Keys(kept)) {
				if random.IntN(3) == 0 {
					delete(kept, name)
				}
			}
			writes := len(kept)/5 + 1
			if asked = 0; random.IntN(3) == 0 { // a change to what decides requests needs no second write
				writes = 0
				write(t, cluster, pipeline.Create(pipeline.YAML(fmt.Sprintf(`{apiVersion: admissionregistration.k8s.io/v1,
					kind: ValidatingWebhookConfiguration, metadata: {name: w%d}}`, random.Int()))))
			}
			for range writes {
				write(t, cluster, anyWrite)
			}
			require.ElementsMatch(t, slices.Collect(maps.Keys(kept)), namesIn(t, client.CoreV1().ConfigMaps("default")), "of %d", before)
			asked = 0
			write(t, cluster, anyWrite)
			require.Equal(t, min(len(kept), 5), asked, "the requests after one write")
		}
	}
}

func TestAnOwnerOfAKindThatIsNotServedIsLookedForWhenItsCRDComes(t *testing.T) {
	cluster, client := newCluster(t, newPipeline(t, builtin.Kinds()), pipeline.CollectGarbage())
	configMaps := client.CoreV1().ConfigMaps("default")
	for _, name := range []string{"a", "b", "c"} {
		write(t, cluster, pipeline.Create(ownedBy(name, aTenant)))
	}
	write(t, cluster, pipeline.Patch(ownedBy("a", aTenant), "application/merge-patch+json", `{"data": {"a": "b"}}`))
	write(t, cluster, pipeline.Patch(ownedBy("b", aTenant), "application/merge-patch+json", `{"metadata": {"ownerReferences": null}}`))
	assert.Equal(t, []string{"a", "b", "c"}, namesIn(t, configMaps))
	write(t, cluster, pipeline.Create(pipeline.YAML(tenantCRD)))
	assert.Equal(t, []string{"b"}, namesIn(t, configMaps))
}

// BenchmarkCollectorGrowth gives the time for ten times the objects that cannot be collected, as a multiple.
func BenchmarkCollectorGrowth(b *testing.B) {
	p, err := pipeline.New(builtin.Kinds(), keeping(func(string) bool { return true }))
	require.NoError(b, err)
	for name, owner := range map[string]string{"refused": aConfigMap, "unserved": aTenant} {
		b.Run(name, func(b *testing.B) {
			var spent [2]float64
			for b.Loop() {
				for n, count := range []int{300, 3000} {
					cluster, err := p.NewCluster(pipeline.CollectGarbage())
					require.NoError(b, err)
					start := b.Elapsed()
					for i := range count {
						write(b, cluster, pipeline.Create(ownedBy(fmt.Sprint("c", i), owner)))
					}
					spent[n] += float64(b.Elapsed() - start)
					require.NoError(b, cluster.Close())
				}
			}
			b.ReportMetric(spent[1]/spent[0], "x-tenth")
		})
	}
}

func TestASnapshotsOwnersAreNotTakenForGone(t *testing.T) {
	snapshot := pipeline.Snapshot(pipeline.Bytes("cluster.yaml", []byte(`apiVersion: snapshot.admitsim/v1
kind: ClusterSnapshot
formatVersion: 1
release: "`+newest()+`"
served:
  v1: {ConfigMap: configmaps, Namespace: namespaces}
---
apiVersion: v1
kind: Namespace
metadata:
  name: default
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: default
  uid: settings
  ownerReferences: [{`+aConfigMap+`, name: owner, uid: owner}]
---
apiVersion: snapshot.admitsim/v1
kind: EndOfSnapshot
`)))
	cluster, client := newCluster(t, newPipeline(t, snapshot, builtin.Kinds()), pipeline.CollectGarbage())
	configMaps := client.CoreV1().ConfigMaps("default")
	write(t, cluster, pipeline.Create(ownedBy("sibling", aConfigMap)))
	createOwned(t, configMaps, "child", &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "settings", UID: "settings"}})
	assert.Equal(t, []string{"child", "settings", "sibling"}, namesIn(t, configMaps))
	require.NoError(t, configMaps.Delete(t.Context(), "settings", metav1.DeleteOptions{}))
	assert.Equal(t, []string{"sibling"}, namesIn(t, configMaps))
}

func TestACreateInAdmissionDoesNotOutliveItsNamespace(t *testing.T) {
	team := pipeline.YAML("{apiVersion: v1, kind: Namespace, metadata: {name: team}}")
	for name, replaced := range map[string]bool{"deleted": false, "replaced": true} {
		t.Run(name, func(t *testing.T) {
			var client kubernetes.Interface
			p := newPipeline(t, builtin.Kinds(), pipeline.Load(team), pipeline.WithValidator("slow", func(_ context.Context, r *pipeline.Review) error {
				if r.Name != "late" {
					return nil
				}
				err := client.CoreV1().Namespaces().Delete(t.Context(), "team", metav1.DeleteOptions{})
				if err == nil && replaced {
					_, err = client.CoreV1().Namespaces().Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "team"}}, metav1.CreateOptions{})
				}
				return err
			}))
			_, client = newCluster(t, p, pipeline.DeleteNamespaces())
			configMaps := client.CoreV1().ConfigMaps("team")
			_, err := configMaps.Create(t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "late"}}, metav1.CreateOptions{})
			require.EqualError(t, err, `configmaps "late" is forbidden: unable to create new content in namespace team because it is being terminated`)
			assert.True(t, apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause))
			assert.Empty(t, namesIn(t, configMaps))
		})
	}
}

// The real namespace controller deletes every collection on each attempt.
func TestTheDeletesThatASweepLeavesOutWouldChangeNothing(t *testing.T) {
	random, p, held := rand.New(rand.NewPCG(20, 8)), newPipeline(t, builtin.Kinds()), 0
	for range 30 {
		cluster, client := newCluster(t, p, pipeline.DeleteNamespaces())
		write(t, cluster, pipeline.Create(pipeline.YAML("{apiVersion: v1, kind: Namespace, metadata: {name: old}}")))
		for i := range random.IntN(6) {
			obj := pipeline.YAML(fmt.Sprintf("{apiVersion: v1, kind: %s, metadata: {name: o%d, namespace: old, finalizers: [%s]}}",
				pickFrom(random, "ConfigMap", "Secret"), i, pickFrom(random, "", "example.com/hold", "orphan", "foregroundDeletion", "orphan, example.com/hold")))
			if write(t, cluster, pipeline.Create(obj)); random.IntN(2) == 0 {
				write(t, cluster, pipeline.Delete(obj))
			}
		}
		require.NoError(t, client.CoreV1().Namespaces().Delete(t.Context(), "old", metav1.DeleteOptions{}))
		for _, resource := range []string{"configmaps", "secrets"} {
			path := "/api/v1/namespaces/old/" + resource
			before := send(cluster, httptest.NewRequest(http.MethodGet, path, nil)).Body.String()
			require.Equal(t, http.StatusOK, send(cluster, httptest.NewRequest(http.MethodDelete, path+"?propagationPolicy=Background", nil)).Code)
			require.Equal(t, before, send(cluster, httptest.NewRequest(http.MethodGet, path, nil)).Body.String())
			held += strings.Count(before, "deletionTimestamp")
		}
	}
	require.Greater(t, held, 10)
}
