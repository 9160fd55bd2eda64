// Package compare sends the same requests to a real server and to a subject,
// and reports where their answers differ. It forgives what a replay of
// recorded cases forgives, and in a generated request any wording that the real
// server itself uses.
package compare

import (
	"context"
	"fmt"

	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/internal/replay"
)

// A Pair is a client of each server.
type Pair struct {
	real, subject *replay.Client
}

// A Difference is the error for a request that the two servers answered differently.
type Difference struct {
	Request string
	Diff    string

	// got is the subject's answer.
	got replay.Answer
}

func (d *Difference) Error() string {
	return fmt.Sprintf("%s (-real +subject):\n%s", d.Request, d.Diff)
}

// NewPair returns clients of both servers. Close it after use.
func NewPair(realConfig, subjectConfig *rest.Config, opts replay.Options) (*Pair, error) {
	realClient, err := replay.NewClient(realConfig, opts)
	if err != nil {
		return nil, err
	}
	subjectClient, err := replay.NewClient(subjectConfig, opts)
	if err != nil {
		return nil, err
	}
	return &Pair{realClient, subjectClient}, nil
}

// Close closes the connections to both servers.
func (p *Pair) Close() {
	p.real.Close()
	p.subject.Close()
}

// Do sends a step to both servers and returns the real one's answer, with a *Difference if the subject's is another.
func (p *Pair) Do(ctx context.Context, step replay.Step) (replay.Answer, error) {
	return p.Ask(step.String(), func(c *replay.Client) (replay.Answer, error) { return c.Do(ctx, step) })
}

// Ask is Do for a request that is not a plain step.
func (p *Pair) Ask(request string, ask func(*replay.Client) (replay.Answer, error)) (replay.Answer, error) {
	want, err := ask(p.real)
	if err != nil {
		return want, fmt.Errorf("%s, on the real server: %w", request, err)
	}
	got, err := ask(p.subject)
	if err != nil {
		return want, fmt.Errorf("%s, on the subject: %w", request, err)
	}
	if diff := replay.Diff(want, got); diff != "" {
		return want, &Difference{request, diff, got}
	}
	return want, nil
}
