package check

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// helm is helm upgrade --install. It sorts the objects by kind, marks each as the release's, and
// refuses to take over one that is not. Helm 4 applies them without force; helm3.go has what Helm 3
// sends instead, and helmhooks.go what comes before and after.
type helm struct {
	serverSide bool
	release    release
	upgrade    bool
	// before is the metadata of what the cluster held at the start.
	before map[*object]*unstructured.Unstructured
}

const (
	managedByLabel             = "app.kubernetes.io/managed-by"
	releaseNameAnnotation      = "meta.helm.sh/release-name"
	releaseNamespaceAnnotation = "meta.helm.sh/release-namespace"
	resourcePolicyAnnotation   = "helm.sh/resource-policy"
)

var (
	helmApplies = sender{"helm", byApply, strict}
	helmPatches = sender{"helm", byUpdate, ""}
)

// helmOrder is the order of the kinds that Helm knows. The others follow in the order of their names.
var helmOrder = strings.Fields(`PriorityClass Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy
	PodDisruptionBudget ServiceAccount Secret ConfigMap StorageClass PersistentVolume PersistentVolumeClaim
	CustomResourceDefinition ClusterRole ClusterRoleBinding Role RoleBinding Service DaemonSet Pod ReplicationController
	ReplicaSet Deployment HorizontalPodAutoscaler StatefulSet Job CronJob IngressClass Ingress APIService
	MutatingWebhookConfiguration ValidatingWebhookConfiguration`)

func inHelmOrder(objects []*object) []*object {
	rank := func(o *object) uint { return uint(slices.Index(helmOrder, o.Kind)) } // -1 comes last
	slices.SortStableFunc(objects, func(a, b *object) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Kind, b.Kind)) })
	return objects
}

func (h *helm) sender() sender {
	if h.serverSide {
		return helmApplies
	}
	return helmPatches
}

func (h *helm) deploy(ctx context.Context, d *deployment, objects []*object) error {
	d.stopper = "Helm"
	h.identify(ctx, d, objects)
	var (
		crds, templates []*object
		hooks           []hook
	)
	for _, o := range inHelmOrder(objects) {
		if asHook, ok := hookOf(o); inCRDsFolder(o) {
			crds = append(crds, o)
		} else if ok {
			hooks = append(hooks, asHook)
		} else {
			templates = append(templates, o)
		}
	}
	action := "install"
	if h.upgrade {
		action = "upgrade"
	}
	if err := d.each(ctx, crds, func(ctx context.Context, it *item) outcome { return h.sendCRD(ctx, d.rehearsal, it) }); err != nil {
		return err
	}
	d.mapKinds(ctx, templates)
	if err := h.runHooks(ctx, d, hooks, "pre-"+action); err != nil {
		return err
	}
	if err := d.each(ctx, templates, func(ctx context.Context, it *item) outcome { return h.sendTemplate(ctx, d, it) }); err != nil {
		return err
	}
	if err := h.prune(ctx, d); err != nil {
		return err
	}
	if err := h.runHooks(ctx, d, hooks, "post-"+action); err != nil {
		return err
	}
	return skipOtherHooks(d, hooks, action)
}

// identify learns from the cluster what helm template does not say: which release this is, and whether it is installed.
func (h *helm) identify(ctx context.Context, d *deployment, objects []*object) {
	h.before = d.survey(ctx, slices.Concat(objects, d.dropped()))
	owners := map[*object]release{}
	for o, stored := range h.before {
		if owner, owned := helmReleaseOf(stored); owned && (owner.namespace == d.namespace || d.namespace == metav1.NamespaceDefault) {
			owners[o] = owner
		}
	}
	h.release = d.chooseRelease(owners, release{d.namespace, "release-name"})
	if d.earlier {
		return
	}
	h.upgrade = slices.ContainsFunc(d.old, func(o *object) bool { return !o.exported })
	applied, patched := false, false
	for _, stored := range h.before {
		if _, isHook := stored.GetAnnotations()[hookAnnotation]; isHook || h.owns(stored) {
			h.upgrade, applied, patched = true, applied || manages(helmApplies, stored), patched || manages(helmPatches, stored)
		}
	}
	// By default Helm 4 upgrades a release in the way that it was installed.
	h.serverSide = h.serverSide && (applied || !patched)
}

func helmReleaseOf(obj *unstructured.Unstructured) (_ release, owned bool) {
	annotations := obj.GetAnnotations()
	owner := release{annotations[releaseNamespaceAnnotation], annotations[releaseNameAnnotation]}
	return owner, owner.name != "" && obj.GetLabels()[managedByLabel] == "Helm"
}

func (h *helm) owns(stored *unstructured.Unstructured) bool {
	owner, owned := helmReleaseOf(stored)
	return owned && owner == h.release
}

// inCRDsFolder reports whether an object is from a chart's crds/, by its file or by the comment that helm template puts above it.
func inCRDsFolder(o *object) bool {
	if o.role() != definition {
		return false
	}
	folders := strings.Split(filepath.ToSlash(cmp.Or(o.doc.Template(), o.Position.File)), "/")
	return slices.Contains(folders, "crds") && !slices.Contains(folders, "templates")
}

func (h *helm) sendCRD(ctx context.Context, r *rehearsal, it *item) outcome {
	if h.upgrade || it.current != nil && !h.serverSide {
		return skip(it.object, "Helm installs the CRDs in crds/ once, and never upgrades them")
	}
	return h.install(ctx, r, it)
}

// sendTemplate is send, after the checks that Helm makes before it sends anything.
func (h *helm) sendTemplate(ctx context.Context, d *deployment, it *item) outcome {
	r, stored, old := d.rehearsal, h.before[it.object], d.deployed.find(it.object)
	inLastRelease := old != nil && isInRelease(old)
	switch {
	case it.malformed || it.Name == "" && it.manifest.GetGenerateName() == "":
		return r.createAsWritten(ctx, it, h.sender())
	case it.Name == "" && h.upgrade:
		return r.refuse(it, "Helm cannot upgrade an object that has no name")
	case it.Name != "" && it.manifest.GetGenerateName() != "" && !inLastRelease:
		return r.refuse(it, "Helm refuses an object that has both a name and a generateName")
	case stored != nil && !inLastRelease && !h.owns(stored):
		return r.refuse(it, fmt.Sprintf("it exists and cannot be imported into the release %s/%s: it needs the label %s=Helm, and the annotations %s and %s with those names",
			h.release.namespace, h.release.name, managedByLabel, releaseNamespaceAnnotation, releaseNameAnnotation))
	case inLastRelease && old.kind != it.kind:
		if served, err := r.server.ForKind(r.inside(ctx), old.kind); served == nil && err == nil {
			return r.refuse(it, fmt.Sprintf("Helm cannot upgrade a release whose last manifest has %s %s, which is no longer served", old.APIVersion, old.Kind))
		}
	}
	if out, forbidden := r.forbiddenRead(ctx, it); forbidden {
		return out
	}
	if !h.upgrade && stored == nil {
		h.mark(it.manifest)
		return h.install(ctx, r, it)
	}
	return h.send(ctx, r, it)
}

func (h *helm) send(ctx context.Context, r *rehearsal, it *item) outcome {
	h.mark(it.manifest)
	if it.current != nil && !h.serverSide {
		return h.patch(ctx, r, it)
	}
	return h.install(ctx, r, it)
}

// install sends an object without looking for it first.
func (h *helm) install(ctx context.Context, r *rehearsal, it *item) outcome {
	switch {
	case it.malformed:
		return r.createAsWritten(ctx, it, h.sender())
	case !h.serverSide:
		return r.create(ctx, it, helmPatches)
	case it.Name == "":
		return r.refuse(it, "Helm 4 applies an object by its name, and cannot use generateName")
	}
	return r.apply(ctx, it, helmApplies)
}

func (h *helm) mark(manifest *unstructured.Unstructured) {
	if h.release == (release{}) {
		return
	}
	manifest.SetLabels(with(manifest.GetLabels(), map[string]string{managedByLabel: "Helm"}))
	manifest.SetAnnotations(with(manifest.GetAnnotations(), map[string]string{
		releaseNameAnnotation: h.release.name, releaseNamespaceAnnotation: h.release.namespace,
	}))
}

func with(written, added map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, written)
	maps.Copy(all, added)
	return all
}

// isInRelease reports whether an old object is a manifest of the last release. Hooks and crds/ are part of none.
func isInRelease(old *object) bool {
	_, isHook := hookOf(old)
	return !old.exported && !isHook && !inCRDsFolder(old)
}

// prune deletes what the last release had and this one lacks.
func (h *helm) prune(ctx context.Context, d *deployment) error {
	owns := func(it *item) bool { return h.owns(it.current) || isInRelease(it.object) }
	return d.prune(ctx, inHelmOrder(d.dropped()), owns, func(it *item) string {
		if it.current.GetAnnotations()[resourcePolicyAnnotation] == "keep" {
			return "Helm leaves it in the cluster, because its " + resourcePolicyAnnotation + " is keep"
		}
		return ""
	})
}
