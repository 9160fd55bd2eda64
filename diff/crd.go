package diff

import (
	"context"
	"errors"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/upstream"
)

// compareDefinitions lists the changes to a CRD.
func (p *pair) compareDefinitions(ctx context.Context) error {
	switch {
	case p.old == nil:
		p.add("crd", nil, nil, "CRD added").safe()
		return nil
	case p.new == nil:
		c := p.add("crd", nil, nil, "CRD removed").is(DataLoss,
			Effect{Refused, "refused, since the kind is not served"}, Effect{Deleted, "deleted with the CRD"})
		c.old, c.unserved = p.old.served(p.old.storage.Name), true
		return nil
	}
	before, after := p.old.spec, p.new.spec
	keys := differing(before, after)
	for _, key := range keys {
		switch at := specPath.Child(key); key {
		case "versions":
			p.compareVersions()
		case "names":
			p.compareNames(at, before.Mapping(key), after.Mapping(key))
		case "conversion":
			p.compareConversion(at, before.Mapping(key), after.Mapping(key))
		case "scope":
			p.add(key, at, at, "%s", describe(key, before, after)).needsNewDefinition()
		default:
			p.add(key, at, at, "%s", describe(key, before, after))
		}
	}
	if len(keys) > 0 {
		p.compareStorage()
	}
	if len(p.changes) == 0 && equal(p.old.Annotations, p.new.Annotations) {
		return nil
	}
	return p.tryUpdate(ctx)
}

func (c *change) needsNewDefinition() {
	c.is(Breaking, Effect{Refused, "requests of the old form fail once the CRD has been replaced"},
		Effect{Deleted, "the CRD cannot be updated, and deleting it to create it anew deletes every object"})
}

func (p *pair) compareNames(names fieldref.Path, before, after mapping) {
	for _, key := range differing(before, after) {
		derived := key == "listKind" || key == "singular"
		if derived && before.Text("kind") != after.Text("kind") {
			continue
		}
		at := names.Child(key)
		c := p.add(key, at, at, "%s", describe(key, before, after))
		switch key {
		case "kind":
			c.needsNewDefinition()
		case "listKind":
			c.is(Breaking, unaffected, Effect{Unaffected, "unaffected, but a typed client cannot decode a list of them"})
		case "singular", "shortNames", "categories":
			if c.safe(); derived || len(missing(before.List(key), after.List(key))) > 0 {
				c.is(Breaking, unaffected, Effect{Unaffected, "unaffected, but kubectl no longer finds them by the old name"})
			}
		}
	}
}

func (p *pair) compareConversion(at fieldref.Path, before, after mapping) {
	summary := "conversion webhook changed"
	if before.Text("strategy") != after.Text("strategy") {
		summary = "conversion " + describe("strategy", before, after)
	}
	c := p.add("conversion", at, at, "%s", summary)
	changes := fieldref.Diff(map[string]any(before), map[string]any(after))
	switch {
	case len(p.new.versions) == 1:
		c.safeBecause("with one version nothing is converted")
	case len(changes) == 1 && changes[0].Path.String() == "webhook.clientConfig.caBundle" && (changes[0].Old == nil || changes[0].Removed):
		c.safeBecause("only one side has a caBundle, which is injected into a deployed CRD")
	default:
		c.Summary += "; what a webhook makes of an object is not known"
	}
}

// A cause is one reason for a denial. Its text is worded as a field.Error words itself.
type cause struct{ field, text string }

func causesOf(denial error) (causes []cause) {
	if denial == nil {
		return nil
	}
	var status *apierrors.StatusError
	if !errors.As(denial, &status) || !apierrors.IsInvalid(denial) || status.ErrStatus.Details == nil {
		return []cause{{text: denial.Error()}}
	}
	for _, c := range status.ErrStatus.Details.Causes {
		if c.Field != upstream.RootField || !strings.HasSuffix(c.Message, upstream.RulesNotChecked) {
			causes = append(causes, cause{c.Field, c.Field + ": " + c.Message})
		}
	}
	return slices.Compact(causes)
}
