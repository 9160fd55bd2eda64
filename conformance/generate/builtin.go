package generate

import (
	"encoding/json"
	"math/rand/v2"

	"github.com/admitsim/admitsim/internal/replay"
)

// BuiltIn is a scenario for one built-in kind, in a namespace of its own. Its objects
// start from the kind's fixture, and are changed at random by the kind's OpenAPI schema.
type BuiltIn struct {
	writer writer
	setup  []json.RawMessage
}

// NewBuiltIn returns the scenario with the given number among those of a seed. The numbers go through the kinds in turn.
func NewBuiltIn(seed, number uint64, tag string, kinds []*Kind) *BuiltIn {
	d := dice{rand.New(rand.NewPCG(seed, number))}
	s := &BuiltIn{writer: writer{dice: d, Kind: kinds[number%uint64(len(kinds))], tag: tag, namespace: tag}}
	labels := map[string]any{}
	for _, mode := range []string{"enforce", "warn"} {
		if d.percent(40) {
			labels["pod-security.kubernetes.io/"+mode] = pick(d, []string{"baseline", "baseline", "baseline", "restricted"})
		}
	}
	s.setup = []json.RawMessage{namespace(tag, labels)}
	if kind := s.writer.Kind.Kind; (kind == "Pod" || kind == "PersistentVolumeClaim") && d.percent(40) {
		s.setup = append(s.setup, encode(map[string]any{
			"apiVersion": "v1", "kind": "LimitRange", "metadata": map[string]any{"name": "limits", "namespace": tag},
			"spec": parse[any](`{"limits": [{"type": "Container", "max": {"cpu": "1", "memory": "1Gi"}, "defaultRequest": {"cpu": "100m"}},
				{"type": "PersistentVolumeClaim", "min": {"storage": "1Mi"}, "max": {"storage": "2Gi"}}]}`),
		}))
	}
	return s
}

func namespace(name string, labels map[string]any) json.RawMessage {
	return encode(map[string]any{"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"name": name, "labels": labels}})
}

// Start implements [Scenario].
func (s *BuiltIn) Start() replay.Case { return replay.Case{Setup: s.setup} }

// Length implements [Scenario]. A kind with more ways to be written gets more requests.
func (s *BuiltIn) Length() int {
	if !s.writer.Kind.stored {
		return 10
	}
	return 25 * (1 + len(s.writer.subresources))
}

// Next implements [Scenario].
func (s *BuiltIn) Next() replay.Step { return s.writer.next() }

// Observe implements [Scenario].
func (s *BuiltIn) Observe(answer replay.Answer) { s.writer.observe(answer) }
