package compare

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"strings"
	"time"

	"github.com/admitsim/admitsim/conformance/generate"
	"github.com/admitsim/admitsim/internal/replay"
)

const (
	// caseTag is the tag in a case that is kept. Each run takes a fresh one, since a real
	// server is slow to let go of a definition, and never lets go of a namespace.
	caseTag = "scenario0"
	// rewordings is how often the real server is asked again for the subject's wording.
	rewordings = 100
	// attempts is how often a scenario is started, if a new second comes between the two servers.
	attempts = 5
)

// A Tally counts requests by the real server's answer.
type Tally struct {
	Admitted, Denied int
	Codes            map[int]int
	// Reworded counts those to which the real server gave the subject's answer only when it was asked again.
	Reworded int
	// Newer counts those that the subject answered in the words of a newer release than the real server's.
	Newer int
	// Restarted counts the scenarios that were started again.
	Restarted int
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

// Scenario runs the scenario that newScenario makes for a tag, and counts its requests in
// tally. It stops at the first *Difference, and returns it with the case that led there.
//
// Some kinds store the time in a field that a comparison does not mask, and the times in
// managedFields decide whether a later update is a write. So if the two servers were ever
// asked in different seconds, the scenario starts again, and must then pass.
func (p *Pair) Scenario(ctx context.Context, newScenario func(tag string) generate.Scenario, tally *Tally) (replay.Case, error) {
	for attempt := 1; ; attempt++ {
		before := *tally
		before.Codes = maps.Clone(tally.Codes)
		c, clocksAgreed, err := p.attempt(ctx, newScenario, tally)
		if _, differs := errors.AsType[*Difference](err); !differs || clocksAgreed || attempt == attempts {
			return c, err
		}
		*tally = before
		tally.Restarted++
	}
}

func (p *Pair) attempt(ctx context.Context, newScenario func(tag string) generate.Scenario, tally *Tally) (_ replay.Case, clocksAgreed bool, _ error) {
	tag, clocksAgreed := freshTag(), true
	scenario := newScenario(tag)
	c := scenario.Start()
	err := p.withSetup(ctx, &c, func() error {
		for range scenario.Length() {
			step := scenario.Next()
			c.Steps = append(c.Steps, step)
			second := time.Now().Unix()
			answer, err := p.doGenerated(ctx, step, tally)
			if clocksAgreed = clocksAgreed && time.Now().Unix() == second; err != nil {
				return err
			}
			scenario.Observe(answer)
		}
		return nil
	})
	if errors.Is(err, errDefinitionRefused) {
		err = nil // the servers agree, and there is nothing more to ask them
	}
	return retag(c, tag, caseTag), clocksAgreed, err
}

// recurs runs a case afresh, and reports whether its last step, and no other, is answered differently.
func (p *Pair) recurs(ctx context.Context, c replay.Case) bool {
	c = retag(c, caseTag, freshTag())
	lastDiffers := false
	// Any other error means that the case is broken.
	_ = p.withSetup(ctx, &c, func() error {
		for i, step := range c.Steps {
			if _, err := p.doGenerated(ctx, step, &Tally{}); err != nil {
				_, differs := errors.AsType[*Difference](err)
				lastDiffers = differs && i == len(c.Steps)-1
				return err
			}
		}
		return nil
	})
	return lastDiffers
}

// Shrink returns a smaller case whose last step the servers still answer differently.
func (p *Pair) Shrink(ctx context.Context, c replay.Case) replay.Case {
	trials := 300
	if c.Webhooks != nil { // each trial waits for the real server to load its policies
		trials = 40
	}
	return generate.Shrink(c, trials, func(candidate replay.Case) bool { return p.recurs(ctx, candidate) })
}

// doGenerated is Do, but a real server words some messages by map order. So if the request
// left nothing behind, the subject's answer is right if the real server ever gives it.
func (p *Pair) doGenerated(ctx context.Context, step replay.Step, tally *Tally) (replay.Answer, error) {
	if isDefinition(step.Object) && !step.DryRun {
		answer, err := p.Define(ctx, step)
		tally.add(answer)
		return answer, err
	}
	want, err := p.Do(ctx, step)
	tally.add(want)
	difference, differs := errors.AsType[*Difference](err)
	if differs && isNewerWording(step, want, difference.got) {
		tally.Newer++
		return want, nil
	}
	repeatable := func(a replay.Answer) bool { return step.DryRun || !a.Admitted() }
	if !differs || want.Admitted() != difference.got.Admitted() || !repeatable(want) {
		return want, err
	}
	for range rewordings {
		again, failure := p.real.Do(ctx, step)
		if failure != nil || again.Admitted() != want.Admitted() {
			return want, errors.Join(failure, err)
		}
		if replay.Equal(again, difference.got) {
			tally.Reworded++
			return want, nil
		}
	}
	return want, err
}

func freshTag() string { return "g" + strings.ToLower(rand.Text()[:len(caseTag)-1]) }

// retag returns a copy of the case with another tag.
func retag(c replay.Case, from, to string) replay.Case {
	replace := func(text json.RawMessage) json.RawMessage {
		if text == nil {
			return nil
		}
		return json.RawMessage(strings.ReplaceAll(string(text), from, to))
	}
	out := replay.Case{About: c.About, Webhooks: c.Webhooks}
	for _, object := range c.Setup {
		out.Setup = append(out.Setup, replace(object))
	}
	for _, step := range c.Steps {
		step.Object, step.Body, step.Patch = replace(step.Object), replace(step.Body), replace(step.Patch)
		step.Subresource = strings.ReplaceAll(step.Subresource, from, to)
		out.Steps = append(out.Steps, step)
	}
	return out
}
