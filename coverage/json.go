package coverage

import (
	"io"

	"github.com/admitsim/admitsim/internal/output/textsafe"
)

// formatVersion changes when a field goes or takes another meaning, not when one is added.
const formatVersion = 1

// WriteJSON writes one object with the keys formatVersion, requests, summary and rules. Each
// rule has the fields of a [Rule], and its state.
func (r *Report) WriteJSON(w io.Writer) error {
	type ruleWithState struct {
		State State `json:"state"`
		Rule
	}
	rules := make([]ruleWithState, len(r.Rules))
	for i, rule := range r.Rules {
		rules[i] = ruleWithState{rule.State(), rule}
	}
	return textsafe.WriteJSON(w, struct {
		FormatVersion int             `json:"formatVersion"`
		Requests      int             `json:"requests"`
		Summary       tally           `json:"summary"`
		Rules         []ruleWithState `json:"rules"`
	}{formatVersion, r.Requests, tallyOf(r.Rules), rules})
}
