package kubebuilder_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	storev1 "github.com/admitsim/admitsim/conformance/examples/kubebuilder/api/v1"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

func TestCache(t *testing.T) {
	single := cache(storev1.CacheSpec{Size: 2, Topology: "Single"})
	pipelinetest.Run(t, pipelinetest.New(t, project()...), []pipelinetest.Case{
		{
			Name:    "v1 sample",
			Request: pipeline.Create(pipeline.Files("config/samples/store_v1_cache.yaml")),
			Want:    pipelinetest.Allowed(pipelinetest.Field("spec.topology", "Single"), pipelinetest.Ran("vcache-v1.kb.io")),
		},
		{
			Name:    "v2 sample",
			Request: pipeline.Create(pipeline.Files("config/samples/store_v2_cache.yaml")),
			Want:    pipelinetest.Allowed(pipelinetest.Field("spec.replicas", 2), pipelinetest.Ran("mcache-v1.kb.io")),
		},
		{
			Name:    "image with no version",
			Request: pipeline.Create(cache(storev1.CacheSpec{Image: "memcached:latest"})),
			Want:    pipelinetest.Denied(pipelinetest.By("vcache-v1.kb.io"), pipelinetest.At("spec.image")),
		},
		{
			Name:    "shrinking",
			Request: pipeline.Update(single, cache(storev1.CacheSpec{Size: 1})),
			Want:    pipelinetest.Allowed(pipelinetest.Warning("a smaller cache loses keys")),
		},
		{
			Name:    "growing",
			Request: pipeline.Update(single, cache(storev1.CacheSpec{Size: 5, Topology: "Single"})),
			Want:    pipelinetest.Denied(pipelinetest.At("spec.topology"), pipelinetest.Containing("immutable")),
		},
	})
}

func TestCacheWithTypes(t *testing.T) {
	scheme := runtime.NewScheme()
	require.NoError(t, storev1.AddToScheme(scheme))
	p := pipelinetest.New(t, pipeline.Load(pipeline.Files("config/crd/bases")), pipeline.WithScheme(scheme))

	base := &storev1.Cache{ObjectMeta: metav1.ObjectMeta{Name: "sessions"}, Spec: storev1.CacheSpec{Topology: "Single"}}
	pipelinetest.Run(t, p, []pipelinetest.Case{
		{Name: "negative size", Request: pipeline.Create(pipeline.Edited(base, func(c *storev1.Cache) { c.Spec.Size = -1 })),
			Want: pipelinetest.Denied(pipelinetest.At("spec.size"))},
		{Name: "new topology", Request: pipeline.Update(pipeline.Objects(base), pipeline.Edited(base, func(c *storev1.Cache) { c.Spec.Topology = "Sharded" })),
			Want: pipelinetest.Denied(pipelinetest.MessageContaining("topology is immutable"))},
	})

	var saved storev1.Cache
	result := pipelinetest.Require(t, p, pipeline.Create(pipeline.Objects(base)), pipelinetest.Allowed())
	require.NoError(t, result.Into(&saved))
	require.EqualValues(t, 1, saved.Spec.Size)
}

// Older releases of controller-gen wrote these empty fields too.
func TestManifestsOfAnOlderControllerGen(t *testing.T) {
	const status = "status:\n  acceptedNames:\n    kind: \"\"\n    plural: \"\"\n  conditions: []\n  storedVersions: []\n"
	older := func(file, more string) pipeline.Source {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		require.Contains(t, string(text), "\nmetadata:\n")
		return pipeline.Bytes(file, []byte(strings.ReplaceAll(string(text), "\nmetadata:\n", "\nmetadata:\n  creationTimestamp: null\n")+more))
	}
	p, err := pipelinetest.New(t, project()...).With(pipeline.Load(
		older("config/crd/bases/store.example.com_caches.yaml", status), older("config/webhook/manifests.yaml", "")))
	require.NoError(t, err)
	pipelinetest.Require(t, p, pipeline.Create(pipeline.Files("config/samples/store_v2_cache.yaml")),
		pipelinetest.Allowed(pipelinetest.Field("spec.topology", "Single")))
}
