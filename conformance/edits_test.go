package conformance

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/suite"
	"github.com/admitsim/admitsim/suite/generate"
)

var (
	editedCRDs = flag.String("crds", "", "the files of the CRDs that BenchmarkSmallEdits edits, in place of the Gateway API's")
	editCount  = flag.Int("edits", 60, "how many edits of each CRD BenchmarkSmallEdits makes")
	editSorts  = flag.String("edit-sorts", "", "the sorts of edit that BenchmarkSmallEdits makes, such as operand,constant")
)

// An editTally counts the edits that a suite noticed, and those that it missed although some object shows
// them. For the others no such object was found, and most of them change nothing.
type editTally struct{ noticed, missed, others int }

func total(tallies map[string]*editTally) (all editTally) {
	for _, t := range tallies {
		all = editTally{all.noticed + t.noticed, all.missed + t.missed, all.others + t.others}
	}
	return all
}

// BenchmarkSmallEdits generates a suite, edits the CRD in one place at a time, and reports how many of
// the edits make a case fail. It logs each of the rest.
func BenchmarkSmallEdits(b *testing.B) {
	files := *editedCRDs
	if files == "" {
		files = filepath.Join(moduleDir(b, "sigs.k8s.io/gateway-api"), "config/crd/standard")
	}
	docs, err := pipeline.Files(files).Documents()
	require.NoError(b, err)
	tallies := map[string]*editTally{}
	for b.Loop() {
		for _, doc := range docs {
			if doc.Kind == "CustomResourceDefinition" {
				newEditTrial(b, doc.Object().Object).run(b, tallies)
				fmt.Printf("after %s: %+v\n", doc.Name, total(tallies))
			}
		}
	}
	for _, sort := range slices.Sorted(maps.Keys(tallies)) {
		fmt.Printf("%s: %+v\n", sort, *tallies[sort])
	}
	all := total(tallies)
	b.ReportMetric(float64(all.noticed+all.missed+all.others), "edits")
	b.ReportMetric(100*float64(all.noticed)/float64(all.noticed+all.missed+all.others), "%-of-all")
	b.ReportMetric(100*float64(all.noticed)/float64(all.noticed+all.missed), "%-of-those-that-show")
}

var onlySchema = shape.RootPath(0)

// An editTrial is a CRD with just its storage version, and the suite for that.
type editTrial struct {
	crd, schema map[string]any
	checker     *example.Checker
	suite       *suite.Suite
	// requests are those of the suite's cases: the object, and for an update the old one.
	requests [][2]map[string]any
	// values has all that they hold at each part of the schema.
	values map[*shape.Node][]any
}

func newEditTrial(b *testing.B, crd map[string]any) *editTrial {
	versions, _, _ := unstructured.NestedSlice(crd, "spec", "versions")
	versions = slices.DeleteFunc(versions, func(v any) bool { return v.(map[string]any)["storage"] != true })
	require.NoError(b, unstructured.SetNestedSlice(crd, versions, "spec", "versions"))
	unstructured.RemoveNestedField(crd, "spec", "conversion")
	unstructured.RemoveNestedField(crd, "status")
	schema, _ := onlySchema.Get(crd)
	t := &editTrial{crd: crd, schema: schema.(map[string]any), values: map[*shape.Node][]any{}}
	t.checker = checkerFor(b, t.schema)

	result, err := generate.Suite(b.Context(), generate.Options{}, pipeline.YAML(example.JSON(crd)))
	require.NoError(b, err)
	var written writtenSuite
	require.NoError(b, yaml.Unmarshal(result.YAML, &written))
	written.Load = nil
	t.suite, err = suite.Parse("suite.json", []byte(example.JSON(written)))
	require.NoError(b, err)
	for _, c := range written.Cases {
		var request [2]map[string]any
		for i, key := range []string{"object", "old"} {
			if c[key] != nil {
				require.NoError(b, json.Unmarshal(written.objectOf(b, c[key]), &request[i]))
			}
		}
		if len(example.JSON(request)) < 2000 {
			t.requests = append(t.requests, request)
			t.checker.Root().Walk(request[0], func(n *shape.Node, value any, _ fieldref.Path) bool {
				t.values[n] = append(t.values[n], value)
				return true
			})
		}
	}
	for n, values := range t.values {
		slices.SortFunc(values, func(x, y any) int { return strings.Compare(example.JSON(x), example.JSON(y)) })
		t.values[n] = slices.CompactFunc(values, func(x, y any) bool { return example.JSON(x) == example.JSON(y) })
	}
	return t
}

func checkerFor(b *testing.B, schema map[string]any) *example.Checker {
	var props apiextensionsv1.JSONSchemaProps
	require.NoError(b, json.Unmarshal([]byte(example.JSON(schema)), &props))
	checker, err := example.NewChecker(&props)
	require.NoError(b, err)
	return checker
}

func (t *editTrial) run(b *testing.B, tallies map[string]*editTally) {
	var edits []smallEdit
	for n := range t.checker.Root().All() {
		// Generated suites leave out the standard Condition.
		isCondition := func(n *shape.Node) bool {
			return n.Property("lastTransitionTime") != nil && n.Property("observedGeneration") != nil
		}
		if written, _ := n.Written().Get(t.schema); !slices.ContainsFunc(n.Line(), isCondition) {
			edits = append(edits, smallEdits(n, written.(map[string]any))...)
		}
	}
	edits = slices.DeleteFunc(edits, func(e smallEdit) bool { return *editSorts != "" && !strings.Contains(*editSorts, e.sort) })
	random, made := rand.New(rand.NewPCG(1, 1)), 0
	for _, i := range random.Perm(len(edits)) {
		if made == *editCount {
			break
		}
		e := edits[i]
		edited := e.applyTo(t.schema)
		load := pipeline.Load(pipeline.Bytes("crd.json", []byte(example.JSON(example.With(t.crd, onlySchema, edited)))))
		runner, err := t.suite.NewRunner(suite.Options{Pipeline: []pipeline.Option{load}})
		if err != nil { // no server would take this CRD
			continue
		}
		if made++; tallies[e.sort] == nil {
			tallies[e.sort] = &editTally{}
		}
		// The cases that name the field are the likeliest to fail.
		near := slices.DeleteFunc(slices.Clone(t.suite.Cases), func(c suite.Case) bool { return !strings.HasPrefix(c.Name, e.node.Field()+" ") })
		if slices.ContainsFunc(slices.Concat(near, t.suite.Cases), func(c suite.Case) bool { return runner.Run(b.Context(), c).Failure != "" }) {
			tallies[e.sort].noticed++
		} else if obj := t.objectThatShows(b, random, e.node, checkerFor(b, edited)); obj != nil {
			tallies[e.sort].missed++
			fmt.Printf("missed: %s\n    %s\n", e, example.JSON(obj))
		} else {
			tallies[e.sort].others++
			fmt.Printf("no effect found: %s\n", e)
		}
	}
}

// objectThatShows varies the suite's objects at random below n, until the edited schema gives one
// another verdict or other defaults.
func (t *editTrial) objectThatShows(b *testing.B, random *rand.Rand, n *shape.Node, edited *example.Checker) map[string]any {
	const tries, mostChanges = 3000, 5
	type place struct {
		node *shape.Node
		path fieldref.Path
	}
	placesIn := func(obj map[string]any) (places []place) {
		t.checker.Root().Walk(obj, func(part *shape.Node, _ any, path fieldref.Path) bool {
			if slices.Contains(part.Line(), n) {
				places = append(places, place{part, slices.Clone(path)})
			}
			return true
		})
		return slices.SortedFunc(slices.Values(places), func(x, y place) int { return strings.Compare(x.path.String(), y.path.String()) })
	}
	valueOf := func(n *shape.Node) any {
		if values := slices.Concat(t.values[n], n.OpenAPI.Enum); len(values) > 0 && random.IntN(4) > 0 {
			return values[random.IntN(len(values))]
		}
		return example.Absent{}
	}
	outcome := func(checker *example.Checker, obj, old map[string]any) string {
		if old != nil {
			old, _ = checker.Settle(old)
		}
		if len(checker.Faults(b.Context(), obj, old)) > 0 {
			return "denied"
		}
		settled, _ := checker.Settle(obj)
		return example.JSON(settled)
	}
	starts := slices.DeleteFunc(slices.Clone(t.requests), func(r [2]map[string]any) bool { return len(placesIn(r[0])) == 0 })
	for i := 0; i < tries && len(starts) > 0; i++ {
		start := starts[random.IntN(len(starts))]
		obj := start[0]
		for range 1 + random.IntN(mostChanges) {
			places := placesIn(obj)
			if len(places) == 0 {
				break
			}
			p := places[random.IntN(len(places))]
			value, _ := p.path.Get(obj)
			switch list, _ := value.([]any); {
			case len(list) > 0 && random.IntN(2) == 0:
				obj = example.With(obj, p.path.At(len(list)), list[0])
			case p.node.Item != nil:
				obj = example.With(obj, p.path.At(len(list)), valueOf(p.node.Item))
			case len(p.node.Fields) > 0:
				field := p.node.Fields[random.IntN(len(p.node.Fields))]
				obj = example.With(obj, p.path.Child(field.Name), valueOf(field))
			default:
				obj = example.With(obj, p.path, valueOf(p.node))
			}
		}
		if outcome(t.checker, obj, start[1]) != outcome(edited, obj, start[1]) {
			return obj
		}
	}
	return nil
}
