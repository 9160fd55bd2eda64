package client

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

	"github.com/admitsim/admitsim/internal/deploy/object"
)

// helm is helm upgrade --install. It sorts the objects by kind, marks each as the release's, and
// refuses to take over one that is not. Helm 4 applies them without force; helm3.go has what Helm 3
// sends instead, and helmhooks.go what comes before and after.
type helm struct {
	Settings
	isHelm3 bool
	// serverSide is not set for Helm 4 either if the release was installed without it.
	serverSide bool
	release    release
	upgrade    bool
	// before is the metadata of what the cluster held at the start.
	before map[*object.Given]*unstructured.Unstructured
}

func newHelm(s Settings) Client  { return &helm{Settings: s, serverSide: true} }
func newHelm3(s Settings) Client { return &helm{Settings: s, isHelm3: true} }

const (
	managedByLabel             = "app.kubernetes.io/managed-by"
	releaseNameAnnotation      = "meta.helm.sh/release-name"
	releaseNamespaceAnnotation = "meta.helm.sh/release-namespace"
	resourcePolicyAnnotation   = "helm.sh/resource-policy"
)

var (
	helmApplies = Sender{"helm", byApply, strict}
	helmPatches = Sender{"helm", byUpdate, ""}
)

// These are the orders of the kinds that Helm knows. The others follow in the order of their names.
var (
	helm3Order = strings.Fields(`PriorityClass Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy
		PodDisruptionBudget ServiceAccount Secret ConfigMap StorageClass PersistentVolume PersistentVolumeClaim
		CustomResourceDefinition ClusterRole ClusterRoleBinding Role RoleBinding Service DaemonSet Pod ReplicationController
		ReplicaSet Deployment HorizontalPodAutoscaler StatefulSet Job CronJob IngressClass Ingress APIService`)
	helm4Order = slices.Concat(helm3Order, []string{"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"})
)

func (h *helm) inOrder(objects []*object.Given) []*object.Given {
	order := helm4Order
	if h.isHelm3 {
		order = helm3Order
	}
	rank := func(o *object.Given) uint { return uint(slices.Index(order, o.Kind)) } // -1 comes last
	slices.SortStableFunc(objects, func(a, b *object.Given) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Kind, b.Kind))
	})
	return objects
}

func (h *helm) Sender() Sender {
	if h.serverSide {
		return helmApplies
	}
	return helmPatches
}

func (h *helm) Deploy(ctx context.Context, d Deployment, objects []*object.Given) error {
	h.identify(ctx, d, objects)
	var (
		crds      = slices.DeleteFunc(slices.Clone(objects), func(o *object.Given) bool { return !inCRDsFolder(o) })
		dropped   = d.Dropped()
		templates []*object.Given
		hooks     []hook
	)
	for _, o := range h.inOrder(objects) {
		switch asHook, isHook := hookOf(o); {
		case inCRDsFolder(o): // those are sent in the order of their files
		case isHook:
			hooks = append(hooks, asHook)
		default:
			templates = append(templates, o)
			continue
		}
		if old := d.Old(o); old != nil && h.before[o] != nil && (h.owns(h.before[o]) || isInRelease(old)) { // it has left the release
			dropped, h.before[old] = append(dropped, old), h.before[o]
		}
	}
	action := "install"
	if h.upgrade {
		action = "upgrade"
	}
	if err := d.Each(ctx, crds, func(ctx context.Context, it *object.Item) object.Outcome { return h.sendCRD(ctx, d, it) }); err != nil {
		return err
	}
	d.LookUpKinds(ctx, templates)
	if err := cmp.Or(refuseUnservedPast(ctx, d), d.ValidateLists(templates), h.checkRecord(d, objects)); err != nil {
		return err
	}
	if err := h.runHooks(ctx, d, hooks, "pre-"+action); err != nil {
		return err
	}
	send := func(ctx context.Context, it *object.Item) object.Outcome { return h.sendTemplate(ctx, d, it) }
	if err := d.WhileStarting(func() error { return d.Each(ctx, templates, send) }); err != nil {
		return err
	}
	if err := h.prune(ctx, d, dropped); err != nil {
		return err
	}
	if err := h.runHooks(ctx, d, hooks, "post-"+action); err != nil {
		return err
	}
	return skipOtherHooks(d, hooks, action)
}

// identify learns from the cluster what helm template does not say: which release this is, and whether it is installed.
func (h *helm) identify(ctx context.Context, d Deployment, objects []*object.Given) {
	h.before = survey(ctx, d, slices.Concat(objects, d.Dropped()))
	owners := map[*object.Given]release{}
	for o, stored := range h.before {
		if owner, owned := helmReleaseOf(stored); owned && (owner.namespace == h.Namespace || h.Namespace == metav1.NamespaceDefault) {
			owners[o] = owner
		}
	}
	h.release = chooseRelease(h.ReleaseName, objects, owners, release{h.Namespace, "release-name"})
	old, hasPast := d.Past()
	if !hasPast {
		return
	}
	h.upgrade = slices.ContainsFunc(old, func(o *object.Given) bool { return !o.Exported })
	applied, patched := false, false
	for _, stored := range h.before {
		if _, isHook := stored.GetAnnotations()[HookAnnotation]; isHook || h.owns(stored) {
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
func inCRDsFolder(o *object.Given) bool {
	folders := strings.Split(filepath.ToSlash(cmp.Or(o.Doc.Template(), o.Position.File)), "/")
	return slices.Contains(folders, "crds") && !slices.Contains(folders, "templates")
}

func (h *helm) sendCRD(ctx context.Context, c Cluster, it *object.Item) object.Outcome {
	if h.upgrade || it.Current != nil && !h.serverSide {
		return it.Skip("Helm installs what is in crds/ once, and never upgrades it")
	}
	return h.install(ctx, c, it)
}

// sendTemplate is Send, after the checks that Helm makes before it sends anything.
func (h *helm) sendTemplate(ctx context.Context, d Deployment, it *object.Item) object.Outcome {
	stored, old := h.before[it.Given], d.Old(it.Given)
	inLastRelease := old != nil && isInRelease(old)
	switch {
	case it.Malformed || it.Name == "" && it.Manifest.GetGenerateName() == "":
		return d.CreateAsWritten(ctx, it, h.Sender())
	case it.Name == "" && h.upgrade:
		return d.Refuse(it, "Helm cannot upgrade an object that has no name")
	case it.Name == "" && h.isHelm3:
		return d.Refuse(it, "Helm 3 reads an object by its name before it creates it, and cannot use generateName")
	case it.Name != "" && it.Manifest.GetGenerateName() != "" && !inLastRelease && !h.isHelm3:
		return d.Refuse(it, "Helm 4 refuses an object that has both a name and a generateName")
	case stored != nil && !inLastRelease && !h.owns(stored):
		return d.Refuse(it, fmt.Sprintf("it exists and cannot be imported into the release %s/%s: it needs the label %s=Helm, and the annotations %s and %s with those names",
			h.release.namespace, h.release.name, managedByLabel, releaseNamespaceAnnotation, releaseNameAnnotation))
	case inLastRelease && old.GVK != it.GVK && !d.Serves(ctx, old.GVK):
		return d.Refuse(it, noLongerServed(old))
	}
	if out, forbidden := d.ForbiddenRead(ctx, it); forbidden {
		return out
	}
	if !h.upgrade && stored == nil {
		h.mark(it.Manifest)
		return h.install(ctx, d, it)
	}
	return h.Send(ctx, d, it)
}

func (h *helm) Send(ctx context.Context, c Cluster, it *object.Item) object.Outcome {
	h.mark(it.Manifest)
	if it.Current != nil && !h.serverSide {
		return h.patch(ctx, c, it)
	}
	return h.install(ctx, c, it)
}

// install sends an object without looking for it first.
func (h *helm) install(ctx context.Context, c Cluster, it *object.Item) object.Outcome {
	switch {
	case it.Malformed:
		return c.CreateAsWritten(ctx, it, h.Sender())
	case !h.serverSide:
		return c.Create(ctx, it, helmPatches)
	case it.Name == "":
		return c.Refuse(it, "Helm 4 applies an object by its name, and cannot use generateName")
	}
	return c.Apply(ctx, it, helmApplies)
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
func isInRelease(old *object.Given) bool {
	_, isHook := hookOf(old)
	return !old.Exported && !isHook && !inCRDsFolder(old)
}

// prune deletes what the last release had and this one lacks.
func (h *helm) prune(ctx context.Context, d Deployment, dropped []*object.Given) error {
	if h.isHelm3 {
		d = carelessDeletes{d}
	}
	owns := func(it *object.Item) bool {
		return h.before[it.Given] != nil && h.owns(h.before[it.Given]) || isInRelease(it.Given)
	}
	return prune(ctx, d, h.inOrder(dropped), owns, func(it *object.Item) string {
		if it.Current.GetAnnotations()[resourcePolicyAnnotation] == "keep" {
			return "Helm leaves it in the cluster, because its " + resourcePolicyAnnotation + " is keep"
		}
		return ""
	})
}
