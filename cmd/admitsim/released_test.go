package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

// A releasedRun is a command line, with the report that a release gave for it.
type releasedRun struct {
	Run    string `json:"run"`
	Exit   int    `json:"exit"`
	Report string `json:"report"`
	// Writes is the file that the report goes to, if that is not standard output.
	Writes string `json:"writes"`
	// Varies lists the keys whose text may differ: our own wording, times and UIDs.
	Varies []string `json:"varies"`
}

func TestReleasedFilesStillWork(t *testing.T) {
	lists, err := filepath.Glob("../../testdata/released/*/runs.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, lists)
	for _, list := range lists {
		var runs []releasedRun
		require.NoError(t, yaml.UnmarshalStrict(contentOf(t, list), &runs))
		release := filepath.Dir(list)
		for _, run := range runs {
			t.Run(filepath.Base(release)+"/"+run.Run, func(t *testing.T) {
				t.Parallel()
				run.repeat(t, release)
			})
		}
	}
}

// maskedCopies is the one change that an update makes: the first release wrote copies of a Secret's value as they were.
var maskedCopies = strings.NewReplacer(": not-a-real-password", ": '***'", "not-a-real-password", "***")

func (r releasedRun) repeat(t *testing.T, release string) {
	work := t.TempDir()
	require.NoError(t, os.CopyFS(work, os.DirFS(release)))
	cmd := exec.CommandContext(t.Context(), "admitsim", strings.Fields(r.Run)...)
	cmd.Dir = work
	report, err := cmd.Output()
	require.Equal(t, r.Exit, cmd.ProcessState.ExitCode(), "%v\n%s", err, report)
	if r.Writes != "" {
		report = contentOf(t, filepath.Join(work, r.Writes))
	}

	var want, got any
	require.NoError(t, json.Unmarshal(contentOf(t, filepath.Join(release, r.Report)), &want))
	require.NoError(t, json.Unmarshal(report, &got))
	assert.Empty(t, r.lost("", want, got))

	require.NoError(t, fs.WalkDir(os.DirFS(release), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			want := string(contentOf(t, filepath.Join(release, name)))
			if name == "golden/secret.yaml" && strings.Contains(r.Run, "--update") {
				want = maskedCopies.Replace(want)
			}
			assert.Equal(t, want, string(contentOf(t, filepath.Join(work, name))), name)
		}
		return err
	}))
}

// lost lists what a released report has and the new one lacks. Keys may be added.
func (r releasedRun) lost(path string, want, got any) (lost []string) {
	if reflect.TypeOf(want) != reflect.TypeOf(got) {
		return []string{fmt.Sprintf("%s was %v, and is %v", path, want, got)}
	}
	switch want := want.(type) {
	case map[string]any:
		for key, value := range want {
			now := got.(map[string]any)[key]
			if text, _ := now.(string); text == "" || !slices.Contains(r.Varies, key) {
				lost = append(lost, r.lost(path+"."+key, value, now)...)
			}
		}
	case []any:
		items := got.([]any)
		if len(items) != len(want) {
			return []string{fmt.Sprintf("%s had %d items, and has %d: %v", cmp.Or(path, "."), len(want), len(items), items)}
		}
		for i := range want {
			lost = append(lost, r.lost(fmt.Sprintf("%s[%d]", path, i), want[i], items[i])...)
		}
	default:
		if want != got {
			lost = append(lost, fmt.Sprintf("%s was %v, and is %v", path, want, got))
		}
	}
	return lost
}

func TestReportComparisonCanFail(t *testing.T) {
	const released = `{code: 422, reason: why, results: [{name: a}]}`
	for report, lost := range map[string]int{
		`{code: 422, reason: other words, results: [{name: a, added: 1}]}`: 0,
		`{code: 400, reason: why, results: [{name: a}]}`:                   1,
		`{code: "422", reason: why, results: [{name: a}]}`:                 1,
		`{code: 422, results: [{title: a}]}`:                               2,
		`{code: 422, reason: why, results: []}`:                            1,
	} {
		var want, got any
		require.NoError(t, yaml.Unmarshal([]byte(released), &want))
		require.NoError(t, yaml.Unmarshal([]byte(report), &got))
		assert.Len(t, releasedRun{Varies: []string{"reason"}}.lost("", want, got), lost, report)
	}
}

func contentOf(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	return data
}
