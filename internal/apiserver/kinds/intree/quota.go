package intree

import (
	"bytes"
	"context"
	"math"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apiresource "k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/resourcequota"
	quotaconfig "k8s.io/apiserver/pkg/admission/plugin/resourcequota/apis/resourcequota"
	quotavalidation "k8s.io/apiserver/pkg/admission/plugin/resourcequota/apis/resourcequota/validation"
	quota "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/apiserver/pkg/quota/v1/generic"
	quotainstall "k8s.io/kubernetes/pkg/quota/v1/install"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/trace"
)

// quotas is the ResourceQuota plugin. Upstream's batches requests on workers; this
// calls the function at its core.
type quotas struct {
	*admission.Handler
	view *live.View
	// limited is what cannot be used at all without a quota that covers it.
	limited []quotaconfig.LimitedResource
}

func newQuotas(view *live.View) (admission.Interface, error) {
	return quotas{Handler: quotaOperations, view: view}, nil
}

var quotaOperations = admission.NewHandler(admission.Create, admission.Update)

func newLimitedQuotas(view *live.View, data []byte) (admission.Interface, error) {
	config, err := resourcequota.LoadConfiguration(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return quotas{quotaOperations, view, config.LimitedResources}, quotavalidation.ValidateConfiguration(config).ToAggregate()
}

func (q quotas) Validate(ctx context.Context, a admission.Attributes, _ admission.ObjectInterfaces) error {
	resource := a.GetResource().GroupResource()
	if _, ignored := quotainstall.DefaultIgnoredResources()[resource]; ignored || a.GetNamespace() == "" || resource == corev1.Resource("namespaces") {
		return nil
	}
	pending, err := q.stored(a.GetNamespace())
	if ledger, given := ctx.Value(ledgerKey{}).(*Ledger); ledger != nil {
		pending = slices.Clone(ledger.quotas)
	} else if given && (!a.IsDryRun() || len(q.limited) == 0) {
		return nil
	} else if given {
		pending = withRoom(pending)
	}
	if err != nil || len(pending) == 0 && len(q.limited) == 0 {
		return err
	}
	toCount := slices.ContainsFunc(pending, func(r corev1.ResourceQuota) bool { return len(r.Status.Hard) == 0 && len(uncounted(r)) > 0 })
	registry, err := evaluatorsFor(q.view.DB, a.GetNamespace(), toCount || resource.Group == resourcev1.GroupName)
	if err != nil {
		return err
	}
	evaluator := registry.Get(resource)
	if evaluator == nil {
		evaluator = generic.NewObjectCountEvaluator(resource, nil, "")
	}
	if !evaluator.Handles(a) {
		return nil
	}
	assumed, err := q.assumeUsage(ctx, pending, registry)
	for again := true; err == nil && again; again = len(pending) > 0 {
		pending, err = q.charge(ctx, a, evaluator, pending, assumed)
	}
	return err
}

// withRoom returns quotas that cover what the given ones do, and that nothing can exceed.
func withRoom(quotas []corev1.ResourceQuota) []corev1.ResourceQuota {
	quotas = slices.Clone(quotas)
	for i, q := range quotas {
		hard, used := corev1.ResourceList{}, corev1.ResourceList{}
		for name := range q.Spec.Hard {
			hard[name], used[name] = *apiresource.NewQuantity(math.MaxInt64, apiresource.DecimalSI), apiresource.Quantity{}
		}
		quotas[i].Status = corev1.ResourceQuotaStatus{Hard: hard, Used: used}
	}
	return quotas
}

// charge adds a request to the usage of quotas. It returns those that another
// request changed first, as they are now. Assumed usage is never written.
func (q quotas) charge(ctx context.Context, a admission.Attributes, evaluator quota.Evaluator, before []corev1.ResourceQuota, assumed []string) ([]corev1.ResourceQuota, error) {
	after, err := resourcequota.CheckRequest(before, a, evaluator, q.limited)
	if err != nil || a.IsDryRun() {
		return nil, err
	}
	var conflicts []string
	for i := range after {
		if quota.Equals(before[i].Status.Used, after[i].Status.Used) || slices.Contains(assumed, after[i].Name) {
			continue
		}
		_, err := live.Client(q.view).CoreV1().ResourceQuotas(a.GetNamespace()).UpdateStatus(ctx, &after[i], metav1.UpdateOptions{})
		if apierrors.IsConflict(err) {
			conflicts = append(conflicts, after[i].Name)
		} else if err != nil {
			return nil, err
		}
	}
	current, err := q.stored(a.GetNamespace())
	return slices.DeleteFunc(current, func(r corev1.ResourceQuota) bool { return !slices.Contains(conflicts, r.Name) }), err
}

func (q quotas) stored(namespace string) ([]corev1.ResourceQuota, error) {
	var all []corev1.ResourceQuota
	for _, entry := range q.view.DB.List(live.TableOf(corev1.Resource("resourcequotas")).Prefix(namespace)) {
		shared, err := live.Decode[*corev1.ResourceQuota](entry.Content)
		if err != nil {
			return nil, err
		}
		all = append(all, *shared.DeepCopy())
		all[len(all)-1].ResourceVersion = strconv.FormatInt(entry.Revision, 10)
	}
	return all, nil
}

// assumeUsage gives the quotas that have no status the one that their controller
// would, in a cluster that is assumed to have it. It returns their names.
func (q quotas) assumeUsage(ctx context.Context, all []corev1.ResourceQuota, registry quota.Registry) ([]string, error) {
	var assumed []string
	for i := range all {
		key := live.TableOf(corev1.Resource("resourcequotas")).Key(all[i].Namespace, all[i].Name)
		own := apiserver.From(ctx).InSnapshot(key)
		switch r := &all[i]; {
		case len(r.Status.Hard) > 0:
		case !apiserver.Assuming(ctx), own != nil && own == q.view.DB.Get(key):
			trace.From(ctx).Add(trace.Step{
				Stage: trace.Validate, Source: resourcequota.PluginName, Outcome: trace.Skipped, Reason: trace.NoQuotaStatus,
				Detail: "the quota " + r.Name + " is not enforced, because no controller has written its status",
			})
		default:
			used, err := countUsage(registry, q.view.DB, *r)
			if err != nil {
				return nil, err
			}
			used = quota.Add(used, quota.Mask(r.Status.Used, quota.ResourceNames(r.Spec.Hard))) // what is known already
			r.Status, assumed = corev1.ResourceQuotaStatus{Hard: r.Spec.Hard, Used: used}, append(assumed, r.Name)
			apiserver.Assumed(ctx, "the usage of the quota "+r.Name+" is that of the objects in the cluster")
		}
	}
	return assumed, nil
}
