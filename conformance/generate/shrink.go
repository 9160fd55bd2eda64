package generate

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/admitsim/admitsim/internal/replay"
)

// Shrink returns a smaller case for which fails still holds. It drops steps,
// then policies and webhooks, then parts of the bodies and of the schemas, and calls fails at most trials times.
func Shrink(c replay.Case, trials int, fails func(replay.Case) bool) replay.Case {
	s := shrinker{c, trials, fails}
	s.dropSteps()
	for i := len(s.best.Setup) - 1; i >= 0; i-- {
		if child(parse[any](string(s.best.Setup[i])), "apiVersion") == "admissionregistration.k8s.io/v1" {
			s.try(func(c *replay.Case) { c.Setup = slices.Delete(c.Setup, i, i+1) })
		}
	}
	for i, step := range s.best.Steps {
		if child(parse[any](string(step.Object)), "kind") == "Service" {
			continue // without its address it would get one at random
		}
		s.prune(func(c *replay.Case) *json.RawMessage { return &c.Steps[i].Object })
		s.prune(func(c *replay.Case) *json.RawMessage { return &c.Steps[i].Patch })
	}
	if len(s.best.Setup) == 1 { // the definition of a Custom scenario
		s.prune(func(c *replay.Case) *json.RawMessage { return &c.Setup[0] })
	}
	s.dropSteps()
	return s.best
}

type shrinker struct {
	best   replay.Case
	trials int
	fails  func(replay.Case) bool
}

// try keeps an edit if the case still fails with it.
func (s *shrinker) try(edit func(*replay.Case)) bool {
	if s.trials == 0 {
		return false
	}
	s.trials--
	candidate := s.best
	candidate.Setup, candidate.Steps = slices.Clone(s.best.Setup), slices.Clone(s.best.Steps)
	edit(&candidate)
	if !s.fails(candidate) {
		return false
	}
	s.best = candidate
	return true
}

// dropSteps removes ever shorter runs of steps. The last step is the one that differs, so it stays.
func (s *shrinker) dropSteps() {
	for size := len(s.best.Steps) - 1; size > 0; size /= 2 {
		for end := len(s.best.Steps) - 1; end > 0; end -= size {
			s.try(func(c *replay.Case) { c.Steps = slices.Delete(c.Steps, max(0, end-size), end) })
		}
	}
}

// prune removes what it can from one document of the case, outermost parts first.
func (s *shrinker) prune(document func(*replay.Case) *json.RawMessage) {
	text := *document(&s.best)
	if text == nil {
		return
	}
	root := parse[any](string(text))
	var visit func(path []any, value any)
	visit = func(path []any, value any) {
		if removable(path) {
			smaller := change{path: path, remove: true}.applyTo(root)
			if s.try(func(c *replay.Case) { *document(c) = encode(smaller) }) {
				root = smaller
				return
			}
		}
		switch value := value.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				visit(append(slices.Clip(path), key), value[key])
			}
		case []any:
			for i, item := range slices.Backward(value) { // so that a removal moves nothing still to be visited
				visit(append(slices.Clip(path), i), item)
			}
		}
	}
	visit(nil, root)
}

// removable spares what addresses a request or makes a definition servable.
func removable(path []any) bool {
	switch {
	case len(path) == 0 || path[0] != "spec" && path[0] != "status":
		return false
	case len(path) > 1 && path[1] == "versions":
		return len(path) == 3 || len(path) > 5 && path[3] == "schema" && path[len(path)-1] != "type"
	}
	return len(path) == 1 || !slices.Contains([]any{"group", "names", "scope"}, path[1])
}
