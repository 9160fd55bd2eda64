package workload

import (
	"cmp"
	"context"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/controllers"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// This file gives objects the status that a real client waits for. It is no model of the controllers:
// it writes past admission, and makes no Pods.

// A finisher returns what is to be stored in place of an object, or nil.
type finisher func(*store.DB, *store.Content) (runtime.Object, error)

var (
	deploymentKind = appsv1.SchemeGroupVersion.WithKind("Deployment")
	replicaSetKind = appsv1.SchemeGroupVersion.WithKind("ReplicaSet")

	finishers = map[schema.GroupVersionKind]finisher{
		deploymentKind: finishDeployment,
		replicaSetKind: by(readyReplicaSet),
		appsv1.SchemeGroupVersion.WithKind("StatefulSet"):           by(readyStatefulSet),
		appsv1.SchemeGroupVersion.WithKind("DaemonSet"):             by(readyDaemonSet),
		batchv1.SchemeGroupVersion.WithKind("Job"):                  by(completeJob),
		corev1.SchemeGroupVersion.WithKind("ReplicationController"): by(readyController),
		corev1.SchemeGroupVersion.WithKind("Pod"):                   by(runPod),
		corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim"): by(bindClaim),
		corev1.SchemeGroupVersion.WithKind("PersistentVolume"):      by(offerVolume),
		corev1.SchemeGroupVersion.WithKind("Service"):               by(exposeService),
		networkingv1.SchemeGroupVersion.WithKind("Ingress"):         by(exposeIngress),
	}
)

// FinishAll is [Finish] for the objects that a cluster starts with.
func FinishAll(ctx context.Context) error {
	for _, kind := range slices.SortedFunc(maps.Keys(finishers), func(a, b schema.GroupVersionKind) int { return cmp.Compare(a.Kind, b.Kind) }) {
		resource, err := apiserver.From(ctx).ForKind(ctx, kind)
		if resource != nil {
			err = Finish(ctx, resource, "", "")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Finish does at once what a client would wait for, in the cluster of ctx: an object becomes ready,
// or goes if it is being deleted. With no name, it takes all of the resource's in the namespace.
func Finish(ctx context.Context, resource *api.Resource, namespace, name string) error {
	db, table := store.From(ctx), resource.Storage.Table
	entries := []*store.Entry{db.Get(table.Key(namespace, name))}
	if name == "" {
		entries = db.List(table.Prefix(namespace))
	} else if entries[0] == nil {
		return nil
	}
	for _, entry := range entries {
		if err := finishEntry(ctx, resource, entry); err != nil {
			return err
		}
	}
	return nil
}

func finishEntry(ctx context.Context, resource *api.Resource, entry *store.Entry) error {
	deleting, held, err := controllers.Deletion(entry)
	switch finish := finishers[resource.Scope.Kind]; {
	case err != nil || held:
		return err
	case deleting:
		return apiserver.From(ctx).Remove(ctx, resource, entry.Key)
	case finish != nil:
		ready, err := finish(store.From(ctx), entry.Content)
		if ready != nil {
			store.From(ctx).Swap(resource.Storage.Table, entry.Key, entry.Revision, live.ContentOf(resource.Scope.Kind, ready))
		}
		return err
	}
	return nil
}

// by edits a copy. An edit must change nothing the second time, so it takes its times from the object.
func by[T runtime.Object](edit func(T)) finisher {
	return func(_ *store.DB, content *store.Content) (runtime.Object, error) {
		stored, err := live.Decode[T](content)
		if err != nil {
			return nil, err
		}
		edited := stored.DeepCopyObject().(T)
		if edit(edited); equality.Semantic.DeepEqual(stored, edited) {
			return nil, nil
		}
		return edited, nil
	}
}

// finishDeployment also stores a ReplicaSet, which is what Helm 3 waits for.
func finishDeployment(db *store.DB, content *store.Content) (runtime.Object, error) {
	d, err := live.Decode[*appsv1.Deployment](content)
	if err != nil {
		return nil, err
	}
	set := &appsv1.ReplicaSet{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: d.Namespace, Name: d.Name + "-ready", UID: d.UID + "-ready", Generation: d.Generation, CreationTimestamp: d.CreationTimestamp,
			Labels: d.Spec.Template.Labels, OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(d, deploymentKind)},
		},
		Spec: appsv1.ReplicaSetSpec{Replicas: d.Spec.Replicas, Selector: d.Spec.Selector, Template: d.Spec.Template},
	}
	readyReplicaSet(set)
	table := live.TableOf(appsv1.Resource("replicasets"))
	db.Swap(table, table.Key(set.Namespace, set.Name), store.Any, live.ContentOf(replicaSetKind, set))
	return by(readyDeployment)(db, content)
}

func readyDeployment(d *appsv1.Deployment) {
	n, since := ptr.Deref(d.Spec.Replicas, 1), d.CreationTimestamp
	d.Status = appsv1.DeploymentStatus{
		ObservedGeneration: d.Generation, Replicas: n, UpdatedReplicas: n, ReadyReplicas: n, AvailableReplicas: n,
		Conditions: []appsv1.DeploymentCondition{
			{Type: appsv1.DeploymentAvailable, Status: corev1.ConditionTrue, Reason: "MinimumReplicasAvailable", LastUpdateTime: since, LastTransitionTime: since},
			{Type: appsv1.DeploymentProgressing, Status: corev1.ConditionTrue, Reason: "NewReplicaSetAvailable", LastUpdateTime: since, LastTransitionTime: since},
		},
	}
}

func readyReplicaSet(s *appsv1.ReplicaSet) {
	n := ptr.Deref(s.Spec.Replicas, 1)
	s.Status = appsv1.ReplicaSetStatus{ObservedGeneration: s.Generation, Replicas: n, FullyLabeledReplicas: n, ReadyReplicas: n, AvailableReplicas: n}
}

func readyController(c *corev1.ReplicationController) {
	n := ptr.Deref(c.Spec.Replicas, 1)
	c.Status = corev1.ReplicationControllerStatus{ObservedGeneration: c.Generation, Replicas: n, FullyLabeledReplicas: n, ReadyReplicas: n, AvailableReplicas: n}
}

func readyStatefulSet(s *appsv1.StatefulSet) {
	n, revision := ptr.Deref(s.Spec.Replicas, 1), s.Name+"-ready"
	s.Status = appsv1.StatefulSetStatus{
		ObservedGeneration: s.Generation, Replicas: n, CurrentReplicas: n, UpdatedReplicas: n, ReadyReplicas: n, AvailableReplicas: n,
		CurrentRevision: revision, UpdateRevision: revision,
	}
}

func readyDaemonSet(s *appsv1.DaemonSet) {
	s.Status = appsv1.DaemonSetStatus{
		ObservedGeneration: s.Generation, DesiredNumberScheduled: 1, CurrentNumberScheduled: 1, UpdatedNumberScheduled: 1, NumberReady: 1, NumberAvailable: 1,
	}
}

// completeJob leaves a suspended Job unstarted, since the server lets its template change until it starts.
func completeJob(j *batchv1.Job) {
	if ptr.Deref(j.Spec.Suspend, false) {
		return
	}
	at := j.CreationTimestamp
	j.Status = batchv1.JobStatus{StartTime: &at, CompletionTime: &at, Succeeded: ptr.Deref(j.Spec.Completions, 1)}
	for _, condition := range []batchv1.JobConditionType{batchv1.JobSuccessCriteriaMet, batchv1.JobComplete} {
		j.Status.Conditions = append(j.Status.Conditions, batchv1.JobCondition{
			Type: condition, Status: corev1.ConditionTrue, Reason: batchv1.JobReasonCompletionsReached, LastProbeTime: at, LastTransitionTime: at,
		})
	}
}

// runPod cannot know whether a Pod that is not restarted would end. It does both: it succeeds and is ready.
func runPod(p *corev1.Pod) {
	if p.Status.Phase != corev1.PodPending || len(p.Spec.SchedulingGates) > 0 {
		return
	}
	if p.Status.Phase = corev1.PodSucceeded; p.Spec.RestartPolicy == corev1.RestartPolicyAlways {
		p.Status.Phase = corev1.PodRunning
	}
	p.Status.Conditions = nil
	for _, condition := range []corev1.PodConditionType{corev1.PodScheduled, corev1.PodInitialized, corev1.ContainersReady, corev1.PodReady} {
		p.Status.Conditions = append(p.Status.Conditions, corev1.PodCondition{Type: condition, Status: corev1.ConditionTrue, LastTransitionTime: p.CreationTimestamp})
	}
}

func bindClaim(c *corev1.PersistentVolumeClaim) {
	c.Spec.VolumeName = cmp.Or(c.Spec.VolumeName, "pvc-"+string(c.UID))
	c.Status.Phase, c.Status.AccessModes, c.Status.Capacity = corev1.ClaimBound, c.Spec.AccessModes, c.Spec.Resources.Requests
}

func offerVolume(v *corev1.PersistentVolume) {
	if v.Status.Phase == corev1.VolumePending {
		v.Status.Phase = corev1.VolumeAvailable
	}
}

// exampleAddress is reserved for documentation, so nothing answers there.
const exampleAddress = "192.0.2.1"

func exposeService(s *corev1.Service) {
	if balancer := &s.Status.LoadBalancer; s.Spec.Type == corev1.ServiceTypeLoadBalancer && len(balancer.Ingress) == 0 {
		balancer.Ingress = []corev1.LoadBalancerIngress{{IP: exampleAddress, IPMode: new(corev1.LoadBalancerIPModeVIP)}}
	}
}

func exposeIngress(i *networkingv1.Ingress) {
	if balancer := &i.Status.LoadBalancer; len(balancer.Ingress) == 0 {
		balancer.Ingress = []networkingv1.IngressLoadBalancerIngress{{IP: exampleAddress}}
	}
}
