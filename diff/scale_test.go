package diff_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/diff"
	"github.com/admitsim/admitsim/pipeline"
)

// wide returns a CRD whose spec has many fields with the given keywords.
func wide(count int, keywords string, required bool) string {
	var fields, names []string
	for i := range count {
		fields, names = append(fields, fmt.Sprintf("f%d: {%s}", i, keywords)), append(names, fmt.Sprint("f", i))
	}
	if !required {
		return app(spec(strings.Join(fields, ", ")))
	}
	return app(spec(strings.Join(fields, ", "), "required: ["+strings.Join(names, ", ")+"]"))
}

func TestAnExampleIsBoundedAsAWhole(t *testing.T) {
	nested := func(depth, size int, cell string) string {
		for range depth {
			cell = fmt.Sprintf("type: array, minItems: %d, items: {%s}", size, cell)
		}
		return field(cell)
	}
	for _, tc := range []struct {
		depth, size int
		proven      bool
	}{{2, 8, true}, {2, 256, false}, {30, 2, false}, {4, 1000, false}} {
		report := compare(t, nested(tc.depth, tc.size, whole+", maximum: 255"), nested(tc.depth, tc.size, whole+", maximum: 100"))
		require.Len(t, report.Findings, 1)
		f := report.Findings[0]
		assert.Equal(t, []any{diff.Breaking, tc.proven, !tc.proven}, []any{f.Class, f.Proof != nil, f.GaveUp}, tc)
		assert.Equal(t, !tc.proven, strings.Contains(report.String(), "the search gave up"))
	}
}

func TestTheProofsOfOneCRDAreBounded(t *testing.T) {
	report := compare(t, wide(70, text, false), wide(70, text, true))
	require.Len(t, report.Findings, 70)
	for _, f := range report.Findings {
		assert.Equal(t, diff.Breaking, f.Class)
		assert.Equal(t, f.Proof == nil, f.GaveUp)
	}
	assert.NotNil(t, report.Findings[0].Proof)
	assert.Contains(t, report.String(), "the search gave up")
}

// BenchmarkTenTimesTheInput reports how many times longer 300 required fields take than 30.
func BenchmarkTenTimesTheInput(b *testing.B) {
	for name, change := range map[string]func(count int) (before, after string){
		"made required": func(count int) (string, string) { return wide(count, text, false), wide(count, text, true) },
		"required and bounded": func(count int) (string, string) {
			return wide(count, text, true), wide(count, text+", maxLength: 9", true)
		},
	} {
		b.Run(name, func(b *testing.B) {
			var took [2]time.Duration
			for b.Loop() {
				for i, count := range []int{30, 300} {
					before, after := change(count)
					start := time.Now()
					_, err := diff.Compare(b.Context(), pipeline.YAML(before), pipeline.YAML(after))
					require.NoError(b, err)
					took[i] += time.Since(start)
				}
			}
			b.ReportMetric(float64(took[1])/float64(took[0]), "times")
		})
	}
}
