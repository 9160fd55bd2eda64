package conformance

import (
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/jsonpath"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/propertytest"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
	"github.com/admitsim/admitsim/property"
	"github.com/admitsim/admitsim/suite/generate"
)

// TestFindingsOfProperties sends the objects of each finding to the real server. There they must
// break the property too, and must not break it in the mended twin.
func TestFindingsOfProperties(t *testing.T) {
	server, bugs := newWidgetServer(t), propertytest.Bugs()
	group := func(side string, i int) string { return fmt.Sprintf("%s%d.example.com", side, i) }
	for i, bug := range bugs {
		server.install(t, group("broken", i), bug.Broken)
		server.install(t, group("mended", i), bug.Mended)
		if bug.Property == "AgreesWith" {
			server.install(t, group("other", i), bug.Other)
		}
	}
	server.settle(t)

	for i, bug := range bugs {
		t.Run(bug.Property+" "+bug.Name, func(t *testing.T) {
			p, err := bug.Broken.Pipeline("example.com")
			require.NoError(t, err)
			option, err := bug.Option(bug.Broken, "example.com")
			require.NoError(t, err)
			report, err := property.Search(t.Context(), p, propertytest.Kind("example.com"), option, property.Tries(10))
			require.NoError(t, err)
			require.Len(t, report.Findings, 1)
			objects := report.Findings[0].Objects

			var others []*unstructured.Unstructured
			if bug.Property == "AgreesWith" {
				others = server.play(t, group("other", i), objects)
			}
			assert.True(t, server.breaks(t, bug, bug.Broken, group("broken", i), objects, others), "%s", report.Findings[0])
			assert.False(t, server.breaks(t, bug, bug.Mended, group("mended", i), objects, others), "the twin, on %s", report.Findings[0])
		})
	}
}

// A widgetServer is a real server, and the webhooks that it calls.
type widgetServer struct {
	client   dynamic.Interface
	mux      *http.ServeMux
	webhooks *httptest.Server
	groups   []string
}

func newWidgetServer(t *testing.T) *widgetServer {
	s := &widgetServer{client: dynamic.NewForConfigOrDie(startReal(t)), mux: http.NewServeMux()}
	s.webhooks = httptest.NewTLSServer(s.mux)
	t.Cleanup(s.webhooks.Close)
	return s
}

func (s *widgetServer) install(t *testing.T, group string, api propertytest.API) {
	s.groups = append(s.groups, group)
	s.mux.Handle("/"+group+"/", http.StripPrefix("/"+group, api.Webhooks()))
	authority := base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.webhooks.Certificate().Raw}))
	manifests := api.Manifests(group, func(path string) string {
		return fmt.Sprintf("{url: %q, caBundle: %s}", s.webhooks.URL+"/"+group+path, authority)
	})
	for text := range strings.SplitSeq(manifests, "\n---\n") {
		obj := &unstructured.Unstructured{}
		require.NoError(t, yaml.Unmarshal([]byte(text), obj))
		resource, _ := meta.UnsafeGuessKindToResource(obj.GroupVersionKind())
		_, err := s.client.Resource(resource).Create(t.Context(), obj, metav1.CreateOptions{})
		require.NoError(t, err)
	}
}

// settle waits until all that was installed is in force. A server learns of the objects of a kind in
// order, so that is when the webhooks and the policy of one more API are.
func (s *widgetServer) settle(t *testing.T) {
	const last = "last.example.com"
	s.install(t, last, propertytest.API{
		Schema: "x-kubernetes-preserve-unknown-fields: true", Policy: "!has(object.spec.policy)",
		Mutate: func(spec propertytest.Spec) { spec["mutated"] = true },
		Validate: func(spec, _ propertytest.Spec) string {
			reason, _ := spec["webhook"].(string)
			return reason
		},
	})
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		var lists errgroup.Group // the first of each kind waits for a cache to start
		for _, group := range s.groups {
			lists.Go(func() error {
				_, err := s.widgets(group, "v1").List(t.Context(), metav1.ListOptions{})
				return err
			})
		}
		require.NoError(c, lists.Wait())
		create := func(field string) (*unstructured.Unstructured, error) {
			obj := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{field: "no"}}}
			obj.SetGroupVersionKind(propertytest.Kind(last))
			obj.SetName("last")
			return s.widgets(last, "v1").Create(t.Context(), obj, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		}
		saved, err := create("other")
		require.NoError(c, err)
		assert.Contains(c, saved.Object["spec"], "mutated")
		_, err = create("webhook")
		assert.ErrorContains(c, err, "admission webhook")
		_, err = create("policy")
		assert.ErrorContains(c, err, "not so")
	}, 5*time.Minute, 200*time.Millisecond)
}

func (s *widgetServer) widgets(group, version string) dynamic.ResourceInterface {
	return s.client.Resource(schema.GroupVersionResource{Group: group, Version: version, Resource: "widgets"}).Namespace(metav1.NamespaceDefault)
}

// play creates the first object and updates it to the others. It returns what was saved until a denial.
func (s *widgetServer) play(t *testing.T, group string, objects []*unstructured.Unstructured) (saved []*unstructured.Unstructured) {
	for i, obj := range objects {
		obj = obj.DeepCopy()
		obj.SetAPIVersion(group + "/v1")
		var err error
		if i == 0 {
			obj, err = s.widgets(group, "v1").Create(t.Context(), obj, metav1.CreateOptions{})
		} else {
			obj.SetResourceVersion(saved[i-1].GetResourceVersion())
			obj, err = s.widgets(group, "v1").Update(t.Context(), obj, metav1.UpdateOptions{})
		}
		if err != nil {
			require.True(t, apierrors.IsInvalid(err) || apierrors.IsBadRequest(err), err)
			break
		}
		saved = append(saved, obj)
	}
	return saved
}

// breaks judges a property with no help from package property. others is what AgreesWith's other side saved.
func (s *widgetServer) breaks(t *testing.T, bug propertytest.Bug, api propertytest.API, group string, objects, others []*unstructured.Unstructured) bool {
	saved := s.play(t, group, objects)
	if bug.Property == "AgreesWith" {
		return !slices.EqualFunc(saved, others, sameSpec)
	}
	if len(saved) < len(objects) {
		return false
	}
	last := saved[len(saved)-1]
	differsWhenSent := func(obj *unstructured.Unstructured) bool {
		again, err := s.widgets(group, "v1").Update(t.Context(), obj, metav1.UpdateOptions{})
		require.True(t, err == nil || apierrors.IsInvalid(err), err)
		return err != nil || !sameSpec(last, again)
	}
	switch bug.Property {
	case "Decodes":
		return json.Unmarshal(toJSON(t, last.Object), api.Type.DeepCopyObject()) != nil
	case "SurvivesUpdate":
		typed, written := api.Type.DeepCopyObject(), &unstructured.Unstructured{}
		require.NoError(t, json.Unmarshal(toJSON(t, last.Object), typed))
		require.NoError(t, written.UnmarshalJSON(toJSON(t, typed)))
		written.SetFinalizers([]string{"example.com/hold"})
		return differsWhenSent(written)
	case "Stable":
		return differsWhenSent(last)
	case "Converts":
		return !sameSpec(objects[0], last) // v2 is stored
	}
	left := countValues(t, last, bug.Field)
	for value, count := range countValues(t, saved[0], bug.Field) {
		if left[value] < count {
			return true
		}
	}
	return false
}

func sameSpec(a, b *unstructured.Unstructured) bool {
	return reflect.DeepEqual(a.Object["spec"], b.Object["spec"])
}

// countValues counts, by their JSON, the values at a path in which [*] is each item or entry.
func countValues(t *testing.T, obj *unstructured.Unstructured, field string) map[string]int {
	path := jsonpath.New(field).AllowMissingKeys(true)
	require.NoError(t, path.Parse("{."+strings.ReplaceAll(field, "[*]", ".*")+"}"))
	found, err := path.FindResults(obj.Object)
	require.NoError(t, err)
	counts := map[string]int{}
	for _, value := range found[0] {
		if value.Interface() != nil {
			counts[string(toJSON(t, value.Interface()))]++
		}
	}
	return counts
}

// BenchmarkProperty reports how long the search for HTTPRoute takes, as a share of generate's time.
func BenchmarkProperty(b *testing.B) {
	crd := pipeline.Files(filepath.Join(moduleDir(b, "sigs.k8s.io/gateway-api"), "config/crd/standard/gateway.networking.k8s.io_httproutes.yaml"))
	p, kind := pipelinetest.New(b, pipeline.Load(crd)), schema.GroupVersionKind{Group: gatewayGroup, Version: "v1", Kind: "HTTPRoute"}
	var searching, generating time.Duration
	for b.Loop() {
		start := time.Now()
		_, err := property.Search(b.Context(), p, kind, property.Decodes(&gatewayv1.HTTPRoute{}), property.SurvivesUpdate(&gatewayv1.HTTPRoute{}))
		require.NoError(b, err)
		searched := time.Now()
		_, err = generate.Suite(b.Context(), generate.Options{}, crd)
		require.NoError(b, err)
		searching, generating = searching+searched.Sub(start), generating+time.Since(searched)
	}
	b.ReportMetric(float64(searching)/float64(generating), "times")
}
