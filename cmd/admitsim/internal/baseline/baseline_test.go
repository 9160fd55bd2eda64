package baseline_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

func parse(t *testing.T, command, text string) *baseline.Baseline {
	t.Helper()
	b, err := baseline.Parse("known.yaml", command, []byte(text))
	require.NoError(t, err)
	return b
}

func updated(t *testing.T, text string, findings ...baseline.Key) string {
	t.Helper()
	b := parse(t, "lint", text)
	b.Update(findings, func(baseline.Key) bool { return false })
	data, err := b.Marshal()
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
	b := parse(t, "lint", known)
	assert.Equal(t, 1, b.Update([]baseline.Key{lintKey("a")}, func(key baseline.Key) bool { return key == lintKey("b") }))
	require.Len(t, b.Entries, 2)
	assert.Equal(t, lintKey("a"), b.Entries[0].Key)
	assert.Equal(t, "the list is short", b.Entries[1].Reason)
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
		_, err := baseline.Parse("known.yaml", "lint", []byte(text))
		require.Error(t, err, text)
		assert.Regexp(t, `^known\.yaml`+want, err.Error())
	}
}
