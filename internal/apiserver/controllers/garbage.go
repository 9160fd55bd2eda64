package controllers

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// This file is the garbage collector. Upstream's cannot be used, since it needs an
// informer for every resource and works in goroutines of its own.

const (
	foreground = metav1.FinalizerDeleteDependents
	orphan     = metav1.FinalizerOrphanDependents
)

// noticeOwnership queues the objects whose fate a write may have changed. It needs the lock.
func (p *pass) noticeOwnership(before, after *node) {
	p.noticeKinds(before, after)
	switch {
	case after == nil:
		p.addDependents(before)
	case after.awaits(orphan) && !before.awaits(orphan):
		p.add(after)
	case after.awaits(foreground) && !before.awaits(foreground):
		p.addDependents(after)
		p.add(after)
	}
	if before != nil && after != nil && reflect.DeepEqual(before.owners, after.owners) {
		return
	}
	if after != nil && slices.ContainsFunc(after.owners, func(ref metav1.OwnerReference) bool { return p.graph.owner(after, ref) == nil }) {
		p.add(after)
	}
	if before == nil {
		return
	}
	for _, ref := range before.owners {
		for _, owner := range p.graph.byUID[ref.UID] {
			if owner.awaits(foreground) {
				p.add(owner)
			}
		}
	}
}

// noticeKinds queues the objects that wait for a kind, when they or a CRD of its group change. It needs the lock.
func (p *pass) noticeKinds(before, after *node) {
	if changed := cmp.Or(after, before); changed.kind == definitionKind {
		_, group, _ := strings.Cut(changed.name, ".")
		p.definitionsSeen++
		for _, n := range p.unserved.sorted(group) {
			p.add(n)
		}
		delete(p.unserved, group)
	}
	for i := 0; before != nil && i < len(before.owners); i++ {
		if group := kindOf(before.owners[i]).Group; p.unserved[group][before.key] != nil {
			p.unserved.remove(group, before)
			p.add(before)
		}
	}
}

func kindOf(ref metav1.OwnerReference) schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind)
}

func (p *pass) addDependents(owner *node) {
	for _, dependent := range p.graph.dependents.sorted(owner.uid) {
		p.add(dependent)
	}
}

func (p *pass) dependentsOf(owner *node) []*node {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.graph.dependents.sorted(owner.uid)
}

// collect takes the garbage collector's next step for an object.
func (p *pass) collect(ctx context.Context, n *node) error {
	switch {
	case !p.config.CollectGarbage:
		return nil
	case n.awaits(orphan):
		return p.orphanDependents(ctx, n)
	case n.awaits(foreground) && !p.isBlocked(n):
		return p.release(ctx, n, foreground)
	case n.deleting || len(n.owners) == 0:
		return nil
	}
	return p.followOwners(ctx, n)
}

func (p *pass) orphanDependents(ctx context.Context, owner *node) error {
	var errs []error
	for _, dependent := range p.dependentsOf(owner) {
		errs = append(errs, p.disown(ctx, dependent, owner.uid))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return p.release(ctx, owner, orphan)
}

// isBlocked reports whether an owner has to wait. It queues the blockers that came after its deletion began.
func (p *pass) isBlocked(owner *node) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	var late []string
	for key, blocker := range p.graph.blockers[owner.uid] {
		if !blocker.deleting && !p.refused[key] && !p.failed.waiting[key] && !p.waitsForKind(blocker) {
			late = append(late, key)
		}
	}
	slices.Sort(late)
	for _, key := range late {
		p.add(p.graph.byKey[key])
	}
	return len(p.graph.blockers[owner.uid]) > 0
}

// waitsForKind needs the lock.
func (p *pass) waitsForKind(n *node) bool {
	return slices.ContainsFunc(n.owners, func(ref metav1.OwnerReference) bool { return p.unserved[kindOf(ref).Group][n.key] != nil })
}

// followOwners deletes an object whose owners are all gone or going. One that
// has another owner only loses its references to those.
func (p *pass) followOwners(ctx context.Context, n *node) error {
	p.mu.Lock()
	seen := p.definitionsSeen
	p.mu.Unlock()
	served, err := p.collector().kinds(ctx)
	if err != nil {
		return err
	}
	lost, awaited := p.lostOwners(n, served, seen)
	switch {
	case len(lost) == 0:
		return nil
	case len(lost) < len(n.owners):
		return p.disown(ctx, n, lost...)
	}

	policy := metav1.DeletePropagationBackground
	switch dependents := p.dependentsOf(n); {
	case awaited && len(dependents) > 0:
		policy = metav1.DeletePropagationForeground
		// In a cycle of owners, each would wait for the next for ever.
		if slices.ContainsFunc(dependents, func(d *node) bool { return d.awaits(foreground) }) {
			if n, err = p.unblock(ctx, n); n == nil {
				return err
			}
		}
	case slices.Contains(n.finalizers, orphan):
		policy = metav1.DeletePropagationOrphan
	case slices.Contains(n.finalizers, foreground):
		policy = metav1.DeletePropagationForeground
	}
	return p.delete(ctx, n, policy)
}

// lostOwners returns the owners that do not exist or that wait for their dependents,
// and whether any waits. It returns none if a reference cannot be followed.
// seen is what definitionsSeen was before served was asked for.
func (p *pass) lostOwners(n *node, served *kinds, seen int) (lost []types.UID, awaited bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, ref := range n.owners {
		kind := kindOf(ref)
		resource, known := served.all[kind]
		_, hasOtherVersion := served.preferred[kind.GroupKind()]
		switch owner := p.graph.owner(n, ref); {
		case resource.Namespaced && n.namespace == "":
			return nil, false
		case owner == nil && p.graph.unseen[ref.UID]:
		case !known && (hasOtherVersion || !p.graph.deleted[ref.UID]):
			if p.unserved.add(kind.Group, n); p.definitionsSeen != seen { // its CRD may yet come, or just have
				p.add(n)
			}
			return nil, false
		case owner == nil:
			lost = append(lost, ref.UID)
		case owner.awaits(foreground):
			lost, awaited = append(lost, ref.UID), true
		}
	}
	return lost, awaited
}

func (p *pass) delete(ctx context.Context, n *node, policy metav1.DeletionPropagation) error {
	objects, err := p.collector().at(ctx, n)
	if err != nil {
		return err
	}
	unchanged := &metav1.Preconditions{UID: new(n.uid), ResourceVersion: new(n.resourceVersion)}
	return ignoreNotFound(objects.Delete(ctx, n.name, metav1.DeleteOptions{Preconditions: unchanged, PropagationPolicy: &policy}))
}

// disown removes an object's references to some owners.
func (p *pass) disown(ctx context.Context, n *node, owners ...types.UID) error {
	kept := slices.DeleteFunc(slices.Clone(n.owners), func(ref metav1.OwnerReference) bool { return slices.Contains(owners, ref.UID) })
	_, err := set(ctx, p.collector(), n, "ownerReferences", kept)
	return err
}

// unblock makes an object block none of its owners.
func (p *pass) unblock(ctx context.Context, n *node) (*node, error) {
	refs := slices.Clone(n.owners)
	for i := range refs {
		if refs[i].BlockOwnerDeletion != nil {
			refs[i].BlockOwnerDeletion = new(false)
		}
	}
	return set(ctx, p.collector(), n, "ownerReferences", refs)
}

// release removes one of the collector's own finalizers.
func (p *pass) release(ctx context.Context, n *node, finalizer string) error {
	kept := slices.DeleteFunc(slices.Clone(n.finalizers), func(f string) bool { return f == finalizer })
	_, err := set(ctx, p.collector(), n, "finalizers", kept)
	return err
}

// set replaces a list in the metadata of an object that has not changed. It returns
// the object with its new resourceVersion, or nil if it has gone.
func set[T any](ctx context.Context, c *client, n *node, field string, list []T) (*node, error) {
	if len(list) == 0 {
		list = nil // which removes the field
	}
	patch, err := json.Marshal(map[string]map[string]any{"metadata": {"resourceVersion": n.resourceVersion, field: list}})
	if err != nil {
		return nil, err
	}
	objects, err := c.at(ctx, n)
	if err != nil {
		return nil, err
	}
	patched, err := objects.Patch(ctx, n.name, types.MergePatchType, patch, metav1.PatchOptions{})
	if err != nil {
		return nil, ignoreNotFound(err)
	}
	updated := *n
	updated.resourceVersion = patched.ResourceVersion
	return &updated, nil
}

func ignoreNotFound(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
