package pipeline_test

import (
	"context"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/pipeline"
)

func TestAFunctionThatNeverReturnsIsAnError(t *testing.T) {
	for _, with := range []func(string, func(context.Context, *pipeline.Review) error) pipeline.Option{pipeline.WithMutator, pipeline.WithValidator} {
		synctest.Test(t, func(t *testing.T) {
			release := make(chan struct{})
			defer close(release)
			for name, stuck := range map[string]func(context.Context, *pipeline.Review) error{
				"deaf":    func(context.Context, *pipeline.Review) error { <-release; return nil },
				"waiting": func(ctx context.Context, _ *pipeline.Review) error { <-ctx.Done(); return ctx.Err() },
			} {
				p, want := withApps(t, with(name, stuck)), "the function "+name+" had not returned 33s after the request began"
				_, err := p.Admit(t.Context(), createWeb)
				assert.ErrorContains(t, err, want)

				cluster, apps := openCluster(t, p)
				_, err = apps.Create(t.Context(), object(t, app("{name: web}")), metav1.CreateOptions{})
				assert.ErrorContains(t, err, want)
				assert.ErrorContains(t, cluster.Close(), want)
			}
		})
	}
}

func TestValidatingWebhooksRunAtOnceAndAreReportedInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		mux := http.NewServeMux()
		opts := []pipeline.Option{pipeline.WithWebhookMux(mux)}
		for name, takes := range map[string]time.Duration{"a": 20 * time.Second, "b": 15 * time.Second, "c": 10 * time.Second} {
			opts = append(opts, hook("Validating", name, "timeoutSeconds: 30"))
			mux.HandleFunc("/"+name, func(w http.ResponseWriter, req *http.Request) {
				time.Sleep(takes)
				answering(admissionv1.AdmissionResponse{Allowed: name == "a", Warnings: []string{name}, Result: &metav1.Status{Message: "no"}})(w, req)
			})
		}
		start := time.Now()
		result := admit(t, withApps(t, opts...), createWeb)
		assert.Equal(t, 20*time.Second, time.Since(start))
		assert.EqualError(t, result.Err(), `admission webhook "b.example.com" denied the request: no`)
		assert.Equal(t, []string{"a", "b", "c"}, result.Warnings())
		assert.Len(t, result.Violations(), 2)
	})
}

func TestLatencyDelaysEachRequestOfAClient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cluster, apps := openCluster(t, withApps(t), pipeline.Latency(time.Minute))
		start := time.Now()
		listTimes(t, apps, 3)
		_, err := cluster.Admit(t.Context(), createWeb)
		require.NoError(t, err)
		assert.Equal(t, 3*time.Minute, time.Since(start))

		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		assert.ErrorIs(t, apps.Delete(impatient, "web", metav1.DeleteOptions{}), context.DeadlineExceeded)
		_, err = apps.Get(t.Context(), "web", metav1.GetOptions{})
		assert.NoError(t, err, "a request that was given up is not served")

		start = time.Now()
		time.AfterFunc(time.Second, func() { assert.NoError(t, cluster.Close()) })
		_, err = apps.List(t.Context(), metav1.ListOptions{})
		assert.Error(t, err)
		assert.Equal(t, time.Second, time.Since(start), "Close ends the wait")
	})
	_, err := withApps(t).NewCluster(pipeline.Latency(-time.Second))
	assert.ErrorContains(t, err, "must not be negative")
}

// Upstream logs such a call through HandleError, which pauses until a millisecond after the last.
func TestAWebhookFailsOpenOnFakeTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := withApps(t, hook("Validating", "late", "failurePolicy: Ignore"),
			pipeline.WithWebhook("late.example.com", http.HandlerFunc(func(_ http.ResponseWriter, req *http.Request) { <-req.Context().Done() })))
		start := time.Now()
		assert.NoError(t, admit(t, p, createWeb).Err())
		assert.Equal(t, 10*time.Second, time.Since(start))
	})
}
