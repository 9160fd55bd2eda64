package upstream_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apiserver/pkg/cel/environment"
	baseversion "k8s.io/component-base/version"

	"github.com/admitsim/admitsim/internal/upstream"
)

func TestNewestIsTheLinkedRelease(t *testing.T) {
	assert.Equal(t, baseversion.DefaultKubeBinaryVersion, upstream.Newest.String())
	linked, err := exec.Command("go", "list", "-m", "-f", "{{.Version}}", "k8s.io/kubernetes").Output()
	require.NoError(t, err)
	assert.Equal(t, strings.TrimSpace(string(linked)), upstream.Newest.GitVersion())
}

func TestTheCELEnvironmentIsUpstreamsOwn(t *testing.T) {
	assert.Same(t, environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()), upstream.Current().CELEnvironment())
}
