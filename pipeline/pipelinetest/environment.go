package pipelinetest

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/admitsim/admitsim/internal/upstream"
)

const (
	releaseVariable = "ADMITSIM_KUBERNETES"
	gatesVariable   = "ADMITSIM_FEATURE_GATES"
)

// With neither variable, the process is left as it is.
func init() {
	if os.Getenv(releaseVariable)+os.Getenv(gatesVariable) != "" {
		upstream.SetFallback(fromEnvironment)
	}
}

// fromEnvironment reads the variables when they are needed. By then go test is noting
// which ones a test reads, so it does not answer for one release from another's cache.
func fromEnvironment() (s upstream.Settings, err error) {
	if text := os.Getenv(releaseVariable); text != "" {
		if s.Release, err = upstream.ParseRelease(text); err != nil {
			return upstream.Settings{}, fmt.Errorf("%s: %w", releaseVariable, err)
		}
	}
	s.Gates = map[string]bool{}
	for pair := range strings.FieldsFuncSeq(os.Getenv(gatesVariable), func(r rune) bool { return r == ',' }) {
		name, value, _ := strings.Cut(pair, "=")
		if s.Gates[strings.TrimSpace(name)], err = strconv.ParseBool(strings.TrimSpace(value)); err != nil {
			return upstream.Settings{}, fmt.Errorf("%s: %q is not NAME=true or NAME=false", gatesVariable, pair)
		}
	}
	return s, nil
}
