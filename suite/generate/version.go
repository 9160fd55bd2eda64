package generate

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/pipeline"
)

// A version is one served version of a CRD, and the work on it.
type version struct {
	apiextensionsv1.CustomResourceDefinitionVersion
	crd        *definition
	server     *pipeline.Pipeline
	schemaPath string
	// rules has those that need no case too, by where the version's schema holds them.
	rules   map[string]coverage.Rule
	samples []map[string]any
	tasks   []*task
	// freeIn chooses the fields that get cases for what they allow. If it is nil, none do.
	freeIn *coverage.Scope

	// bases are the valid objects, each as a case, and uses the cases of no one rule.
	bases, uses []*testCase
}

// A task is a rule that needs a case, and what came of the search.
type task struct {
	rule    coverage.Rule
	written string

	// isStandard is set for a rule of metav1.Condition, which gets no case.
	isStandard        bool
	breaking, meeting *testCase
	// isBound is set if the rule has a last value that it allows.
	isBound bool
	// more are its further cases, and undecided the conditions of a CEL rule that lack one.
	more      []*testCase
	undecided []string
	gap       Gap
	// alongside says where the rules of gap.With are written.
	alongside []string
}

// A testCase is a request that has been judged.
type testCase struct {
	example.Case
	name        string
	subresource string
	want        mapping
	// failed is set if the case did not pass once it was written down.
	failed bool
	// twin is the same case in a version with the same schema, which is run for both.
	twin *testCase
}

func (c *testCase) isKept() bool { return c != nil && !c.failed }

func (v *version) apiVersion() string { return v.crd.Spec.Group + "/" + v.Name }

func (v *version) hasStatus() bool { return v.Subresources != nil && v.Subresources.Status != nil }

func (v *version) search(ctx context.Context) error {
	checker, err := example.NewChecker(v.Schema.OpenAPIV3Schema)
	if err != nil {
		return fmt.Errorf("%s: %w", v.crd.doc.Position, err)
	}
	breaker, hasBase := example.NewBreaker(ctx, checker, v.apiVersion(), v.crd.Spec.Names.Kind, v.samples)
	for i, obj := range breaker.Bases() {
		hasBase = hasBase && v.objection(ctx, obj) == nil
		v.bases = append(v.bases, &testCase{Case: example.Case{Base: i, Object: obj}, want: allowed})
	}
	s := newSearch(v, breaker, checker.Root())
	var open []*task
	for _, t := range v.tasks {
		c := breaker.ConstraintAt(t.written)
		if t.isStandard = s.isStandard[c.Node]; t.isStandard {
			continue
		}
		if why := c.NeverFails(); why != "" {
			t.gap = Gap{Reason: NeverFails, Detail: why}
		} else if t.gap.Reason = NotFound; hasBase {
			open = append(open, t)
		} else {
			t.gap.Detail = "no valid " + v.crd.Spec.Names.Kind + " was found to start from; give a sample"
		}
	}
	if !hasBase {
		v.bases = nil
		return nil
	}
	s.omitTogether(ctx, open)
	s.pinAll(ctx, checker, open)
	if v.freeIn != nil {
		s.useFreedoms(ctx)
	}
	return ctx.Err()
}

// shares is how many searches divide the rules of a version. It does not follow the number of
// cores, since the cases depend on it.
const shares = 3

// pinAll deals the schemas out among searches that run side by side, of which s is the first.
func (s *search) pinAll(ctx context.Context, checker *example.Checker, tasks []*task) {
	var dealt [shares][]*task
	shareOf := map[*shape.Node]int{}
	for _, t := range tasks {
		n := s.breaker.ConstraintAt(t.written).Node
		if _, isDealt := shareOf[n]; !isDealt {
			shareOf[n] = len(shareOf) % shares
		}
		if t.breaking == nil {
			dealt[shareOf[n]] = append(dealt[shareOf[n]], t)
		}
	}
	var group sync.WaitGroup
	searches := [shares]*search{s}
	for i := range min(shares, len(shareOf)) {
		if i > 0 {
			breaker, _ := example.NewBreaker(ctx, checker, s.apiVersion(), s.crd.Spec.Names.Kind, s.baseObjects())
			searches[i] = newSearch(s.version, breaker, s.root)
		}
		group.Go(func() {
			for _, t := range dealt[i] {
				if ctx.Err() == nil {
					searches[i].pin(ctx, t)
				}
			}
		})
	}
	group.Wait()
	for _, other := range searches[1:] {
		if other != nil {
			maps.Copy(s.isSet, other.isSet)
		}
	}
}

func (v *version) baseObjects() (objects []map[string]any) {
	for _, base := range v.bases {
		objects = append(objects, base.Object)
	}
	return objects
}

// isTwinOf reports whether v needs the cases that other does, as the versions of a CRD often do.
func (v *version) isTwinOf(other *version) bool {
	return v.crd == other.crd && v.freeIn == other.freeIn && len(v.samples) == len(other.samples) &&
		slices.EqualFunc(v.tasks, other.tasks, func(a, b *task) bool { return a.written == b.written }) &&
		reflect.DeepEqual(v.Subresources, other.Subresources) && reflect.DeepEqual(v.Schema, other.Schema) && !other.readsOwnVersion()
}

// readsOwnVersion reports whether a rule may tell the objects of v by their apiVersion.
func (v *version) readsOwnVersion() bool {
	root := v.Schema.OpenAPIV3Schema
	own := root.Properties["apiVersion"]
	return len(own.Enum)+len(own.Pattern)+len(own.XValidations) > 0 ||
		slices.ContainsFunc(root.XValidations, func(r apiextensionsv1.ValidationRule) bool { return strings.Contains(r.Rule, "apiVersion") })
}

// adopt takes over what was found for a twin. Only a base says which version an object is of.
func (v *version) adopt(twin *version) {
	copies := map[*testCase]*testCase{nil: nil}
	own := func(cases ...*testCase) (adopted []*testCase) {
		for _, c := range cases {
			if _, known := copies[c]; !known {
				copies[c] = new(*c)
				copies[c].twin = c
			}
			adopted = append(adopted, copies[c])
		}
		return adopted
	}
	v.bases, v.uses = own(twin.bases...), own(twin.uses...)
	for _, base := range v.bases {
		base.twin = nil
	}
	for i, t := range v.tasks {
		rule := t.rule
		*t = *twin.tasks[i]
		t.rule, t.breaking, t.meeting, t.more = rule, own(t.breaking)[0], own(t.meeting)[0], own(t.more...)
	}
}
