package check

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/pipeline"
)

// start makes the pipeline. Configuration among the inputs that does not load is left
// out, to be denied in its turn. Loading is stricter than the server about unknown
// fields, so if such an object is admitted, what the server saves is tried in its place.
func (c *Check) start(ctx context.Context) error {
	for again := true; again; {
		clear(c.config.absent)
		if err := c.loadWhatIsValid(); err != nil {
			return err
		}
		again = false
		for _, o := range c.config.offered {
			if _, tried := c.config.saved[o]; tried || !c.config.absent[o] {
				continue
			}
			switch result, err := c.admit(ctx, o); {
			case err != nil: // it is reported when the object is judged
			case result.Allowed():
				c.config.saved[o], again = o.rewritten(result.Object()), true
			case o.role() == definition:
				obj := o.Object().Object
				c.config.deniedKinds[schema.GroupKind{Group: text(obj, "spec", "group"), Kind: text(obj, "spec", "names", "kind")}] = o
			}
		}
	}
	return context.Cause(ctx)
}

// loadWhatIsValid loads the configuration, and if that fails, loads it without the inputs that are to blame.
func (c *Check) loadWhatIsValid() (err error) {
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
	if len(c.config.absent) == before {
		return err
	}
	return c.loadWhatIsValid()
}

// objects returns what is to be loaded now.
func (c *configuration) objects() []*object {
	offered := map[identity]*object{}
	for _, o := range c.offered {
		offered[o.identity()] = o
	}
	loaded := slices.DeleteFunc(slices.Clone(c.loaded), func(o *object) bool {
		namesake := offered[o.identity()]
		return namesake != nil && (!c.absent[namesake] || namesake.equal(o))
	})
	return append(loaded, c.inForce()...)
}

// serverWith returns the options of a pipeline that holds objects.
func (c *Check) serverWith(objects []*object) []pipeline.Option {
	sources := make([]pipeline.Source, len(objects))
	for i, o := range objects {
		var ok bool
		if sources[i], ok = c.config.saved[o]; !ok {
			sources[i] = o.source()
		}
	}
	// An option that names a webhook of a denied object is no misspelling.
	gone, present := routable(slices.Collect(maps.Keys(c.config.absent))), routable(objects)
	forget := settings.New(func(s *settings.Settings) error {
		s.Routes.ByName = maps.Clone(s.Routes.ByName)
		for name := range gone {
			if !present[name] {
				delete(s.Routes.ByName, name)
			}
		}
		return nil
	})
	skip := pipeline.SkipWebhooks(slices.Collect(maps.Keys(c.unserved()))...)
	return append(slices.Clone(c.server), pipeline.Load(sources...), skip, pipeline.Option(forget))
}

// unserved returns the webhooks that only the inputs configure and that no option serves. A chart
// holds the configuration of its own webhook, which is not running while the chart is checked.
func (c *Check) unserved() map[string]bool {
	routes, loaded := c.settings.Routes, webhookNames(c.config.loaded)
	names := webhookNames(c.config.inForce())
	maps.DeleteFunc(names, func(name string, _ bool) bool {
		_, routed := routes.ByName[name]
		return routed || loaded[name] || routes.Mux != nil || routes.Loopback || len(routes.Services) > 0
	})
	return names
}

// routable returns the names that a webhook option can give: of webhooks, and of CRDs.
func routable(objects []*object) map[string]bool {
	names := webhookNames(objects)
	for _, o := range objects {
		if o.role() == definition {
			names[o.Name] = true
		}
	}
	return names
}
