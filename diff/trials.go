package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/pipeline"
)

const (
	verbCreate = "create"
	verbUpdate = "update"
	verbApply  = "apply"

	// maxNearby is how many edits of an object are looked at to find one that is valid.
	maxNearby = 60
)

var labelPath = fieldref.Path{}.Child("metadata").Child("labels").Child("edited")

func (t *Trial) request() pipeline.Request {
	var opts []pipeline.RequestOption
	if t.Subresource != "" {
		opts = append(opts, pipeline.Subresource(t.Subresource))
	}
	switch t.Verb {
	case verbCreate:
		return pipeline.Create(sourceOf(t.Object))
	case verbApply:
		return pipeline.Apply(sourceOf(t.Stored), sourceOf(t.Object), append(opts, pipeline.FieldManager("other"))...)
	}
	return pipeline.Update(sourceOf(t.Stored), sourceOf(t.Object), opts...)
}

func labelling(stored map[string]any) Trial {
	return Trial{Name: "add a label", Verb: verbUpdate, Stored: stored, Object: example.With(stored, labelPath, "true")}
}

// applyingLabel is the least that server-side apply can be asked to do with a stored object.
func applyingLabel(stored map[string]any) Trial {
	obj := mapping(stored).Only("apiVersion", "kind")
	obj["metadata"] = map[string]any(mapping(stored).Mapping("metadata").Only("name", "namespace"))
	return Trial{Name: "apply a label", Verb: verbApply, Stored: stored, Object: example.With(obj, labelPath, "true")}
}

func (v *version) editing(path fieldref.Path, stored, edited map[string]any) Trial {
	return Trial{Name: "edit " + cmp.Or(path.String(), "the object"), Verb: verbUpdate, Subresource: v.subresourceFor(path), Stored: stored, Object: edited}
}

// writing is the request that first stores obj: a create, or a write to the status.
func (pr *prover) writing(obj map[string]any) Trial {
	_, hasStatus := obj["status"]
	if pr.from.subresourceFor(pr.path) == "" && (len(pr.path) > 0 || !hasStatus || !pr.from.hasStatus()) {
		return Trial{Name: "create", Verb: verbCreate, Object: obj}
	}
	return Trial{Name: "write the status", Verb: verbUpdate, Subresource: "status", Stored: mapping(obj).Without("status"), Object: obj}
}

func answerOf(result *pipeline.Result) Answer {
	answer := Answer{Allowed: result.Allowed(), Warnings: result.Warnings()}
	if !answer.Allowed {
		answer.Message = result.Err().Error()
	}
	return answer
}

// withoutServerFields leaves out what differs from run to run, or ties obj to one cluster.
func withoutServerFields(obj map[string]any) map[string]any {
	metadata := mapping(obj).Mapping("metadata").Without("uid", "resourceVersion", "generation", "creationTimestamp", "managedFields")
	return example.With(obj, fieldref.Path{}.Child("metadata"), map[string]any(metadata))
}

func savedBy(result *pipeline.Result) map[string]any {
	if obj := result.Object(); obj != nil {
		return withoutServerFields(obj.Object)
	}
	return nil
}

// run sends t to both pipelines. It returns what the first saved, or nil if that refused
// or either gave no verdict, which proves nothing.
func (pr *prover) run(t *Trial) (saved map[string]any) {
	before, err := pr.fromServer.Admit(pr.ctx, t.request())
	if err != nil || !before.Allowed() {
		return nil
	}
	t.Old, saved = answerOf(before), savedBy(before)
	after, err := pr.toServer.Admit(pr.ctx, t.request())
	if pr.unserved && err != nil { // a pipeline has no verdict on what it does not serve
		t.New.Message = fmt.Sprintf("%s is not served in %s", t.Object["kind"], t.Object["apiVersion"])
		t.Causes = []string{t.New.Message}
		return saved
	}
	if err != nil {
		return nil
	}
	t.New, t.Changes = answerOf(after), pr.alterations(saved, savedBy(after))
	own := pr.blame(t.Object, nil)
	if t.Stored != nil {
		own = append(own, pr.blame(t.Object, t.Stored)...)
	}
	if t.Subresource == "status" { // it is validated by itself, so a message names its fields from there on
		for _, text := range own {
			own = append(own, strings.Replace(text, ": status.", ": ", 1))
		}
	}
	for _, cause := range causesOf(after.Err()) {
		onField := pr.refusal != nil && pr.refusal.field != "" && cause.field == pr.refusal.field
		isUntyped := t.Verb == verbApply && pr.Keyword == "type" && strings.Contains(cause.text, "."+lastName(pr.path))
		if onField || isUntyped || slices.Contains(own, cause.text) || pr.merges && strings.Contains(cause.text, upstream.ApplyConflict) {
			t.Causes = append(t.Causes, cause.text)
		}
	}
	return saved
}

func lastName(path fieldref.Path) string {
	for _, step := range slices.Backward(path) {
		if !step.IsIndex {
			return step.Key
		}
	}
	return ""
}

// keep adds t to the proof unless it was refused, and only for other changes.
func (pr *prover) keep(t Trial) bool {
	if !t.Old.Allowed || !t.New.Allowed && len(t.Causes) == 0 {
		return false
	}
	if pr.Proof == nil {
		pr.Proof = &Proof{}
	}
	pr.Proof.Trials = append(pr.Proof.Trials, t)
	return true
}

func (pr *prover) showUnserved(obj map[string]any) {
	if t := (Trial{Name: "create", Verb: verbCreate, Object: obj}); pr.run(&t) != nil && len(t.Causes) > 0 {
		pr.keep(t)
	}
}

// showRefusal shows that obj is refused, and what can still be done with a stored one.
func (pr *prover) showRefusal(obj map[string]any) {
	write := pr.writing(obj)
	stored := pr.run(&write)
	if stored == nil || len(write.Causes) == 0 {
		return
	}
	if pr.keep(write); pr.widens {
		return
	}
	if pr.Class = worse(pr.Class, Breaking); pr.Create.Outcome != Refused {
		pr.Create = createRefused
	}
	label := labelling(stored)
	if pr.run(&label); pr.keep(label) && len(label.Causes) > 0 {
		pr.Stored = Effect{Locked, "can be read, but not edited or even labelled until it complies"}
		return
	}
	if len(pr.blame(stored, nil)) == 0 {
		return // it was saved with what a create now lacks, such as a default
	}
	if pr.Stored.Outcome != Ratcheted && pr.Keyword != "required" {
		pr.Stored = storedRatchets
	}
	if edit, ok := pr.editNearby(stored); ok && len(edit.Causes) > 0 && pr.Keyword != "required" {
		pr.Stored = Effect{Restricted, "can be read and labelled, but an edit of " + pr.ratchetScope() + " must make it comply"}
	}
	if pr.Keyword == "type" {
		if apply := applyingLabel(stored); pr.run(&apply) != nil && len(apply.Causes) > 0 && pr.keep(apply) {
			pr.Stored = storedUntyped
		}
		pr.showEmptied(stored)
	}
}

// showEmptied shows that a stored object or list loses what is inside it with its type.
func (pr *prover) showEmptied(stored map[string]any) {
	pr.alteration = pr.path
	loses := func(obj map[string]any) bool {
		after, err := pr.to.roundTrip(obj)
		return err == nil && slices.ContainsFunc(pr.alterations(obj, after), func(c Change) bool { return c.Removed })
	}
	edits := 0
	for obj := range pr.finder.Vary(pr.ctx, stored, pr.path, nil, pr.hints.Everything()) {
		if edits++; edits > maxNearby {
			return
		}
		if label := labelling(obj); loses(obj) && len(pr.from.checker().Faults(pr.ctx, obj, nil)) == 0 && pr.run(&label) != nil && len(label.Changes) > 0 {
			pr.keep(label)
			pr.Class, pr.Stored = DataLoss, Effect{Pruned, "the fields inside the value are hidden from reads at once, and gone after the next write"}
			return
		}
	}
}

// ratchetScope names what has to stay as it is for a fault to be forgiven: the value, or
// the outermost list above it whose items cannot be paired with the stored ones.
func (pr *prover) ratchetScope() string {
	for i, step := range pr.path {
		if step.IsIndex && listType(pr.to.root().At(pr.path[:i])) != "map" {
			return "any item of " + strings.ReplaceAll(pr.path[:i].String(), "[0]", "[*]")
		}
	}
	return "anything in " + cmp.Or(pr.Field, "the object")
}

// editNearby makes the nearest edit that the old version admits and that leaves the fault.
func (pr *prover) editNearby(stored map[string]any) (Trial, bool) {
	goal := func(obj map[string]any) bool { return len(pr.blame(obj, nil)) > 0 }
	looked := 0
	for path, edited := range pr.finder.Nearby(stored, pr.path) {
		if looked++; looked > maxNearby {
			break
		}
		if goal(edited) && len(pr.from.checker().Faults(pr.ctx, edited, stored)) == 0 {
			edit := pr.from.editing(path, stored, pr.tidy(edited, stored, goal))
			pr.run(&edit)
			return edit, pr.keep(edit)
		}
	}
	return Trial{}, false
}

func (pr *prover) showTransition(obj, edited map[string]any) {
	write := pr.writing(obj)
	stored := pr.run(&write)
	if stored == nil {
		return
	}
	edit := pr.from.editing(pr.path, stored, edited)
	if pr.run(&edit); len(edit.Causes) == 0 {
		return
	}
	pr.keep(edit)
	pr.Class, pr.Stored = Breaking, Effect{Restricted, "an edit that fails the rule is refused; a rule with oldSelf never ratchets"}
	label := labelling(stored)
	if pr.run(&label); pr.keep(label) && len(label.Causes) > 0 {
		pr.Stored = Effect{Locked, "cannot even be labelled while it fails the rule; a rule with oldSelf never ratchets"}
	}
}

// showAlteration shows that obj is saved differently, as a new object or as a stored one.
func (pr *prover) showAlteration(obj map[string]any) {
	write := pr.writing(obj)
	stored := pr.run(&write)
	if stored == nil {
		return
	}
	if len(write.Changes) > 0 {
		pr.keep(write)
	}
	if pr.widens {
		return
	}
	label := labelling(stored)
	if pr.run(&label); len(label.Changes) > 0 || pr.Proof != nil {
		pr.keep(label)
	}
	if pr.Proof != nil {
		pr.Class = worse(pr.Class, pr.ifAltered)
	}
}

// showConflict has a second manager apply its own part of a value.
func (pr *prover) showConflict(obj map[string]any) {
	write := pr.writing(obj)
	stored := pr.run(&write)
	if stored == nil {
		return
	}
	value, _ := pr.path.Get(stored)
	apply := Trial{
		Name: "apply another part of " + pr.path.String() + " as a second manager", Verb: verbApply, Subresource: write.Subresource,
		Stored: stored, Object: example.With(obj, pr.path, pr.finder.Other(pr.path, value)),
	}
	if pr.run(&apply); len(apply.Causes) > 0 {
		pr.keep(apply)
	}
}

// turnRound puts right a proof that was made with the new version in the old one's place.
func (p *Proof) turnRound() {
	for i := range p.Trials {
		t := &p.Trials[i]
		t.Old, t.New = t.New, t.Old
		for j, c := range t.Changes {
			t.Changes[j] = Change{Field: c.Field, Old: c.New, New: c.Old, Removed: c.Old == nil && !c.Removed}
		}
	}
}
