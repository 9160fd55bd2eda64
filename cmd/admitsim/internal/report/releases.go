package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/pipeline"
)

// This file makes one report of the transcripts of several releases.

// Merge calls run for each of Config.Releases at once, and writes each entry and remark once.
func (r *Report) Merge(run func(release string) (Transcript, error)) error {
	releases := r.summary.Releases
	transcripts, errs := make([]Transcript, len(releases)), make([]error, len(releases))
	r.console.showProgress(len(releases), "releases")
	var running sync.WaitGroup
	for i, release := range releases {
		running.Go(func() {
			if transcripts[i], errs[i] = run(release); errs[i] != nil {
				errs[i] = fmt.Errorf("on %s: %w", release, errs[i])
			}
			_ = r.console.advance() // the first entry returns that error
		})
	}
	running.Wait()
	r.console.stopProgress()
	if err := errors.Join(errs...); err != nil {
		return err
	}

	remarks := groups[check.Finding]{steady: steadyFinding}
	for i, t := range transcripts {
		remarks.add(releases[i], t.Remarks...)
	}
	for _, f := range labelled(remarks, len(releases)) {
		r.Remark(f)
	}
	for _, answers := range byEntry(releases, transcripts) {
		entry, disagree := merged(answers)
		if disagree {
			r.summary.disagreements++
		}
		if err := r.Add(entry); err != nil {
			return err
		}
	}
	for _, text := range transcripts[len(transcripts)-1].Asides {
		r.Aside(text)
	}
	return nil
}

// An answer is one release's entry.
type answer struct {
	release string
	transcribed
}

// byEntry returns the answers about each entry, from the oldest release to the newest.
func byEntry(releases []string, transcripts []Transcript) (entries [][]answer) {
	// The subject is no key: it names a namespace only if the release has the kind.
	type key struct {
		at      pipeline.Position
		subject string
		nth     int
	}
	index := map[key]int{}
	for i, t := range slices.Backward(transcripts) { // so the order is the newest release's
		seen := map[key]int{}
		for _, e := range t.Entries {
			k := key{at: e.Entry.At}
			if k.at.File == "" {
				k.subject = e.Entry.Subject
			}
			seen[k]++
			k.nth = seen[k]
			if _, known := index[k]; !known {
				index[k], entries = len(entries), append(entries, nil)
			}
			entries[index[k]] = slices.Insert(entries[index[k]], 0, answer{releases[i], e})
		}
	}
	return entries
}

var lineStart = regexp.MustCompile(`(?m)^.`)

// gravity orders the outcomes. An entry has the gravest that any release gives it.
var gravity = map[Outcome]int{Passed: 0, Skipped: 1, Failed: 2, Unjudged: 3}

// merged returns one entry for the answers, and whether their verdicts differ.
func merged(answers []answer) (_ Entry, disagree bool) {
	var (
		verdicts groups[Verdict]
		findings = groups[check.Finding]{steady: steadyFinding}
		data     = groups[string]{steady: steadyText}
		lead     = answers[0]
		newest   = map[Verdict]Entry{}
	)
	for _, a := range answers {
		verdicts.add(a.release, a.Entry.Verdict)
		findings.add(a.release, a.Entry.Findings...)
		data.add(a.release, a.JSON)
		if newest[a.Entry.Verdict] = a.Entry; gravity[a.Entry.Verdict.Outcome] >= gravity[lead.Entry.Verdict.Outcome] {
			lead = a
		}
	}
	entry := lead.Entry
	entry.Findings, entry.Data = labelled(findings, len(answers)), mergedJSON(lead.JSON, data.all)
	if len(verdicts.all) == 1 {
		return entry, false
	}
	var parts []string
	entry.Detail = ""
	for _, v := range verdicts.all {
		parts = append(parts, v.value.Word+" on "+v.list())
		if detail := strings.TrimRight(newest[v.value].Detail, "\n"); detail != "" {
			entry.Detail += "on " + v.releases[len(v.releases)-1] + ":\n" + lineStart.ReplaceAllString(detail, "  $0") + "\n"
		}
	}
	level := check.Error
	if entry.Verdict.Outcome == Skipped {
		level = check.Note
	}
	entry.Findings = slices.Insert(entry.Findings, 0, check.Finding{Level: level, Topic: "releases", Message: "the releases disagree: " + strings.Join(parts, "; ")})
	return entry, true
}

// mergedJSON is the leading result, with every result beside it if they are not all the same.
func mergedJSON(lead string, all []group[string]) json.RawMessage {
	if len(all) == 1 {
		return json.RawMessage(lead)
	}
	var each []string
	for _, g := range all {
		releases, _ := json.Marshal(g.releases) // strings always encode
		each = append(each, withField(g.value, "releases", string(releases)))
	}
	return json.RawMessage(withField(lead, "byRelease", "["+strings.Join(each, ",")+"]"))
}

// withField adds a last field to a JSON object that has some already, and keeps their order.
func withField(object, name, value string) string {
	return fmt.Sprintf("%s,%q:%s}", strings.TrimSuffix(object, "}"), name, value)
}

// groups holds distinct values in the order in which they came, each with the releases that gave it.
type groups[T comparable] struct {
	all []group[T]
	// steady, if set, gives the same for two values that differ only by chance.
	steady func(T) T
	// index finds the group for the nth time that a release gives a value.
	index map[occurrence[T]]int
}

type occurrence[T comparable] struct {
	value T
	nth   int
}

type group[T comparable] struct {
	value    T
	releases []string
}

func (g group[T]) list() string { return strings.Join(g.releases, ", ") }

// add takes all the values of one release.
func (g *groups[T]) add(release string, values ...T) {
	if g.index == nil {
		g.index = map[occurrence[T]]int{}
	}
	times := map[T]int{}
	for _, value := range values {
		key := occurrence[T]{value: value}
		if g.steady != nil {
			key.value = g.steady(value)
		}
		times[key.value]++
		key.nth = times[key.value]
		i, known := g.index[key]
		if !known {
			i, g.all = len(g.all), append(g.all, group[T]{value: value})
			g.index[key] = i
		}
		g.all[i].releases = append(g.all[i].releases, release)
	}
}

// byChance matches what a server makes up: a UID, a time, and the end of a generated name.
var byChance = regexp.MustCompile(`[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{4}-\d\d-\d\dT[\d:.]+Z|([a-z.-]\d*)[bcdfghjklmnpqrstvwxz2456789]{5}\b`)

func steadyText(text string) string { return byChance.ReplaceAllString(text, "$1*") }

func steadyFinding(f check.Finding) check.Finding {
	f.Message = steadyText(f.Message)
	return f
}

// labelled returns the findings, and names the releases in each that not all of them gave.
func labelled(findings groups[check.Finding], releases int) []check.Finding {
	var all []check.Finding
	for _, g := range findings.all {
		if len(g.releases) < releases {
			g.value.Message = "on " + g.list() + ": " + g.value.Message
		}
		all = append(all, g.value)
	}
	return all
}
