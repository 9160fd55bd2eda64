package report

import (
	"fmt"
	"maps"
	"strings"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/pipeline"
)

// formatVersion changes if a field is removed or changes its meaning.
const formatVersion = 1

type jsonMessage struct {
	Level    check.Level       `json:"level"`
	Message  string            `json:"message"`
	Position pipeline.Position `json:"position,omitzero"`
}

// jsonFormat writes results as they come, so that traces do not pile up.
type jsonFormat struct {
	out *stream
	// pending is the last result, which waits to learn whether a comma ends its line.
	pending  string
	messages []jsonMessage
}

func newJSON(out *stream, config Config) *jsonFormat {
	out.print(fmt.Sprintf("{\n  \"formatVersion\": %d,\n  \"command\": %q,\n  \"results\": [\n", formatVersion, config.Command))
	return &jsonFormat{out: out, messages: []jsonMessage{}}
}

func (j *jsonFormat) entry(e Entry) error {
	if j.pending != "" {
		j.out.print("    " + j.pending + ",\n")
	}
	var err error
	j.pending, err = textsafe.JSON(e.Data, "    ")
	return err
}

func (j *jsonFormat) remark(f check.Finding) {
	j.messages = append(j.messages, jsonMessage{f.Level, f.Message, f.Position})
}

func (j *jsonFormat) close(s summary) error {
	if j.pending != "" {
		j.out.print("    " + j.pending + "\n")
	}
	counts := map[string]int{"uncalledWebhooks": len(s.uncalled), "notEnforced": s.notEnforced, "notRendered": s.notRendered}
	maps.DeleteFunc(counts, func(_ string, n int) bool { return n == 0 })
	counts["errors"] = s.errors
	for _, verdict := range s.Verdicts {
		counts[verdict.Word] = s.counts[verdict]
	}
	if len(s.Releases) > 0 {
		counts["disagreements"] = s.disagreements
	}
	rest, err := textsafe.JSON(struct {
		Releases []string       `json:"releases,omitempty"`
		Messages []jsonMessage  `json:"messages"`
		Summary  map[string]int `json:"summary"`
	}{s.Releases, j.messages, counts}, "")
	j.out.print("  ]," + strings.TrimPrefix(rest, "{") + "\n")
	return err
}
