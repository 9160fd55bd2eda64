package expect_test

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/internal/expect"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

// These tests need built-in kinds. The rest are in pipelinetest and suite, which link faster without them.

func TestBuiltInKinds(t *testing.T) {
	pipelinetest.RunSuites(t, "testdata", builtin.Kinds(builtin.EnablePlugins("ServiceAccount")))
}

func TestAPathIsCheckedAfterAWriteToASubresource(t *testing.T) {
	old := pipeline.YAML(`{apiVersion: v1, kind: ReplicationController, metadata: {name: a},
  spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}`)
	result := pipelinetest.Admit(t, pipelinetest.New(t, builtin.Kinds()),
		pipeline.Patch(old, "application/merge-patch+json", `{"spec":{"replicas":2}}`, pipeline.Subresource("scale")))
	assert.NoError(t, expect.Allowed(expect.Absent("spec.minReadySeconds")).Check(result, expect.Settings{}))
	assert.ErrorContains(t, expect.Allowed(expect.Absent("spec.replcas")).Check(result, expect.Settings{}), `did you mean "replicas"`)
}

func TestSecretsAreMasked(t *testing.T) {
	result := pipelinetest.Admit(t, pipelinetest.New(t, builtin.Kinds()), pipeline.Create(pipeline.YAML(`
apiVersion: v1
kind: Secret
metadata:
  name: db
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"stringData": {"password": "hunter-old"}}'}
stringData: {password: hunter-new}`)))
	masked := func(text string) {
		t.Helper()
		assert.Contains(t, text, "***")
		assert.NotContains(t, text, "hunter")
		assert.NotContains(t, text, base64.StdEncoding.EncodeToString([]byte("hunter")))
	}

	assert.NoError(t, expect.Allowed(expect.Field("data.password", []byte("hunter-new"))).Check(result, expect.Settings{}))
	for _, want := range []expect.Expectation{
		expect.Allowed(expect.Field("data.password", []byte("hunter-other"))),
		expect.Allowed(expect.Field("data", map[string]string{"password": "hunter-other"})),
		expect.Allowed(expect.Absent("data")),
		expect.Allowed(expect.Absent("metadata")),
		expect.Denied(expect.Containing("hunter-new")),
	} {
		err := want.Check(result, expect.Settings{})
		require.Error(t, err)
		masked(err.Error())
	}

	file := filepath.Join(t.TempDir(), "secret.yaml")
	golden := expect.Allowed(expect.Golden(file))
	require.NoError(t, golden.Check(result, expect.Settings{UpdateGolden: true}))
	assert.NoError(t, golden.Check(result, expect.Settings{}))
	written, err := os.ReadFile(file)
	require.NoError(t, err)
	masked(string(written))
}

func TestWhatWasSentOfATypedSecretIsMasked(t *testing.T) {
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: "db"},
		Data:       map[string][]byte{"a": []byte("hunter-data")}, StringData: map[string]string{"b": "hunter-text"},
	}
	result := pipelinetest.Admit(t, pipelinetest.New(t, builtin.Kinds()), pipeline.Create(pipeline.Objects(secret)))
	err := expect.Denied(expect.Code(403)).Check(result, expect.Settings{})
	require.ErrorContains(t, err, "sent: ")
	assert.NotContains(t, err.Error(), "hunter")
	assert.NotContains(t, err.Error(), base64.StdEncoding.EncodeToString([]byte("hunter")))
}
