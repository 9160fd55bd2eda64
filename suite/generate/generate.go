package generate

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/suite"
)

// Options configure [Suite]. The zero value is the default.
type Options struct {
	// File is where the suite will be kept, which its paths are relative to. The default is
	// in the working directory. Suite does not write it.
	File string
	// Samples are valid objects to make the cases from. Objects of other kinds are passed over.
	Samples []pipeline.Source
	// Scope chooses the rules.
	Scope coverage.Scope
	// Covered leaves out the rules that refused something in it.
	Covered *coverage.Report
}

// Suite returns a suite for the CRDs among the objects of srcs. It is an error if a source cannot
// be read, if a CRD or a sample is invalid, if there is no CRD, or if a scope is given that has no rule.
// [pipeline.Problems] splits the error.
func Suite(ctx context.Context, opts Options, srcs ...pipeline.Source) (*Result, error) {
	definitions, rules, err := readDefinitions(srcs)
	if err != nil {
		return nil, err
	}
	versions, err := versionsOf(definitions)
	if err != nil {
		return nil, err
	}
	if err := giveSamples(ctx, versions, opts.Samples); err != nil {
		return nil, err
	}
	result := &Result{}
	if err := result.assign(versions, rules, opts); err != nil {
		return nil, err
	}
	versions = slices.DeleteFunc(versions, func(v *version) bool { return len(v.tasks) == 0 && v.freeIn == nil })
	if err := searchAll(ctx, versions); err != nil {
		return nil, err
	}
	if err := result.write(ctx, versions, cmp.Or(opts.File, "suite.yaml")); err != nil {
		return nil, err
	}
	for _, v := range versions {
		for _, t := range v.tasks {
			result.count(v, t)
		}
	}
	if len(result.Broken) == 0 && len(result.Gaps) > 0 {
		result.YAML, result.cases = nil, 0
	}
	return result, nil
}

func searchAll(ctx context.Context, versions []*version) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	twins := map[*version]*version{}
	for i, v := range versions {
		if first := slices.IndexFunc(versions[:i], v.isTwinOf); first >= 0 {
			twins[v] = versions[first]
		} else {
			group.Go(func() error { return v.search(ctx) })
		}
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return err
	}
	for v, twin := range twins {
		v.adopt(twin)
	}
	return nil
}

// A ruleKey is the same for a rule in whichever file its CRD was loaded from.
type ruleKey struct{ source, path, text string }

func keyOf(r coverage.Rule) ruleKey { return ruleKey{r.Source, r.Path, r.Text} }

// assign gives each version its rules, in the order in which they are written.
func (r *Result) assign(versions []*version, rules []coverage.Rule, opts Options) error {
	covered := map[ruleKey]bool{}
	if opts.Covered != nil {
		for _, rule := range opts.Covered.Rules {
			covered[keyOf(rule)] = covered[keyOf(rule)] || rule.State() == coverage.Refused
		}
	}
	// A schema with no rule may still have defaults.
	if err := opts.Scope.Check(rules); err != nil && (len(rules) > 0 || !reflect.ValueOf(opts.Scope).IsZero()) {
		return err
	}
	for _, v := range versions {
		// Coverage does not show which tests pin a default, or that a field is optional.
		if opts.Covered == nil && !opts.Scope.OnlyCEL && (len(opts.Scope.Versions) == 0 || slices.Contains(opts.Scope.Versions, v.Name)) {
			v.freeIn = &opts.Scope
		}
	}
	for _, rule := range rules {
		for _, v := range versions {
			written, isOwn := strings.CutPrefix(rule.Path, v.schemaPath+".")
			if !isOwn || rule.Source != v.crd.Name {
				continue
			}
			switch v.rules[written] = rule; {
			case !opts.Scope.Has(rule):
			case covered[keyOf(rule)]:
				r.alreadyCovered++
			default:
				v.tasks = append(v.tasks, &task{rule: rule, written: written})
			}
		}
	}
	return nil
}

// write runs the suite as a user would, and leaves out any case that does not pass.
func (r *Result) write(ctx context.Context, versions []*version, file string) error {
	text, cases := render(versions, filepath.Dir(file))
	if len(cases) == 0 {
		return nil
	}
	parsed, err := suite.Parse(file, text)
	if err != nil {
		return fmt.Errorf("the generated suite cannot be read: %w", err)
	}
	runner, err := parsed.NewRunner(suite.Options{})
	if err != nil {
		return fmt.Errorf("the generated suite cannot load its CRDs: %w", err)
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, c := range parsed.Cases {
		if cases[i].twin == nil {
			group.Go(func() error { cases[i].failed = !runner.Run(ctx, c).Passed(); return nil })
		}
	}
	_ = group.Wait() // no case returns an error
	for _, c := range cases {
		if c.twin != nil {
			c.failed = c.twin.failed
		}
	}
	if slices.ContainsFunc(cases, func(c *testCase) bool { return c.failed }) {
		text, cases = render(versions, filepath.Dir(file))
	}
	r.YAML, r.cases = text, len(cases)
	return ctx.Err()
}
