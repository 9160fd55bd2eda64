package replay

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"

	"github.com/google/go-cmp/cmp"
)

// storedAsBody stands for a stored object that equals the response's body.
const storedAsBody = "as body"

// An Answer is what a server did with one step, with everything masked that
// varies from run to run. Its numbers are json.Number.
type Answer struct {
	Code int `json:"code"`
	// Body is decoded JSON, or the text of a response that is not JSON.
	Body any `json:"body"`
	// Warnings are the Warning headers, sorted.
	Warnings []string `json:"warnings"`
	// Reviews are the admission requests that the case's webhooks received.
	Reviews []any `json:"reviews"`
	// Stored is what a read returns afterwards: an object, nil or "as body".
	Stored any `json:"stored"`
	// Written tells whether Stored changed. It is nil unless the step writes to a named object.
	Written *bool `json:"written"`
}

// Admitted reports whether the request succeeded.
func (a Answer) Admitted() bool { return a.Code >= 200 && a.Code < 300 }

// Message returns the message of the Status in the body, if there is one.
func (a Answer) Message() string { return lookup[string](a.Body, "message") }

// StoredObject returns Stored, with the body in place of "as body".
func (a Answer) StoredObject() any {
	if a.Stored == storedAsBody {
		return a.Body
	}
	return a.Stored
}

// recorded returns the answer as it stands in a want.json file.
func (a Answer) recorded() map[string]any {
	warnings := make([]any, len(a.Warnings))
	for i, warning := range a.Warnings {
		warnings[i] = warning
	}
	out := map[string]any{"code": a.Code, "body": a.Body, "warnings": warnings}
	if len(a.Reviews) > 0 {
		out["reviews"] = a.Reviews
	}
	if a.Written != nil {
		out["stored"], out["written"] = a.Stored, *a.Written
	}
	return out
}

// Equal reports whether two answers are the same.
func Equal(a, b Answer) bool { return reflect.DeepEqual(a.recorded(), b.recorded()) }

// Diff returns the lines that differ between two answers, or "" if they are equal.
func Diff(want, got Answer) string {
	if Equal(want, got) {
		return ""
	}
	diff := cmp.Diff(string(encodeJSON(want.recorded())), string(encodeJSON(got.recorded())))
	if want.Code != got.Code {
		diff = fmt.Sprintf("want %d %s\ngot  %d %s\n%s", want.Code, want.Message(), got.Code, got.Message(), diff)
	}
	return diff
}

// Recorded returns the real server's answer to each step.
func (c *Case) Recorded() ([]Answer, error) {
	data, err := os.ReadFile(c.wantPath())
	if err != nil {
		return nil, err
	}
	var answers []Answer
	if err := decodeJSON(data, &answers); err != nil {
		return nil, fmt.Errorf("%s: %w", c.wantPath(), err)
	}
	if len(answers) != len(c.Steps) {
		return nil, fmt.Errorf("%s: %d steps, but %d recorded answers", c.Path, len(c.Steps), len(answers))
	}
	return answers, nil
}

// Compare returns an error that shows each step whose answer is not the recorded one.
func (c *Case) Compare(got []Answer) error {
	want, err := c.Recorded()
	if err != nil {
		return err
	}
	if len(got) != len(want) {
		return fmt.Errorf("%s: %d steps, but %d answers", c.Path, len(c.Steps), len(got))
	}
	var differences []error
	for i, step := range c.Steps {
		if diff := Diff(want[i], got[i]); diff != "" {
			differences = append(differences, fmt.Errorf("%s step %d, %s (-want +got):\n%s", c.Path, i+1, step, diff))
		}
	}
	return errors.Join(differences...)
}

// Record writes the answers beside the case. They must come from a real server.
func (c *Case) Record(answers []Answer) error {
	recorded := make([]any, len(answers))
	for i, answer := range answers {
		recorded[i] = answer.recorded()
	}
	return os.WriteFile(c.wantPath(), encodeJSON(recorded), 0o644)
}

func (c *Case) wantPath() string { return strings.TrimSuffix(c.Path, ".yaml") + ".want.json" }
