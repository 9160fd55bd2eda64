package property_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

// The cases here are pasted from testdata/apps.txt.
func TestAPrintedCaseCompilesAndFails(t *testing.T) {
	cases := []pipelinetest.Case{
		{
			Name: "SurvivesUpdate spec.enabled",
			Request: pipeline.Update(pipeline.YAML(`{"apiVersion":"example.com/v1","kind":"App","metadata":{"name":"example","namespace":"default"},"spec":{"enabled":false,"name":"example","replicas":3}}`), pipeline.Edited(&App{}, func(o *App) {
				_ = json.Unmarshal([]byte(`{"apiVersion":"example.com/v1","kind":"App","metadata":{"name":"example","namespace":"default"},"spec":{"enabled":false,"name":"example","replicas":3}}`), o)
			})),
			Want: pipelinetest.Allowed(pipelinetest.Field("spec.enabled", false)),
		},
		{
			Name:    "Decodes spec.private.port",
			Request: pipeline.Create(pipeline.YAML(`{"apiVersion":"example.com/v1","kind":"App","metadata":{"name":"example"},"spec":{"name":"example","private":{"port":65536}}}`)),
			Want:    pipelinetest.Denied(pipelinetest.At("spec.private.port"), pipelinetest.AllowOthers()),
		},
		{
			Name:    "Decodes spec.timeout",
			Request: pipeline.Create(pipeline.YAML(`{"apiVersion":"example.com/v1","kind":"App","metadata":{"name":"example"},"spec":{"name":"example","timeout":"30d"}}`)),
			Want:    pipelinetest.Denied(pipelinetest.At("spec.timeout"), pipelinetest.AllowOthers()),
		},
		{
			Name: "SurvivesUpdate status.phase",
			Request: pipeline.Update(pipeline.YAML(`{"apiVersion":"example.com/v1","kind":"App","metadata":{"name":"example","namespace":"default"},"spec":{"enabled":true,"name":"example","replicas":3},"status":{"phase":"example"}}`), pipeline.Edited(&App{}, func(o *App) {
				_ = json.Unmarshal([]byte(`{"apiVersion":"example.com/v1","kind":"App","metadata":{"name":"example","namespace":"default"},"spec":{"enabled":true,"name":"example","replicas":3},"status":{"phase":"example"}}`), o)
			}), pipeline.Subresource("status")),
			Want: pipelinetest.Allowed(pipelinetest.Field("status.phase", "example")),
		},
		{
			Name:    "Immutable spec.tier",
			Request: pipeline.Update(pipeline.YAML(`{"apiVersion":"example.com/v1","kind":"App","metadata":{"name":"example","namespace":"default"},"spec":{"enabled":true,"name":"example","replicas":3,"tier":"bronze"}}`), pipeline.YAML(`{"apiVersion":"example.com/v1","kind":"App","metadata":{"name":"example","namespace":"default"},"spec":{"enabled":true,"name":"example","replicas":3}}`)),
			Want:    pipelinetest.Denied(pipelinetest.Code(422), pipelinetest.AllowOthers()),
		},
	}
	p := apps(t)
	for _, c := range cases {
		assert.ErrorContains(t, c.Want.Check(pipelinetest.Admit(t, p, c.Request)), "allowed, but", c.Name)
	}

	printed, err := os.ReadFile("testdata/apps.txt")
	require.NoError(t, err)
	pasted, err := os.ReadFile("case_test.go")
	require.NoError(t, err)
	withoutSpaces := strings.NewReplacer(" ", "", "\t", "", "\n", "", "property_test.", "").Replace
	for _, text := range strings.Split(string(printed), "\ncase:")[1:] {
		text, _, _ = strings.Cut(text, "\n\n")
		assert.Contains(t, withoutSpaces(string(pasted)), withoutSpaces(text))
	}
}
