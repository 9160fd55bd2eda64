package intree

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/resourcequota"
	quota "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/apiserver/pkg/quota/v1/generic"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// A Ledger is the quotas of one namespace, with the usage that their controller would keep.
// Objects are given as decoded JSON.
type Ledger struct {
	db         *store.DB
	namespace  string
	quotas     []corev1.ResourceQuota
	evaluators quota.Registry
}

// OpenLedger returns nil for a namespace that has no quota. A limit that is new since a quota's
// status was written is counted and saved; unstored is then to Add what the DB does not hold.
func OpenLedger(db *store.DB, namespace string, unstored func(*Ledger) error) (*Ledger, error) {
	stored, err := quotas{view: &live.View{DB: db}}.stored(namespace)
	if err != nil || len(stored) == 0 {
		return nil, err
	}
	outdated := slices.ContainsFunc(stored, func(q corev1.ResourceQuota) bool { return !quota.Equals(q.Spec.Hard, q.Status.Hard) })
	l := &Ledger{db: db, namespace: namespace, quotas: stored}
	if l.evaluators, err = evaluatorsFor(db, namespace, outdated); err != nil || !outdated {
		return l, err
	}
	uncounted := *l
	uncounted.quotas = slices.Clone(stored)
	for i := range uncounted.quotas {
		q := &uncounted.quotas[i]
		limits := quota.Mask(q.Spec.Hard, quota.Difference(quota.ResourceNames(q.Spec.Hard), quota.ResourceNames(q.Status.Used)))
		addCounters(l.evaluators, db, limits)
		used, err := quota.CalculateUsage(namespace, q.Spec.Scopes, limits, l.evaluators, q.Spec.ScopeSelector)
		if err != nil {
			return nil, err
		}
		q.Status = corev1.ResourceQuotaStatus{Hard: limits, Used: used}
	}
	if err := unstored(&uncounted); err != nil {
		return nil, err
	}
	for i, q := range l.quotas {
		used := quota.Mask(quota.Add(q.Status.Used, uncounted.quotas[i].Status.Used), quota.ResourceNames(q.Spec.Hard))
		l.quotas[i].Status = corev1.ResourceQuotaStatus{Hard: q.Spec.Hard, Used: used}
	}
	l.Save()
	return l, nil
}

// Save writes the usage into the stored quotas.
func (l *Ledger) Save() {
	table := tableOf("", "resourcequotas")
	for _, q := range l.quotas {
		saved := q.DeepCopy()
		saved.ResourceVersion = ""
		l.db.Swap(table, table.Key(l.namespace, q.Name), store.Any, live.ContentOf(corev1.SchemeGroupVersion.WithKind("ResourceQuota"), saved))
	}
}

func (l *Ledger) evaluator(resource schema.GroupResource) quota.Evaluator {
	if evaluator := l.evaluators.Get(resource); evaluator != nil {
		return evaluator
	}
	return generic.NewObjectCountEvaluator(resource, nil, "")
}

// typed returns an object in the form that its evaluator reads.
func typed(obj map[string]any) (runtime.Object, error) {
	untyped := &unstructured.Unstructured{Object: obj}
	builtIn, err := clientgoscheme.Scheme.New(untyped.GroupVersionKind())
	if err != nil {
		return untyped, nil // it is only counted
	}
	return builtIn, runtime.DefaultUnstructuredConverter.FromUnstructured(obj, builtIn)
}

// usage returns what an object, which may be nil, takes of each quota.
func (l *Ledger) usage(resource schema.GroupResource, obj map[string]any) ([]corev1.ResourceList, error) {
	usage := make([]corev1.ResourceList, len(l.quotas))
	if obj == nil {
		return usage, nil
	}
	item, err := typed(obj)
	if err != nil {
		return nil, err
	}
	evaluator := l.evaluator(resource)
	all, err := evaluator.Usage(item)
	for i := 0; i < len(usage) && err == nil; i++ {
		var matches bool
		if matches, err = evaluator.Matches(&l.quotas[i], item); matches {
			usage[i] = quota.Mask(all, quota.ResourceNames(l.quotas[i].Status.Hard))
		}
	}
	return usage, err
}

// Add counts an object that is there, whether or not it fits.
func (l *Ledger) Add(resource schema.GroupResource, obj map[string]any) error {
	usage, err := l.usage(resource, obj)
	for i := range usage {
		l.quotas[i].Status.Used = quota.Add(l.quotas[i].Status.Used, usage[i])
	}
	return err
}

// Release gives back what an object no longer takes. after is nil if it is gone.
func (l *Ledger) Release(resource schema.GroupResource, before, after map[string]any) error {
	took, err := l.usage(resource, before)
	if err != nil {
		return err
	}
	takes, err := l.usage(resource, after)
	for i := range takes {
		l.quotas[i].Status.Used = quota.SubtractWithNonNegativeResult(l.quotas[i].Status.Used, quota.SubtractWithNonNegativeResult(took[i], takes[i]))
	}
	return err
}

// Charge counts a new object if admission would let it in, and reports whether it did.
func (l *Ledger) Charge(resource schema.GroupResource, obj map[string]any) bool {
	item, err := typed(obj)
	if err != nil {
		return false
	}
	create := admission.NewAttributesRecord(item, nil, item.GetObjectKind().GroupVersionKind(), l.namespace, "",
		resource.WithVersion("v1"), "", admission.Create, nil, false, nil)
	charged, err := resourcequota.CheckRequest(l.quotas, create, l.evaluator(resource), nil)
	if err == nil {
		l.quotas = charged
	}
	return err == nil
}

type ledgerKey struct{}

// Against returns a context in which a dry run meets the quotas of a ledger, in place of the stored
// ones. With a nil ledger, no request exceeds a quota.
func Against(ctx context.Context, l *Ledger) context.Context {
	return context.WithValue(ctx, ledgerKey{}, l)
}
