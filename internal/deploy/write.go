package deploy

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/deploy/workload"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// This file joins a write to what the controllers of a working cluster would do next.

// admitCounted sends a request that quotas are to judge, which must be counted before they are charged.
func (c *connection) admitCounted(ctx context.Context, it *object.Item, req pipeline.Request) (*pipeline.Result, error) {
	if c.controllers != nil {
		if err := c.controllers.Count(ctx, it.SentTo); err != nil {
			return nil, err
		}
	}
	return c.admit(ctx, req)
}

func (c *connection) write(ctx context.Context, it *object.Item, op object.Operation, req pipeline.Request) object.Outcome {
	answer, err := c.admitCounted(ctx, it, req)
	if err != nil || !answer.Allowed() {
		return c.unlessUnseen(ctx, c.answered(it, op, answer, err))
	}
	c.place(it)
	var rollout *workload.Rollout
	if c.controllers != nil {
		rollout, err = c.controllers.Follow(ctx, workload.Write{
			Resource: it.Resource.Scope.Resource.GroupResource(), Kind: it.GVK.GroupKind(), Namespace: it.SentTo,
			Before: it.Current, Deletes: op == object.Delete, Answer: answer,
		})
	}
	if op == object.Delete {
		c.forget(it) // its finalizers are taken to finish
	}
	out := c.answered(it, op, answer, err)
	if out.Refused = false; rollout != nil { // the client does not learn of a Pod that is refused
		c.tellOf(rollout, &out)
	}
	return out
}

// tellOf adds to the outcome of a workload what its controller did.
func (c *connection) tellOf(rollout *workload.Rollout, out *object.Outcome) {
	if rollout.Warning != "" {
		out.Warn(out.Object.Position, rollout.Warning)
	}
	note := rollout.Note
	if note != "" {
		out.Note(note)
	}
	if !rollout.Stuck() {
		return
	}
	out.Retry = func(ctx context.Context, out object.Outcome) object.Outcome {
		if err := rollout.Retry(ctx); err != nil {
			return c.Failed(out.Object, err)
		} else if rollout.Stuck() {
			return out
		}
		out.Remarks = slices.DeleteFunc(out.Remarks, func(r object.Remark) bool { return r.Message == note })
		out.Warn(out.Object.Position, "its controller is refused until the rest of the deployment is done: "+out.Violations[0].String())
		report := explain.Of(out.Answer)
		if out.Violations, out.Code = nil, report.Record.Code; c.details.Saved {
			out.Saved = &unstructured.Unstructured{Object: report.Secret().Value(nil, report.Response()).(map[string]any)}
		}
		return out
	}
}

// judgeUnchanged judges the Pod of a workload that the client sends nothing for. The next one
// that its controller makes meets today's admission.
func (c *connection) judgeUnchanged(ctx context.Context, out object.Outcome) object.Outcome {
	if !out.Unchanged || out.Answer != nil {
		return out
	}
	violations, err := c.controllers.JudgeNextPod(ctx, out.Item.Current)
	if err != nil {
		return c.Failed(out.Object, err)
	}
	if out.AddViolations(violations...); out.Denied() {
		out.Unchanged, out.Saved = false, nil
	}
	return out
}
