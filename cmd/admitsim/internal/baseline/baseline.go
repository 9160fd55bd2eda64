// Package baseline keeps the findings of diff and lint that a project has accepted.
package baseline

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A Key says what a finding is, and not where it is written or how it is worded.
type Key struct {
	CRD     string `json:"crd" yaml:"crd"`
	Version string `json:"version,omitempty" yaml:"version,omitempty"`
	Field   string `json:"field,omitempty" yaml:"field,omitempty"`
	// Check and Severity are lint's. Keyword and Class are diff's.
	Check    string `json:"check,omitempty" yaml:"check,omitempty"`
	Severity string `json:"severity,omitempty" yaml:"severity,omitempty"`
	Keyword  string `json:"keyword,omitempty" yaml:"keyword,omitempty"`
	Class    string `json:"class,omitempty" yaml:"class,omitempty"`
	Subject  string `json:"subject,omitempty" yaml:"subject,omitempty"`
}

func (k Key) parts() []string {
	return []string{k.CRD, k.Version, k.Field, k.Check, k.Severity, k.Keyword, k.Class, k.Subject}
}

func (k Key) String() string {
	return strings.Join(slices.DeleteFunc(k.parts(), func(part string) bool { return part == "" }), " ")
}

// An Entry is a finding that is accepted.
type Entry struct {
	Key    `yaml:",inline"`
	Reason string `json:"reason,omitempty" yaml:"reason,omitempty"`
	// Line is where the file has it, or 0 for one that is not written yet.
	Line int `json:"line,omitempty" yaml:"-"`

	// node keeps the user's comments and layout.
	node *yaml.Node
}

// A Baseline is one command's part of a file.
type Baseline struct {
	Path    string
	Entries []Entry

	command  string
	document *yaml.Node
}

// Accepts reports whether the baseline has an entry for a finding.
func (b *Baseline) Accepts(key Key) bool {
	return slices.ContainsFunc(b.Entries, func(e Entry) bool { return e.Key == key })
}

// Update gives each finding an entry, and drops the others unless keep holds. It returns how
// many are new.
func (b *Baseline) Update(findings []Key, keep func(Key) bool) (added int) {
	b.Entries = slices.DeleteFunc(b.Entries, func(e Entry) bool { return !slices.Contains(findings, e.Key) && !keep(e.Key) })
	for _, key := range findings {
		if !b.Accepts(key) {
			b.Entries, added = append(b.Entries, Entry{Key: key}), added+1
		}
	}
	slices.SortStableFunc(b.Entries, func(a, b Entry) int { return slices.Compare(a.parts(), b.parts()) })
	return added
}
