package snapshot

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/pager"

	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/output/progress"
)

// This file lists the names of the objects that are not read, so that none of them passes for new.

// unnamed are the resources whose names are secret, or change all the time.
var unnamed = []schema.GroupResource{secrets, {Resource: "events"}, {Group: "events.k8s.io", Resource: "events"}}

var services = schema.GroupResource{Resource: "services"}

// namesPerPage is larger than pageSize, since only metadata is sent.
const namesPerPage = 500

// readNames comes after all that is read whole. sought are the objects that were asked for by name.
func (t *taker) readNames(ctx context.Context, sought []query) error {
	held := map[string]sets.Set[string]{}
	for _, obj := range t.objects {
		resource, _ := t.header.ResourceOf(obj.GroupVersionKind())
		if held[resource.String()] == nil {
			held[resource.String()] = sets.New[string]()
		}
		held[resource.String()].Insert(snapshotfile.NameOf(obj.GetNamespace(), obj.GetName()))
	}
	t.header.Existing, t.header.Sought = map[string][]string{}, map[string][]string{}
	var work errgroup.Group
	work.SetLimit(atOnce)
	seen := sets.New(unnamed...)
	for _, r := range t.served {
		// Nobody deploys what cannot be created.
		if seen.Has(r.name()) || r.isConfiguration() || t.header.Aggregates(r.version) || !sets.New(r.Verbs...).HasAll("list", "create") {
			continue
		}
		seen.Insert(r.name())
		work.Go(func() error {
			if r.name() == services {
				t.noteAllocated(ctx, r, held[services.String()])
			}
			t.nameAll(ctx, r, held[r.name().String()], sought)
			return context.Cause(ctx)
		})
	}
	return work.Wait()
}

// nameAll takes any failure for a refusal. A conversion webhook that is down fails the list of a kind that the user may have no interest in.
func (t *taker) nameAll(ctx context.Context, r resource, held sets.Set[string], sought []query) {
	key := r.name().String()
	names, err := t.listNames(ctx, r, "")
	unlisted := snapshotfile.Unread{Resource: key, Reason: snapshotfile.NotServed}
	if apierrors.IsForbidden(err) {
		unlisted.Reason = snapshotfile.Forbidden
		for i := 0; r.Namespaced && i < len(t.namespaces); i++ {
			if some, err := t.listNames(ctx, r, t.namespaces[i]); err == nil {
				names, unlisted.Except = append(names, some...), append(unlisted.Except, t.namespaces[i])
			}
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if names = slices.DeleteFunc(names, held.Has); len(names) > 0 {
		t.header.Existing[key] = names
	}
	if err == nil {
		return
	}
	t.header.Unlisted = append(t.header.Unlisted, unlisted)
	for name := range held {
		t.header.Sought[key] = append(t.header.Sought[key], name)
	}
	for _, q := range sought {
		if q.resource.name() == r.name() && q.name != "" {
			t.header.Sought[key] = append(t.header.Sought[key], snapshotfile.NameOf(q.namespace, q.name))
		}
	}
}

// noteAllocated records what no other Service can have. If they cannot be listed, nameAll records that.
func (t *taker) noteAllocated(ctx context.Context, r resource, held sets.Set[string]) {
	all, _ := t.list(ctx, query{resource: r}, progress.Step{Resource: services.String()})
	for _, obj := range all {
		var service corev1.Service
		if held.Has(snapshotfile.NameOf(obj.GetNamespace(), obj.GetName())) || runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &service) != nil {
			continue
		}
		taken := append(service.Spec.ClusterIPs, fmt.Sprint(service.Spec.HealthCheckNodePort))
		for _, port := range service.Spec.Ports {
			taken = append(taken, fmt.Sprint(port.NodePort))
		}
		t.header.Allocated = append(t.header.Allocated, slices.DeleteFunc(taken, func(each string) bool { return each == "0" || each == corev1.ClusterIPNone })...)
	}
}

// listNames leaves out what a controller owns.
func (t *taker) listNames(ctx context.Context, r resource, namespace string) (names []string, err error) {
	client := t.metadata.Resource(r.version.WithResource(r.Name)).Namespace(namespace)
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		defer t.report(progress.Step{Resource: r.name().String()})
		return client.List(ctx, options)
	})
	err = pages.EachListItem(ctx, metav1.ListOptions{Limit: namesPerPage}, func(item runtime.Object) error {
		if obj := item.(*metav1.PartialObjectMetadata); metav1.GetControllerOfNoCopy(obj) == nil {
			names = append(names, snapshotfile.NameOf(obj.Namespace, obj.Name))
		}
		return nil
	})
	return names, err
}
