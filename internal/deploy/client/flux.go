package client

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/pipeline"
)

// flux is kustomize-controller. It deploys in three stages. In each it tries every object in a dry
// run, and then applies with force those that would change. Last it deletes what is no longer there.
// fluxedits.go has what it changes in a manifest and in the stored object on the way.
type flux struct {
	Settings
	release release
}

func newFlux(s Settings) Client { return &flux{Settings: s} }

const (
	fluxName   = "flux"
	fluxPrefix = "kustomize.toolkit.fluxcd.io/"
)

func (*flux) Sender() Sender { return Sender{"kustomize-controller", byApply, ""} }

// fluxFirst and fluxLast are the kinds that come before and after all others.
var (
	fluxFirst = strings.Fields(`CustomResourceDefinition Namespace ClusterRole ClusterClass RuntimeClass PriorityClass StorageClass
		VolumeSnapshotClass IngressClass GatewayClass ClusterRoleBinding ResourceQuota ServiceAccount Role RoleBinding ConfigMap
		Secret Service LimitRange Deployment StatefulSet CronJob PodDisruptionBudget`)
	fluxLast = []string{"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"}
)

func inFluxOrder(objects []*object.Given) []*object.Given {
	rank := func(o *object.Given) int {
		if i := slices.Index(fluxFirst, o.Kind); i >= 0 {
			return i - len(fluxFirst)
		}
		return slices.Index(fluxLast, o.Kind) + 1
	}
	slices.SortStableFunc(objects, func(a, b *object.Given) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.GVK.Group, b.GVK.Group), cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(a.Home, b.Home), cmp.Compare(a.Name, b.Name))
	})
	return objects
}

func fluxStage(o *object.Given) int {
	switch {
	case o.Role() == object.Definition || o.Is(object.NamespaceKind) || o.Kind == "ClusterRole" && o.Role() == object.Permission:
		return 0
	case strings.HasSuffix(o.Kind, "Class"):
		return 1
	}
	return 2
}

func (f *flux) Deploy(ctx context.Context, d Deployment, objects []*object.Given) error {
	owners := map[*object.Given]release{}
	for o, stored := range survey(ctx, d, slices.Concat(objects, d.Dropped())) {
		if owner := fluxReleaseOf(stored); owner.name != "" {
			owners[o] = owner
		}
	}
	f.release = chooseRelease(f.ReleaseName, objects, owners, release{"flux-system", "flux-system"})
	var stages [3][]*object.Given
	for _, o := range inFluxOrder(objects) {
		stages[fluxStage(o)] = append(stages[fluxStage(o)], o)
	}
	try := func(ctx context.Context, it *object.Item) object.Outcome { return f.try(ctx, d, it) }
	send := func(ctx context.Context, it *object.Item) object.Outcome { return f.reconcile(ctx, d, it) }
	for _, stage := range stages {
		if slices.ContainsFunc(stage, func(o *object.Given) bool { return o.Is(xrd.Kind) }) { // its claims are of the same stage
			d.LookUpKinds(ctx, stage)
		}
		if err := d.EachAfterAll(ctx, stage, try, send); err != nil {
			return err
		}
	}
	dropped := inFluxOrder(d.Dropped())
	slices.Reverse(dropped)
	return prune(ctx, d, dropped, func(it *object.Item) bool { return fluxReleaseOf(it.Current) == f.release }, func(it *object.Item) string {
		if ignored(it.Current) || says(it.Current, "prune", "disabled") {
			return "Flux leaves it in the cluster, as its metadata asks"
		}
		return ""
	})
}

// FluxReleaseOf returns the namespace and the name of the Kustomization that has applied an object.
func FluxReleaseOf(obj *unstructured.Unstructured) string {
	owner := fluxReleaseOf(obj)
	return owner.namespace + "/" + owner.name
}

func fluxReleaseOf(obj *unstructured.Unstructured) release {
	labels := obj.GetLabels()
	return release{labels[fluxPrefix+"namespace"], labels[fluxPrefix+"name"]}
}

// leaveOut returns the outcome for an object that Flux does not get to apply.
func (f *flux) leaveOut(c Cluster, it *object.Item) (_ object.Outcome, left bool) {
	switch repeated := it.Doc.RepeatedKeys(); {
	case len(repeated) > 0:
		return it.Deny(pipeline.Violation{
			Stage: object.StageClient, Source: fluxName, Message: "kustomize refuses a " + repeated[0].Err.Error(), Value: pipeline.Position(repeated[0].Position),
		}), true
	case it.Name == "":
		return c.Refuse(it, "kustomize refuses an object that has no name"), true
	case it.CopyOf != nil:
		return c.Refuse(it, fmt.Sprintf("kustomize refuses a second %s of this name; the first is at %s", it.Kind, it.CopyOf.Position)), true
	case it.Resource.Namespaced && it.Namespace == "" && !f.HasNamespace:
		return c.Refuse(it, "Flux has no default namespace, so an object needs its own or the Kustomization's targetNamespace"), true
	case ignored(it.Manifest) || it.Current != nil && (ignored(it.Current) || says(it.Manifest, "ssa", "IfNotPresent")):
		return it.Skip("Flux does not apply it, as its metadata asks"), true
	}
	return object.Outcome{}, false
}

// try is the dry run of an object. It is admitted and not unchanged if the object is still to be sent.
func (f *flux) try(ctx context.Context, c Cluster, it *object.Item) object.Outcome {
	if out, left := f.leaveOut(c, it); left {
		return out
	}
	lost := f.edit(it)
	out := c.DryRun(ctx, it, f.Sender())
	switch {
	case f.recreates(it, out):
		out = it.Admit(object.Create)
	case out.Admitted() && it.Current != nil && f.cleanup(it) == nil && !drifted(it.Current, out.Answer.Object()):
		out = c.Unchanged(it)
	}
	out.Remarks = append(out.Remarks, lost...)
	return out
}

func (f *flux) reconcile(ctx context.Context, c Cluster, it *object.Item) object.Outcome {
	if out, left := f.leaveOut(c, it); left {
		return out
	}
	out := f.Send(ctx, c, it)
	out.Unchanged = out.Admitted() && it.Current != nil && out.Answer.Object().GetResourceVersion() == it.Current.GetResourceVersion()
	return out
}

func (f *flux) Send(ctx context.Context, c Cluster, it *object.Item) object.Outcome {
	lost := f.edit(it)
	if patch := f.cleanup(it); patch != nil {
		if out := c.Tidy(ctx, it, f.Sender(), patch); !out.Admitted() {
			return out
		}
	}
	out := c.Apply(ctx, it, f.Sender(), pipeline.Force())
	if f.recreates(it, out) {
		if out = c.Delete(ctx, it); out.Admitted() {
			out = c.Apply(ctx, it, f.Sender(), pipeline.Force())
			out.Note("Flux would delete the stored object first, since it cannot be updated and its metadata allows force")
		}
	}
	out.Remarks = append(out.Remarks, lost...)
	return out
}

// aboutImmutability is how Flux recognises such a refusal by a policy or a webhook.
var aboutImmutability = regexp.MustCompile(`is\simmutable|immutable\sfield`)

// recreates reports whether Flux answers a refusal by deleting the object and creating it again.
func (f *flux) recreates(it *object.Item, out object.Outcome) bool {
	if !out.Refused || it.Current == nil || !f.Force && !says(it.Manifest, "force", "enabled") && !says(it.Current, "force", "enabled") {
		return false
	}
	err := out.Answer.Err()
	return apierrors.IsInvalid(err) || apierrors.IsConflict(err) || aboutImmutability.MatchString(err.Error())
}

// says reports whether an object has one of Flux's settings, as a label or as an annotation.
func says(obj *unstructured.Unstructured, setting, value string) bool {
	return strings.EqualFold(object.Text(obj.Object, "metadata", "labels", fluxPrefix+setting), value) ||
		strings.EqualFold(object.Text(obj.Object, "metadata", "annotations", fluxPrefix+setting), value)
}

func ignored(obj *unstructured.Unstructured) bool {
	return says(obj, "reconcile", "disabled") || says(obj, "ssa", "Ignore")
}

// drifted compares what Flux does: all but the status, and of the metadata the labels and annotations.
func drifted(stored, tried *unstructured.Unstructured) bool {
	compared := func(obj *unstructured.Unstructured) []any {
		rest := obj.DeepCopy().Object
		delete(rest, "metadata")
		delete(rest, "status")
		return []any{obj.GetLabels(), obj.GetAnnotations(), rest}
	}
	return !equality.Semantic.DeepEqual(compared(stored), compared(tried))
}
