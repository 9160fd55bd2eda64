package workload

import (
	"cmp"
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/kinds/intree"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

var (
	podResource   = corev1.Resource("pods")
	claimResource = corev1.Resource("persistentvolumeclaims")
)

// Controllers are those of one cluster. No Pod or claim is stored: one of each is judged in a
// dry run, and the replicas are charged as its copies.
type Controllers struct {
	Server *apiserver.Server
	// Admit sends a request to the cluster.
	Admit func(context.Context, pipeline.Request) (*pipeline.Result, error)
	// Pods adds the controllers of workloads to that of quotas.
	Pods bool
}

// Follows reports whether the Pods of a kind are judged.
func (c *Controllers) Follows(kind schema.GroupKind) bool {
	_, isWorkload := workloads[kind]
	return c.Pods && isWorkload
}

// Count brings the usage of a namespace's quotas up to date. It comes before each write.
func (c *Controllers) Count(ctx context.Context, namespace string) error {
	_, err := c.ledger(ctx, namespace)
	return err
}

// A Write is one that the server has admitted.
type Write struct {
	Resource  schema.GroupResource
	Kind      schema.GroupKind
	Namespace string
	// Before is what was stored, or nil.
	Before  *unstructured.Unstructured
	Deletes bool
	// Scaled is the stored workload, if the answer holds only its Scale.
	Scaled map[string]any
	Answer *pipeline.Result
}

// Follow brings the quotas up to date after a write, and returns what the controller of a workload
// makes of it, or nil. If that controller is refused, the write's answer becomes a denial.
func (c *Controllers) Follow(ctx context.Context, write Write) (*Rollout, error) {
	ledger, err := c.ledger(ctx, write.Namespace)
	follows := c.Follows(write.Kind)
	if err != nil || ledger == nil && !follows {
		return nil, err
	}
	w := &Rollout{controllers: c, namespace: write.Namespace, books: ledger}
	if write.Before != nil {
		w.before = write.Before.Object
	}
	if w.after = write.Scaled; w.after == nil && !write.Deletes {
		w.after = explain.Of(write.Answer).Response()
	}
	if ledger != nil && w.before != nil { // admission has charged what grew
		err = ledger.Release(write.Resource, w.before, w.after)
	}
	if ledger != nil {
		ledger.Save()
	}
	if err != nil || !follows {
		return nil, err
	}
	w.plan = planOf(w.before, w.after)
	if err := w.try(ctx); err != nil {
		return nil, err
	}
	if shown := cmp.Or(w.refusal, &w.newPod); shown.verdict != nil {
		explain.Of(write.Answer).SetPod(explain.Of(shown.verdict), shown.Template)
	}
	return w, nil
}

// JudgeNextPod returns what is against the next Pod of a stored object, whatever room the quotas have.
func (c *Controllers) JudgeNextPod(ctx context.Context, stored *unstructured.Unstructured) ([]pipeline.Violation, error) {
	if !c.Follows(stored.GroupVersionKind().GroupKind()) {
		return nil, nil
	}
	pod, err := c.firstPod(intree.Against(ctx, nil), stored.Object)
	if err != nil {
		return nil, err
	}
	violations := pod.verdict.Violations()
	for i := range violations {
		v := &violations[i]
		v.Value = pipeline.Position{} // the Pod is in no file
		v.Field, v.Message = strings.TrimSuffix(pod.Template.String()+"."+v.Field, "."), explain.Of(pod.verdict).WithoutRandomName(v.Message)
	}
	return violations, nil
}

// ledger returns the quotas of a namespace with their usage up to date, or nil if there are none.
func (c *Controllers) ledger(ctx context.Context, namespace string) (*intree.Ledger, error) {
	if namespace == "" {
		return nil, nil
	}
	return intree.OpenLedger(c.Server.DB(), namespace, func() error {
		tally, err := c.Tally(ctx, namespace)
		if tally == nil || err != nil {
			return err
		}
		return tally.ledger.AddToStored()
	})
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

func (c *Controllers) dryRun(ctx context.Context, made *settings.Pod) (dependent, error) {
	obj := pipeline.Objects(made.In(c.Server))
	verdict, err := c.Admit(ctx, pipeline.Create(obj, pipeline.AsUser(made.Creator.GetName()), pipeline.DryRun()))
	if err != nil {
		err = apiserver.OfPods(err)
	}
	return dependent{made, verdict}, err
}

func (c *Controllers) firstPod(ctx context.Context, workload map[string]any) (dependent, error) {
	pod, err := FirstPod(workload)
	if err != nil {
		return dependent{}, err
	}
	return c.dryRun(ctx, pod)
}

// claims returns those that a StatefulSet's nth Pod needs and that are not stored.
func (c *Controllers) claims(ctx context.Context, workload map[string]any, n int) ([]dependent, error) {
	var claims []dependent
	for _, claim := range c.missingClaims(workload, n) {
		judged, err := c.dryRun(ctx, claim)
		if err != nil {
			return nil, err
		}
		claims = append(claims, judged)
	}
	return claims, nil
}

func (c *Controllers) missingClaims(workload map[string]any, n int) (missing []*settings.Pod) {
	for _, claim := range claimsOf(workload, n) {
		key := live.TableOf(claimResource).Key(fields(claim.Object).text("metadata.namespace"), fields(claim.Object).text("metadata.name"))
		if c.Server.DB().Get(key) == nil {
			missing = append(missing, claim)
		}
	}
	return missing
}
