package pipelinetest

import (
	"errors"
	"fmt"
	"testing"

	"github.com/admitsim/admitsim/internal/expect"
	"github.com/admitsim/admitsim/pipeline"
)

// An Expectation is the verdict that a test wants, and what must hold beside it. It is
// immutable, and can be checked any number of times. The zero value fails every check.
type Expectation struct {
	want    expect.Expectation
	written callers
}

// Allowed wants the request to be admitted, and every matcher to hold. It fails if the
// server pruned a field that no [Pruned] names, which is most often a misspelling. It also
// fails if the server dropped an update's edit to the status, unless a matcher looks at the status.
func Allowed(matchers ...Matcher) Expectation {
	return Expectation{expect.Allowed(unwrap(matchers)...), here()}
}

// Denied wants the request to be refused. Its matchers describe one violation, and at
// least one of them must give a reason: [At], [Containing], [By], [InStage], [Code],
// [Message] or [MessageContaining]. Any other violation fails the test, unless [All] lists
// it or [AllowOthers] is given.
func Denied(matchers ...Matcher) Expectation {
	return Expectation{expect.Denied(unwrap(matchers)...), here()}
}

// All wants everything that its parts want. Each [Denied] in it needs a violation of
// its own, in any order:
//
//	All(Denied(At("spec.name")), Denied(At("spec.replicas")))
func All(parts ...Expectation) Expectation {
	wants := make([]expect.Expectation, len(parts))
	for i, part := range parts {
		wants[i] = part.want
	}
	return Expectation{expect.All(wants...), here()}
}

// Check returns nil if the result is as wanted. Otherwise its error says what differs
// and why, or what is wrong with the expectation. The wording is for a person to read,
// and may change. It suits any assertion library:
//
//	require.NoError(t, want.Check(result))
//	Expect(want.Check(result)).To(Succeed())
func (e Expectation) Check(result *pipeline.Result) error { return e.check(result, expect.Settings{}) }

// process is the run of all the tests that have a name.
var process expect.Run

func (e Expectation) checkIn(t testing.TB, result *pipeline.Result) error {
	return e.check(result, expect.Settings{Run: &process, Case: t.Name()})
}

func (e Expectation) check(result *pipeline.Result, settings expect.Settings) (err error) {
	if settings.UpdateGolden, err = updatesGolden(); err == nil {
		err = e.want.Check(result, settings)
	}
	if failure := new(expect.Failure); err == nil || errors.As(err, &failure) {
		return err
	}
	return mistake(err)
}

func mistake(err error) error { return fmt.Errorf("mistake in the test: %w", err) }
