package report

import (
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/pipeline"
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations"`
	ColumnKind  string            `json:"columnKind"`
	Results     []sarifResult     `json:"results"`
}

type sarifDriver struct {
	Name    string      `json:"name"`
	Version string      `json:"version"`
	Rules   []sarifRule `json:"rules,omitempty"`
}

type sarifRule struct {
	ID string `json:"id"`
}

type sarifInvocation struct {
	Successful    bool          `json:"executionSuccessful"`
	Notifications []sarifResult `json:"toolExecutionNotifications,omitempty"`
}

// sarifResult is also a notification, which has no rule.
type sarifResult struct {
	RuleID    string          `json:"ruleId,omitempty"`
	Level     check.Level     `json:"level"`
	Message   sarifMessage    `json:"message"`
	Locations []sarifLocation `json:"locations,omitempty"`
	Related   []sarifLocation `json:"relatedLocations,omitempty"`
}

type sarifMessage struct {
	Text string `json:"text"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			Line   int `json:"startLine"`
			Column int `json:"startColumn,omitempty"`
		} `json:"region,omitzero"`
	} `json:"physicalLocation"`
}

type sarif struct {
	out                    *stream
	rules                  []sarifRule
	results, notifications []sarifResult
}

func (s *sarif) entry(e Entry) error {
	for _, f := range e.standalone() {
		s.add(f, f.Topic != "") // a client's write is in no file
	}
	return nil
}

// remark makes a result of what is about a file, and a notification of what is about the run.
func (s *sarif) remark(f check.Finding) { s.add(f, f.Topic != "" && f.Position.File != "") }

func (s *sarif) add(f check.Finding, isResult bool) {
	result := sarifResult{Level: f.Level, Message: sarifText(f.Message), Locations: sarifLocations(f.Position)}
	if !isResult {
		s.notifications = append(s.notifications, result)
		return
	}
	if !slices.Contains(s.rules, sarifRule{f.Topic}) {
		s.rules = append(s.rules, sarifRule{f.Topic})
	}
	result.RuleID, result.Related = f.Topic, sarifLocations(f.Rule)
	s.results = append(s.results, result)
}

func (s *sarif) close(summary summary) error {
	run := sarifRun{
		Invocations: []sarifInvocation{{Successful: !summary.incomplete(), Notifications: s.notifications}},
		ColumnKind:  "unicodeCodePoints",
		Results:     append([]sarifResult{}, s.results...), // null would mean that the tool did not start
	}
	run.Tool.Driver = sarifDriver{Name: "admitsim", Version: summary.Version, Rules: s.rules}
	log, err := textsafe.JSON(sarifLog{
		Schema:  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		Version: "2.1.0", Runs: []sarifRun{run},
	}, "")
	s.out.print(log + "\n")
	return err
}

// Even SARIF's plain text has links and placeholders.
var (
	sarifLink        = regexp.MustCompile(`\\*\[([^\[\]]*)\]\(`)
	sarifPlaceholder = regexp.MustCompile(`\{\d+\}`)
)

func sarifText(message string) sarifMessage {
	message = sarifLink.ReplaceAllString(textsafe.Block(message), `\[$1\](`)
	return sarifMessage{sarifPlaceholder.ReplaceAllString(message, "{$0}")}
}

func sarifLocations(p pipeline.Position) []sarifLocation {
	if p.File == "" {
		return nil
	}
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(p.File))}
	if filepath.IsAbs(p.File) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	var location sarifLocation
	location.Physical.Artifact.URI = uri.String()
	location.Physical.Region.Line, location.Physical.Region.Column = p.Line, p.Column
	return []sarifLocation{location}
}
