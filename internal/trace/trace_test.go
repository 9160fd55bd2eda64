package trace

import (
	"errors"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apiserver/pkg/endpoints/request"
)

func TestTheTableNamesTheFileThatEntersEachStage(t *testing.T) {
	want := map[Stage]string{}
	for _, row := range Table {
		if row.Hook != "" {
			want[row.Stage] = row.Hook
		}
	}
	got, files := map[Stage]string{}, os.DirFS("../apiserver")
	enters := regexp.MustCompile(`\.Enter\(trace\.(\w+)\)`)
	require.NoError(t, fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") {
			return err
		}
		code, err := fs.ReadFile(files, name)
		for _, match := range enters.FindAllSubmatch(code, -1) {
			got[Stage(strings.ToLower(string(match[1])))] += name
		}
		return err
	}))
	assert.Equal(t, want, got)
}

func TestARefusalIsWhereItWasRecorded(t *testing.T) {
	j := &Journal{}
	j.Enter(Prepare)
	assert.Equal(t, Step{Stage: Prepare, Outcome: Denied}, j.Record().Refusal())
	j.Refuse(OpenAPI, BuiltInValidation)
	assert.Equal(t, Step{Stage: OpenAPI, Source: BuiltInValidation, Outcome: Denied}, j.Record().Refusal())
	assert.Equal(t, Prepare, j.Record().Reached())
}

func TestOnlyTheLastAttemptCounts(t *testing.T) {
	j := &Journal{}
	j.Add(Step{Stage: Authorize})
	j.Enter(Decode)
	for _, source := range []string{"first", "second"} {
		j.Attempt(nil, nil, false)
		j.Enter(Mutate)
		assert.Equal(t, Mutate, j.Record().Refusal().Stage)
		j.Add(Step{Stage: Mutate, Source: source})
		j.Refuse(Save, "")
	}
	assert.Equal(t, []Step{{Stage: Authorize}, {Stage: Mutate, Source: "second"}}, j.Record().Steps())
}

func TestAConversionBelongsToTheStageThatNeededIt(t *testing.T) {
	for verb, want := range map[string][]Step{"update": {{Stage: Validate, Source: "crd"}}, "watch": nil} {
		j := &Journal{}
		j.Edit(func(r *Record) { r.Info = &request.RequestInfo{IsResourceRequest: true, Verb: verb} })
		j.Enter(Validate)
		j.Converted(func() Step { return Step{Source: "crd"} })
		j.Enter(Save)
		assert.Equal(t, want, j.Record().Steps(), verb)
	}
}

func TestTheFirstReasonToAbandonStays(t *testing.T) {
	j, first := &Journal{}, errors.New("first")
	_, _ = j.Abandon(first), j.Abandon(errors.New("second"))
	assert.Same(t, first, j.Err())
}
