package deploy

import (
	"cmp"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// This file tells the refusals by which a real client finds its way from those that stop it.

type seenWrite struct {
	object.Outcome
	expectation expectation
}

// An expectation says when a refusal is no denial.
type expectation int

const (
	never expectation = iota
	// unlessFatal is for an object that is missing, is there already, or has changed since it was read.
	unlessFatal
	// ifOvercome is for a conflict over fields, which a client may settle by sending the object again.
	ifOvercome
)

func expectationOf(report *explain.Report) expectation {
	if report.Status() == nil || report.Record.Refusal().Source != "" { // admission may give any code
		return never
	}
	switch err := (&apierrors.StatusError{ErrStatus: *report.Status()}); {
	case apierrors.HasStatusCause(err, metav1.CauseTypeFieldManagerConflict):
		return ifOvercome
	case apierrors.IsConflict(err), apierrors.IsAlreadyExists(err), apierrors.IsNotFound(err) && report.Record.Info.Verb != "create":
		return unlessFatal
	}
	return never
}

// worthReporting leaves out the refusals that the client expected, those that it only met again, and Helm's
// own records if they are admitted. A refusal was fatal if the client repeats it in its complaint.
func worthReporting(writes []seenWrite, complaint string) []object.Outcome {
	lastAdmitted := map[object.Identity]int{}
	for i, write := range writes {
		if write.Admitted() {
			lastAdmitted[write.Object.Identity()] = i
		}
	}
	type refusal struct {
		object.Identity
		reason string
	}
	var (
		outcomes []object.Outcome
		said     = map[refusal]bool{}
	)
	for i, write := range writes {
		id := write.Object.Identity()
		switch {
		case write.Admitted() && strings.HasPrefix(id.Name, client.HelmRecord):
			continue
		case write.Admitted():
		case write.expectation == ifOvercome && lastAdmitted[id] > i,
			write.expectation == unlessFatal && !strings.Contains(complaint, write.Answer.Err().Error()),
			said[refusal{id, write.Reason()}]:
			continue
		default:
			said[refusal{id, write.Reason()}] = true
		}
		outcomes = append(outcomes, write.Outcome)
	}
	sortNeighbours(outcomes)
	return outcomes
}

// sortNeighbours gives one order to the objects of a kind, which Helm sends all at once.
func sortNeighbours(outcomes []object.Outcome) {
	for len(outcomes) > 0 {
		first, n := outcomes[0], 1
		for n < len(outcomes) && outcomes[n].Object.GVK == first.Object.GVK && outcomes[n].Operation == first.Operation {
			n++
		}
		slices.SortStableFunc(outcomes[:n], func(a, b object.Outcome) int {
			return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Object.Name, b.Object.Name))
		})
		outcomes = outcomes[n:]
	}
}
