package replay

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// ErrNotRecorded is the error for a case that, as it now stands, no server of some release has answered.
var ErrNotRecorded = errors.New("not recorded")

// RefusedError is the error for an object that Create could not create.
type RefusedError struct {
	Object string
	Response
}

func (e *RefusedError) Error() string {
	return fmt.Sprintf("creating %s: %d %.2000s", e.Object, e.Code, e.Body)
}

// An Outcome is what a server did with a whole case.
type Outcome struct {
	Answers []Answer
	// Refused is set instead if the server refused an object of the setup, as an older
	// release does with a kind that it lacks. It names the object and the status code.
	Refused string
}

// OutcomeOf takes what Run returns.
func OutcomeOf(answers []Answer, err error) (Outcome, error) {
	if refusal, ok := errors.AsType[*RefusedError](err); ok {
		return Outcome{Refused: fmt.Sprintf("%s: %d", refusal.Object, refusal.Code)}, nil
	}
	return Outcome{Answers: answers}, err
}

// olderFile is NAME.older.json: where the older releases differ from the newest.
type olderFile struct {
	// Requests is a digest of the case, by which a later change to it shows.
	Requests    string       `json:"requests"`
	Releases    []string     `json:"releases"`
	Differences []difference `json:"differences,omitempty"`
}

// difference is one answer, or a refusal of the setup, and the releases that gave it.
type difference struct {
	Step     int      `json:"step,omitempty"`
	Releases []string `json:"releases"`
	Refused  string   `json:"refused,omitempty"`
	Answer   *Answer  `json:"answer,omitempty"`
}

// RecordedOn returns what the real server of an older release, such as "1.35", did with the case.
func (c *Case) RecordedOn(release string) (Outcome, error) {
	answers, err := c.Recorded()
	if err != nil {
		return Outcome{}, err
	}
	older, err := c.readOlder()
	if err != nil {
		return Outcome{}, err
	}
	if !slices.Contains(older.Releases, release) {
		return Outcome{}, fmt.Errorf("%s is %w on %s", c.Path, ErrNotRecorded, release)
	}
	for _, d := range older.Differences {
		switch {
		case !slices.Contains(d.Releases, release):
		case d.Refused != "":
			return Outcome{Refused: d.Refused}, nil
		case d.Answer == nil || d.Step < 1 || d.Step > len(answers):
			return Outcome{}, fmt.Errorf("%s: step %d has no answer, or is not in the case", c.olderPath(), d.Step)
		default:
			answers[d.Step-1] = *d.Answer
		}
	}
	return Outcome{Answers: answers}, nil
}

// RecordOn writes beside the case where the outcome on an older release differs from the
// recorded answers. It must come from a real server.
func (c *Case) RecordOn(release string, outcome Outcome) error {
	newest, err := c.Recorded()
	if err != nil {
		return err
	}
	older, err := c.readOlder()
	if err != nil {
		return err
	}
	older.begin(release)
	if outcome.Refused != "" {
		older.add(release, difference{Refused: outcome.Refused})
	}
	for i, answer := range outcome.Answers {
		if Diff(newest[i], answer) != "" {
			older.add(release, difference{Step: i + 1, Answer: &answer})
		}
	}
	return os.WriteFile(c.olderPath(), encodeJSON(older), 0o644)
}

// begin lists a release, with no differences yet.
func (f *olderFile) begin(release string) {
	f.Releases = with(f.Releases, release)
	for i := range f.Differences {
		f.Differences[i].Releases = slices.DeleteFunc(f.Differences[i].Releases, func(r string) bool { return r == release })
	}
	f.Differences = slices.DeleteFunc(f.Differences, func(d difference) bool { return len(d.Releases) == 0 })
}

func (f *olderFile) add(release string, d difference) {
	i := slices.IndexFunc(f.Differences, func(other difference) bool {
		return other.Step == d.Step && other.Refused == d.Refused && (d.Answer == nil || Diff(*other.Answer, *d.Answer) == "")
	})
	if i < 0 {
		i, f.Differences = len(f.Differences), append(f.Differences, d)
	}
	f.Differences[i].Releases = with(f.Differences[i].Releases, release)
	slices.SortFunc(f.Differences, func(a, b difference) int { return cmp.Or(a.Step-b.Step, slices.Compare(a.Releases, b.Releases)) })
}

func with(releases []string, release string) []string {
	return slices.Compact(slices.Sorted(slices.Values(append(releases, release))))
}

// readOlder takes a file that is missing, or is for other requests, as an empty one.
func (c *Case) readOlder() (*olderFile, error) {
	requests := *c
	requests.About, requests.Source = "", ""
	empty := &olderFile{Requests: fmt.Sprintf("%.8x", sha256.Sum256(encodeJSON(requests)))}
	data, err := os.ReadFile(c.olderPath())
	if errors.Is(err, fs.ErrNotExist) {
		return empty, nil
	}
	var older olderFile
	if err == nil {
		err = decodeJSON(data, &older)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.olderPath(), err)
	}
	if older.Requests != empty.Requests {
		return empty, nil
	}
	return &older, nil
}

func (c *Case) olderPath() string { return strings.TrimSuffix(c.Path, ".yaml") + ".older.json" }
