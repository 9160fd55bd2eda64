package generate

import (
	"context"
	"reflect"
	"slices"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/pipeline"
)

// This file finds the cases of a version's rules.

// manyRequired is how many required fields of one object get a case each. With more, each case
// would be as long as their list.
const manyRequired = 16

// casesToReuse is how many allowed cases of a schema's rules are tried for its next rule.
const casesToReuse = 32

var statusPath = fieldref.Path{}.Child("status")

// A search is the work on one version.
type search struct {
	*version
	breaker    *example.Breaker
	root       *shape.Node
	isStandard map[*shape.Node]bool
	crossplane xrd.Fields
	// isSet has the fields that an allowed case sets.
	isSet map[*shape.Node]bool
	// meeting has the allowed cases of each schema's CEL rules, which its further rules may do with.
	meeting map[*shape.Node][]example.Case
}

func newSearch(v *version, breaker *example.Breaker, root *shape.Node) *search {
	return &search{v, breaker, root, standardConditions(root), xrd.FieldsOf(v.Schema.OpenAPIV3Schema), map[*shape.Node]bool{}, map[*shape.Node][]example.Case{}}
}

// pin finds the cases of one rule.
func (s *search) pin(ctx context.Context, t *task) {
	c := s.breaker.ConstraintAt(t.written)
	found, alongside := s.breaker.Break(ctx, c, func(candidate example.Case) bool {
		t.breaking = s.denied(ctx, t, candidate, nameOfBreach(c))
		return t.breaking != nil
	})
	if !found && len(alongside) > 0 {
		t.gap.Reason = FailsWithOthers
		for _, other := range alongside {
			t.alongside = append(t.alongside, other.Written().String())
		}
		s.pinTogether(ctx, t, c, alongside)
	}
	if _, t.isBound = c.LastAllowed(); t.isBound && (found || len(c.Node.Enum) == 0) {
		s.breaker.Meet(ctx, c, func(candidate example.Case) bool {
			t.meeting, _ = s.allowed(ctx, candidate, nameOfLastValue(c))
			return t.meeting != nil
		})
	}
	if c.Rule != nil {
		s.decide(ctx, t, c)
	}
}

// pinTogether finds a case that lists the violations of c and of the rules that it only fails with.
// The verdict does not depend on c, but the case still notices its loss.
func (s *search) pinTogether(ctx context.Context, t *task, c *example.Constraint, others []*example.Constraint) {
	s.breaker.BreakWith(ctx, c, others, func(candidate example.Case) bool {
		tried, violations := s.refusal(ctx, candidate)
		if len(violations) < 2 {
			return false
		}
		tried.name, tried.want = nameOfBreach(c)+", among other faults", wantDenied(violations, append([]*example.Constraint{c}, others...)...)
		t.more = append(t.more, tried)
		return true
	})
}

// decide finds a case for each condition of a CEL rule.
func (s *search) decide(ctx context.Context, t *task, c *example.Constraint) {
	known := s.meeting[c.Node]
	known = slices.Clone(known[max(0, len(known)-casesToReuse):])
	if t.breaking != nil {
		known = append(known, t.breaking.Case)
	}
	t.undecided = s.breaker.Decide(ctx, c, known, func(d example.Decision) bool {
		var tried *testCase
		if !d.Allowed {
			tried = s.denied(ctx, t, d.Case, nameOfDecision(c, d))
		} else if tried, _ = s.allowed(ctx, d.Case, nameOfDecision(c, d)); tried != nil {
			s.meeting[c.Node] = append(s.meeting[c.Node], d.Case)
		}
		switch {
		case tried == nil:
		case !d.Allowed && t.breaking == nil:
			t.breaking = tried
		default:
			t.more = append(t.more, tried)
		}
		return tried != nil
	})
}

// omitTogether gives all the required fields of an object one case, if they are many.
func (s *search) omitTogether(ctx context.Context, tasks []*task) {
	required := map[*shape.Node][]*task{}
	for _, t := range tasks {
		if t.rule.Keyword == "required" {
			n := s.breaker.ConstraintAt(t.written).Node
			required[n] = append(required[n], t)
		}
	}
	for n := range s.root.All() {
		if len(required[n]) <= manyRequired {
			continue
		}
		var names []string
		for _, t := range required[n] {
			names = append(names, t.rule.Text)
		}
		candidate, ok := s.breaker.Lacking(ctx, n, names)
		if !ok {
			continue
		}
		tried, violations := s.refusal(ctx, candidate)
		if len(violations) != len(names) || slices.ContainsFunc(violations, func(v violation) bool { return v.Keyword != "required" }) {
			continue
		}
		tried.name, tried.want = nameOfOmission(n, len(names)), wantDenied(violations)
		for _, t := range required[n] {
			t.breaking = tried
		}
	}
}

// denied returns a case if the server refuses the candidate for t's rule alone, and else nil.
func (s *search) denied(ctx context.Context, t *task, candidate example.Case, name string) *testCase {
	c := s.breaker.ConstraintAt(t.written)
	for _, candidate := range s.readings(candidate) {
		tried, violations := s.refusal(ctx, candidate)
		if isDueTo(c, violations) {
			tried.name, tried.want = name, wantDenied(violations, c)
			return tried
		}
		// The server has checks beside the schema's, such as those of a scale subresource.
		if slices.ContainsFunc(violations, func(v violation) bool { return v.Rule != violations[0].Rule }) {
			t.gap = Gap{Reason: FailsWithOthers, Detail: "the server says: " + messagesOf(violations)}
		}
	}
	return nil
}

// readings returns the requests that a candidate may stand for. A rule may forbid an edit of the
// spec because of the stored status, which that edit leaves as it is.
func (s *search) readings(c example.Case) []example.Case {
	stored, has := c.Old["status"]
	if !has || !s.hasStatus() || reflect.DeepEqual(stored, c.Object["status"]) {
		return []example.Case{c}
	}
	return []example.Case{c, {Base: c.Base, Object: example.With(c.Object, statusPath, stored), Old: c.Old}}
}

func (s *search) refusal(ctx context.Context, candidate example.Case) (*testCase, []violation) {
	tried, result := s.try(ctx, candidate)
	if result == nil {
		return nil, nil
	}
	return tried, violationsOf(result)
}

// allowed returns a case if the server admits the candidate, and else nil.
func (s *search) allowed(ctx context.Context, candidate example.Case, name string) (*testCase, *pipeline.Result) {
	tried, result := s.try(ctx, candidate)
	if result == nil || !result.Allowed() {
		return nil, nil
	}
	tried.name, tried.want = name, allowed
	// These are fields that the storage version lacks.
	var pruned []any
	for _, field := range result.Pruned() {
		pruned = append(pruned, field)
	}
	if pruned != nil {
		tried.want = slices.Concat(allowed, mapping{{"pruned", pruned}})
	}
	root, written := s.root, any(candidate.Object)
	if tried.subresource != "" {
		root, written = root.Property("status"), candidate.Object["status"]
	}
	root.Walk(written, func(n *shape.Node, _ any, _ fieldref.Path) bool { s.isSet[n] = true; return true })
	return tried, result
}

// try sends a case to the pipeline, which has the last word. The result is nil if there is no verdict.
func (s *search) try(ctx context.Context, c example.Case) (*testCase, *pipeline.Result) {
	tried := &testCase{Case: c}
	if s.hasStatus() && !reflect.DeepEqual(c.Object["status"], c.Old["status"]) {
		if tried.subresource = "status"; c.Old == nil {
			tried.Old = example.With(c.Object, statusPath, example.Absent{})
		}
	}
	request := pipeline.Create(sourceOf(tried.Object), strictly)
	if tried.Old != nil {
		request = pipeline.Update(sourceOf(tried.Old), sourceOf(tried.Object), pipeline.Subresource(tried.subresource), strictly)
	}
	result, err := s.server.Admit(ctx, request)
	if err != nil {
		return nil, nil
	}
	return tried, result
}
