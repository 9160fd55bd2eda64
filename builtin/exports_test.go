package builtin_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/pipeline"
)

const exported = `uid: 5f3c, creationTimestamp: "2020-01-01T00:00:00Z", resourceVersion: "7"`

// TestWhatARealServerStoredLoads loads each built-in object and CRD that a recorded case has read back.
func TestWhatARealServerStoredLoads(t *testing.T) {
	paths, err := replay.Find("../testdata/cases")
	require.NoError(t, err)
	p, err := pipeline.New(builtin.Kinds())
	require.NoError(t, err)
	unmask := strings.NewReplacer(
		`Timestamp":"*"`, `Timestamp":"2020-01-01T00:00:00Z"`, `ime":"*"`, `ime":"2020-01-01T00:00:00Z"`, `"caBundle":"*"`, `"caBundle":""`)
	loaded := 0
	for _, path := range paths {
		c, err := replay.Load(path)
		require.NoError(t, err)
		answers, err := c.Recorded()
		require.NoError(t, err)
		for i, answer := range answers {
			body, _ := answer.Body.(map[string]any)
			obj := unstructured.Unstructured{Object: body}
			if !answer.Admitted() || obj.GetUID() == "" || strings.Contains(obj.GetAPIVersion(), "example.") || answer.Stored != "as body" {
				continue
			}
			data, err := json.Marshal(body)
			require.NoError(t, err)
			_, err = p.With(pipeline.Load(pipeline.YAML(unmask.Replace(string(data)))))
			assert.NoError(t, err, "%s, step %d", c.Name, i+1)
			loaded++
		}
	}
	assert.Greater(t, loaded, 100)
}

func TestAnExportIsNotValidatedAgain(t *testing.T) {
	const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.com, %s},
  spec: {group: example.com, scope: Namespaced, names: {plural: apps, kind: App},
    conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: a, name: b}}}},
    versions: [
      {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer, maximum: 3},
        tags: {type: array, items: {type: string}, x-kubernetes-validations: [{rule: "self.all(a, self.all(b, a.contains(b)))"}]}}}}},
      {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}]}}`
	for name, object := range map[string]string{
		"a rule that is too costly now":  crd,
		"a value from before its limit":  "{apiVersion: example.com/v1, kind: App, metadata: {name: a, %s}, size: 4}",
		"a version that needs a webhook": "{apiVersion: example.com/v2, kind: App, metadata: {name: a, %s}}",
		"another cluster's ranges":       "{apiVersion: v1, kind: Service, metadata: {name: a, %s}, spec: {type: NodePort, clusterIP: 'fd00::9', ports: [{port: 80, nodePort: 80}]}}",
	} {
		t.Run(name, func(t *testing.T) {
			p, err := pipeline.New(builtin.Kinds(), pipeline.Load(pipeline.YAML(fmt.Sprintf(crd, exported))))
			require.NoError(t, err)
			_, err = p.With(pipeline.Load(pipeline.YAML(fmt.Sprintf(object, exported))))
			assert.NoError(t, err)
			_, err = p.With(pipeline.Load(pipeline.YAML(fmt.Sprintf(object, "uid: 5f3c"))))
			assert.Error(t, err, "a UID alone makes no export")
		})
	}
}

func TestTheObjectsOfACRDThatPrunesNothingAreNotJudged(t *testing.T) {
	p, err := pipeline.New(pipeline.Load(pipeline.YAML(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
  metadata: {name: apps.example.com, ` + exported + `},
  spec: {group: example.com, scope: Cluster, names: {plural: apps, kind: App}, preserveUnknownFields: true, versions: [{name: v1, served: true, storage: true}]}}`)))
	require.NoError(t, err)
	_, err = p.Admit(t.Context(), pipeline.Create(pipeline.YAML("{apiVersion: example.com/v1, kind: App, metadata: {name: a}}")))
	assert.ErrorIs(t, err, pipeline.ErrUnsupported)
}
