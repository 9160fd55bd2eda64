package controller

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	storev1 "github.com/admitsim/admitsim/conformance/examples/kubebuilder/api/v1"
)

const finalizer = "store.example.com/servers"

// +kubebuilder:rbac:groups=store.example.com,resources=caches,verbs=get;list;watch;update
// +kubebuilder:rbac:groups=store.example.com,resources=caches/status,verbs=patch
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,verbs=get;create;update
// +kubebuilder:rbac:groups="";events.k8s.io,resources=events,verbs=create;patch

// reconciler keeps a Deployment for each Cache.
type reconciler struct {
	client.Client
	events events.EventRecorder
}

// Setup adds the controller to a manager.
func Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&storev1.Cache{}).Owns(&appsv1.Deployment{}).
		Complete(&reconciler{mgr.GetClient(), mgr.GetEventRecorder("cache-controller")})
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cache := &storev1.Cache{}
	if err := r.Get(ctx, req.NamespacedName, cache); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	servers := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: cache.Namespace, Name: cache.Name}}
	if cache.DeletionTimestamp != nil {
		return ctrl.Result{}, r.finalize(ctx, cache, servers)
	}
	return ctrl.Result{}, r.deploy(ctx, cache, servers)
}

func (r *reconciler) deploy(ctx context.Context, cache *storev1.Cache, servers *appsv1.Deployment) error {
	if controllerutil.AddFinalizer(cache, finalizer) {
		if err := r.Update(ctx, cache); err != nil {
			return err
		}
	}
	done, err := controllerutil.CreateOrUpdate(ctx, r.Client, servers, func() error {
		labels := map[string]string{"cache": cache.Name}
		servers.Spec.Replicas, servers.Spec.Selector = new(cache.Spec.Size), &metav1.LabelSelector{MatchLabels: labels}
		servers.Spec.Template.Labels = labels
		pod := &servers.Spec.Template.Spec
		if len(pod.Containers) == 0 {
			pod.Containers = []corev1.Container{{Name: "cache"}}
		}
		pod.Containers[0].Image = cache.Spec.Image
		return ctrl.SetControllerReference(cache, servers, r.Scheme())
	})
	if err != nil {
		return err
	}
	if done == controllerutil.OperationResultCreated {
		r.events.Eventf(cache, servers, corev1.EventTypeNormal, "Deployed", "Create", "Created the servers")
	}
	before := cache.DeepCopy()
	cache.Status = storev1.CacheStatus{ObservedGeneration: cache.Generation, Ready: servers.Status.ReadyReplicas}
	return r.Status().Patch(ctx, cache, client.MergeFrom(before))
}

func (r *reconciler) finalize(ctx context.Context, cache *storev1.Cache, servers *appsv1.Deployment) error {
	if err := client.IgnoreNotFound(r.Delete(ctx, servers)); err != nil {
		return err
	}
	controllerutil.RemoveFinalizer(cache, finalizer)
	return client.IgnoreNotFound(r.Update(ctx, cache))
}
