package builtin_test

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
)

// onError, if it is set, hears of what goes to the process-wide HandleError.
var onError atomic.Pointer[testing.T]

func init() {
	utilruntime.ErrorHandlers = append(utilruntime.ErrorHandlers, func(_ context.Context, err error, message string, _ ...any) {
		if t := onError.Load(); t != nil {
			t.Errorf("HandleError: %s: %v", message, err)
		}
	})
}

const guards = `
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: guard}, webhooks: [{
  name: guard.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {service: {namespace: system, name: hooks}},
  rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets]}]}]}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: guard}, spec: {
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]},
  validations: [{expression: "object.metadata.name != 'banned'"}]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: guard}, spec: {policyName: guard, validationActions: [Deny]}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: guard}, spec: {hard: {pods: 9}}, status: {hard: {pods: 9}, used: {pods: 0}}}`

func guarded(t *testing.T) *pipeline.Pipeline {
	return newPipeline(t, builtin.RBAC(), load(guards), pipeline.WithWebhook("guard.example.com", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "out of order", http.StatusBadRequest)
	})))
}

// ordinaryRequests does what controllers and their tests do, and takes a pause before its last write.
func ordinaryRequests(t *testing.T, p *pipeline.Pipeline, pause time.Duration) {
	cluster, err := p.NewCluster()
	require.NoError(t, err)
	defer func() { assert.NoError(t, cluster.Close()) }()
	client := kubernetes.NewForConfigOrDie(cluster.RESTConfig())
	ctx, cancel := context.WithCancel(t.Context())
	factory := informers.NewSharedInformerFactory(client, 0)
	defer factory.Shutdown()
	defer cancel()
	cached := factory.Core().V1().Pods().Lister().Pods("default")
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())

	pods := client.CoreV1().Pods("default")
	create := func(name string) (*corev1.Pod, error) {
		return pods.Create(ctx, &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "c", Image: "i"}}},
		}, metav1.CreateOptions{})
	}
	unread, err := pods.Watch(ctx, metav1.ListOptions{})
	require.NoError(t, err)
	web, err := create("web")
	require.NoError(t, err)
	for i := range 3 {
		_, err = pods.Patch(ctx, "web", types.ApplyPatchType, fmt.Appendf(nil, "{apiVersion: v1, kind: Pod, metadata: {labels: {round: r%d}}}", i), metav1.PatchOptions{FieldManager: "test"})
		require.NoError(t, err)
	}
	unread.Stop()

	reasonOf := func(_ any, err error) metav1.StatusReason { return apierrors.ReasonForError(err) }
	assert.Equal(t, metav1.StatusReasonConflict, reasonOf(pods.UpdateStatus(ctx, web, metav1.UpdateOptions{})))
	assert.Equal(t, metav1.StatusReasonAlreadyExists, reasonOf(create("web")))
	assert.Equal(t, metav1.StatusReasonInvalid, reasonOf(create("no name")))
	assert.Equal(t, metav1.StatusReasonInvalid, reasonOf(create("banned")))
	assert.Equal(t, metav1.StatusReasonNotFound, reasonOf(pods.Get(ctx, "absent", metav1.GetOptions{})))
	assert.Equal(t, metav1.StatusReasonInternalError, reasonOf(client.CoreV1().Secrets("default").
		Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "s"}}, metav1.CreateOptions{})))
	stranger, err := cluster.RESTConfigFor("stranger")
	require.NoError(t, err)
	assert.Equal(t, metav1.StatusReasonForbidden, reasonOf(kubernetes.NewForConfigOrDie(stranger).CoreV1().Pods("").List(ctx, metav1.ListOptions{})))
	_, _, err = client.Discovery().ServerGroupsAndResources()
	require.NoError(t, err)
	require.NoError(t, pods.DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{}))

	time.Sleep(pause)
	late, err := create("late")
	require.NoError(t, err)
	assert.WithinDuration(t, time.Now(), late.CreationTimestamp.Time, time.Minute)
	assert.Eventually(t, func() bool { _, err := cached.Get("late"); return err == nil }, time.Minute, time.Millisecond)
}

func TestBubblesShareAPipelineAndRaiseNoError(t *testing.T) {
	onError.Store(t)
	defer onError.Store(nil)
	var p *pipeline.Pipeline
	synctest.Test(t, func(t *testing.T) { // whatever is made on first use is made in a bubble that then ends
		p = guarded(t)
		ordinaryRequests(t, p, time.Hour)
	})
	var running sync.WaitGroup
	for range 3 {
		running.Go(func() {
			t.Run("in a bubble", func(t *testing.T) { synctest.Test(t, func(t *testing.T) { ordinaryRequests(t, p, time.Hour) }) })
		})
		running.Go(func() { t.Run("outside", func(t *testing.T) { ordinaryRequests(t, p, 0) }) })
	}
	running.Wait()
}

func TestTheTimeOfABubbleStaysInIt(t *testing.T) {
	created := func(t *testing.T, namespace string) time.Time {
		cluster, err := newPipeline(t, builtin.Kinds(), load("{apiVersion: v1, kind: Namespace, metadata: {name: loaded}}")).NewCluster()
		require.NoError(t, err)
		defer func() { assert.NoError(t, cluster.Close()) }()
		found, err := kubernetes.NewForConfigOrDie(cluster.RESTConfig()).CoreV1().Namespaces().Get(t.Context(), namespace, metav1.GetOptions{})
		require.NoError(t, err)
		return found.CreationTimestamp.Time
	}
	synctest.Test(t, func(t *testing.T) { assert.WithinDuration(t, time.Now(), created(t, "loaded"), time.Hour) })
	for _, namespace := range []string{"loaded", "default"} {
		assert.WithinDuration(t, time.Now(), created(t, namespace), time.Hour)
	}
}
