// Package baseline keeps the findings of diff and lint that a project has accepted.
package baseline

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/manifest"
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

func compareKeys(a, b Key) int { return slices.Compare(a.parts(), b.parts()) }

func (k Key) String() string {
	return strings.Join(slices.DeleteFunc(k.parts(), func(part string) bool { return part == "" }), " ")
}

// An Entry is a finding that is accepted.
type Entry struct {
	Key    `yaml:",inline"`
	Reason string `json:"reason,omitempty" yaml:"reason,omitempty"`
	// Line is where the file has it.
	Line int `json:"line,omitempty" yaml:"-"`
}

// A Baseline is one command's part of a file.
type Baseline struct {
	Path    string
	Entries []Entry

	command  string
	accepted sets.Set[Key]
	// lists has the entries of each command.
	lists   map[string][]Entry
	doc     *manifest.Document
	hasCRLF bool
}

// Accepts reports whether the baseline has an entry for a finding.
func (b *Baseline) Accepts(key Key) bool { return b.accepted.Has(key) }
