package check

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/pipeline"
)

// load makes the pipeline. Configuration among the inputs that does not load is left
// out, to be denied in its turn. Loading is stricter than the server about unknown
// fields, so if such an object is admitted, what the server saves is tried in its place.
func (c *checker) load(ctx context.Context) error {
	for again := true; again; {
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
				c.config.saved[o], again = o.rewritten(result.Object().Object), true
			case o.role() == definition:
				obj := o.Object().Object
				c.config.deniedKinds[schema.GroupKind{Group: text(obj, "spec", "group"), Kind: text(obj, "spec", "names", "kind")}] = o
			}
		}
	}
	return context.Cause(ctx)
}

func (c *checker) loadWhatIsValid() (err error) {
	config := c.config
	config.absent = map[*object]bool{}
	for {
		objects := config.objects()
		if c.pipeline, err = pipeline.New(c.options(objects)...); err == nil {
			return nil
		}
		blamed, before := blame(pipeline.Problems(err), objects), len(config.absent)
		for _, o := range config.offered {
			if problems := blamed[o]; problems != nil {
				config.absent[o], config.refused[o] = true, problems
			}
		}
		if len(config.absent) == before {
			return err
		}
	}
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

func (c *checker) options(objects []*object) []pipeline.Option {
	sources := make([]pipeline.Source, len(objects))
	for i, o := range objects {
		var ok bool
		if sources[i], ok = c.config.saved[o]; !ok {
			sources[i] = o.source()
		}
	}
	opts := append(slices.Clone(c.Server), pipeline.Load(sources...))
	opts = append(opts, pipeline.SkipWebhooks(slices.Collect(maps.Keys(c.config.unserved(c.Webhooks)))...))

	// A flag that names a webhook of a denied object is no misspelling.
	gone := routable(slices.Collect(maps.Keys(c.config.absent)))
	present := routable(objects)
	for _, name := range slices.Sorted(maps.Keys(c.Webhooks)) {
		if present[name] || !gone[name] {
			opts = append(opts, c.Webhooks[name])
		}
	}
	return opts
}

// routable returns the names that a webhook flag can give: of webhooks, and of CRDs.
func routable(objects []*object) map[string]bool {
	names := webhookNames(objects)
	for _, o := range objects {
		if o.role() == definition {
			names[o.Name] = true
		}
	}
	return names
}

// blame sorts problems by the object that they are in: the last one to start before them.
func blame(problems []pipeline.Problem, objects []*object) map[*object][]pipeline.Problem {
	standIns := map[string]*object{}
	for _, o := range objects {
		standIns[o.standIn()] = o
	}
	objects = slices.SortedStableFunc(slices.Values(objects), func(a, b *object) int { return compare(a.Position, b.Position) })
	blamed := map[*object][]pipeline.Problem{}
	for _, problem := range problems {
		owner := standIns[problem.Position.File]
		if owner == nil {
			i, exact := slices.BinarySearchFunc(objects, problem.Position, func(o *object, p pipeline.Position) int { return compare(o.Position, p) })
			if !exact {
				i--
			}
			if i < 0 || objects[i].Position.File != problem.Position.File {
				continue
			}
			owner = objects[i]
		}
		blamed[owner] = append(blamed[owner], problem)
	}
	return blamed
}

func compare(a, b pipeline.Position) int {
	return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
}
