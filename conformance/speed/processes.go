package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/admitsim/admitsim/conformance/realserver"
)

// processes measures whole processes, from their start to their first verdict.
func (b *bench) processes() {
	deployment := input{object: must(filepath.Abs("speed/testdata/deployment.yaml"))}
	first := func(test string, in input) time.Duration {
		binary := filepath.Join(b.scratch, test+".test")
		b.run(exec.Command("go", "test", "-c", "-o", binary, "./speed/testdata/"+test))
		return b.median(func() time.Duration { return b.untilVerdict(exec.Command(binary), in) })
	}
	ours := first("admitsim", b.route)
	b.faster("first HTTPRoute verdict", ours, "envtest", first("envtest", b.route), "")
	b.faster("", ours, "kubectl-validate", b.kubectlValidate(b.route, b.route.object), "which does not validate the CRD")
	b.faster("first Deployment verdict", first("builtin", deployment), "envtest", first("envtest", deployment), "")
}

// rebuilds measures go test after an edit of the test.
func (b *bench) rebuilds() {
	deployment := input{object: must(filepath.Abs("speed/testdata/deployment.yaml"))}
	edited := func(test string, in input) func() time.Duration {
		file := must(filepath.Abs("speed/testdata/" + test + "/verdict_test.go"))
		once := func() time.Duration {
			text := strings.Replace(string(must(os.ReadFile(file))), "EDITED", fmt.Sprint("edit", time.Now().UnixNano()), 1)
			overlay := must(json.Marshal(map[string]map[string]string{"Replace": {file: b.write("edited_test.go", []byte(text))}}))
			return b.untilVerdict(exec.Command("go", "test", "-v", "-overlay", b.write("overlay.json", overlay), "./speed/testdata/"+test), in)
		}
		once() // fills the build cache
		return once
	}
	custom := b.inTurns(edited("admitsim", b.route), edited("linked", b.route), edited("envtest", b.route))
	b.grows("edit and rebuild, against a test that only links pipelinetest", custom[1], custom[0], "")
	b.faster("edit, rebuild, first HTTPRoute verdict", custom[0], "envtest", custom[2], "")
	builtIn := b.inTurns(edited("builtin", deployment), edited("envtest", deployment))
	b.faster("the same with builtin, for a Deployment", builtIn[0], "envtest", builtIn[1], "")
}

var stopping = regexp.MustCompile(`stopping (\S+)`)

// untilVerdict runs one of the tests in testdata.
func (b *bench) untilVerdict(cmd *exec.Cmd, in input) time.Duration {
	cmd.Env = append(os.Environ(), "CRD="+in.crd, "OBJECT="+in.object, "KUBEBUILDER_ASSETS="+must(realserver.Build(b.ctx)))
	var output []byte
	elapsed := timed(func() { output = b.run(cmd) })
	if match := stopping.FindSubmatch(output); match != nil {
		elapsed -= must(time.ParseDuration(string(match[1])))
	}
	return elapsed
}

// kubectlValidate runs the peer with no kubeconfig, so that it uses its own schemas.
func (b *bench) kubectlValidate(in input, path string) time.Duration {
	binary := filepath.Join(b.scratch, "kubectl-validate")
	if _, err := os.Stat(binary); err != nil {
		b.run(exec.Command("go", "build", "-C", "peers/kubectl-validate", "-o", binary, "sigs.k8s.io/kubectl-validate"))
	}
	return b.median(func() time.Duration {
		cmd := exec.Command(binary, "--version", "1.30", "--local-crds", filepath.Dir(in.crd), path)
		cmd.Env = []string{"HOME=" + b.scratch}
		return timed(func() { b.run(cmd) })
	})
}
