package coverage_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/admitsim/admitsim/coverage"
)

func TestScope(t *testing.T) {
	rules := []coverage.Rule{
		{Kind: coverage.CEL, Versions: []string{"v1"}, Field: "spec.ports[*].name", Text: "a"},
		{Kind: coverage.Schema, Versions: []string{"v2"}, Field: "spec", Keyword: "required", Text: "ports"},
		{Kind: coverage.Schema, Versions: []string{"v1", "v2"}, Field: "spec.portsMode", Text: "c"},
		{Kind: coverage.CEL, Versions: []string{"v1"}, Field: "status", Text: "d"},
		{Kind: coverage.Policy, Text: "e"},
	}
	for want, scope := range map[string]coverage.Scope{
		"a ports c d e": {},
		"a d":           {OnlyCEL: true},
		"ports c":       {Versions: []string{"v2"}},
		"a ports":       {Paths: []string{"spec.ports"}},
		"a":             {Paths: []string{".spec.ports[0].name"}},
		"a ports c d":   {Paths: []string{"."}},
		"a ports c e":   {SkipStatus: true},
	} {
		var got []string
		for _, r := range (&coverage.Report{Rules: rules}).Filter(scope.Has).Rules {
			got = append(got, r.Text)
		}
		assert.Equal(t, want, strings.Join(got, " "))
		assert.NoError(t, scope.Check(rules))
	}
	assert.ErrorContains(t, coverage.Scope{Versions: []string{"v1", "v3"}}.Check(rules), `"v3"`)
	assert.ErrorContains(t, coverage.Scope{Paths: []string{"spec.prots"}}.Check(rules), `"spec.prots"`)
	assert.ErrorContains(t, coverage.Scope{OnlyCEL: true, Versions: []string{"v2"}}.Check(rules), "none of the 5 rules")
}
