package pipelinetest_test

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/klog/v2"

	"github.com/admitsim/admitsim/pipeline"
	pt "github.com/admitsim/admitsim/pipeline/pipelinetest"
)

func deniedAt(path string) pt.Expectation { return pt.Denied(pt.At(path)) }

// scenarios are users' tests. testdata/printed has what go test prints for each, with
// the numbers of these lines.
var scenarios = map[string]func(*testing.T){
	"passing": func(t *testing.T) {
		klog.Warning("hidden")
		klog.ErrorS(errors.New("hidden"), "hidden")
		pt.Run(t, apps(t), []pt.Case{
			{Name: "variant", Request: create("{name: web, replicas: 50}"), Options: []pipeline.Option{policy("apps", "", "")}, Want: pt.Denied(pt.By("small"))},
			{Name: "no variant", Request: create("{name: web, replicas: 50}"), Want: pt.Allowed()},
		})
	},
	"logs": func(*testing.T) {
		pt.ShowLogs(true)
		klog.Warning("plain")
		klog.InfoS("structured", "key", 1)
		klog.V(5).Info("too verbose")
		pt.ShowLogs(false)
		klog.Warning("hidden")
	},
	"failing": func(t *testing.T) {
		pt.Run(t, apps(t), []pt.Case{
			{Name: "in the table", Request: create("{name: web, tier: gold}"),
				Want: pt.Allowed()},
			{Name: "from a helper", Request: create("{name: Web}"),
				Want: deniedAt("spec.tier")},
			{Name: "no want", Request: create("{name: web}")},
			{Name: "no request", Want: deniedAt("spec")},
			{Name: "no file", Request: pipeline.Create(pipeline.Files("missing.yaml")), Want: pt.Denied(pt.Containing("missing"))},
			{Name: "bad variant", Request: create("{}"), Options: []pipeline.Option{pipeline.Load(pipeline.Files("missing"))}, Want: deniedAt("spec.name")},
		})
		pt.Require(t, apps(t), create("{name: Web}"), pt.Allowed())
	},
	"no cases":  func(t *testing.T) { pt.Run(t, apps(t), nil) },
	"bad names": func(t *testing.T) { pt.Run(t, apps(t), []pt.Case{{Name: "a"}, {}, {Name: "a"}}) },
	"suites":    func(t *testing.T) { pt.RunSuites(t, "testdata/failing") },
	"no suites": func(t *testing.T) { pt.RunSuites(t, "testdata/config") },
}

// TestPrinted runs each scenario in a process of its own, since most of them fail.
func TestPrinted(t *testing.T) {
	const variable = "PIPELINETEST_SCENARIO"
	if name := os.Getenv(variable); name != "" {
		scenarios[name](t)
		return
	}
	varying := regexp.MustCompile(`(?m) \(\d+\.\d+s\)$|\d{4} [\d:.]+ +\d+|^coverage: .*\n|^warning: GOCOVERDIR.*\n`)
	for name := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cmd := exec.Command(os.Args[0], "-test.run=^TestPrinted$")
			cmd.Env = append(os.Environ(), variable+"="+name)
			output, err := cmd.CombinedOutput()
			assert.Equal(t, name == "passing" || name == "logs", err == nil, "exit: %v", err)
			assertText(t, "printed/"+name, varying.ReplaceAllString(string(output), ""))
		})
	}
}
