package deploy

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/admitsim/admitsim/internal/apiserver/admission/webhooks"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/options"
	"github.com/admitsim/admitsim/pipeline"
)

// start makes the pipeline. Configuration among the inputs that does not load is left
// out, to be denied in its turn. Loading is stricter than the server about unknown
// fields, so if such an object is admitted, what the server saves is tried in its place.
// So it is for the update of a Namespace, which keeps the labels that others own.
func (c *Check) start(ctx context.Context) error {
	for again := true; again; {
		clear(c.config.absent)
		if err := c.loadWhatIsValid(); err != nil {
			return err
		}
		again = false
		for _, o := range c.config.offered {
			updatesNamespace := o.Is(object.NamespaceKind) && c.deployed.find(o) != nil
			if _, tried := c.config.saved[o]; tried || !c.config.absent[o] && !updatesNamespace {
				continue
			}
			switch out := c.alone(ctx, o, guessed{}); {
			case out.Admitted():
				c.config.saved[o], again = o.Rewritten(out.Answer.Object()), true
			case out.Denied():
				c.config.deny(o)
			}
		}
	}
	return context.Cause(ctx)
}

// loadWhatIsValid loads the configuration, and if that fails, loads it without the inputs that are to blame.
func (c *Check) loadWhatIsValid() (err error) {
	c.tallies = &sync.Map{}
	if c.pipeline, err = pipeline.New(c.serverWith(c.config.objects())...); err == nil {
		return nil
	}
	type culprit struct {
		start      pipeline.Position
		kind, name string
	}
	blamed := map[culprit][]pipeline.Problem{}
	for _, p := range pipeline.Problems(err) {
		about := culprit{p.Object.Position, p.Object.Kind, p.Object.Name}
		blamed[about] = append(blamed[about], p)
	}
	before := len(c.config.absent)
	for _, o := range c.config.inForce() {
		if problems := blamed[culprit{o.Position, o.Kind, o.Name}]; problems != nil {
			c.config.absent[o], c.config.refused[o] = true, problems
		}
	}
	if len(c.config.absent) == before && !c.dropBorrowed(func(o *object.Given) bool { return blamed[culprit{o.Position, o.Kind, o.Name}] != nil }) {
		return err
	}
	return c.loadWhatIsValid()
}

// objects returns what is to be loaded now.
func (c *configuration) objects() []*object.Given {
	offered := byIdentity(c.offered)
	loaded := slices.DeleteFunc(slices.Clone(c.loaded), func(o *object.Given) bool {
		namesake := offered[o.Identity()]
		return namesake != nil && (!c.absent[namesake] || namesake.Equal(o))
	})
	return append(loaded, c.inForce()...)
}

// serverWith returns the options of a pipeline that holds objects.
func (c *Check) serverWith(objects []*object.Given) []pipeline.Option {
	sources := make([]pipeline.Source, len(objects))
	for i, o := range objects {
		var ok bool
		if sources[i], ok = c.config.saved[o]; !ok {
			sources[i] = o.AtHome()
		}
	}
	// An option may name a webhook of an object that is denied, or that is still to be deployed.
	gone, present := routable(slices.AppendSeq(c.toDeploy(), maps.Keys(c.config.absent))), routable(objects)
	finish := settings.New(func(s *settings.Settings) error {
		c.remedies = s.Remedies
		s.Pods = nil // this package follows them itself
		s.AssumesNamespace = c.namespaceAssumption(s.AssumesNamespace)
		s.Routes.ByName = maps.Clone(s.Routes.ByName)
		maps.DeleteFunc(s.Routes.ByName, func(glob string, _ webhooks.Route) bool {
			return (c.witness != nil || matchesAny(glob, gone)) && !matchesAny(glob, present)
		})
		return nil
	})
	skip := pipeline.SkipWebhooks(slices.Collect(maps.Keys(c.unserved()))...)
	// A CRD among the inputs has to load now, since one that does not is denied, and its objects with it.
	offered := routable(c.config.offered)
	deferral := options.DeferCRDs(func(doc *manifest.Document) bool { return !offered[doc.Name] })
	return append(slices.Clone(c.Server), pipeline.Load(sources...), deferral, skip, pipeline.Option(finish))
}

func matchesAny(glob string, names map[string]bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(names)), func(name string) bool { return webhooks.Matches(glob, name) })
}

// toDeploy returns the objects that reach the cluster through a client.
func (c *Check) toDeploy() []*object.Given {
	if c.Via == "" {
		return nil
	}
	return slices.Concat(c.old, c.inputs)
}

// namespaceAssumption narrows which missing namespaces are taken to exist. One that a deployment
// creates is not there before, unless something is in it already. Helm needs the release's own from the start.
func (c *Check) namespaceAssumption(assumes func(string) bool) func(string) bool {
	var toCreate map[string]bool
	if c.Via != "" {
		toCreate = namespacesAmong(c.inputs)
		for _, o := range slices.Concat(c.config.loaded, c.old) {
			delete(toCreate, o.Home)
		}
		if c.program.NeedsNamespace {
			delete(toCreate, c.Namespace)
		}
	}
	return func(name string) bool {
		return !c.StrictNamespaces && !toCreate[name] && (assumes == nil || assumes(name))
	}
}

// unserved returns the webhooks that only the inputs configure and that no option serves. A chart
// holds the configuration of its own webhook, which is not running while the chart is checked.
func (c *Check) unserved() map[string]bool {
	routes, loaded := c.settings.Routes, webhookNames(c.config.loaded)
	names := webhookNames(append(c.toDeploy(), c.config.inForce()...))
	maps.DeleteFunc(names, func(name string, _ bool) bool {
		_, routed := routes.ByName[name]
		return routed || loaded[name] || servesAny(routes)
	})
	return names
}

// servesAny reports whether a webhook may be called that no option names.
func servesAny(routes webhooks.Routes) bool {
	return routes.Mux != nil || routes.Loopback || len(routes.Services) > 0
}

// routable returns the names that a webhook option can give: of webhooks, and of CRDs.
func routable(objects []*object.Given) map[string]bool {
	names := webhookNames(objects)
	for _, o := range objects {
		for _, crd := range o.CRDs() {
			names[crd.Name] = true
		}
	}
	return names
}
