package deploy

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/pipeline"
)

// Repository is what the command knows of a deployment from the repository around it.
type Repository struct {
	Origins Origins
	// Borrowed are objects of other deployments. They are loaded if they are valid and have no namesake here.
	Borrowed []*manifest.Document
	// Spared are old objects that this deployment must not delete.
	Spared sets.Set[*manifest.Document]
}

// Origins has the [object.Origin] of manifests. The zero value is empty.
type Origins struct {
	of     map[*manifest.Document]object.Origin
	hidden []string
}

// Add sets the origin of a manifest.
func (o *Origins) Add(doc *manifest.Document, origin object.Origin) {
	if o.of == nil {
		o.of = map[*manifest.Document]object.Origin{}
	}
	o.of[doc] = origin
}

// Hide masks the values of variables that come from Secrets.
func (o *Origins) Hide(values ...string) { o.hidden = append(o.hidden, values...) }

// build is the client's, with the variables of the object's part. What others have deployed is only decrypted.
func (c *Check) build(o *object.Given, byClient bool) error {
	if o.Origin = c.Origins.of[o.Doc]; len(o.Lacks) > 0 {
		return nil
	} else if !byClient {
		return c.program.Build(o, nil)
	}
	if !o.IsExport() {
		o.Become(o.Doc.AsKustomizeReads())
	}
	if o.Part != nil {
		return c.program.Build(o, o.Part.Vars)
	}
	return c.program.Build(o, c.Vars)
}

// leaveOut is the outcome for an object that is kept out of the cluster.
func (c *Check) leaveOut(o *object.Given) object.Outcome {
	if c.skipsKind(o) {
		return o.Skip(c.named("check.SkipKinds") + " names its kind")
	}
	out := o.Withhold(pipeline.Problem{Message: fmt.Sprintf("it depends on ${%s}, which only the cluster can tell", strings.Join(o.Lacks, "}, ${"))})
	out.Advice = fmt.Sprintf("give each variable to %s, or its ConfigMap or Secret to %s", c.named("check.Var"), c.named("check.Load"))
	return out
}

// allowingForFlux withholds the denial of an object that Flux would not send as it is.
func (c *Check) allowingForFlux(take func(object.Outcome) error) func(object.Outcome) error {
	return func(out object.Outcome) error {
		if out.Denied() && c.Origins.of[out.Object.Doc].NeedsFlux {
			out = out.Object.Withhold(pipeline.Problem{Message: "it is not valid as it is written, but Flux would substitute variables in it or decrypt it"})
			out.Advice = "follow the Kustomizations with " + c.named("check.Via") + " flux"
		}
		return take(out)
	}
}

// isFollowed reports whether an object is one by which Flux finds the manifests of a part.
func isFollowed(o *object.Given) bool {
	return o.Part != nil && strings.HasSuffix(o.GVK.Group, ".fluxcd.io") && (strings.HasPrefix(o.GVK.Group, "kustomize.") || strings.HasPrefix(o.GVK.Group, "source."))
}

func (c *Check) withBorrowed(loaded []*object.Given) []*object.Given {
	if len(c.Borrowed) == 0 {
		return loaded
	}
	has := sets.New[object.Identity]()
	for _, o := range slices.Concat(loaded, c.old, c.inputs) {
		has.Insert(o.Identity())
	}
	borrowed, _ := c.read(true, pipeline.Source(source.Of(c.Borrowed...))) // their own deployment reports that
	for _, o := range borrowed {
		if o.Borrowed = true; !has.Has(o.Identity()) {
			loaded = append(loaded, o)
		}
	}
	return loaded
}

// dropBorrowed takes out the borrowed objects that do not load, which their own deployment denies, and reports whether there were any.
func (c *Check) dropBorrowed(isBlamed func(*object.Given) bool) bool {
	before := len(c.config.loaded)
	c.config.loaded = slices.DeleteFunc(c.config.loaded, func(o *object.Given) bool { return o.Borrowed && isBlamed(o) })
	return len(c.config.loaded) < before
}

// A part is a deployment that may delete only its own objects.
type part struct {
	client.Deployment
	*object.Part
	inputs, dropped []*object.Given
}

func (p *part) Dropped() []*object.Given { return slices.Clone(p.dropped) }

// deployParts runs the client for each part of the objects, in their order, and last for each that has only old objects.
func (c *Check) deployParts(ctx context.Context, d client.Deployment, objects []*object.Given) error {
	if !slices.ContainsFunc(objects, func(o *object.Given) bool { return o.Part != nil }) {
		return c.program.New(c.Settings).Deploy(ctx, d, slices.Clone(objects))
	}
	var parts []*part
	byName := map[string]*part{}
	partOf := func(o *object.Given) *part {
		settings := cmp.Or(o.Part, &object.Part{})
		if byName[settings.Name] == nil {
			byName[settings.Name] = &part{Deployment: d, Part: settings}
			parts = append(parts, byName[settings.Name])
		}
		return byName[settings.Name]
	}
	for _, o := range objects {
		p := partOf(o)
		p.inputs = append(p.inputs, o)
	}
	for _, o := range d.Dropped() {
		p := byName[client.FluxReleaseOf(o.Object())]
		if o.Part != nil {
			p = partOf(o)
		}
		if p != nil && p.Prunes {
			p.dropped = append(p.dropped, o)
		}
	}
	for _, p := range parts {
		settings := c.Settings
		settings.ReleaseName, settings.Force = cmp.Or(p.Name, settings.ReleaseName), p.Forces
		if err := c.program.New(settings).Deploy(ctx, p, p.inputs); err != nil {
			return err
		}
	}
	return nil
}
