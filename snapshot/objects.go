package snapshot

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/pager"

	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/output/progress"
	"github.com/admitsim/admitsim/pipeline"
)

const (
	pageSize = 100
	// atOnce is how many requests may be under way.
	atOnce = 4
)

var (
	definitions = schema.GroupResource{Group: "apiextensions.k8s.io", Resource: "customresourcedefinitions"}
	namespaces  = schema.GroupResource{Resource: "namespaces"}
	secrets     = schema.GroupResource{Resource: "secrets"}
)

// configuration is the resources that bear on the verdict on other objects, by group.
var configuration = map[string][]string{
	"": {"limitranges", namespaces.Resource, "resourcequotas", "serviceaccounts"},
	admissionregistrationv1.GroupName: {
		"mutatingadmissionpolicies", "mutatingadmissionpolicybindings", "mutatingwebhookconfigurations",
		"validatingadmissionpolicies", "validatingadmissionpolicybindings", "validatingwebhookconfigurations",
	},
	definitions.Group:           {definitions.Resource},
	"networking.k8s.io":         {"ingressclasses", "servicecidrs"},
	"node.k8s.io":               {"runtimeclasses"},
	"rbac.authorization.k8s.io": {"clusterrolebindings", "clusterroles", "rolebindings", "roles"},
	"resource.k8s.io":           {"deviceclasses"},
	"scheduling.k8s.io":         {"priorityclasses"},
	"storage.k8s.io":            {"storageclasses", "volumeattributesclasses"},
}

func (r resource) isConfiguration() bool {
	return slices.Contains(configuration[r.version.Group], r.Name)
}

// A query is for some objects of a resource. What is empty does not narrow it.
type query struct {
	resource               resource
	namespace, name, label string
}

func (t *taker) readConfiguration(ctx context.Context) error {
	var queries []query
	for _, r := range t.served {
		if r.isConfiguration() && !slices.ContainsFunc(queries, func(q query) bool { return q.resource.name() == r.name() }) {
			queries = append(queries, query{resource: r})
		}
	}
	return t.readAll(ctx, queries)
}

// counterparts leaves out the manifests that cannot have one.
func (t *taker) counterparts(manifests []pipeline.Document, namespace string) []query {
	var queries []query
	for _, doc := range manifests {
		if q, ok := t.counterpart(doc, namespace); ok {
			queries = append(append(queries, q), t.claimsOf(doc, q.namespace)...)
		}
	}
	return queries
}

func (t *taker) counterpart(doc pipeline.Document, namespace string) (query, bool) {
	r, ok := t.served.forKind(schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind))
	q := query{resource: r, name: doc.Name}
	if r.Namespaced {
		q.namespace = cmp.Or(doc.Namespace, namespace)
	}
	return q, ok && slices.Contains(r.Verbs, "get") && q.name != "" && len(content.IsPathSegmentName(q.name))+len(content.IsPathSegmentName(q.namespace)) == 0
}

// claimsOf asks for the claims of a StatefulSet, which outlive its Pods and are not made again.
func (t *taker) claimsOf(doc pipeline.Document, namespace string) []query {
	claims, served := t.served.forKind(schema.GroupVersionKind{Version: "v1", Kind: "PersistentVolumeClaim"})
	if !served || doc.APIVersion != "apps/v1" || doc.Kind != "StatefulSet" {
		return nil
	}
	set := doc.Object().Object
	matched, _, _ := unstructured.NestedStringMap(set, "spec", "selector", "matchLabels")
	selector, err := labels.ValidatedSelectorFromSet(matched)
	if _, has, _ := unstructured.NestedFieldNoCopy(set, "spec", "volumeClaimTemplates"); !has || err != nil || selector.Empty() {
		return nil
	}
	return []query{{resource: claims, namespace: namespace, label: selector.String()}}
}

func namespacesOf(queries []query, namespace string) []string {
	all := []string{namespace}
	for _, q := range queries {
		if q.resource.name() == namespaces {
			all = append(all, q.name)
		} else if q.namespace != "" {
			all = append(all, q.namespace)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

// readParams reads what the bindings that were read refer to.
func (t *taker) readParams(ctx context.Context) error {
	type policyName struct{ bindingKind, name string }
	type either struct {
		Spec struct {
			ParamKind  *admissionregistrationv1.ParamKind `json:"paramKind"`
			PolicyName string                             `json:"policyName"`
			ParamRef   *admissionregistrationv1.ParamRef  `json:"paramRef"`
		} `json:"spec"`
	}
	kinds, refs := map[policyName]schema.GroupVersionKind{}, map[policyName][]*admissionregistrationv1.ParamRef{}
	for _, obj := range t.objects {
		if obj.GroupVersionKind().Group != admissionregistrationv1.GroupName {
			continue
		}
		var read either
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &read); err != nil {
			return fmt.Errorf("reading the %s %s: %w", obj.GetKind(), obj.GetName(), err)
		}
		if kind := read.Spec.ParamKind; kind != nil {
			kinds[policyName{obj.GetKind() + "Binding", obj.GetName()}] = schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind)
		}
		if policy := (policyName{obj.GetKind(), read.Spec.PolicyName}); read.Spec.ParamRef != nil {
			refs[policy] = append(refs[policy], read.Spec.ParamRef)
		}
	}
	var queries []query
	for policy, kind := range kinds {
		r, ok := t.served.forKind(kind)
		if !ok || !slices.Contains(r.Verbs, "list") {
			continue
		}
		for _, ref := range refs[policy] {
			q := query{resource: r, name: ref.Name}
			if r.Namespaced {
				q.namespace = ref.Namespace // with none, the parameter is in the namespace of each request
			}
			if selector, err := metav1.LabelSelectorAsSelector(ref.Selector); err == nil && ref.Selector != nil {
				q.label = selector.String()
			}
			queries = append(queries, q)
		}
	}
	return t.readEach(ctx, queries)
}

// readEach is readAll for queries that may be repeated, answered already, or for an aggregated server.
func (t *taker) readEach(ctx context.Context, queries []query) error {
	type key struct {
		resource               schema.GroupVersionResource
		namespace, name, label string
	}
	seen := map[key]bool{}
	return t.readAll(ctx, slices.DeleteFunc(queries, func(q query) bool {
		k := key{q.resource.version.WithResource(q.resource.Name), q.namespace, q.name, q.label}
		repeated := seen[k]
		seen[k] = true
		return repeated || q.resource.isConfiguration() || t.header.Aggregates(q.resource.version)
	}))
}

func (t *taker) readAll(ctx context.Context, queries []query) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for _, q := range queries {
		group.Go(func() error { return t.readWhatIsAllowed(ctx, q) })
	}
	return group.Wait()
}

// readWhatIsAllowed falls back on single namespaces if a query across them is refused.
func (t *taker) readWhatIsAllowed(ctx context.Context, q query) error {
	unread := snapshotfile.Unread{Resource: q.resource.name().String(), Namespace: q.namespace, Name: q.name, Reason: snapshotfile.Forbidden}
	if q.resource.name() == secrets {
		unread.Reason = snapshotfile.Secret
		t.lack(unread)
		return nil
	}
	if allowed, err := t.read(ctx, q); allowed || err != nil {
		return err
	}
	if q.namespace == "" && (q.resource.Namespaced || q.resource.name() == namespaces) {
		for _, namespace := range t.namespaces {
			narrow := q
			if q.resource.Namespaced {
				narrow.namespace = namespace
			} else {
				narrow.name = namespace
			}
			if allowed, err := t.read(ctx, narrow); err != nil {
				return err
			} else if allowed {
				unread.Except = append(unread.Except, namespace)
			}
		}
	}
	t.lack(unread)
	return nil
}

// read keeps what a query finds. It reports false if the server refuses.
func (t *taker) read(ctx context.Context, q query) (allowed bool, err error) {
	step := progress.Step{Resource: q.resource.name().String()}
	var found []*unstructured.Unstructured
	if q.name != "" && (q.namespace != "" || !q.resource.Namespaced) {
		found, err = t.get(ctx, q, step)
	} else {
		found, err = t.list(ctx, q, step)
	}
	if step.Forbidden = apierrors.IsForbidden(err); step.Forbidden {
		t.report(step)
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("reading %s: %w", step.Resource, err)
	}
	t.keep(found...)
	return true, nil
}

func (t *taker) get(ctx context.Context, q query, step progress.Step) ([]*unstructured.Unstructured, error) {
	obj, err := t.dynamic.Resource(q.resource.version.WithResource(q.resource.Name)).Namespace(q.namespace).Get(ctx, q.name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		return nil, nil
	case err != nil:
		return nil, err
	}
	step.Objects = 1
	t.report(step)
	return []*unstructured.Unstructured{obj}, nil
}

func (t *taker) list(ctx context.Context, q query, step progress.Step) ([]*unstructured.Unstructured, error) {
	client := t.dynamic.Resource(q.resource.version.WithResource(q.resource.Name)).Namespace(q.namespace)
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		page, err := client.List(ctx, options)
		if err != nil {
			return nil, err
		}
		step.Objects = len(page.Items)
		t.report(step)
		return page, nil
	})
	options := metav1.ListOptions{Limit: pageSize, LabelSelector: q.label}
	if q.name != "" {
		options.FieldSelector = fields.OneTermEqualSelector(metav1.ObjectNameField, q.name).String()
	}
	list, _, err := pages.List(ctx, options)
	if err != nil {
		return nil, err
	}
	var found []*unstructured.Unstructured
	err = meta.EachListItem(list, func(obj runtime.Object) error {
		found = append(found, obj.(*unstructured.Unstructured))
		return nil
	})
	return found, err
}
