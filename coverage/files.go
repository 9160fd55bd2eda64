package coverage

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest"
)

// fileKey holds the content, since a name such as <yaml> stands for many texts.
type fileKey struct{ path, content string }

// A file is a text that holds rules, or else one Go object.
type file struct {
	fileKey
	listing
	name string
	// lines leaves out those that a Secret shares.
	lines func() []string
	rules map[ruleKey]*Rule
}

// ruleKey is a place in a file, however many aliases lead there. What has no line has a path.
type ruleKey struct {
	line, column int
	path         string
}

// A listing is what a report can show of a file.
type listing struct {
	text string
	// shown are the CRDs and the policies. The rest of the file may hold Secrets.
	shown []span
	// findable is set if the name leads another tool to this text.
	findable bool
}

type span struct{ first, last int }

func contentOf(doc *manifest.Document) string {
	if doc.Position().Line == 0 {
		return string(doc.JSON())
	}
	return doc.Text()
}

func (r *Recorder) fileOf(doc *manifest.Document) *file {
	name := doc.Position().File
	if doc.Position().Line == 0 {
		name = "<" + doc.Name + ">"
	}
	key, inline := fileKey{name, contentOf(doc)}, strings.HasPrefix(name, "<")
	if absolute, err := filepath.Abs(name); err == nil && !inline {
		key.path = absolute
	}
	f := r.files[key]
	if f == nil {
		f = &file{fileKey: key, name: name, lines: doc.PrintableLines, listing: listing{findable: !inline}, rules: map[ruleKey]*Rule{}}
		r.files[key] = f
	}
	// Which spelling of a path comes first is up to the scheduler.
	if cmp.Or(len(name)-len(f.name), strings.Compare(name, f.name)) < 0 {
		f.name = name
	}
	if first, last := doc.Extent(nil); first > 0 {
		f.shown = append(f.shown, span{first, last})
	}
	return f
}

// Report returns what has been recorded so far. Later requests do not change it.
func (r *Recorder) Report() *Report {
	report := &Report{listings: map[string]listing{}}
	if r == nil {
		return report
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	report.Requests = r.requests

	files := slices.DeleteFunc(slices.Collect(maps.Values(r.files)), func(f *file) bool { return len(f.rules) == 0 })
	slices.SortFunc(files, func(a, b *file) int {
		return cmp.Or(strings.Compare(a.name, b.name), strings.Compare(a.content, b.content), strings.Compare(a.path, b.path))
	})
	namesakes, numbers := map[string]int{}, map[string]int{}
	for _, f := range files {
		namesakes[f.name]++
	}
	for _, f := range files {
		name, listed := f.name, listing{strings.Join(f.lines(), "\n"), slices.Clone(f.shown), f.findable}
		if namesakes[name] > 1 {
			numbers[name]++
			name, listed.findable = fmt.Sprintf("%s#%d", name, numbers[name]), false
		}
		report.listings[name] = listed
		for _, key := range slices.SortedFunc(maps.Keys(f.rules), compareRuleKeys) {
			rule := *f.rules[key]
			rule.File, rule.Versions = name, slices.Clone(rule.Versions)
			report.Rules = append(report.Rules, rule)
		}
	}
	return report
}

func compareRuleKeys(a, b ruleKey) int {
	return cmp.Or(a.line-b.line, a.column-b.column, strings.Compare(a.path, b.path))
}
