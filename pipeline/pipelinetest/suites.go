package pipelinetest

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/suite"
)

// RunSuites runs the YAML suites in a file, a folder or a glob, as admitsim test does.
// Each suite is a subtest, named after its file, and each of its cases a subtest of
// that. opts are added to every suite's pipeline: builtin.Kinds, or webhook handlers.
// Finding no suite fails the test. See package [suite].
func RunSuites(t *testing.T, path string, opts ...pipeline.Option) {
	t.Helper()
	update, err := updatesGolden()
	if err != nil {
		t.Fatal(mistake(err))
	}
	suites, err := suite.Read(path)
	if err != nil {
		t.Error(logged(fmt.Errorf("cannot read every suite:\n%w", err)))
	}
	for _, s := range suites {
		t.Run(strings.TrimPrefix(s.File, filepath.ToSlash(filepath.Clean(path))+"/"), func(t *testing.T) {
			t.Helper()
			runSuite(t, s, suite.Options{Pipeline: opts, UpdateGolden: update})
		})
	}
}

func runSuite(t *testing.T, s *suite.Suite, opts suite.Options) {
	t.Helper()
	runner, err := s.NewRunner(opts)
	if err != nil {
		t.Fatal(logged(fmt.Errorf("cannot make the pipeline of %s:\n%w", s.File, err)))
	}
	for _, c := range s.Cases {
		t.Run(c.Name, func(t *testing.T) {
			line := textsafe.Line(fmt.Sprintf("%s:%d", c.Position.File, c.Position.Line))
			if outcome := runner.Run(context.Background(), c); outcome.Err != nil {
				failAt(t, line, printed(fmt.Errorf("the case could not be judged:\n%w", outcome.Err)))
			} else if !outcome.Passed() {
				failAt(t, line, outcome.Failure)
			}
		})
	}
}
