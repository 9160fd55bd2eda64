package property

import (
	"context"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/pipeline"
)

// Check fails t with the smallest object of the kind that breaks a property, once for each
// distinct bug. It also fails if no property is given, or if it finds no object that p admits.
// Under go test -v it says how many objects were admitted, and which fields none of them had.
func Check(t testing.TB, p *pipeline.Pipeline, kind schema.GroupVersionKind, opts ...Option) {
	t.Helper()
	// Not the test's context, which has ended by the time that its clean-ups run.
	report, err := Search(context.Background(), p, kind, opts...)
	for _, finding := range report.Findings {
		t.Errorf("%s", finding)
	}
	if report.Tried > 0 {
		t.Logf("%s: %s", kind.Kind, report.summary())
	}
	if err != nil {
		t.Fatalf("cannot check the properties of %s: %s", kind.Kind, textsafe.Block(err.Error()))
	}
}

// Search is [Check] for a tool. An error means that the search could not be made or finished, so
// the lack of findings beside it says nothing. The report has what was found until then.
func Search(ctx context.Context, p *pipeline.Pipeline, kind schema.GroupVersionKind, opts ...Option) (Report, error) {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	s, err := newSearch(ctx, abort, p, kind, opts)
	if err != nil {
		return Report{}, err
	}
	err = s.run()
	return s.report(), err
}
