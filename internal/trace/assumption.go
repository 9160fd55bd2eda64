package trace

import (
	"fmt"
	"slices"
	"strings"
)

// An Assumption is a fact that the cluster was not given, and that a request went on without.
// Whoever makes one records it with [Journal.Assume]. Only [Journal.Decide] says whether it mattered.
type Assumption struct {
	// Text names the fact. It is the line in the trace, the caveat or the start of the error.
	Text string
	Risk Risk
	// Stage is the first stage that the fact could affect. A refusal before it stands.
	Stage Stage
	// Need is how a user gives the fact, and Name is the namespace, webhook, resource or flag.
	Need Need
	Name string
	// Accepted is set if the user has chosen to go without the fact. The verdict then stands,
	// with a caveat of this cause.
	Accepted Cause
}

// Risk is what a missing fact could do to a request.
type Risk int

// The risks.
const (
	// Harmless is for what every working cluster has. The trace shows it.
	Harmless Risk = iota
	// CouldRefuse matters only to a request that is admitted.
	CouldRefuse
	// CouldAdmit matters only to a request that is denied.
	CouldAdmit
	// CouldChange matters to both, as a change to the object does.
	CouldChange
)

// Cause is a sort of caveat. Package pipeline documents the causes.
type Cause string

// The causes.
const (
	CauseDefault  Cause = "default"
	CauseUncalled Cause = "uncalled"
	CauseUnread   Cause = "unread"
)

// Uncalled is the assumption that a webhook which applies to a request would let it through as it is.
func Uncalled(what, name string, stage Stage, accepted bool) Assumption {
	a := Assumption{Text: fmt.Sprintf("the %s %s would run, and was not called", what, name), Risk: RiskIn(stage), Stage: stage, Need: NeedWebhook, Name: name}
	if accepted {
		a.Accepted = CauseUncalled
	}
	return a
}

// DefaultSetting is for a denial that is due to the default value of a flag of kube-apiserver.
// A user who gives no flag has asked for its default.
func DefaultSetting(flag, value string) Assumption {
	text := fmt.Sprintf("%s is only the default range; the cluster's %s may differ", value, flag)
	return Assumption{Text: text, Risk: CouldAdmit, Name: flag, Accepted: CauseDefault}
}

// RiskIn returns the risk of something unknown that would run in a stage.
func RiskIn(stage Stage) Risk {
	if stage == Mutate {
		return CouldChange
	}
	return CouldRefuse
}

// Assume records an assumption, once.
func (j *Journal) Assume(a Assumption) {
	if a.Risk == Harmless {
		j.Add(Step{Stage: Authorize, Outcome: Assumed, Detail: a.Text})
		return
	}
	j.Edit(func(r *Record) {
		if !slices.Contains(r.assumptions, a) {
			r.assumptions = append(slices.Clip(r.assumptions), a)
		}
	})
}

// maxNamed keeps an error to a line or two.
const maxNamed = 5

// Decide weighs the assumptions against a verdict, and abandons the request if one that the user
// has not accepted could change it. It is called before an object is saved, so that a request
// with no verdict stores nothing, and again when the answer is known.
func (j *Journal) Decide(admitted bool) error {
	var missing []Assumption
	j.Edit(func(r *Record) {
		r.Caveats = nil
		for _, a := range r.assumptions {
			switch {
			case admitted && a.Risk == CouldAdmit:
			case !admitted && (a.Risk == CouldRefuse || r.reached.Before(a.Stage)):
			case a.Accepted != "":
				r.Caveats = append(r.Caveats, a)
			default:
				missing = append(missing, a)
			}
		}
	})
	if len(missing) == 0 {
		return nil
	}
	first, others := missing[0], []string{}
	for _, a := range missing[1:] {
		if a.Need == first.Need && a.Name != first.Name && !slices.Contains(others, a.Name) {
			others = append(others, a.Name)
		}
	}
	if len(others) > maxNamed {
		others = append(others[:maxNamed], fmt.Sprintf("and %d more", len(others)-maxNamed))
	}
	if len(others) > 0 {
		first.Text += " (likewise " + strings.Join(others, ", ") + ")"
	}
	return j.Abandon(j.Remedies.Missing(first.Need, first.Name, first.Text))
}
