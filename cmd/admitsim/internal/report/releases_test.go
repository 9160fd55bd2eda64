package report

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/check"
)

// merge reports one denied entry, to which each release gives these messages.
func merge(t testing.TB, out io.Writer, messages map[string][]string) {
	denied := Verdict{Word: "denied", Outcome: Failed}
	r := New(Config{Releases: []string{"1.36", "1.37"}, Verdicts: []Verdict{denied}, Stdout: out, Stderr: out})
	require.NoError(t, r.Merge(func(release string) (Transcript, error) {
		entry := Entry{Verdict: denied, Subject: "Job"}
		for _, message := range messages[release] {
			entry.Findings = append(entry.Findings, check.Finding{Level: check.Error, Message: message})
		}
		return Transcript{Entries: []transcribed{{entry, `{"verdict":"denied"}`}}}, nil
	}))
	_, err := r.Close()
	require.NoError(t, err)
}

func TestReleasesDoNotDifferByChance(t *testing.T) {
	var out strings.Builder
	merge(t, &out, map[string][]string{
		"1.36": {`pods "migrate-4hvgf-*" is forbidden`, "twice", "twice", "it costs 24567"},
		"1.37": {`pods "migrate-ml64x-*" is forbidden`, "twice", "it costs 24568"},
	})
	assert.Contains(t, out.String(), `
    pods "migrate-4hvgf-*" is forbidden
    twice
    on 1.36: twice
    on 1.36: it costs 24567
    on 1.37: it costs 24568
`)
}

// BenchmarkMerge has that many findings from each of two releases. Compare the two sizes.
func BenchmarkMerge(b *testing.B) {
	for _, size := range []int{5_000, 50_000} {
		messages := make([]string, size)
		for i := range messages {
			messages[i] = fmt.Sprintf("spec.items[%d]: Invalid value", i)
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				merge(b, io.Discard, map[string][]string{"1.36": messages, "1.37": messages})
			}
		})
	}
}
