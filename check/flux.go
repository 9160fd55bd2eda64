package check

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

	"github.com/admitsim/admitsim/pipeline"
)

// flux is kustomize-controller. It deploys in three stages. In each it tries every object in a dry
// run, and then applies with force those that would change. Last it deletes what is no longer there.
// fluxedits.go has what it changes in a manifest and in the stored object on the way.
type flux struct{ release release }

const fluxPrefix = "kustomize.toolkit.fluxcd.io/"

func (*flux) sender() sender { return sender{"kustomize-controller", byApply, ""} }

// fluxFirst and fluxLast are the kinds that come before and after all others.
var (
	fluxFirst = strings.Fields(`CustomResourceDefinition Namespace ClusterRole ClusterClass RuntimeClass PriorityClass StorageClass
		VolumeSnapshotClass IngressClass GatewayClass ClusterRoleBinding ResourceQuota ServiceAccount Role RoleBinding ConfigMap
		Secret Service LimitRange Deployment StatefulSet CronJob PodDisruptionBudget`)
	fluxLast = []string{"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"}
)

func inFluxOrder(objects []*object) []*object {
	rank := func(o *object) int {
		if i := slices.Index(fluxFirst, o.Kind); i >= 0 {
			return i - len(fluxFirst)
		}
		return slices.Index(fluxLast, o.Kind) + 1
	}
	slices.SortStableFunc(objects, func(a, b *object) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.kind.Group, b.kind.Group), cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.Name, b.Name))
	})
	return objects
}

func fluxStage(o *object) int {
	switch {
	case o.role() == definition || o.kind.GroupKind() == namespaceKind || o.Kind == "ClusterRole" && o.role() == permission:
		return 0
	case strings.HasSuffix(o.Kind, "Class"):
		return 1
	}
	return 2
}

func (f *flux) deploy(ctx context.Context, d *deployment, objects []*object) error {
	d.stopper = "Flux"
	owners := map[*object]release{}
	for o, stored := range d.survey(ctx, slices.Concat(objects, d.dropped())) {
		if owner := fluxReleaseOf(stored); owner.name != "" {
			owners[o] = owner
		}
	}
	f.release = d.chooseRelease(owners, release{"flux-system", "flux-system"})
	var stages [3][]*object
	for _, o := range inFluxOrder(objects) {
		stages[fluxStage(o)] = append(stages[fluxStage(o)], o)
	}
	for _, stage := range stages {
		if err := f.deployStage(ctx, d, stage); err != nil {
			return err
		}
	}
	dropped := inFluxOrder(d.dropped())
	slices.Reverse(dropped)
	return d.prune(ctx, dropped, func(it *item) bool { return fluxReleaseOf(it.current) == f.release }, func(it *item) string {
		if ignored(it.current) || says(it.current, "prune", "disabled") {
			return "Flux leaves it in the cluster, as its metadata asks"
		}
		return ""
	})
}

func fluxReleaseOf(obj *unstructured.Unstructured) release {
	labels := obj.GetLabels()
	return release{labels[fluxPrefix+"namespace"], labels[fluxPrefix+"name"]}
}

func (f *flux) deployStage(ctx context.Context, d *deployment, objects []*object) error {
	send := func(ctx context.Context, it *item) outcome { return f.send(ctx, d.rehearsal, it) }
	if !d.needsDryRun(objects) {
		return d.each(ctx, objects, send)
	}
	final := map[*object]outcome{}
	err := d.inOrder(ctx, objects, func(ctx context.Context, it *item) outcome { return f.try(ctx, d.rehearsal, it) }, func(out outcome) error {
		if out.Verdict != Admitted || out.Unchanged {
			final[out.object] = out
		}
		return nil
	})
	if err != nil {
		return err
	}
	return d.each(ctx, objects, func(ctx context.Context, it *item) outcome {
		if out, done := final[it.object]; done {
			return out
		}
		return send(ctx, it)
	})
}

// needsDryRun reports whether the objects of a stage can meet, so that a dry run of them all
// may get other answers than sending them in turn.
func (d *deployment) needsDryRun(objects []*object) bool {
	matters := func(o *object) bool {
		return d.bears(o) && (o.role() != account || d.readsAccounts()) && (o.role() != permission || d.user != nil)
	}
	return !d.earlier && len(objects) > 1 && (d.holdsQuotas() || d.holdsBindings() || slices.ContainsFunc(objects, matters))
}

// prepare edits the manifest. If it is not to be applied, the outcome says why.
func (f *flux) prepare(r *rehearsal, it *item) (out outcome, goOn bool) {
	repeated := it.doc.RepeatedKeys()
	switch first := r.copies[it.object]; {
	case !r.exact:
	case len(repeated) > 0:
		return r.deny(it, pipeline.Violation{
			Stage: StageClient, Source: string(Flux), Message: "kustomize refuses a " + repeated[0].Err.Error(), Value: pipeline.Position(repeated[0].Position),
		}), false
	case it.Name == "":
		return r.refuse(it, "kustomize refuses an object that has no name"), false
	case first != nil:
		return r.refuse(it, fmt.Sprintf("kustomize refuses a second %s of this name; the first is at %s", it.Kind, first.Position)), false
	case ignored(it.manifest) || it.current != nil && (ignored(it.current) || says(it.manifest, "ssa", "IfNotPresent")):
		return skip(it.object, "Flux does not apply it, as its metadata asks"), false
	}
	f.edit(r, it, &out.Result)
	return out, true
}

// try is the dry run of an object. It is admitted and not unchanged if the object is still to be sent.
func (f *flux) try(ctx context.Context, r *rehearsal, it *item) outcome {
	prepared, goOn := f.prepare(r, it)
	if !goOn {
		return prepared
	}
	if _, err := r.ledger(ctx, it); err != nil {
		return r.failed(it.object, err)
	}
	answer, err := r.admit(ctx, r.applyRequest(it, f.sender(), pipeline.Force(), pipeline.DryRun()))
	out := r.answered(it, it.operation(), answer, err)
	switch {
	case f.recreates(it, out):
		out = it.outcome(Admitted, Create)
	case out.Verdict == Admitted && it.current != nil && f.cleanup(it) == nil && !drifted(it.current, answer.Object()):
		out = r.unchanged(it)
	}
	out.Findings = append(out.Findings, prepared.Findings...)
	return out
}

func (f *flux) send(ctx context.Context, r *rehearsal, it *item) outcome {
	prepared, goOn := f.prepare(r, it)
	if !goOn {
		return prepared
	}
	if patch := f.cleanup(it); patch != nil {
		if out := r.tidy(ctx, it, f.sender(), patch); out.Verdict != Admitted {
			return out
		}
	}
	out := r.apply(ctx, it, f.sender(), pipeline.Force())
	if f.recreates(it, out) {
		if out = r.remove(ctx, it); out.Verdict == Admitted {
			out = r.apply(ctx, it, f.sender(), pipeline.Force())
			out.note("Flux would delete the stored object first, since it cannot be updated and its metadata allows force")
		}
	} else if out.Verdict == Admitted && it.current != nil && r.exact {
		out.Unchanged = out.answer.Object().GetResourceVersion() == it.current.GetResourceVersion()
	}
	out.Findings = append(out.Findings, prepared.Findings...)
	return out
}

// aboutImmutability is how Flux recognises such a refusal by a policy or a webhook.
var aboutImmutability = regexp.MustCompile(`is\simmutable|immutable\sfield`)

// recreates reports whether Flux answers a refusal by deleting the object and creating it again.
func (*flux) recreates(it *item, out outcome) bool {
	if !out.refused || it.current == nil || !says(it.manifest, "force", "enabled") && !says(it.current, "force", "enabled") {
		return false
	}
	err := out.answer.Err()
	return apierrors.IsInvalid(err) || apierrors.IsConflict(err) || aboutImmutability.MatchString(err.Error())
}

// says reports whether an object has one of Flux's settings, as a label or as an annotation.
func says(obj *unstructured.Unstructured, setting, value string) bool {
	return strings.EqualFold(text(obj.Object, "metadata", "labels", fluxPrefix+setting), value) ||
		strings.EqualFold(text(obj.Object, "metadata", "annotations", fluxPrefix+setting), value)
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
