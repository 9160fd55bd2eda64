package pipelinetest_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
	pt "github.com/admitsim/admitsim/pipeline/pipelinetest"
)

func TestWhatHoldsAndWhatDoesNot(t *testing.T) {
	type wants = []pt.Expectation
	name, replicas := pt.Denied(pt.At("spec.name")), pt.Denied(pt.At("spec.replicas"))
	loose := pt.Denied(pt.Containing("Invalid value"))
	field := func(path string, value any) pt.Expectation { return pt.Allowed(pt.Field(path, value)) }
	p := apps(t, policy("apps", "", ""))

	for title, c := range map[string]struct {
		request     pipeline.Request
		hold, donot wants
	}{
		"numbers": {
			create("{name: web, extra: {big: 9223372036854775807, half: 0.5}}"),
			wants{
				field("spec.replicas", 3), field("spec.replicas", int64(3)), field("spec.replicas", 3.0), field("spec.replicas", uint8(3)),
				field("spec.replicas", new(int32(3))), field("spec.replicas", intstr.FromInt32(3)),
				field("spec.extra.big", int64(math.MaxInt64)), field("spec.extra.half", float32(0.5)),
			},
			wants{
				field("spec.replicas", "3"), field("spec.replicas", 3.5), field("spec.replicas", nil),
				field("spec.extra.big", int64(math.MaxInt64-1)), field("spec.extra.big", float64(math.MaxInt64)),
			},
		},
		"maps, lists and typed values": {
			pipeline.Create(appWith("{name: web, labels: {app.kubernetes.io/name: web}}", "{name: web, extra: {list: [1, 2], size: 1Gi, none: null, map: {a: 1}}}")),
			wants{
				field("spec.extra.list", []int{1, 2}), field("spec.extra.list[1]", 2), field("spec.extra.size", resource.MustParse("1Gi")),
				field("spec.extra.none", nil), field("spec.extra.map", map[string]float64{"a": 1}),
				field("metadata.labels[app.kubernetes.io/name]", "web"), field("metadata.labels.app.kubernetes.io/name", "web"),
				pt.Allowed(pt.Present("spec.extra.none"), pt.Absent("spec.image"), pt.Absent("spec.extra.list[2]"), pt.NoWarnings(), pt.Code(201)),
			},
			wants{
				field("spec.extra.list", []int{2, 1}), field("spec.extra.list", []int{1}), field("spec.extra.map", map[string]int{}), field("spec.image", nil),
				pt.Allowed(pt.Absent("spec.extra.none")), pt.Allowed(pt.Absent("metadata.labels.app.kubernetes.io/name")), pt.Allowed(pt.Code(200)),
			},
		},
		"two violations": {
			create("{name: Web, replicas: 0}"),
			wants{
				pt.All(name, replicas), pt.All(replicas, name), pt.All(loose, name), pt.All(loose, replicas), pt.All(loose, loose),
				pt.Denied(pt.At(".spec.name"), pt.AllowOthers(), pt.Code(422), pt.InStage(pipeline.StageOpenAPI), pt.By("apps.example.com")),
				pt.Denied(pt.Message(`App.example.com "web" is invalid: [spec.name: Invalid value: "Web": spec.name in body should match '^[a-z]+$', ` +
					`spec.replicas: Invalid value: 0: spec.replicas in body should be greater than or equal to 1]`)),
				pt.Denied(pt.Code(422), pt.AllowOthers(), pt.DidNotRun("small")),
			},
			wants{
				name, loose, pt.All(name, name), pt.All(name, replicas, loose), pt.Denied(pt.Code(422)), pt.Denied(pt.At("spec"), pt.AllowOthers()),
				pt.Denied(pt.At("spec.name"), pt.Containing("greater than"), pt.AllowOthers()), pt.Denied(pt.Message("is invalid")),
				pt.Denied(pt.Code(422), pt.AllowOthers(), pt.Ran("small")),
			},
		},
		"a key of a map": {
			create("{name: web, limits: {example.com/gpu: -1}}"),
			wants{pt.Denied(pt.At("spec.limits[example.com/gpu]")), pt.Denied(pt.At("spec.limits.example.com/gpu"))},
			wants{pt.Denied(pt.At("spec.limits")), pt.Denied(pt.At("."))},
		},
		"a policy": {
			create("{name: web, replicas: 50}"),
			wants{pt.Denied(pt.By("small"), pt.At("."), pt.InStage(pipeline.StageValidate), pt.Ran("small"))},
			wants{pt.Denied(pt.By("small"), pt.DidNotRun("small")), pt.Denied(pt.By("apps.example.com")), pt.Denied(pt.InStage(pipeline.StageCEL))},
		},
		"pruned with no warning": {
			pipeline.Create(app("{name: web, teir: gold, colour: red}"), pipeline.FieldValidation("Ignore")),
			wants{pt.Allowed(pt.Pruned("spec.teir"), pt.Pruned("spec.colour"), pt.Absent("spec.teir"), pt.NoWarnings())},
			wants{pt.Allowed(), pt.Allowed(pt.Pruned("spec.teir")), pt.Allowed(pt.Pruned("spec"))},
		},
		"pruned with a warning": {
			create("{name: web, teir: gold}"),
			wants{pt.Allowed(pt.Pruned("spec.teir"), pt.Warning("unknown field"))},
			wants{pt.Allowed(pt.Warning("unknown field")), pt.Allowed(pt.Pruned("spec.teir"), pt.NoWarnings())},
		},
		"deleted": {
			pipeline.Delete(app("{name: web}")),
			wants{pt.Allowed(pt.Gone())},
			wants{pt.Allowed(pt.Absent("spec.image")), pt.Allowed(pt.Present("spec"))},
		},
		"held by a finalizer": {
			pipeline.Delete(appWith("{name: web, finalizers: [example.com/keep]}", "{name: web}")),
			wants{pt.Allowed(pt.Present("metadata.deletionTimestamp"))},
			wants{pt.Allowed(pt.Gone())},
		},
	} {
		t.Run(title, func(t *testing.T) {
			t.Parallel()
			result := pt.Admit(t, p, c.request)
			for i, want := range c.hold {
				assert.NoError(t, want.Check(result), "hold[%d]", i)
			}
			for i, want := range c.donot {
				assert.ErrorContains(t, want.Check(result), explain.Of(result).Subject()+": ", "donot[%d]", i)
			}
		})
	}
}

func TestMistakes(t *testing.T) {
	result := pt.Admit(t, apps(t, policy("apps", "", "")), create("{name: web}"))
	for message, want := range map[string]pt.Expectation{
		"nothing is wanted":                          {},
		"nothing is wanted: say":                     pt.All(pt.Allowed(), pt.Expectation{}),
		"a Matcher is the zero value":                pt.Allowed(pt.Matcher{}),
		"a Denied needs a reason":                    pt.Denied(),
		"needs a reason, or any error would pass":    pt.Denied(pt.AllowOthers(), pt.Warning("x")),
		"At(spec) describes a denial":                pt.Allowed(pt.At("spec")),
		"Code(403) describes a denial":               pt.Allowed(pt.Code(403)),
		"Field(spec.tier) describes a request that":  pt.Denied(pt.At("spec"), pt.Field("spec.tier", 1)),
		"Containing: the text is empty":              pt.Denied(pt.Containing("")),
		"Warning: the text is empty":                 pt.Allowed(pt.Warning(" ")),
		"At: the field path is empty":                pt.Denied(pt.At("")),
		"so it takes one At; list several with All":  pt.Denied(pt.At("a"), pt.At("b")),
		`"CEL" is none of the stages`:                pt.Denied(pt.InStage("CEL")),
		"0 is not the status of an answer":           pt.Denied(pt.Code(0)),
		"an All needs at least one":                  pt.All(),
		"cannot be both Allowed and Denied":          pt.All(pt.Allowed(), pt.Denied(pt.At("spec"))),
		`a "[" is not closed`:                        pt.Allowed(pt.Absent("spec.ports[0")),
		"there are no wildcards":                     pt.Allowed(pt.Absent("spec.ports[*].name")),
		`field path "." names no field`:              pt.Allowed(pt.Present(".")),
		"cannot be written as JSON":                  pt.Allowed(pt.Field("spec", func() {})),
		`webhook or policy; did you mean "small"?`:   pt.Allowed(pt.DidNotRun("smal")),
		`has spec.replcias; did you mean "replicas"`: pt.Allowed(pt.Absent("spec.replcias")),
		"nothing is compared":                        pt.Allowed(pt.Golden("app.yaml", ".")),
	} {
		err := want.Check(result)
		assert.ErrorContains(t, err, "mistake in the test: ", message)
		assert.ErrorContains(t, err, message)
	}
	assert.ErrorContains(t, pt.Allowed().Check(nil), "there is no result")
}

func TestRequireOnAClusterBesideTestify(t *testing.T) {
	cluster := pt.NewCluster(t, apps(t))
	pt.Require(t, cluster, create("{name: web}"), pt.Allowed())
	result := pt.Require(t, cluster, create("{name: web}"), pt.Denied(pt.Code(409)))
	require.True(t, apierrors.IsAlreadyExists(result.Err()))
}

func TestWhatEndsTheTest(t *testing.T) {
	p := apps(t)
	unknown := pipeline.Create(pipeline.YAML("{apiVersion: example.com/v1, kind: Cache, metadata: {name: a}}"))
	for message, test := range map[string]func(testing.TB){
		"cannot make the pipeline:\nmissing": func(t testing.TB) { pt.New(t, pipeline.Load(pipeline.Files("missing"))) },
		"cannot make the cluster:\nmissing":  func(t testing.TB) { pt.NewCluster(t, p, pipeline.Seed(pipeline.Files("missing"))) },
		"the request could not be judged":    func(t testing.TB) { pt.Require(t, p, unknown, pt.Denied(pt.Containing("Cache"))) },
		"should have been allowed\nwant: ":   func(t testing.TB) { pt.Require(t, p, create("{}"), pt.Allowed()) },
		"the pipeline or cluster is nil":     func(t testing.TB) { pt.Admit(t, (*pipeline.Cluster)(nil), unknown) },
		"the pipeline is nil":                func(t testing.TB) { pt.NewCluster(t, nil) },
	} {
		r := record(test)
		assert.True(t, r.stopped, message)
		assert.Contains(t, r.String(), message)
	}
}
