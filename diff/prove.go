package diff

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/pipeline"
)

// maxWitnesses is how many of the objects that a search finds are sent to the pipelines.
// The first nearly always does, but the search knows nothing of metadata or subresources.
const maxWitnesses = 4

// A prover looks for the proof of one change. The stages find a candidate, and the
// pipelines have the last word.
type prover struct {
	*change
	ctx context.Context
	// from admits the examples and to objects to them: the old and the new version, unless
	// the change widens.
	from, to      *version
	finder        *example.Finder
	fromServer    *pipeline.Pipeline
	toServer      *pipeline.Pipeline
	with, without *example.Checker
}

// prove gives c a proof if it can, and then the class and the effects that the proof shows.
func (p *pair) prove(ctx context.Context, c *change) error {
	defer c.mindStatus()
	asked := c.refusal != nil || c.alteration != nil || c.merges || c.unserved
	if !asked || c.old == nil || !c.old.Served || !c.unserved && !c.new.Served {
		return nil
	}
	pr := &prover{change: c, ctx: ctx, from: c.old, to: c.new}
	if c.widens {
		pr.from, pr.to = c.new, c.old
	}
	if twin := p.unprovenTwin(c); twin != nil {
		c.GaveUp = twin.GaveUp
		return nil
	}
	if !p.afford(pr) {
		c.giveUp()
		return nil
	}
	if err := pr.prepare(p.new); err != nil {
		return err
	}
	switch {
	case c.unserved:
		pr.search(func(map[string]any) bool { return true }, pr.showUnserved)
	case c.merges:
		pr.search(pr.isShared, pr.showConflict)
	case c.refusal != nil && c.refusal.field != "":
		pr.search(func(obj map[string]any) bool {
			value, _ := c.path.Get(obj)
			return slices.ContainsFunc(c.values, func(v any) bool { return equal(v, value) })
		}, pr.showRefusal)
	case pr.with != nil:
		pr.search(func(obj map[string]any) bool { return len(pr.blame(obj, nil)) > 0 }, pr.showRefusal)
		if c.transition {
			pr.searchTransitions()
		}
	}
	if c.alteration != nil {
		pr.search(pr.isAltered, pr.showAlteration)
	}
	if pr.finder.GaveUp() && c.Proof == nil && c.Class != Safe {
		c.GaveUp = true
	}
	if c.widens && c.Proof != nil {
		c.Proof.turnRound()
	}
	return ctx.Err()
}

// unprovenTwin returns the change to another version for which the same search has failed,
// so that it need not run to its end again.
func (p *pair) unprovenTwin(c *change) *change {
	same := func(a, b *version) bool {
		return a != nil && b != nil && a.Served && a.hasStatus() == b.hasStatus() && areSame(a.root().At(c.path), b.root().At(c.path))
	}
	for _, twin := range p.changes[:slices.Index(p.changes, c)] {
		if c.Class == NotJudged && twin.Class == NotJudged && twin.Proof == nil && twin.Version != c.Version && twin.Field == c.Field && twin.Summary == c.Summary &&
			same(twin.old, c.old) && same(twin.new, c.new) {
			return twin
		}
	}
	return nil
}

func (pr *prover) prepare(newDefinition *definition) (err error) {
	pr.finder = pr.from.examples()
	pr.finder.GaveUp() // forget the searches before
	if pr.fromServer, err = pr.from.pipeline(); err != nil {
		return err
	}
	if pr.unserved {
		if newDefinition == nil {
			pr.toServer, err = pipeline.New()
			return err
		}
		pr.toServer = newDefinition.loaded
		return nil
	}
	if pr.refusal != nil && pr.refusal.with != nil {
		// A keyword that is not structural by itself leaves the change unproven.
		with, withErr := pr.refusal.compile(pr.refusal.with)
		without, withoutErr := pr.refusal.compile(pr.refusal.without)
		if withErr == nil && withoutErr == nil {
			pr.with, pr.without = with, without
		}
	}
	pr.toServer, err = pr.to.pipeline()
	return err
}

// search hands the objects that meet goal to show, until there is a proof.
func (pr *prover) search(goal example.Goal, show func(obj map[string]any)) {
	if pr.Proof != nil {
		return
	}
	tried := 0
	for obj := range pr.finder.Find(pr.ctx, pr.path, pr.values, pr.hints, goal) {
		show(pr.tidy(obj, nil, goal))
		if tried++; pr.Proof != nil || tried == maxWitnesses {
			return
		}
	}
}

// blame returns what this change, and no other, has against obj.
func (pr *prover) blame(obj, stored map[string]any) (causes []string) {
	if pr.with == nil {
		return nil
	}
	run := func(c *example.Checker) field.ErrorList {
		settler := pr.to.checker()
		if pr.refusal.whole {
			settler = c
		}
		settled, err := settler.Settle(obj)
		var old map[string]any
		if err == nil && stored != nil {
			old, err = settler.Settle(stored)
		}
		switch {
		case err != nil:
			return nil
		case pr.refusal.whole:
			return c.Faults(pr.ctx, settled, old)
		}
		return append(c.Keywords(pr.ctx, settled, old), c.Rules(pr.ctx, settled, old)...)
	}
	faults := run(pr.with)
	if len(faults) > 0 {
		faults = except(faults, run(pr.without))
	}
	return messages(faults)
}

func messages(faults field.ErrorList) (texts []string) {
	for _, fault := range faults {
		texts = append(texts, fault.Error())
	}
	return texts
}

func except(faults, known field.ErrorList) field.ErrorList {
	texts := messages(known)
	return slices.DeleteFunc(faults, func(fault *field.Error) bool { return slices.Contains(texts, fault.Error()) })
}

// tidy makes obj comply with the other changes where it can, so that they do not hide
// this one. A field that only the new version has costs the old one just a warning.
func (pr *prover) tidy(obj, stored map[string]any, goal example.Goal) map[string]any {
	if pr.unserved {
		return obj
	}
	var flaws, own []flaw
	for _, fault := range pr.to.checker().Faults(pr.ctx, obj, stored) {
		path := example.Locate(fault, obj)
		if written, err := fieldref.Parse(fault.Field); err == nil && fault.Type == field.ErrorTypeRequired && len(written) > len(path) {
			path = path.Child(written[len(written)-1].Key)
		}
		switch samples := pr.to.examples().Samples(path); {
		case len(path) == 0 || len(samples) == 0:
		case slices.Equal(path, pr.path): // most often the very fault that is to be shown
			own = append(own, flaw{fault.Field, path, samples})
		default:
			flaws = append(flaws, flaw{fault.Field, path, samples})
		}
	}
	return pr.mend(pr.mend(obj, stored, flaws, goal), stored, own, goal)
}

// A flaw is a value that the other version refuses, and others to try in its place.
type flaw struct {
	field   string
	path    fieldref.Path
	samples []any
}

// mend tries all the flaws at once and then each half, since nearly all can be mended.
func (pr *prover) mend(obj, stored map[string]any, flaws []flaw, goal example.Goal) map[string]any {
	if len(flaws) == 0 {
		return obj
	}
	tries := 1
	if len(flaws) == 1 {
		tries = len(flaws[0].samples)
	}
	for i := range tries {
		edited, fields := obj, map[string]bool{}
		for _, f := range flaws {
			edited, fields[f.field] = example.With(edited, f.path, f.samples[i]), true
		}
		if goal(edited) && len(pr.from.checker().Faults(pr.ctx, edited, stored)) == 0 &&
			!slices.ContainsFunc(pr.to.checker().Faults(pr.ctx, edited, stored), func(f *field.Error) bool { return fields[f.Field] }) {
			return edited
		}
	}
	if half := len(flaws) / 2; half > 0 {
		return pr.mend(pr.mend(obj, stored, flaws[:half], goal), stored, flaws[half:], goal)
	}
	return obj
}

// isAltered reports whether the two versions save obj differently, where this change is.
func (pr *prover) isAltered(obj map[string]any) bool {
	before, beforeErr := pr.from.roundTrip(obj)
	after, afterErr := pr.to.roundTrip(obj)
	if pr.Keyword == "subresources" {
		after = example.With(after, pr.alteration, example.Absent{})
	}
	return beforeErr == nil && afterErr == nil && len(pr.alterations(before, after)) > 0
}

func (pr *prover) alterations(before, after map[string]any) (changes []Change) {
	if pr.alteration == nil || before == nil || after == nil {
		return nil
	}
	for _, d := range fieldref.Diff(before, after) {
		if d.Path.HasPrefix(pr.alteration) {
			changes = append(changes, changeOf(d))
		}
	}
	return changes
}

func changeOf(d fieldref.Change) Change {
	return Change{Field: d.Path.String(), Old: d.Old, New: d.New, Removed: d.Removed}
}

// isShared reports whether the list or the object has a part for one manager to own.
func (pr *prover) isShared(obj map[string]any) bool {
	value, _ := pr.path.Get(obj)
	list, _ := value.([]any)
	fields, _ := value.(map[string]any)
	return len(list)+len(fields) > 0
}

// The bounds of the search for a stored object and an edit.
const (
	maxStored       = 12
	maxEditsPerPair = 150
)

// searchTransitions looks for an update that the old version admits and the rule refuses.
func (pr *prover) searchTransitions() {
	stores := 0
	for stored := range pr.finder.Find(pr.ctx, pr.path, nil, pr.hints, func(map[string]any) bool { return true }) {
		if stores++; pr.Proof != nil || stores > maxStored {
			return
		}
		goal := func(obj map[string]any) bool { return len(pr.blame(obj, stored)) > 0 }
		edits := 0
		for edited := range pr.finder.Vary(pr.ctx, stored, pr.path, nil, pr.hints.Everything()) {
			if edits++; edits > maxEditsPerPair {
				break
			}
			if goal(edited) && len(pr.from.checker().Faults(pr.ctx, edited, stored)) == 0 {
				pr.showTransition(stored, pr.tidy(edited, stored, goal))
				break
			}
		}
	}
}

// mindStatus says that a create does not see what is under a status subresource.
func (c *change) mindStatus() {
	if c.old == nil || c.new == nil || c.old.subresourceFor(c.path) == "" || !c.new.hasStatus() {
		return
	}
	if c.Create.Outcome == Refused || c.Create.Outcome == Pruned {
		c.Stored.Detail += "; in a write to /status: " + c.Create.Detail
		c.Create = Effect{Unaffected, "unaffected, since a create ignores the status"}
	}
}
