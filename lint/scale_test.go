package lint_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/lint"
	"github.com/admitsim/admitsim/pipeline"
)

// chained has rules that each read the optional field which the next one tests.
func chained(count int, fieldType string) string {
	var fields, expressions []string
	for i := range count {
		fields = append(fields, fmt.Sprintf("f%d: {type: %s}", i, fieldType))
		expressions = append(expressions, fmt.Sprintf("!has(self.f%d) || self.f%[1]d <= self.f%d", i, (i+1)%count))
	}
	return spec("properties: {" + strings.Join(fields, ", ") + "}, " + rules(expressions...))
}

func defaulted(count int) string {
	var fields []string
	for i := range count {
		fields = append(fields, fmt.Sprintf("f%d: {type: object, properties: {a: {type: integer, default: 1}}}", i))
	}
	return "properties: {spec: {type: object, properties: {" + strings.Join(fields, ", ") + "}}}"
}

func TestASearchAmongManyRulesSaysThatItGaveUp(t *testing.T) {
	for count, says := range map[int]bool{10: false, 40: true} {
		found := findings(t, chained(count, "integer"), lint.UnguardedField)
		require.Len(t, found, count)
		assert.Equal(t, says, strings.Contains(found[0].Message, "gave up after the nearest 32"), found[0].Message)
	}
}

func TestAGuardIsFoundAmongManyRules(t *testing.T) {
	fields, expressions := []string{"a: {type: integer}"}, []string{"self.a > 0"}
	for i := range 40 {
		fields, expressions = append(fields, fmt.Sprintf("f%d: {type: integer}", i)), append(expressions, fmt.Sprintf("has(self.f%d)", i))
	}
	assert.Empty(t, findings(t, spec("properties: {"+strings.Join(fields, ", ")+"}, "+rules(append(expressions, "has(self.a)")...)), lint.UnguardedField))
}

// BenchmarkTenTimesTheInput reports how many times longer the larger of two CRDs takes.
func BenchmarkTenTimesTheInput(b *testing.B) {
	for name, roots := range map[string][2]string{
		"200 chained rules":            {chained(20, "integer"), chained(200, "integer")},
		"200 chained rules on strings": {chained(20, "string"), chained(200, "string")},
		"300 defaulted objects":        {defaulted(30), defaulted(300)},
	} {
		b.Run(name, func(b *testing.B) {
			var took [2]time.Duration
			for run := 0; b.Loop(); run++ {
				for i, root := range roots {
					start := time.Now()
					_, err := lint.Run(lint.Options{}, pipeline.YAML(crdText(fmt.Sprintf("title: t%d, %s", run, root)))) // the title defeats the caches
					require.NoError(b, err)
					took[i] += time.Since(start)
				}
			}
			b.ReportMetric(float64(took[1])/float64(took[0]), "times")
		})
	}
}

func TestACRDThatIsTooLargeToSendIsNotAnalysed(t *testing.T) {
	schema := spec("description: " + strings.Repeat("x", 3<<20) + ", properties: {a: {type: integer}}, " + rules("self.a > 0"))
	found := run(t, crdText(schema)).Findings
	require.Len(t, found, 1, "the rule, which has no guard, gets no finding")
	assert.Contains(t, found[0].Message, "limit for a request is 3145728")
}
