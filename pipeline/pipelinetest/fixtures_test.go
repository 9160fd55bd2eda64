package pipelinetest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/admitsim/admitsim/pipeline"
	pt "github.com/admitsim/admitsim/pipeline/pipelinetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// rewrite is read before any test changes the variable.
var rewrite = os.Getenv(updateVariable) == "1"

const updateVariable = "ADMITSIM_UPDATE_GOLDEN"

func apps(t testing.TB, opts ...pipeline.Option) *pipeline.Pipeline {
	t.Helper()
	return pt.New(t, append(opts, pipeline.Load(pipeline.Files("testdata/config")))...)
}

func app(spec string) pipeline.Source { return appWith("{name: web}", spec) }

func appWith(metadata, spec string) pipeline.Source {
	return pipeline.YAML("apiVersion: example.com/v1\nkind: App\nmetadata: " + metadata + "\nspec: " + spec)
}

func create(spec string) pipeline.Request { return pipeline.Create(app(spec)) }

// policy loads the policy "small", and its binding unless that is "none".
func policy(resource, more, binding string) pipeline.Option {
	text := fmt.Sprintf(`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: small}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [%s]}]
  validations: [{expression: object.spec.replicas < 10, message: keep it small}]
  %s
`, resource, more)
	if binding != "none" {
		text += `---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: small-binding}
spec:
  policyName: small
  validationActions: [Deny]
  ` + binding
	}
	return pipeline.Load(pipeline.Bytes("policy.yaml", []byte(text)))
}

func assertText(t *testing.T, file, got string) {
	t.Helper()
	file = filepath.Join("testdata", strings.ReplaceAll(file, " ", "-")+".txt")
	if rewrite {
		require.NoError(t, os.WriteFile(file, []byte(got), 0o666))
	}
	want, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, string(want), got)
}

// recorder is a testing.TB that is no *testing.T. Like Ginkgo's, it panics on a method that it lacks.
type recorder struct {
	testing.TB
	failed, stopped bool
	log             []string
	cleanups        []func()
}

func (r *recorder) Helper()           {}
func (r *recorder) Name() string      { return "recorded" }
func (r *recorder) Failed() bool      { return r.failed }
func (r *recorder) Cleanup(f func())  { r.cleanups = append(r.cleanups, f) }
func (r *recorder) Log(args ...any)   { r.log = append(r.log, fmt.Sprint(args...)) }
func (r *recorder) Error(args ...any) { r.failed = true; r.Log(args...) }
func (r *recorder) Fatal(args ...any) { r.stopped = true; r.Error(args...); runtime.Goexit() }
func (r *recorder) String() string    { return strings.Join(r.log, "\n") + "\n" }

func record(test func(testing.TB)) *recorder {
	r, done := &recorder{}, make(chan struct{})
	go func() {
		defer close(done)
		test(r)
	}()
	<-done
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
	return r
}
