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

func ledgerOf(db *store.DB, namespace string) (l *Ledger, err error) {
	l = &Ledger{db: db, namespace: namespace}
	l.quotas, err = quotas{view: &live.View{DB: db}}.stored(namespace)
	return l, err
}

func isOutdated(q corev1.ResourceQuota) bool { return !quota.Equals(q.Spec.Hard, q.Status.Hard) }

// uncounted returns the limits of a quota whose usage it does not state.
func uncounted(q corev1.ResourceQuota) corev1.ResourceList {
	return quota.Mask(q.Spec.Hard, quota.Difference(quota.ResourceNames(q.Spec.Hard), quota.ResourceNames(q.Status.Used)))
}

// OpenLedger returns nil for a namespace that has no quota. If a limit is new since a quota's
// status was written, it first calls count, which is to store the usage.
func OpenLedger(db *store.DB, namespace string, count func() error) (*Ledger, error) {
	l, err := ledgerOf(db, namespace)
	if err != nil || len(l.quotas) == 0 {
		return nil, err
	}
	if slices.ContainsFunc(l.quotas, isOutdated) {
		if err := count(); err != nil {
			return nil, err
		}
		if l, err = ledgerOf(db, namespace); err != nil {
			return nil, err
		}
		for i, q := range l.quotas {
			l.quotas[i].Status = corev1.ResourceQuotaStatus{Hard: q.Spec.Hard, Used: quota.Mask(q.Status.Used, quota.ResourceNames(q.Spec.Hard))}
		}
		l.Save()
	}
	l.evaluators, err = evaluatorsFor(db, namespace, false)
	return l, err
}

// CountUsage returns a ledger of the new limits in a namespace's quotas, with what the DB holds
// counted. It is nil if there are none.
func CountUsage(db *store.DB, namespace string) (*Ledger, error) {
	l, err := ledgerOf(db, namespace)
	l.quotas = slices.DeleteFunc(l.quotas, func(q corev1.ResourceQuota) bool { return !isOutdated(q) || len(uncounted(q)) == 0 })
	if err != nil || namespace == "" || len(l.quotas) == 0 {
		return nil, err
	}
	l.evaluators, err = evaluatorsFor(db, namespace, true)
	for i := 0; i < len(l.quotas) && err == nil; i++ {
		q := &l.quotas[i]
		q.Status.Hard = uncounted(*q)
		q.Status.Used, err = countUsage(l.evaluators, db, *q)
	}
	return l, err
}

// countUsage returns the usage that a quota does not state.
func countUsage(evaluators quota.Registry, db *store.DB, q corev1.ResourceQuota) (corev1.ResourceList, error) {
	addCounters(evaluators, db, uncounted(q))
	return quota.CalculateUsage(q.Namespace, q.Spec.Scopes, uncounted(q), evaluators, q.Spec.ScopeSelector)
}

// CopyFor returns the ledger for a copy of its DB.
func (l *Ledger) CopyFor(db *store.DB) *Ledger {
	return &Ledger{db, l.namespace, slices.Clone(l.quotas), l.evaluators}
}

// AddToStored adds what CountUsage began to the usage that the stored quotas state.
func (l *Ledger) AddToStored() error {
	stored, err := ledgerOf(l.db, l.namespace)
	for i, q := range stored.quotas {
		if n := slices.IndexFunc(l.quotas, func(counted corev1.ResourceQuota) bool { return counted.Name == q.Name }); n >= 0 {
			stored.quotas[i].Status.Used = quota.Add(q.Status.Used, l.quotas[n].Status.Used)
		}
	}
	stored.Save()
	return err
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
