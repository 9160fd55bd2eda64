package compare

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/admitsim/admitsim/conformance/generate"
	"github.com/admitsim/admitsim/internal/replay"
)

const (
	stepsPerScenario = 200
	shrinkTrials     = 300
	// caseGroup is the API group in a case that is kept. A run takes a group of
	// its own, since a real server is slow to let go of a deleted definition.
	caseGroup = "generated.example.com"
)

var errDefinitionRefused = errors.New("both servers refuse the definition")

// A Tally counts requests by the real server's answer.
type Tally struct {
	Admitted, Denied int
	Codes            map[int]int
}

// Total returns the number of requests.
func (t *Tally) Total() int { return t.Admitted + t.Denied }

func (t *Tally) add(answer replay.Answer) {
	if answer.Admitted() {
		t.Admitted++
	} else {
		t.Denied++
	}
	if t.Codes == nil {
		t.Codes = map[int]int{}
	}
	t.Codes[answer.Code]++
}

// Scenario runs one generated scenario, and counts its requests in tally. It
// stops at the first *Difference, and returns it with the case that led there.
func (p *Pair) Scenario(ctx context.Context, seed, number uint64, tally *Tally) (replay.Case, error) {
	group := freshGroup()
	scenario := generate.New(seed, number, group)
	c := replay.Case{
		About: fmt.Sprintf("Generated scenario %d of seed %d.", number, seed),
		Setup: []json.RawMessage{scenario.Definition()},
	}
	err := p.withDefinition(ctx, c.Setup[0], func() error {
		for range stepsPerScenario {
			step := scenario.Next()
			c.Steps = append(c.Steps, step)
			answer, err := p.doGenerated(ctx, step)
			tally.add(answer)
			if err != nil {
				return err
			}
			scenario.Observe(answer)
		}
		return nil
	})
	if errors.Is(err, errDefinitionRefused) {
		err = nil // the servers agree, and there is nothing more to ask them
	}
	return regroup(c, group, caseGroup), err
}

// Shrink returns a smaller case whose last step the servers still answer differently.
func (p *Pair) Shrink(ctx context.Context, c replay.Case) replay.Case {
	return generate.Shrink(c, shrinkTrials, func(candidate replay.Case) bool {
		candidate = regroup(candidate, caseGroup, freshGroup())
		lastDiffers := false
		// Any other error means that the edit broke the case, so it is not kept.
		_ = p.withDefinition(ctx, candidate.Setup[0], func() error {
			for i, step := range candidate.Steps {
				if _, err := p.doGenerated(ctx, step); err != nil {
					_, differs := errors.AsType[*Difference](err)
					lastDiffers = differs && i == len(candidate.Steps)-1
					return err
				}
			}
			return nil
		})
		return lastDiffers
	})
}

func (p *Pair) withDefinition(ctx context.Context, definition json.RawMessage, run func() error) error {
	answer, err := p.Define(ctx, replay.Step{Verb: "create", Object: definition})
	if err != nil {
		return err
	}
	if !answer.Admitted() {
		return errDefinitionRefused
	}
	err = run()
	for _, client := range []*replay.Client{p.real, p.subject} {
		err = errors.Join(err, undefine(ctx, client, definition))
	}
	return err
}

// undefine removes a definition at once. Without its finalizer it does not wait for its objects to go.
func undefine(ctx context.Context, c *replay.Client, definition json.RawMessage) error {
	for _, step := range []replay.Step{
		{Verb: "delete", Object: definition},
		{Verb: "patch", Object: definition, PatchType: "merge", Patch: json.RawMessage(`{"metadata": {"finalizers": null}}`)},
	} {
		if _, err := c.Do(ctx, step); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pair) doGenerated(ctx context.Context, step replay.Step) (replay.Answer, error) {
	if strings.Contains(string(step.Object), `"CustomResourceDefinition"`) {
		return p.Define(ctx, step)
	}
	return p.Do(ctx, step)
}

func freshGroup() string { return "g" + strings.ToLower(rand.Text()[:8]) + ".example.com" }

// regroup returns a copy of the case in another API group.
func regroup(c replay.Case, from, to string) replay.Case {
	replace := func(text json.RawMessage) json.RawMessage {
		return json.RawMessage(strings.ReplaceAll(string(text), from, to))
	}
	out := replay.Case{About: c.About, Setup: []json.RawMessage{replace(c.Setup[0])}}
	for _, step := range c.Steps {
		step.Object = replace(step.Object)
		out.Steps = append(out.Steps, step)
	}
	return out
}
