package generate

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/upstream"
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
	// bases are the valid objects, each as a case.
	bases []*testCase
}

// A task is a rule that needs a case, and what came of the search.
type task struct {
	rule    coverage.Rule
	written string

	breaking, meeting *testCase
	// isBound is set if the rule has a last value that it allows.
	isBound bool
	gap     Gap
}

// A testCase is a request that has been judged.
type testCase struct {
	example.Case
	name        string
	subresource string
	// denied is empty for a request that is allowed.
	denied []any
	// failed is set if the case did not pass once it was written down.
	failed bool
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
		v.bases = append(v.bases, &testCase{Case: example.Case{Base: i, Object: obj}})
	}
	if !hasBase {
		v.bases = nil
	}
	for _, t := range v.tasks {
		c := breaker.ConstraintAt(t.written)
		switch why := c.NeverFails(); {
		case ctx.Err() != nil:
			return ctx.Err()
		case why != "":
			t.gap = Gap{Reason: NeverFails, Detail: why}
		case !hasBase:
			t.gap = Gap{Reason: NotFound, Detail: "no valid " + v.crd.Spec.Names.Kind + " was found to start from; give a sample"}
		default:
			v.searchFor(ctx, breaker, c, t)
		}
	}
	return nil
}

func (v *version) searchFor(ctx context.Context, breaker *example.Breaker, c *example.Constraint, t *task) {
	t.gap.Reason = NotFound
	accept := func(candidate example.Case) bool {
		tried, result := v.try(ctx, candidate)
		if result == nil {
			return false
		}
		if violations := result.Violations(); !isDueTo(c, violations) {
			// The server has checks beside the schema's, such as those of a scale subresource.
			if slices.ContainsFunc(violations, func(v pipeline.Violation) bool { return v.Rule != violations[0].Rule }) {
				t.gap = Gap{Reason: FailsWithOthers, Detail: "the server says: " + messagesOf(violations)}
			}
			return false
		}
		for _, violation := range result.Violations() {
			tried.denied = append(tried.denied, mapping{{"at", cmp.Or(violation.Field, ".")}, {"containing", gist(c, violation)}})
		}
		t.breaking, tried.name = tried, nameOfBreach(c)
		return true
	}
	found, alongside := breaker.Break(ctx, c, func(candidate example.Case) bool {
		if accept(candidate) {
			return true
		}
		// A rule may forbid an edit of the spec because of the stored status, which that edit leaves as it is.
		stored, has := candidate.Old["status"]
		if !has || !v.hasStatus() || reflect.DeepEqual(stored, candidate.Object["status"]) {
			return false
		}
		candidate.Object = example.With(candidate.Object, fieldref.Path{}.Child("status"), stored)
		return accept(candidate)
	})
	if !found && len(alongside) > 0 {
		t.gap.Reason = FailsWithOthers
		for _, other := range alongside {
			if rule, ok := v.rules[other.Written().String()]; ok {
				t.gap.With = append(t.gap.With, rule)
			}
		}
	}
	if _, t.isBound = c.LastAllowed(); !t.isBound || !found {
		return
	}
	breaker.Meet(ctx, c, func(candidate example.Case) bool {
		tried, result := v.try(ctx, candidate)
		if result == nil || !result.Allowed() {
			return false
		}
		t.meeting, tried.name = tried, nameOfLastValue(c)
		return true
	})
}

// try sends a case to the pipeline, which has the last word. The result is nil if there is no verdict.
func (v *version) try(ctx context.Context, c example.Case) (*testCase, *pipeline.Result) {
	tried := &testCase{Case: c}
	if v.hasStatus() && !reflect.DeepEqual(c.Object["status"], c.Old["status"]) {
		if tried.subresource = "status"; c.Old == nil {
			tried.Old = example.With(c.Object, fieldref.Path{}.Child("status"), example.Absent{})
		}
	}
	request := pipeline.Create(sourceOf(tried.Object), strictly)
	if tried.Old != nil {
		request = pipeline.Update(sourceOf(tried.Old), sourceOf(tried.Object), pipeline.Subresource(tried.subresource), strictly)
	}
	result, err := v.server.Admit(ctx, request)
	if err != nil {
		return nil, nil
	}
	return tried, result
}

// isDueTo reports whether the server has nothing to add to what the search saw. Only a junctor
// has several violations, since the server also reports those of a branch.
func isDueTo(c *example.Constraint, violations []pipeline.Violation) bool {
	stage := pipeline.StageOpenAPI
	if c.Rule != nil {
		stage = pipeline.StageCEL
	}
	return (len(violations) == 1 || len(violations) > 1 && c.Keyword.IsJunctor()) &&
		!slices.ContainsFunc(violations, func(v pipeline.Violation) bool { return v.Stage != stage })
}

func messagesOf(violations []pipeline.Violation) string {
	var messages []string
	for _, v := range violations {
		messages = append(messages, upstream.WithoutValue(v.Message))
	}
	return strings.Join(messages, "; and ")
}

// gist returns the part of a violation's message that is about the rule. How the value is
// quoted before that differs between releases.
func gist(c *example.Constraint, v pipeline.Violation) string {
	if c.Rule != nil {
		for _, own := range []string{c.Rule.Message, c.Rule.Rule} {
			if own = strings.TrimSpace(own); own != "" && strings.HasSuffix(v.Message, own) {
				return own
			}
		}
	}
	return upstream.WithoutValue(v.Message)
}
