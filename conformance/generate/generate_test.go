package generate

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/admitsim/admitsim/internal/replay"
)

// transcript runs a scenario against a server that stores whatever it is sent.
func transcript(s Scenario) string {
	var text strings.Builder
	text.Write(encode(s.Start()))
	for range 120 {
		step := s.Next()
		text.Write(encode(step))
		s.Observe(replay.Answer{Code: 200, Stored: parse[any](string(step.Object)), Written: new(true)})
	}
	return text.String()
}

func TestTheSeedDecidesTheRequests(t *testing.T) {
	for name, scenario := range map[string]func(seed, number uint64) Scenario{
		"custom":    func(seed, number uint64) Scenario { return NewCustom(seed, number, "a") },
		"built-in":  func(seed, number uint64) Scenario { return NewBuiltIn(seed, number, "a", gadgets()) },
		"admission": func(seed, number uint64) Scenario { return NewAdmission(seed, number, "a", gadgets()) },
	} {
		first := transcript(scenario(1, 0))
		assert.Equal(t, first, transcript(scenario(1, 0)), name)
		assert.NotEqual(t, first, transcript(scenario(2, 0)), name)
		assert.NotEqual(t, first, transcript(scenario(1, 2)), name)
	}
}

func TestARoundOfAdmissionReachesEveryKind(t *testing.T) {
	var kinds []*Kind
	for i := range 2*kindsPerScenario + 1 {
		k := gadgets()[0]
		k.resource = fmt.Sprint("kind", i)
		kinds = append(kinds, k)
	}
	var reached []*Kind
	for number := range uint64(AdmissionRound(kinds)) {
		for _, w := range NewAdmission(1, number, "a", kinds).writers {
			reached = append(reached, w.Kind)
		}
	}
	assert.Subset(t, reached, kinds)
}

func TestAShortRunUsesEveryFeature(t *testing.T) {
	var all strings.Builder
	for number := range uint64(15) {
		all.WriteString(transcript(NewCustom(1, number, "a")))
	}
	for _, feature := range []string{
		`"default"`, `"nullable"`, `list-type":"set"`, `list-type":"map"`, "int-or-string", "embedded-resource", "preserve-unknown-fields",
		`"oneOf"`, `"anyOf"`, `"allOf"`, `"not"`, "oldSelf", "optionalOldSelf", `"self \u003c 5"`, `"v3"`, "Revision2", `"Cluster"`,
		`"verb":"create"`, `"verb":"update"`, `"verb":"apply"`, `"verb":"delete"`, `"patchType":"json"`, `"patchType":"merge"`,
		`"subresource":"status"`, `"subresource":"scale"`, `"Strict"`, `"Ignore"`, `"force"`, `"dryRun"`, `"bob"`,
	} {
		assert.True(t, strings.Contains(all.String(), feature), feature)
	}
}

func TestShrinkKeepsOnlyWhatTheFailureNeeds(t *testing.T) {
	var c replay.Case
	for i := range 40 {
		c.Steps = append(c.Steps, replay.Step{Object: json.RawMessage(fmt.Sprintf(`{"kind":"Thing","spec":{"list":[1,"step%d",3],"size":1}}`, i))})
	}
	has := func(c replay.Case, word string) bool {
		return slices.ContainsFunc(c.Steps, func(s replay.Step) bool { return strings.Contains(string(s.Object), word) })
	}
	calls := 0
	fails := func(c replay.Case) bool { calls++; return has(c, `"step17"`) && has(c, `"step39"`) }

	assert.Equal(t, []replay.Step{
		{Object: json.RawMessage(`{"kind":"Thing","spec":{"list":["step17"]}}`)},
		{Object: json.RawMessage(`{"kind":"Thing","spec":{"list":["step39"]}}`)},
	}, Shrink(c, 100, fails).Steps)

	calls = 0
	Shrink(c, 3, fails)
	assert.Equal(t, 3, calls)
}
