package baseline_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/cmd/admitsim/internal/baseline"
)

const known = `# Ours.
formatVersion: 1
diff:
  - crd: a.example.com
    keyword: minimum
    subject: "0"
lint:
  # Reviewed in March.
  - crd: b.example.com
    check: cost
    reason: the list is short # always
  - crd: c.example.com
    check: cost
`

func lintKey(crd string) baseline.Key { return baseline.Key{CRD: crd + ".example.com", Check: "cost"} }

func keepNone(baseline.Key) bool { return false }

func saved(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "known.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func parse(t *testing.T, command, text string) *baseline.Baseline {
	t.Helper()
	b, err := baseline.Read(saved(t, text), command)
	require.NoError(t, err)
	return b
}

func updated(t *testing.T, text string, findings ...baseline.Key) string {
	t.Helper()
	path := saved(t, text)
	_, err := baseline.Write(t.Context(), path, "lint", sets.New(findings...), keepNone)
	require.NoError(t, err)
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestAnEntryAcceptsOnlyItsOwnFinding(t *testing.T) {
	b := parse(t, "diff", known)
	key := baseline.Key{CRD: "a.example.com", Keyword: "minimum", Subject: "0"}
	assert.True(t, b.Accepts(key))
	key.Subject = "2"
	assert.False(t, b.Accepts(key))
	assert.False(t, b.Accepts(lintKey("b")), "the other command's")
	assert.Equal(t, 4, b.Entries[0].Line)
}

func TestAnUpdateChangesOnlyTheEntriesThatComeAndGo(t *testing.T) {
	assert.Equal(t, known, updated(t, known, lintKey("c"), lintKey("b")))
	assert.Equal(t, known[:len(known)-len("c.example.com\n    check: cost\n")]+"d.example.com\n    check: cost\n",
		updated(t, known, lintKey("d"), lintKey("b"), lintKey("d")))
}

func TestAnUpdateKeepsWhatItIsToldTo(t *testing.T) {
	u, err := baseline.Write(t.Context(), saved(t, known), "lint", sets.New(lintKey("a")), func(key baseline.Key) bool { return key == lintKey("b") })
	require.NoError(t, err)
	assert.Equal(t, 1, u.Added)
	require.Len(t, u.Removed, 1)
	assert.Equal(t, lintKey("c"), u.Removed[0].Key)
	require.Len(t, u.Entries, 2)
	assert.Equal(t, lintKey("a"), u.Entries[0].Key)
	assert.Equal(t, "the list is short", u.Entries[1].Reason)
}

func TestAnUpdateLeavesTheUsersTextAlone(t *testing.T) {
	const (
		head   = "formatVersion: 1\n"
		a, b   = "  - crd: a.example.com\n    check: cost\n", "  - crd: b.example.com\n    check: cost\n"
		folded = "    reason: >\n      set by\n      the operator:\n        see it\n\n      # and this\n"
	)
	for name, c := range map[string]struct{ before, findings, after string }{
		"the last entry goes":   {head + "lint: # reviewed\n" + a, "", head + "lint: [] # reviewed\n"},
		"the first entry comes": {head + "lint: [] # keep it short\n", "a", head + "lint: # keep it short\n" + a},
		"no list yet":           {head + "# the end", "a", head + "# the end\nlint:\n" + a},
		"a folded reason":       {head + "lint:\n" + a + folded, "ab", head + "lint:\n" + a + folded + b},
		"and its entry goes":    {head + "lint:\n" + a + folded + b, "b", head + "lint:\n" + b},
		"a heading stays":       {head + "lint:\n  # Team A\n" + a + "\n" + b + "# the end\n", "b", head + "lint:\n  # Team A\n\n" + b + "# the end\n"},
		"no indentation":        {"lint:\n- {crd: a.example.com, check: cost}\n" + head, "ab", "lint:\n- {crd: a.example.com, check: cost}\n- crd: b.example.com\n  check: cost\n" + head},
		"Windows":               {"formatVersion: 1\r\n", "a", strings.ReplaceAll(head+"lint:\n"+a, "\n", "\r\n")},
		"a list on one line":    {head + "lint: [{crd: a.example.com, check: cost}] # why\n", "ab", head + "lint: # why\n  - {crd: a.example.com, check: cost}\n" + b},
		"JSON":                  {`{"formatVersion": 1, "lint": []}`, "a", "\"formatVersion\": 1\n\"lint\":\n" + a},
	} {
		var findings []baseline.Key
		for _, crd := range c.findings {
			findings = append(findings, lintKey(string(crd)))
		}
		assert.Equal(t, c.after, updated(t, c.before, findings...), name)
		assert.Equal(t, c.after, updated(t, c.after, findings...), "%s, again", name)
	}
}

func TestWhatCouldNotBeReadIsNotWritten(t *testing.T) {
	long := lintKey("a")
	long.Subject = strings.Repeat("x", 4<<20)
	const anchored = "formatVersion: 1\nlint:\n- {crd: a.example.com, check: &c cost}\n- {crd: b.example.com, check: *c}\n"
	for want, finding := range map[string]baseline.Key{"larger than the limit": long, "would not read back": lintKey("b")} {
		path := saved(t, anchored)
		_, err := baseline.Write(t.Context(), path, "lint", sets.New(finding), keepNone)
		require.ErrorContains(t, err, want)
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, anchored, string(data))
	}
}

func TestUpdatesAtOnceLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "known.yaml")
	var running sync.WaitGroup
	for i := range 8 {
		running.Go(func() {
			_, err := baseline.Write(t.Context(), path, "lint", sets.New(lintKey(fmt.Sprint(i))), func(baseline.Key) bool { return true })
			assert.NoError(t, err)
		})
	}
	running.Wait()
	b, err := baseline.Read(path, "lint")
	require.NoError(t, err)
	assert.Len(t, b.Entries, 8)
	left, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, left, 1)
}

func TestASubjectWithoutQuotesIsItsText(t *testing.T) {
	for _, subject := range []string{"1.10", "010", "on"} {
		assert.Equal(t, subject, parse(t, "lint", "formatVersion: 1\nlint: [{crd: a, check: b, subject: "+subject+"}]").Entries[0].Subject)
	}
}

// BenchmarkUpdate replaces half of the entries. Compare the two sizes.
func BenchmarkUpdate(b *testing.B) {
	for _, size := range []int{2_000, 20_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			path, from := saved(b, ""), 0
			update := func() {
				findings := sets.New[baseline.Key]()
				for i := range size {
					findings.Insert(lintKey(fmt.Sprint(from + i)))
				}
				from += size / 2
				_, err := baseline.Write(b.Context(), path, "lint", findings, keepNone)
				require.NoError(b, err)
			}
			for update(); b.Loop(); {
				update()
			}
		})
	}
}

func TestAnySubjectComesBackAsItWasWritten(t *testing.T) {
	for _, subject := range []string{"0", "010", "1.10", "on", "null", "~", "a: b", "# a", "*a", " a ", "a\n  b\n", `"\`, "é\u2028😀"} {
		key := lintKey("a")
		key.Subject = subject
		assert.True(t, parse(t, "lint", updated(t, "", key)).Accepts(key), "%q", subject)
	}
}

func TestWhatIsNoBaselineIsRefusedAtItsLine(t *testing.T) {
	const head = "formatVersion: 1\nlint:\n"
	for text, want := range map[string]string{
		"kind: ConfigMap\n":                         `:1.* no formatVersion`,
		"formatVersion: 2\n":                        `:1.* upgrade admitsim`,
		head + "lnit: []\n":                         `:3.* unknown key "lnit"`,
		head + "  crd: a\n":                         `:[23].* a list of entries`,
		head + "- a\n":                              `:3.* must be a mapping`,
		head + "- crd: a\n":                         `:3.* has no check`,
		head + "- {crd: a, check: b, keyword: c}\n": `:3.* unknown key "keyword"`,
		head + "- {crd: a, check: b, crd: c}\n":     `:3.* key "crd"`,
		head + "- {crd: a, check: [b]}\n":           `:3.* must be plain text`,
		head + "---\na: b\n":                        `:[34].* one .*document`,
		head + "- a: b: c\n":                        `:3.*valid YAML`,
	} {
		_, err := baseline.Read(saved(t, text), "lint")
		require.Error(t, err, text)
		assert.Regexp(t, `known\.yaml`+want, err.Error())
	}
}
