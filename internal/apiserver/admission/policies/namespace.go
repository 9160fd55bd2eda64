package policies

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	upstreammatching "k8s.io/apiserver/pkg/admission/plugin/policy/matching"
	"k8s.io/apiserver/pkg/warning"

	"github.com/admitsim/admitsim/internal/apiserver/admission/matching"
	"github.com/admitsim/admitsim/internal/trace"
)

// This file finds out whether the labels of a namespace that nobody gave could matter. Policies
// have no side effects, so it tries them on a copy of the request, with and without each binding
// that those labels could select.

// dispatch runs the policies of one kind under some of their bindings.
type dispatch[B runtime.Object] func(context.Context, admission.Attributes, *upstreammatching.Matcher, map[string]bound[B]) error

// A pair is a policy under one binding.
type pair struct {
	policy, binding   string
	mentionsNamespace bool
	// undecided is nil unless the namespace's labels decide whether the pair applies.
	undecided *matching.Undecided
}

// A trial is what some pairs made of a copy of the request.
type trial struct {
	refused, unjudged bool
	object            runtime.Object
	// reader is a policy that read namespaceObject, if one did.
	reader string
}

// weighNamespace records the assumption about the request's namespace, if a policy depends on it.
func weighNamespace[P, B runtime.Object](ctx context.Context, a admission.Attributes, request *matching.Request, stage trace.Stage,
	all []policy[P], byPolicy map[string]bound[B], run dispatch[B],
) {
	if !request.NamespaceAssumed() {
		return
	}
	var pairs []pair
	doubtful := false
	for _, p := range all {
		for _, b := range byPolicy[p.GetName()].bindings {
			if !b.advisory {
				undecided := request.Undecided(p.GetMatchConstraints(), b.GetMatchResources())
				pairs = append(pairs, pair{p.GetName(), b.GetName(), p.mentionsNamespace, undecided})
				doubtful = doubtful || undecided != nil || p.mentionsNamespace
			}
		}
	}
	if !doubtful {
		return
	}
	try := func(u *matching.Undecided, keep func(pair) bool) trial {
		kept := map[string]bound[B]{}
		for _, p := range pairs {
			if keep(p) {
				kept[p.policy] = kept[p.policy].and(byPolicy[p.policy], p.binding)
			}
		}
		return tryOnCopy(ctx, a, func(ctx context.Context, a admission.Attributes) error { return run(ctx, a, request.Matcher(u), kept) })
	}
	assumption, found := firstDoubt(request, stage, pairs, try)
	if !found {
		return
	}
	if stage == trace.Validate {
		if try(nil, func(p pair) bool { return p.undecided == nil && !p.mentionsNamespace }).refused {
			return // it is denied whatever the labels are
		}
		if !try(nil, func(pair) bool { return true }).refused {
			assumption.Risk = trace.CouldRefuse
		}
	}
	trace.From(ctx).Assume(assumption)
}

func firstDoubt(request *matching.Request, stage trace.Stage, pairs []pair, try func(*matching.Undecided, func(pair) bool) trial) (trace.Assumption, bool) {
	reads := func(t trial) (trace.Assumption, bool) {
		return request.Unlabelled("the policy "+t.reader+" reads namespaceObject", stage), true
	}
	without := try(nil, func(p pair) bool { return p.undecided == nil })
	if without.reader != "" {
		return reads(without)
	}
	for _, open := range pairs {
		if open.undecided == nil {
			continue
		}
		var effect string
		// A mutation depends on those before it. A validation stands alone.
		switch with := try(open.undecided, func(p pair) bool { return p == open || p.undecided == nil && stage == trace.Mutate }); {
		case with.reader != "":
			return reads(with)
		case with.unjudged && !without.unjudged:
			effect = "applies"
		case with.refused && !without.refused:
			effect = "refuses the request"
		case stage == trace.Mutate && (with.refused != without.refused || !equality.Semantic.DeepEqual(with.object, without.object)):
			effect = "changes the object"
		default:
			continue
		}
		return request.Selects(open.undecided, "the policy "+open.policy, effect, stage), true
	}
	return trace.Assumption{}, false
}

// tryOnCopy leaves no mark on the request: no step, warning or audit annotation.
func tryOnCopy(ctx context.Context, a admission.Attributes, run func(context.Context, admission.Attributes) error) (t trial) {
	if t.object = a.GetObject(); t.object != nil {
		t.object = t.object.DeepCopyObject()
	}
	scratch := &trace.Journal{}
	ctx = watchNamespaceObject(warning.WithWarningRecorder(trace.With(ctx, scratch), unheard{}), &t.reader)
	t.refused = run(ctx, admission.NewAttributesRecord(t.object, a.GetOldObject(), a.GetKind(), a.GetNamespace(), a.GetName(),
		a.GetResource(), a.GetSubresource(), a.GetOperation(), a.GetOperationOptions(), a.IsDryRun(), a.GetUserInfo())) != nil
	t.unjudged = scratch.Err() != nil || scratch.Decide(true) != nil
	return t
}

type unheard struct{}

func (unheard) AddWarning(_, _ string) {}
