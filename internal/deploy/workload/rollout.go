package workload

import (
	"context"
	"fmt"

	"github.com/admitsim/admitsim/internal/apiserver/kinds/intree"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
)

// A Rollout is a workload's controller at work on one change.
type Rollout struct {
	// Warning is about a rollout that gets through, and Note about one that does not. Either may be empty.
	Warning, Note string

	plan
	controllers *Controllers
	namespace   string
	// books is nil if the namespace has no quota. before or after is nil for a create or a delete.
	books         *intree.Ledger
	before, after map[string]any
	// refusal is what the controller could not create, or nil.
	refusal *dependent
	// deleted, made and claimed count the Pods that have gone, that are new, and that have got their claims.
	deleted, made, claimed int

	oldPod, newPod dependent
	// newClaims are those of the first Pod that the workload did not have.
	newClaims []dependent
}

// Stuck reports whether the controller could not create a Pod or a claim.
func (w *Rollout) Stuck() bool { return w.refusal != nil }

// Retry goes on with a rollout that is stuck. Its controller keeps trying, so a later write may have let it through.
func (w *Rollout) Retry(ctx context.Context) (err error) {
	if w.books, err = w.controllers.ledger(ctx, w.namespace); err != nil {
		return err
	}
	w.refusal = nil
	return w.try(ctx)
}

// try leaves the new Pods in the books, unless they end by themselves.
func (w *Rollout) try(ctx context.Context) error {
	if w.books != nil && !w.Finishes {
		defer w.books.Save()
	}
	return w.follow(ctx)
}

func (w *Rollout) follow(ctx context.Context) (err error) {
	if w.books != nil { // they are asked in their turn
		ctx = intree.Against(ctx, nil)
	}
	if had := w.Kept + w.Old; w.after != nil {
		if w.before == nil || w.Kept+w.New > had {
			if w.newClaims, err = w.controllers.claims(ctx, w.after, had); err != nil {
				return err
			}
		}
		if w.newPod, err = w.controllers.firstPod(ctx, w.after); err != nil {
			return err
		}
		for _, each := range append(w.newClaims, w.newPod) {
			if !each.verdict.Allowed() {
				w.refusal = &each
				return nil
			}
		}
	}
	if w.books == nil {
		return nil
	}
	if w.Old > 0 {
		if w.oldPod, err = w.controllers.firstPod(ctx, w.before); err != nil {
			return err
		}
	}
	return w.replace(ctx)
}

// replace creates the new Pods and deletes the old ones, as far as the strategy and the quotas allow.
func (w *Rollout) replace(ctx context.Context) error {
	wanted, waited := w.Kept+w.New, false
	for w.made < w.New || w.deleted < w.Old {
		old := w.Old - w.deleted
		running := w.Kept + old + w.made
		if w.made < w.New && running < wanted+w.Surge && (old == 0 || !w.Recreates) {
			if running == w.Kept+w.Old+w.claimed {
				if refused, err := w.claim(ctx, running); refused || err != nil {
					return err
				}
				w.claimed++
			}
			if w.books.Charge(podResource, w.newPod.object()) {
				w.made++
				continue
			}
			if waited = true; old == 0 || running <= wanted-w.Unavailable {
				return w.outOfRoom(ctx, running)
			}
		}
		if err := w.books.Release(podResource, w.oldPod.object(), nil); err != nil {
			return err
		}
		w.deleted++
	}
	if waited && w.Surge > 0 {
		w.Warning = "the quota has no room for the whole surge, so the rollout waits for old Pods to go"
	}
	return nil
}

// claim charges the claims of the nth Pod.
func (w *Rollout) claim(ctx context.Context, n int) (refused bool, err error) {
	for _, claim := range w.controllers.missingClaims(w.after, n) {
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

func (w *Rollout) outOfRoom(ctx context.Context, running int) error {
	wanted := w.Kept + w.New
	switch {
	case w.Finishes && w.made > 0:
		w.Warning = fmt.Sprintf("the quota lets only %d of the %d Pods run at once", w.made, wanted)
		return nil
	case running >= wanted:
		return w.refusedBy(ctx, w.newPod.Pod, "the rollout needs room for a new Pod before an old one may go; see maxSurge, maxUnavailable and the strategy Recreate")
	case running > 0:
		return w.refusedBy(ctx, w.newPod.Pod, fmt.Sprintf("the quota has room for %d of the %d Pods", running, wanted))
	}
	return w.refusedBy(ctx, w.newPod.Pod, "")
}

// refusedBy gets the server's own words for what does not fit the quotas as they now stand.
func (w *Rollout) refusedBy(ctx context.Context, made *settings.Pod, note string) error {
	refused, err := w.controllers.dryRun(intree.Against(ctx, w.books), made)
	if err != nil || refused.verdict.Allowed() { // the plugin is off
		return err
	}
	w.refusal, w.Note = &refused, note
	return nil
}
