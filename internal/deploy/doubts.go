package deploy

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/pipeline"
)

// An old object may leave open who owns its fields, or some of its values. Then its input is judged under
// several readings of it, and has a verdict only if they agree.

// A reading fills in what an export leaves open. The zero one is the likeliest, and its outcome is reported.
type reading struct {
	ownership client.Ownership
	// sameValues takes the values that a snapshot withholds for those of the input. Otherwise they differ from any.
	sameValues bool
}

// A doubt is another reading, and the old object that calls for it.
type doubt struct {
	reading
	old *object.Given
}

// before returns the export that an input meets, or nil. Only a client meets one that is loaded.
func (c *Check) before(o *object.Given) *object.Given {
	if old := c.deployed.find(o); old != nil && old.Exported {
		return old
	}
	if loaded := c.config.loadedByName[o.Identity()]; c.Via != "" && loaded != nil && loaded.IsExport() {
		return loaded
	}
	return nil
}

func (c *Check) findSuccessors() {
	c.successors = map[*object.Given]*object.Given{}
	for _, o := range slices.Backward(c.inputs) {
		c.successors[c.before(o)] = o
	}
	delete(c.successors, nil)
}

// asRead gives an export the values that the check's reading takes it to have.
func (c *Check) asRead(old *object.Given, export *unstructured.Unstructured) *unstructured.Unstructured {
	if input := c.successors[old]; input != nil && c.reading.sameValues {
		eachWithheld(export.Object, input.Object().Object, "", func(_ string, replacement any) any {
			if text, isText := replacement.(string); isText {
				return text
			}
			return nil
		})
	}
	return export
}

func (c *Check) doubtsAbout(o *object.Given) (doubts []doubt) {
	old := c.before(o)
	if old == nil {
		return nil
	}
	if !old.Mentions(`"fieldsV1"`) {
		var by client.Client
		if c.Via != "" {
			by = c.program.New(c.Settings)
		}
		for _, ownership := range client.OtherOwnerships(old.Object(), by) {
			doubts = append(doubts, doubt{reading{ownership: ownership}, old})
		}
	}
	if old.Mentions(snapshotfile.Withheld) && !c.settings.SkipUnread {
		doubts = append(doubts, doubt{reading{sameValues: true}, old})
	}
	return doubts
}

// under returns the check under another reading.
func (c *Check) under(r reading) *Check {
	other, config := *c, *c.config
	config.deniedKinds = maps.Clone(config.deniedKinds)
	other.reading, other.config, other.Details, other.Remarks = r, &config, Details{}, nil
	return &other
}

// weigh returns an outcome, or none if another reading has another verdict.
func (c *Check) weigh(out, other object.Outcome, d doubt) object.Outcome {
	if len(out.Withheld) > 0 || other.Skipped || out.Admitted() == other.Admitted() && out.Denied() == other.Denied() {
		return out
	}
	refusal := other
	if other.Admitted() {
		refusal = out
	}
	need, fact := trace.NeedOwners, fmt.Sprintf("the export at %s has no managedFields, and the verdict depends on who owns its fields", d.old.Position)
	if d.sameValues {
		need, fact = trace.NeedSnapshot, withheldFact
	}
	return c.lacking(out, need, fact+" (it may be refused: "+refusal.Reason()+")")
}

const withheldFact = "the verdict depends on a value that the snapshot withholds"

// lacking takes back the verdict of an outcome.
func (c *Check) lacking(out object.Outcome, need trace.Need, fact string) object.Outcome {
	withheld := c.Failed(out.Object, c.remedies.Missing(need, out.Object.Name, fact))
	withheld.Operation = out.Operation
	return withheld
}

// aloneWithoutDoubt is alone, under each reading.
func (c *Check) aloneWithoutDoubt(ctx context.Context, o *object.Given) object.Outcome {
	out := c.alone(ctx, o, guessed{})
	for _, d := range c.doubtsAbout(o) {
		out = c.weigh(out, c.under(d.reading).alone(ctx, o, guessed{}), d)
	}
	return c.unlessPoliciesRead(out)
}

// deployWithoutDoubt runs the whole deployment under each reading, since one object may bear on the next.
func (c *Check) deployWithoutDoubt(ctx context.Context, take func(object.Outcome) error) error {
	type rehearsal struct {
		doubt
		outcomes map[*object.Given][]object.Outcome
	}
	var rehearsals []rehearsal
	for _, o := range c.inputs {
		for _, d := range c.doubtsAbout(o) {
			if !slices.ContainsFunc(rehearsals, func(r rehearsal) bool { return r.reading == d.reading }) {
				rehearsals = append(rehearsals, rehearsal{d, map[*object.Given][]object.Outcome{}})
			}
		}
	}
	for _, r := range rehearsals {
		stage, err := c.under(r.reading).setStage(ctx)
		if err != nil {
			return err
		}
		err = stage.deploy(ctx, func(out object.Outcome) error {
			out.Item, out.Answer, out.Retry = nil, nil, nil // which are large
			r.outcomes[out.Object] = append(r.outcomes[out.Object], out)
			return nil
		})
		if stage.close(); err != nil {
			return err
		}
	}
	return c.stage.deploy(ctx, func(out object.Outcome) error {
		for _, r := range rehearsals {
			if others := r.outcomes[out.Object]; len(others) > 0 {
				r.outcomes[out.Object] = others[1:]
				out = c.weigh(out, others[0], doubt{r.reading, cmp.Or(c.before(out.Object), r.old)})
			}
		}
		return take(c.unlessPoliciesRead(out))
	})
}

// unlessPoliciesRead takes back a verdict if a policy ran that may have read a withheld value. No
// reading can stand for that, since the policy may look for one value among all.
func (c *Check) unlessPoliciesRead(out object.Outcome) object.Outcome {
	old := c.before(out.Object)
	if out.Answer == nil || old == nil || c.settings.SkipUnread || !old.Mentions(snapshotfile.Withheld) {
		return out
	}
	var inOld, inNew []string
	eachWithheld(old.Object().Object, out.Object.Object().Object, "", func(field string, replacement any) any {
		if inOld = append(inOld, regexp.QuoteMeta(field)); replacement == nil {
			inNew = append(inNew, regexp.QuoteMeta(field))
		}
		return nil
	})
	mentions := func(policy *object.Given, fields []string) bool {
		return len(fields) > 0 && regexp.MustCompile(`\b(`+strings.Join(fields, "|")+`)\b`).Match(object.Encode(policy.Object().Object["spec"]))
	}
	for _, policy := range c.config.policies {
		ran := func(step pipeline.Step) bool { return step.Source == policy.Name && step.Outcome != pipeline.Skipped }
		if slices.ContainsFunc(out.Answer.Trace(), ran) && (policy.Mentions("oldObject") && mentions(policy, inOld) || mentions(policy, inNew)) {
			return c.lacking(out, trace.NeedSnapshot, "the policy "+policy.Name+" may read a value that the snapshot withholds")
		}
	}
	return out
}

// eachWithheld calls visit for each value of a stored object that is withheld, with the name by which an expression
// would reach it and what a manifest has in its place, or nil. What visit returns replaces the value, unless it is nil.
func eachWithheld(stored, manifest any, field string, visit func(field string, replacement any) any) any {
	switch stored := stored.(type) {
	case map[string]any:
		fields, _ := manifest.(map[string]any)
		for key, child := range stored {
			name := key
			if field == "data" || field == "binaryData" || key == "value" {
				name = field
			}
			stored[key] = eachWithheld(child, fields[key], name, visit)
		}
	case []any:
		items, _ := manifest.([]any)
		for i, item := range stored {
			stored[i] = eachWithheld(item, namesake(items, item, i), field, visit)
		}
	case string:
		if stored == snapshotfile.Withheld {
			if replacement := visit(field, manifest); replacement != nil {
				return replacement
			}
		}
	}
	return stored
}

// namesake returns the item of a list that has the name of another, or else its index, or nil.
func namesake(items []any, other any, index int) any {
	nameOf := func(item any) string {
		fields, _ := item.(map[string]any)
		return object.Text(fields, "name")
	}
	if name := nameOf(other); name != "" {
		index = slices.IndexFunc(items, func(item any) bool { return nameOf(item) == name })
	}
	if index < 0 || index >= len(items) {
		return nil
	}
	return items[index]
}
