package pipeline_test

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"

	"github.com/admitsim/admitsim/pipeline"
)

const dialsCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: dials.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Dial, plural: dials}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
  - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}`

var dials = schema.GroupVersionResource{Group: "example.com", Version: "v2", Resource: "dials"}

// The conversion of a CRD with no stanza goes to a Service, as in a kubebuilder project.
func TestWatchOfACustomResourceThatAServiceConverts(t *testing.T) {
	convert := http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		var review apiextensionsv1.ConversionReview
		assert.NoError(t, json.NewDecoder(req.Body).Decode(&review))
		review.Response = &apiextensionsv1.ConversionResponse{UID: review.Request.UID, Result: metav1.Status{Status: metav1.StatusSuccess}}
		for _, raw := range review.Request.Objects {
			object := &unstructured.Unstructured{}
			assert.NoError(t, object.UnmarshalJSON(raw.Raw))
			object.SetAPIVersion(review.Request.DesiredAPIVersion)
			object.SetLabels(map[string]string{"converted-at": req.URL.Path[1:]})
			review.Response.ConvertedObjects = append(review.Response.ConvertedObjects, runtime.RawExtension{Object: object})
		}
		w.Header().Set("Content-Type", runtime.ContentTypeJSON)
		assert.NoError(t, json.NewEncoder(w).Encode(review))
	})
	p, err := pipeline.New(pipeline.Load(pipeline.YAML(dialsCRD)), pipeline.WithWebhook("dials.example.com", convert))
	require.NoError(t, err)
	cluster, err := p.NewCluster(pipeline.Seed(pipeline.YAML("{apiVersion: example.com/v1, kind: Dial, metadata: {name: one}}")))
	require.NoError(t, err)
	defer func() { assert.NoError(t, cluster.Close()) }()

	watcher, err := dynamic.NewForConfigOrDie(cluster.RESTConfig()).Resource(dials).Watch(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	defer watcher.Stop()
	event := <-watcher.ResultChan()
	require.Equal(t, watch.Added, event.Type, "%v", event.Object)
	assert.Equal(t, map[string]string{"converted-at": "convert"}, event.Object.(*unstructured.Unstructured).GetLabels())
}

func TestAReadThatNobodyConvertsIsUnjudged(t *testing.T) {
	p, err := pipeline.New(pipeline.Load(pipeline.YAML(dialsCRD + `
  conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: system, name: hooks}}}}`)))
	require.NoError(t, err)
	cluster, _ := openCluster(t, p, pipeline.Seed(pipeline.YAML("{apiVersion: example.com/v1, kind: Dial, metadata: {name: one}}")))
	_, err = dynamic.NewForConfigOrDie(cluster.RESTConfig()).Resource(dials).Get(t.Context(), "one", metav1.GetOptions{})
	var status *apierrors.StatusError
	require.ErrorAs(t, err, &status)
	assert.EqualValues(t, http.StatusNotImplemented, status.ErrStatus.Code)
	assert.ErrorIs(t, cluster.Close(), pipeline.ErrUnsupported)
}
