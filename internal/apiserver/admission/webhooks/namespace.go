package webhooks

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apiserver/pkg/warning"

	"github.com/admitsim/admitsim/internal/trace"
)

// This file finds out whether the labels of a namespace that nobody gave could matter. A webhook
// that they could select is called in its place among the others. If it lets the object through as
// it is, the labels make no difference, and the call leaves no mark. Otherwise there is no verdict.

// onTrial reports whether the webhook is called only to see what it would do.
func (c *call) onTrial() bool { return c.undecided != nil && !c.undecided.Unlabelled }

// GetParsedNamespaceSelector implements webhook.WebhookAccessor.
func (c *call) GetParsedNamespaceSelector() (labels.Selector, error) {
	if c.onTrial() {
		return labels.Everything(), nil
	}
	return c.hook.GetParsedNamespaceSelector()
}

// weighNamespace records the assumption about the request's namespace, if a call depended on it.
func (r *round) weighNamespace() {
	if r.stage == trace.Validate && slices.ContainsFunc(r.calls, func(c *call) bool { return c.undecided == nil && c.err != nil }) {
		return // it is denied whatever the labels are
	}
	for _, c := range r.calls {
		if c.undecided == nil {
			continue
		}
		if effect := c.effect(); effect != "" {
			assumption := r.request.Selects(c.undecided, "the webhook "+c.GetName(), effect, r.stage)
			if c.onTrial() {
				assumption.Risk = trace.RiskIn(r.stage)
			}
			r.journal.Assume(assumption)
		}
	}
}

// effect returns "" if the request is as it would be without the call.
func (c *call) effect() string {
	if errors.Is(c.exchange.err, trace.ErrUnsupported) || c.onTrial() && c.called && c.skipped() {
		return "applies, with nobody to serve it,"
	}
	if c.err != nil {
		return "refuses the request"
	}
	if before, after := c.exchange.patched(); !reflect.DeepEqual(before, after) {
		return "changes the object"
	}
	return ""
}

// mutatingWarnings passes on the warnings of a round, but for those of a webhook on trial.
type mutatingWarnings struct {
	request context.Context
	round   *round
}

func (w mutatingWarnings) AddWarning(agent, text string) {
	if !w.round.lastOnTrial() {
		warning.AddWarning(w.request, agent, text)
	}
}

func (r *round) lastOnTrial() bool { return r.last != nil && r.last.onTrial() }
