package check

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/internal/apiserver/kinds/intree"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// This file follows the controllers: that of quotas, and with Pods those of workloads. No Pod
// or claim is stored. One of each is judged in a dry run, and the replicas are charged as its copies.

var (
	podResource   = corev1.Resource("pods")
	claimResource = corev1.Resource("persistentvolumeclaims")
)

// ledger returns the quotas of an item's namespace with their usage up to date, or nil if
// there are none or nothing depends on their books.
func (r *rehearsal) ledger(ctx context.Context, it *item) (*intree.Ledger, error) {
	if r.earlier || it.sentTo == "" || r.via == "" && (!r.pods || !intree.IsWorkload(it.kind.GroupKind())) {
		return nil, nil
	}
	return intree.OpenLedger(r.server.DB(), it.sentTo, func(uncounted *intree.Ledger) error {
		if !r.pods {
			return nil
		}
		return r.countRunning(ctx, it.sentTo, uncounted)
	})
}

// countRunning adds the Pods and claims of the workloads that a namespace holds.
func (r *rehearsal) countRunning(ctx context.Context, namespace string, ledger *intree.Ledger) error {
	workloads, err := intree.WorkloadsWithoutPods(r.inside(ctx), namespace)
	for _, workload := range workloads {
		running := intree.RolloutOf(workload, nil).Old
		pod, errPod := r.firstPod(ctx, workload, ledger)
		claims, errClaims := r.claims(ctx, workload, 0, ledger)
		if err := errors.Join(errPod, errClaims); err != nil {
			return err
		}
		for range running {
			err = errors.Join(err, ledger.Add(podResource, pod.object()))
			for _, claim := range claims {
				err = errors.Join(err, ledger.Add(claimResource, claim.object()))
			}
		}
	}
	return err
}

// A dependent is a Pod or a claim that a controller would create, with the verdict on it.
type dependent struct {
	*settings.Pod
	verdict *pipeline.Result
}

// object returns the dependent as admitted. One that is refused today may be running from before.
func (d dependent) object() map[string]any {
	if d.verdict.Allowed() {
		return explain.Of(d.verdict).Response()
	}
	return d.Object
}

func (d dependent) addTo(answer *pipeline.Result) {
	explain.Of(answer).SetPod(explain.Of(d.verdict), d.Template)
}

func (r *rehearsal) dryRun(ctx context.Context, made *settings.Pod) (dependent, error) {
	obj := pipeline.Objects(&unstructured.Unstructured{Object: made.Object})
	verdict, err := r.admit(ctx, pipeline.Create(obj, pipeline.AsUser(made.Creator.GetName()), pipeline.DryRun()))
	if err != nil {
		err = fmt.Errorf("its Pods: %w", err)
	}
	return dependent{made, verdict}, err
}

// pastQuotas keeps the quotas out of a dry run if there is a ledger, which asks them in its turn.
func pastQuotas(ctx context.Context, ledger *intree.Ledger) context.Context {
	if ledger == nil {
		return ctx
	}
	return intree.Against(ctx, nil)
}

func (r *rehearsal) firstPod(ctx context.Context, workload map[string]any, ledger *intree.Ledger) (dependent, error) {
	pod, err := intree.FirstPod(workload)
	if err != nil {
		return dependent{}, err
	}
	return r.dryRun(pastQuotas(ctx, ledger), pod)
}

// claims returns those that a StatefulSet's nth Pod needs and that are not stored.
func (r *rehearsal) claims(ctx context.Context, workload map[string]any, n int, ledger *intree.Ledger) ([]dependent, error) {
	var claims []dependent
	for _, claim := range r.missingClaims(workload, n) {
		judged, err := r.dryRun(pastQuotas(ctx, ledger), claim)
		if err != nil {
			return nil, err
		}
		claims = append(claims, judged)
	}
	return claims, nil
}

func (r *rehearsal) missingClaims(workload map[string]any, n int) (missing []*settings.Pod) {
	for _, claim := range intree.Claims(workload, n) {
		key := live.TableOf(claimResource).Key(text(claim.Object, "metadata", "namespace"), text(claim.Object, "metadata", "name"))
		if r.server.DB().Get(key) == nil {
			missing = append(missing, claim)
		}
	}
	return missing
}

// charge brings the quotas up to date after an admitted write. If the controller of a workload
// would be refused, it makes the answer a denial.
func (r *rehearsal) charge(ctx context.Context, it *item, op Operation, answer *pipeline.Result) (findings []Finding, err error) {
	ledger, err := r.ledger(ctx, it)
	follows := r.pods && intree.IsWorkload(it.kind.GroupKind())
	if err != nil || ledger == nil && !follows {
		return nil, err
	}
	var before, after map[string]any
	if it.current != nil {
		before = it.current.Object
	}
	if op != Delete {
		after = explain.Of(answer).Response()
	}
	if ledger != nil && before != nil { // admission has charged what grew
		err = ledger.Release(it.resource.Scope.Resource.GroupResource(), before, after)
	}
	plan := intree.RolloutOf(before, after)
	if ledger != nil && (!follows || plan.Finishes) {
		ledger.Save()
	} else if ledger != nil {
		defer ledger.Save()
	}
	if err != nil || !follows {
		return nil, err
	}
	var notes Result
	notes.Position = it.Position
	err = (&rollout{rehearsal: r, Rollout: plan, books: ledger, before: before, after: after, answer: answer, notes: &notes}).follow(ctx)
	return notes.Findings, err
}

// A rollout is a workload's controller at work on one change.
type rollout struct {
	*rehearsal
	intree.Rollout
	// books is nil if the namespace has no quota. before or after is nil for a create or a delete.
	books         *intree.Ledger
	before, after map[string]any
	answer        *pipeline.Result
	notes         *Result

	oldPod, newPod dependent
	// newClaims are those of the first Pod that the workload did not have.
	newClaims []dependent
}

func (w *rollout) follow(ctx context.Context) (err error) {
	if had := w.Kept + w.Old; w.after != nil {
		if w.before == nil || w.Kept+w.New > had {
			if w.newClaims, err = w.claims(ctx, w.after, had, w.books); err != nil {
				return err
			}
		}
		if w.newPod, err = w.firstPod(ctx, w.after, w.books); err != nil {
			return err
		}
		for _, each := range append(w.newClaims, w.newPod) {
			if each.addTo(w.answer); !each.verdict.Allowed() {
				return nil
			}
		}
	}
	if w.books == nil {
		return nil
	}
	if w.Old > 0 {
		if w.oldPod, err = w.firstPod(ctx, w.before, w.books); err != nil {
			return err
		}
	}
	return w.replace(ctx)
}

// replace creates the new Pods and deletes the old ones, as far as the strategy and the quotas allow.
func (w *rollout) replace(ctx context.Context) error {
	wanted, claimed := w.Kept+w.New, w.Kept+w.Old
	old, made, waited := w.Old, 0, false
	for made < w.New || old > 0 {
		running := w.Kept + old + made
		if made < w.New && running < wanted+w.Surge && (old == 0 || !w.Recreates) {
			if running == claimed {
				if refused, err := w.claim(ctx, running); refused || err != nil {
					return err
				}
				claimed++
			}
			if w.books.Charge(podResource, w.newPod.object()) {
				made++
				continue
			}
			if waited = true; old == 0 || running <= wanted-w.Unavailable {
				return w.stuck(ctx, running, made)
			}
		}
		if err := w.books.Release(podResource, w.oldPod.object(), nil); err != nil {
			return err
		}
		old--
	}
	if waited && w.Surge > 0 {
		w.notes.warn(w.notes.Position, "the quota has no room for the whole surge, so the rollout waits for old Pods to go")
	}
	return nil
}

// claim charges the claims of the nth Pod.
func (w *rollout) claim(ctx context.Context, n int) (refused bool, err error) {
	for _, claim := range w.missingClaims(w.after, n) {
		charged := claim.Object
		for _, judged := range w.newClaims {
			if judged.Template.String() == claim.Template.String() {
				charged = judged.object() // it has its StorageClass
			}
		}
		if !w.books.Charge(claimResource, charged) {
			return true, w.refusedBy(ctx, claim, fmt.Sprintf("the quota has room for the claims of %d of the %d Pods", n, w.Kept+w.New))
		}
	}
	return false, nil
}

func (w *rollout) stuck(ctx context.Context, running, made int) error {
	wanted := w.Kept + w.New
	switch {
	case w.Finishes && made > 0:
		w.notes.warn(w.notes.Position, fmt.Sprintf("the quota lets only %d of the %d Pods run at once", made, wanted))
		return nil
	case running >= wanted:
		return w.refusedBy(ctx, w.newPod.Pod, "the rollout needs room for a new Pod before an old one may go; see maxSurge, maxUnavailable and the strategy Recreate")
	case running > 0:
		return w.refusedBy(ctx, w.newPod.Pod, fmt.Sprintf("the quota has room for %d of the %d Pods", running, wanted))
	}
	return w.refusedBy(ctx, w.newPod.Pod, "")
}

// refusedBy gets the server's own words for what does not fit the quotas as they now stand.
func (w *rollout) refusedBy(ctx context.Context, made *settings.Pod, note string) error {
	refused, err := w.dryRun(intree.Against(ctx, w.books), made)
	if err != nil || refused.verdict.Allowed() { // the plugin is off
		return err
	}
	if refused.addTo(w.answer); note != "" {
		w.notes.note(note)
	}
	return nil
}
