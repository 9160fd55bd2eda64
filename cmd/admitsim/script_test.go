package main

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"k8s.io/client-go/util/jsonpath"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"admitsim": main, "kube-apiserver": main, "etcd": main})
}

// Each file in testdata is a scenario. Each gets a copy of testdata/shared.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Setup: func(env *testscript.Env) error {
			return os.CopyFS(filepath.Join(env.WorkDir, "shared"), os.DirFS("testdata/shared"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":       command(exits),
			"json":        command(jsonAt),
			"xml":         command(wellFormedXML),
			"await":       command(await),
			"repeat":      command(repeat),
			"webhook":     command(startWebhook),
			"request":     command(request),
			"watch":       command(watch),
			"assets":      command(assets),
			"ports":       command(ports),
			"healthy":     command(healthy),
			"expand":      command(expand),
			"reconfigure": command(editKubeconfig),
		},
	})
}

func command(run func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated {
			ts.Fatalf("this command cannot be negated")
		}
		run(ts, args)
	}
}

// exits CODE PROGRAM ARG... is exec with an exact exit code.
func exits(ts *testscript.TestScript, args []string) {
	code := 0
	if err, exit := ts.Exec(args[1], args[2:]...), new(exec.ExitError); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d", code)
	}
}

// json FILE JSONPATH WANT compares a part of a JSON document.
func jsonAt(ts *testscript.TestScript, args []string) {
	var document any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &document))
	path := jsonpath.New("")
	ts.Check(path.Parse("{" + args[1] + "}"))
	var got strings.Builder
	ts.Check(path.Execute(&got, document))
	if got.String() != args[2] {
		ts.Fatalf("got %s", &got)
	}
}

// xml FILE parses an XML document.
func wellFormedXML(ts *testscript.TestScript, args []string) {
	ts.Check(xml.Unmarshal([]byte(ts.ReadFile(args[0])), new(struct{})))
}

// await FILE waits until a file has content.
func await(ts *testscript.TestScript, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if info, err := os.Stat(ts.MkAbs(args[0])); err == nil && info.Size() > 0 {
			return
		}
	}
	ts.Fatalf("%s did not appear", args[0])
}

// repeat N TEMPLATE FILE writes a template N times, with {n} counting from 1.
func repeat(ts *testscript.TestScript, args []string) {
	count, err := strconv.Atoi(args[0])
	ts.Check(err)
	var text strings.Builder
	template := ts.ReadFile(args[1])
	for n := range count {
		text.WriteString(strings.ReplaceAll(template, "{n}", fmt.Sprint(n+1)))
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), []byte(text.String()), 0o600))
}
