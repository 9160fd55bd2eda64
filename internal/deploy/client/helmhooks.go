package client

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/admitsim/admitsim/internal/deploy/object"
)

const (
	// HookAnnotation makes an object a hook of Helm's.
	HookAnnotation = "helm.sh/hook"

	// The delete policies of a hook.
	hookFailed         = "hook-failed"
	beforeHookCreation = "before-hook-creation"
	hookSucceeded      = "hook-succeeded"
)

var hookEvents = strings.Fields("pre-install post-install pre-upgrade post-upgrade pre-rollback post-rollback pre-delete post-delete test test-success")

// A hook is an object that Helm creates at some events, and that is no part of the release.
type hook struct {
	*object.Given
	events, deletePolicies []string
	weight                 int
}

func hookOf(o *object.Given) (_ hook, isHook bool) {
	if !o.Mentions(HookAnnotation) {
		return hook{}, false
	}
	annotations := o.Object().GetAnnotations()
	list := func(text string) []string { return listed(strings.ToLower(text)) }
	events, isHook := annotations[HookAnnotation]
	h := hook{Given: o, events: list(events), deletePolicies: []string{beforeHookCreation}}
	if policies, given := annotations[HookAnnotation+"-delete-policy"]; given {
		h.deletePolicies = list(policies)
	}
	h.weight, _ = strconv.Atoi(annotations[HookAnnotation+"-weight"]) // Helm takes anything else for 0
	return h, isHook
}

// unknownEvent returns an event for which Helm drops the whole hook.
func (h hook) unknownEvent() (event string, found bool) {
	if i := slices.IndexFunc(h.events, func(event string) bool { return !slices.Contains(hookEvents, event) }); i >= 0 {
		return h.events[i], true
	}
	return "", false
}

func (h hook) runsAt(event string) bool {
	_, dropped := h.unknownEvent()
	return !dropped && slices.Contains(h.events, event)
}

// deletedBy reports whether a policy deletes the hook. None deletes a CRD.
func (h hook) deletedBy(policy string) bool {
	return h.Role() != object.Definition && slices.Contains(h.deletePolicies, policy)
}

// runHooks creates the hooks of an event one by one, and takes each to succeed.
func (h *helm) runHooks(ctx context.Context, d Deployment, all []hook, event string) error {
	hooks := slices.DeleteFunc(slices.Clone(all), func(each hook) bool { return !each.runsAt(event) })
	slices.SortStableFunc(hooks, func(a, b hook) int { return cmp.Or(cmp.Compare(a.weight, b.weight), cmp.Compare(a.Name, b.Name)) })
	for _, each := range hooks {
		if err := deleteHook(ctx, d, each, beforeHookCreation); err != nil {
			return err
		}
		if err := d.Each(ctx, []*object.Given{each.Given}, func(ctx context.Context, it *object.Item) object.Outcome {
			if it.Name == "" && it.Manifest.GetGenerateName() != "" && !h.serverSide && (each.deletedBy(beforeHookCreation) || each.deletedBy(hookSucceeded)) {
				return d.Refuse(it, "Helm deletes a hook by its name, and cannot use generateName")
			}
			out := h.install(ctx, d, it)
			if it.Kind == "Job" { // Helm waits in vain if its Pod is refused
				out.Refused, out.Retry = out.Denied(), nil
			}
			return out
		}); err != nil {
			return err
		}
	}
	for _, each := range slices.Backward(hooks) {
		if err := deleteHook(ctx, d, each, hookSucceeded); err != nil {
			return err
		}
	}
	return nil
}

func deleteHook(ctx context.Context, d Deployment, h hook, policy string) error {
	if !h.deletedBy(policy) {
		return nil
	}
	return d.Clear(ctx, h.Given)
}

// skipOtherHooks reports the hooks that an install or an upgrade does not run.
func skipOtherHooks(d Deployment, hooks []hook, action string) error {
	for _, h := range hooks {
		if h.runsAt("pre-"+action) || h.runsAt("post-"+action) {
			continue
		}
		out := h.Skip(fmt.Sprintf("it is a hook for %s, which an %s does not run", strings.Join(h.events, ", "), action))
		if event, unknown := h.unknownEvent(); unknown {
			out = h.Skip("Helm never runs this hook")
			out.Warn(h.Locate("metadata.annotations"), fmt.Sprintf("%s has the unknown event %q", HookAnnotation, event))
		}
		if err := d.Report(out); err != nil {
			return err
		}
	}
	return nil
}

// CreatedAnew reports whether an object is a hook that Helm or Argo CD deletes between two runs.
func CreatedAnew(o *object.Given) bool {
	if h, isHook := hookOf(o); isHook {
		return h.deletedBy(beforeHookCreation) || h.deletedBy(hookSucceeded)
	}
	return slices.ContainsFunc(tasksOf(o), func(t task) bool {
		return slices.Contains(t.deletePolicies, beforeHookCreation) || slices.Contains(t.deletePolicies, hookSucceeded)
	})
}

// IsHook reports whether an object is a hook of Helm's.
func IsHook(o *object.Given) bool {
	_, isHook := hookOf(o)
	return isHook
}
