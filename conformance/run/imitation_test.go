package run

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/conformance/edits"
	"github.com/admitsim/admitsim/internal/replay/scenario"
)

var (
	editCount = flag.Int("edits", 4, "compare this many edits of the recorded deployments, under each client")
	seed      = flag.Uint64("seed", 1, "the same seed gives the same edits")
)

const deployments = "../../testdata/deployments"

// deploys has the command by which each client deploys the chart in the folder $1.
var deploys = map[string]string{
	"kubectl":     "kubectl apply -f $1/templates",
	"kubectl-ssa": "kubectl apply --server-side -f $1/templates",
	"helm":        "helm upgrade --install app $1",
	"helm3":       "helm3 upgrade --install app $1",
}

// Each client upgrades to edited manifests, and must succeed exactly if its imitation does.
func TestImitationsAgree(t *testing.T) {
	admitsim := filepath.Join(build(t), "admitsim")
	common, err := filepath.Abs(filepath.Join(deployments, scenario.Common))
	require.NoError(t, err)
	recorded, err := scenario.In(filepath.Join(deployments, "clients"))
	require.NoError(t, err)
	// Those need a second manager, or a namespace of their own.
	recorded = slices.DeleteFunc(recorded, func(s *scenario.Scenario) bool {
		return s.Meddle != "" || strings.Contains(s.Cluster+s.Before+s.After, "$NS")
	})
	edited, err := edits.Write(recorded, *editCount, *seed, t.TempDir())
	require.NoError(t, err)

	for _, s := range edited {
		dir := t.TempDir()
		for chart, manifests := range map[string]string{"before": s.Before, "after": s.After} {
			require.NoError(t, os.MkdirAll(filepath.Join(dir, chart, "templates"), 0o700))
			require.NoError(t, os.WriteFile(filepath.Join(dir, chart, "Chart.yaml"), []byte("{apiVersion: v2, name: app, version: 1.0.0}"), 0o600))
			require.NoError(t, os.WriteFile(filepath.Join(dir, chart, "templates", "all.yaml"), []byte(manifests), 0o600))
			require.NoError(t, os.WriteFile(filepath.Join(dir, chart+".yaml"), []byte(manifests), 0o600))
		}
		load := []string{"-l", common}
		if s.Cluster != "" {
			require.NoError(t, os.WriteFile(filepath.Join(dir, "cluster.yaml"), []byte(s.Cluster), 0o600))
			load = append(load, "-l", "cluster.yaml")
		}
		output := func(command string, args ...string) (string, int) {
			cmd := exec.CommandContext(t.Context(), admitsim, slices.Concat([]string{command}, load, args)...)
			cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "PATH=" + os.Getenv("PATH")}
			text, _ := cmd.CombinedOutput() // the exit code tells
			return string(text), cmd.ProcessState.ExitCode()
		}
		for client, deploy := range deploys {
			t.Run(s.Name()+"/"+client, func(t *testing.T) {
				t.Parallel()
				theirs, _ := output("run", "--", "sh", "-c", fmt.Sprintf("deploy() { %s && echo deployed $1; }; deploy before && deploy after", deploy))
				args, last := []string{"--via", client, "--old", "before.yaml", "after.yaml"}, "after"
				if !strings.Contains(theirs, "deployed before") {
					args, last = []string{"--via", client, "before.yaml"}, "before"
				}
				ours, code := output("check", args...)
				assert.Equal(t, map[bool]int{true: 0, false: 1}[strings.Contains(theirs, "deployed "+last)], code, "%s\n%s\nreal:\n%s\nours:\n%s", s.About, s.After, theirs, ours)
			})
		}
	}
}
