package pipelinetest

import (
	"github.com/admitsim/admitsim/internal/expect"
	"github.com/admitsim/admitsim/pipeline"
)

// A Matcher is one thing that [Allowed] or [Denied] wants. A matcher in the wrong one
// of the two, or with an empty argument, is a mistake that fails the test.
type Matcher struct{ matcher expect.Matcher }

func unwrap(matchers []Matcher) []expect.Matcher {
	inner := make([]expect.Matcher, len(matchers))
	for i, m := range matchers {
		inner[i] = m.matcher
	}
	return inner
}

// At wants the violation to be about exactly this field, not one below
// it. A CEL rule's violation is at the field that has the rule, unless its fieldPath
// says otherwise. The path "." stands for a violation that names no field, as most of
// those from webhooks and policies do.
//
// Only for [Denied].
func At(path string) Matcher { return Matcher{expect.At(path)} }

// Containing wants text in the violation, which reads "field: message".
//
// Only for [Denied].
func Containing(text string) Matcher { return Matcher{expect.Containing(text)} }

// By wants the violation to come from the webhook, policy, in-tree
// plugin, function or CRD of this name.
//
// Only for [Denied].
func By(name string) Matcher { return Matcher{expect.By(name)} }

// InStage wants the violation to come from this stage.
//
// Only for [Denied].
func InStage(stage pipeline.Stage) Matcher { return Matcher{expect.InStage(string(stage))} }

// Message wants the server's whole message, as Result.Err has it. Since
// that pins the answer word for word, no violation counts as unexpected beside it.
//
// Only for [Denied].
func Message(text string) Matcher { return Matcher{expect.Message(text)} }

// MessageContaining wants each text in the server's whole message, as Result.Err has it. That is
// how most envtest suites assert. As with [Message], no violation counts as unexpected beside it.
//
// Only for [Denied].
func MessageContaining(texts ...string) Matcher { return Matcher{expect.MessageContaining(texts...)} }

// AllowOthers tolerates the violations that the case does not describe.
//
// Only for [Denied].
func AllowOthers() Matcher { return Matcher{expect.AllowOthers()} }

// Code wants this HTTP status: 200 to 299 in [Allowed], and above that in [Denied].
func Code(status int) Matcher { return Matcher{expect.Code(status)} }

// Warning wants a warning with text in it, beside either verdict.
func Warning(text string) Matcher { return Matcher{expect.Warning(text)} }

// NoWarnings wants no warning, beside either verdict.
func NoWarnings() Matcher { return Matcher{expect.NoWarnings()} }

// Pruned wants this unknown field to have been dropped, beside either verdict.
func Pruned(path string) Matcher { return Matcher{expect.Pruned(path)} }

// Ran wants the webhook, policy, in-tree plugin or function of this name to have run,
// whatever came of it, beside either verdict.
func Ran(name string) Matcher { return Matcher{expect.Ran(name)} }

// DidNotRun is the opposite of [Ran]. A name that is neither in the trace nor that of
// a loaded webhook or policy is a mistake, so a misspelt one cannot pass.
func DidNotRun(name string) Matcher { return Matcher{expect.DidNotRun(name)} }

// Field wants this value in the saved object. The two are compared as
// JSON, so 3, int64(3) and 3.0 are equal, integers keep all 64 bits, and value can be a
// map, a slice or a typed value such as a resource.Quantity. A map or a slice must be
// equal as a whole. nil wants a null; for a field that is not set, use [Absent].
//
// Only for [Allowed].
func Field(path string, value any) Matcher { return Matcher{expect.Field(path, value)} }

// Present wants the saved object to have this field, with any value.
//
// Only for [Allowed].
func Present(path string) Matcher { return Matcher{expect.Present(path)} }

// Absent wants the saved object not to have this field. A path that the
// request did not have, and that misspells a field of the schema, is a mistake.
//
// Only for [Allowed].
func Absent(path string) Matcher { return Matcher{expect.Absent(path)} }

// Gone wants no object to be left, as after a delete that no finalizer
// holds up.
//
// Only for [Allowed].
func Gone() Matcher { return Matcher{expect.Gone()} }

// Golden wants the saved object to equal the manifest in a file. They
// are compared as values, so the file's layout and comments do not matter.
//
// The metadata that the server sets is left out: uid, resourceVersion, generation,
// managedFields, and the times of creation and deletion. Generated names, the times of
// conditions and the values at the paths in ignore must be there, but can be anything.
// So can the values of a Secret, which are masked in the file.
//
// A missing file fails the test. See [UpdateGolden] for writing it.
//
// Only for [Allowed].
func Golden(file string, ignore ...string) Matcher { return Matcher{expect.Golden(file, ignore...)} }
