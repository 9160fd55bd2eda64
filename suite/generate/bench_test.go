package generate_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/suite/generate"
)

// numbered joins copies of a text, in which # stands for the number of each.
func numbered(count int, text string) string {
	copies := make([]string, count)
	for i := range copies {
		copies[i] = strings.ReplaceAll(text, "#", fmt.Sprint(i))
	}
	return strings.Join(copies, ", ")
}

// BenchmarkTenTimesTheInput reports how many times longer the larger of two CRDs takes.
func BenchmarkTenTimesTheInput(b *testing.B) {
	for _, c := range []struct {
		what  string
		count int
		spec  func(count int) string
	}{
		{"fields with a rule each", 500, func(n int) string {
			return "properties: {" + numbered(n, "f#: {type: integer, "+rules("self < 5")+"}") + "}"
		}},
		{"required fields", 500, func(n int) string {
			return "required: [" + numbered(n, "f#") + "], properties: {" + numbered(n, "f#: {type: string}") + "}"
		}},
		{"rules on one object", 100, func(n int) string {
			return "properties: {" + numbered(n, "f#: {type: integer}") + "}, x-kubernetes-validations: [" + numbered(n, "{rule: '!has(self.f#) || self.f# < 5'}") + "]"
		}},
		{"required fields with a bound each", 100, func(n int) string {
			return "required: [" + numbered(n, "f#") + "], properties: {" + numbered(n, "f#: {type: integer, maximum: 9}") + "}"
		}},
	} {
		b.Run(fmt.Sprint(c.count, " ", c.what), func(b *testing.B) {
			var took [2]time.Duration
			for run := 0; b.Loop(); run++ {
				for i, count := range []int{c.count / 10, c.count} {
					crd := crdText(fmt.Sprintf("title: t%d, %s", run, c.spec(count)), "") // the title defeats the caches
					start := time.Now()
					_, err := generate.Suite(b.Context(), generate.Options{}, pipeline.YAML(crd))
					require.NoError(b, err)
					took[i] += time.Since(start)
				}
			}
			b.ReportMetric(float64(took[1])/float64(took[0]), "times")
		})
	}
}
