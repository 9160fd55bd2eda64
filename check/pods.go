package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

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

func (r *rehearsal) dryRun(ctx context.Context, made *settings.Pod) (dependent, error) {
	obj := pipeline.Objects(made.In(r.server))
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

// charge brings the quotas up to date after an admitted write. It returns what the controller
// of a workload makes of it, or nil.
func (r *rehearsal) charge(ctx context.Context, it *item, op Operation, answer *pipeline.Result) (*rollout, error) {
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
	w := &rollout{rehearsal: r, Rollout: plan, books: ledger, before: before, after: after, notes: &Result{Position: it.Position}}
	if err := w.follow(ctx); err != nil {
		return nil, err
	}
	if shown := cmp.Or(w.refusal, &w.newPod); shown.verdict != nil {
		explain.Of(answer).SetPod(explain.Of(shown.verdict), shown.Template)
	}
	return w, nil
}

// judgeUnchanged judges the Pod of a workload that the client sends nothing for. The next one
// that its controller makes meets today's admission.
func (r *rehearsal) judgeUnchanged(ctx context.Context, out outcome) outcome {
	if !r.pods || !out.Unchanged || out.answer != nil || !intree.IsWorkload(out.item.kind.GroupKind()) {
		return out
	}
	pod, err := r.firstPod(intree.Against(ctx, nil), out.item.current.Object, nil)
	if err != nil {
		return r.failed(out.object, err)
	}
	for _, v := range pod.verdict.Violations() {
		v.Field, v.Message = strings.TrimSuffix(pod.Template.String()+"."+v.Field, "."), explain.Of(pod.verdict).WithoutRandomName(v.Message)
		out.Verdict, out.Unchanged, out.Saved = Denied, false, nil
		out.addViolations(out.object, []pipeline.Violation{v})
	}
	return out
}
