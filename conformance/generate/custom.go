package generate

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"github.com/admitsim/admitsim/internal/replay"
)

// Custom is a scenario for one generated definition, whose schema changes at every fiftieth request.
type Custom struct {
	dice
	group        string
	scope        string
	subresources map[string]any
	// versionSeeds derive each version's schema from the common one.
	versionSeeds []uint64

	current  revision
	proposed *revision // sent, but not yet answered
	objects  map[string]*object
	name     string // of the object that requests are for
	serial   int
}

// A revision is the state of the definition between two schema changes.
type revision struct {
	number   int
	common   *node
	versions []*node
	storage  int
	retyped  bool
}

// An object is what the server was last seen to hold.
type object struct {
	stored any
	// mistyped objects were stored before a field changed its type.
	mistyped bool
}

// NewCustom returns the scenario with the given number among those of a seed. Those with
// an odd number have nodes with no type.
func NewCustom(seed, number uint64, tag string) *Custom {
	d := dice{rand.New(rand.NewPCG(seed, number))}
	s := &Custom{
		dice:         d,
		group:        tag + ".example.com",
		scope:        pick(d, []string{"Namespaced", "Namespaced", "Cluster"}),
		subresources: map[string]any{},
		objects:      map[string]*object{},
		name:         "a",
	}
	if d.percent(70) {
		s.subresources["status"] = map[string]any{}
	}
	if d.percent(50) {
		s.subresources["scale"] = map[string]any{"specReplicasPath": ".spec.replicas", "statusReplicasPath": ".status.replicas"}
	}
	for range pick(d, []int{1, 1, 2, 2, 3}) {
		s.versionSeeds = append(s.versionSeeds, d.Uint64())
	}
	root := d.root()
	if number%2 == 1 {
		d.untype(root)
	}
	s.current = s.newRevision(0, root)
	return s
}

// Start implements [Scenario].
func (s *Custom) Start() replay.Case { return replay.Case{Setup: []json.RawMessage{s.Definition()}} }

// Length implements [Scenario].
func (s *Custom) Length() int { return 200 }

func (s *Custom) newRevision(number int, common *node) revision {
	r := revision{number: number, common: common, storage: s.IntN(len(s.versionSeeds))}
	for i, seed := range s.versionSeeds {
		schema := common
		if i > 0 {
			schema = dice{rand.New(rand.NewPCG(seed, 0))}.variant(common, i)
		}
		r.versions = append(r.versions, schema)
	}
	return r
}

// Definition returns the CustomResourceDefinition as it is now. The name of
// its printer column changes with each revision, to show which one a server is serving.
func (s *Custom) Definition() json.RawMessage {
	definition := s.definitionStub()
	definition["spec"] = map[string]any{
		"group":    s.group,
		"scope":    s.scope,
		"names":    map[string]any{"kind": "Thing", "plural": "things"},
		"versions": s.versionsOf(s.current),
	}
	return encode(definition)
}

func (s *Custom) definitionStub() map[string]any {
	return map[string]any{
		"apiVersion": "apiextensions.k8s.io/v1",
		"kind":       "CustomResourceDefinition",
		"metadata":   map[string]any{"name": "things." + s.group},
	}
}

func (s *Custom) versionsOf(r revision) []any {
	var versions []any
	for i, schema := range r.versions {
		column := map[string]any{"name": fmt.Sprint("Revision", r.number), "type": "string", "jsonPath": ".kind"}
		versions = append(versions, map[string]any{
			"name":                     versionName(i),
			"served":                   true,
			"storage":                  i == r.storage,
			"deprecated":               i == 2,
			"subresources":             s.subresources,
			"additionalPrinterColumns": []any{column},
			"schema":                   map[string]any{"openAPIV3Schema": schema.openAPI()},
		})
	}
	return versions
}

func versionName(i int) string { return fmt.Sprint("v", i+1) }

// Next implements [Scenario].
func (s *Custom) Next() replay.Step {
	s.serial++
	if s.serial%50 == 0 {
		return s.changeSchema()
	}
	if s.percent(8) {
		s.name = pick(s.dice, []string{"a", "b", "c"})
	}
	version := s.IntN(len(s.current.versions))
	return request{s, s.objects[s.name], versionName(version), s.current.versions[version]}.step()
}

func (s *Custom) changeSchema() replay.Step {
	common, number := s.current.common.clone(), s.current.number+1
	retyped := s.evolve(common, number)
	s.proposed = new(s.newRevision(number, common))
	s.proposed.retyped = retyped
	if retyped && len(s.objects) > 0 || s.holdsMistyped() {
		for _, schema := range s.proposed.versions {
			schema.dropComparisons()
		}
	}
	return replay.Step{
		Verb:      "patch",
		PatchType: "merge",
		Object:    encode(s.definitionStub()),
		Patch:     encode(map[string]any{"spec": map[string]any{"versions": s.versionsOf(*s.proposed)}}),
	}
}

func (s *Custom) holdsMistyped() bool {
	for _, o := range s.objects {
		if o.mistyped {
			return true
		}
	}
	return false
}

// Observe implements [Scenario].
func (s *Custom) Observe(answer replay.Answer) {
	if proposed := s.proposed; proposed != nil {
		s.proposed = nil
		if answer.Admitted() {
			s.current = *proposed
			for _, o := range s.objects {
				o.mistyped = o.mistyped || proposed.retyped
			}
		}
		return
	}
	switch stored := answer.StoredObject(); {
	case answer.Written == nil:
	case stored == nil:
		delete(s.objects, s.name)
	case s.objects[s.name] == nil:
		s.objects[s.name] = &object{stored: stored}
	default:
		s.objects[s.name].stored = stored
	}
}
