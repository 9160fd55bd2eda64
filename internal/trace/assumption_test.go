package trace

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnAssumptionMattersOnlyIfItCouldChangeTheVerdict(t *testing.T) {
	for _, c := range []struct {
		risk              Risk
		reached           Stage
		admitted, matters bool
	}{
		{Harmless, Save, true, false},
		{CouldRefuse, Save, true, true},
		{CouldRefuse, Validate, false, false},
		{CouldAdmit, Save, true, false},
		{CouldAdmit, Validate, false, true},
		{CouldChange, Save, true, true},
		{CouldChange, OpenAPI, false, true},
		{CouldChange, Decode, false, false},
	} {
		for _, accepted := range []Cause{"", CauseUnread} {
			j := &Journal{}
			j.Assume(Assumption{Text: "a fact", Risk: c.risk, Stage: Mutate, Accepted: accepted})
			j.Enter(c.reached)
			err := j.Decide(c.admitted)
			assert.Equal(t, c.matters && accepted == "", err != nil, "%+v", c)
			assert.Equal(t, err, j.Err())
			assert.Equal(t, c.matters && accepted != "", len(j.Record().Caveats) == 1, "%+v", c)
		}
	}
}

func TestOneErrorNamesAllThatHaveItsRemedy(t *testing.T) {
	j := &Journal{}
	for _, name := range []string{"a", "b", "b", "c"} {
		j.Assume(Uncalled("webhook", name, Validate, false))
	}
	j.Assume(Assumption{Risk: CouldRefuse, Need: NeedNamespace, Name: "shop"})
	assert.ErrorContains(t, j.Decide(true), "the webhook a would run, and was not called (likewise b, c)")
}
