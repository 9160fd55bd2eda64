package pipelinetest_test

import (
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apiserver/pkg/features"
	"k8s.io/apiserver/pkg/util/feature"

	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

func TestTheEnvironmentChoosesTheServer(t *testing.T) {
	const child = "ADMITSIM_TEST_ALONE"
	if os.Getenv(child) != "" {
		pipelinetest.New(t)
		fmt.Println("answers as", upstream.Current(), feature.DefaultFeatureGate.Enabled(features.MutatingAdmissionPolicy))
		return
	}
	for _, tc := range []struct{ release, gates, want string }{
		{"1.35", "", "answers as 1.35 false"},
		{"1.35", "MutatingAdmissionPolicy=true,", "answers as 1.35 true"},
		{"", "MutatingAdmissionPolicy=false", "answers as 1.37 false"},
		{"1.2", "", "ADMITSIM_KUBERNETES: Kubernetes 1.2 is not simulated"},
		{"", "MutatingAdmissionPolicy", `ADMITSIM_FEATURE_GATES: "MutatingAdmissionPolicy" is not NAME=true`},
		{"", "Nonesuch=true", "unrecognized feature gate: Nonesuch"},
	} {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), child+"=1", "ADMITSIM_KUBERNETES="+tc.release, "ADMITSIM_FEATURE_GATES="+tc.gates)
		output, _ := cmd.CombinedOutput() // half of them fail
		assert.Contains(t, string(output), tc.want)
	}
}
