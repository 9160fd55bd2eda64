package pipelinetest

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/admitsim/admitsim/internal/expect"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// New is [pipeline.New], but ends the test on an error.
func New(t testing.TB, opts ...pipeline.Option) *pipeline.Pipeline {
	t.Helper()
	p, err := pipeline.New(opts...)
	if err != nil {
		t.Fatal(logged(fmt.Errorf("cannot make the pipeline:\n%w", err)))
	}
	return p
}

// A Case is a request and what should come of it.
type Case struct {
	// Name names the subtest, and differs from those of the other cases.
	Name    string
	Request pipeline.Request
	Want    Expectation
	// Options make a variant of the pipeline for this case; see [pipeline.Pipeline.With].
	Options []pipeline.Option
}

// Run runs each case as a subtest, in order. No case sees what another one saved. A
// failure is reported at the line of the case's Want.
func Run(t *testing.T, p *pipeline.Pipeline, cases []Case) {
	t.Helper()
	if p == nil {
		t.Fatal(mistake(errors.New("the pipeline is nil")))
	}
	runTable(t, here(), cases, func(c Case) (*pipeline.Result, error) {
		if len(c.Options) == 0 {
			return admit(p, c.Request)
		}
		variant, err := p.With(c.Options...)
		if err != nil {
			return nil, fmt.Errorf("cannot make the case's pipeline:\n%w", err)
		}
		return admit(variant, c.Request)
	})
}

// RunOn is [Run] on a cluster, for webhooks that read it through a client or a manager's
// cache. What a case stores stays for the next; [pipeline.DryRun] and [pipeline.AsNew]
// keep cases apart. A case can have no Options.
func RunOn(t *testing.T, cluster *pipeline.Cluster, cases []Case) {
	t.Helper()
	runTable(t, here(), cases, func(c Case) (*pipeline.Result, error) {
		if len(c.Options) > 0 {
			return nil, mistake(errors.New("a case on a cluster can have no Options; use pipeline.Given, or Run"))
		}
		return admit(cluster, c.Request)
	})
}

func runTable(t *testing.T, table callers, cases []Case, send func(Case) (*pipeline.Result, error)) {
	t.Helper()
	if err := checkTable(cases); err != nil {
		t.Fatal(logged(mistake(err)))
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			if err := c.run(t, send); err != nil {
				failAt(t, c.Want.written.lineIn(table), printed(err))
			}
		})
	}
}

func checkTable(cases []Case) error {
	if len(cases) == 0 {
		return errors.New("there are no cases")
	}
	var errs []error
	named := map[string]int{}
	for i, c := range cases {
		if first, taken := named[c.Name]; c.Name == "" {
			errs = append(errs, fmt.Errorf("case %d has no Name", i+1))
		} else if taken {
			errs = append(errs, fmt.Errorf("cases %d and %d are both named %q", first+1, i+1, c.Name))
		} else {
			named[c.Name] = i
		}
	}
	return errors.Join(errs...)
}

func (c Case) run(t *testing.T, send func(Case) (*pipeline.Result, error)) error {
	if err := c.Want.want.Mistake(); err != nil {
		return mistake(err)
	}
	result, err := send(c)
	if err != nil {
		return err
	}
	return c.Want.checkIn(t, result)
}

// A Target is a pipeline or a cluster.
type Target interface {
	*pipeline.Pipeline | *pipeline.Cluster
	Admit(context.Context, pipeline.Request) (*pipeline.Result, error)
}

// Admit returns the result of a request, whether it was allowed or denied. It ends the
// test if no verdict could be given.
func Admit[T Target](t testing.TB, target T, r pipeline.Request) *pipeline.Result {
	t.Helper()
	result, err := admit(target, r)
	if err != nil {
		t.Fatal(logged(err))
	}
	return result
}

// Require is [Admit], but also ends the test if the result is not as wanted.
func Require[T Target](t testing.TB, target T, r pipeline.Request, want Expectation) *pipeline.Result {
	t.Helper()
	result := Admit(t, target, r)
	if err := want.checkIn(t, result); err != nil {
		t.Fatal(logged(err))
	}
	return result
}

func admit[T Target](target T, r pipeline.Request) (*pipeline.Result, error) {
	if target == nil {
		return nil, mistake(errors.New("the pipeline or cluster is nil"))
	}
	// Not the test's context, which has ended by the time that its clean-ups run.
	result, err := target.Admit(context.Background(), r)
	if err != nil {
		return nil, fmt.Errorf("the request could not be judged:\n%w", err)
	}
	return result, nil
}

// logged returns the text of an error for t.Log, which indents all lines but the first.
func logged(err error) string {
	if failure := new(expect.Failure); errors.As(err, &failure) {
		return failure.Headline + "\n" + failure.Body
	}
	return textsafe.Block(err.Error())
}

// printed is logged, with the indentation that t.Log would add.
func printed(err error) string { return explain.Indent(logged(err))[len("    "):] }
