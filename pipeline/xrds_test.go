package pipeline_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

// queueXRD returns the example's XRD, with pairs of texts replaced.
func queueXRD(t *testing.T, replacements ...string) pipeline.Source {
	text, err := os.ReadFile("../examples/xrd/apis/definition.yaml")
	require.NoError(t, err)
	return pipeline.YAML(strings.NewReplacer(replacements...).Replace(string(text)))
}

func queue(kind, spec string) pipeline.Source {
	return pipeline.YAML("apiVersion: platform.example.com/v1\nkind: " + kind + "\nmetadata: {name: orders}\nspec: " + spec)
}

func TestXRDScopes(t *testing.T) {
	const claimNames = "claimNames: {kind: Queue, plural: queues}"
	for _, c := range []struct{ version, scope, namespace, policy string }{
		{"v1", "", "", "spec.compositionUpdatePolicy"},
		{"v1", "scope: Namespaced", "default", "spec.crossplane.compositionUpdatePolicy"},
		{"v2", "", "default", "spec.crossplane.compositionUpdatePolicy"},
		{"v2", "scope: Cluster", "", "spec.crossplane.compositionUpdatePolicy"},
	} {
		p := pipelinetest.New(t, pipeline.Load(queueXRD(t, "io/v1", "io/"+c.version, claimNames, c.scope)))
		spec := "{region: eu}"
		if strings.Contains(c.policy, "crossplane") {
			spec = "{region: eu, crossplane: {}}"
		}
		result := pipelinetest.Admit(t, p, pipeline.Create(queue("XQueue", spec)))
		require.NoError(t, pipelinetest.Allowed(pipelinetest.Field(c.policy, "Automatic")).Check(result))
		assert.Equal(t, c.namespace, result.Object().GetNamespace())
	}
}

// Each mistake is found when the XRD is loaded and when it is sent, once, and at its line.
func TestXRDMistakes(t *testing.T) {
	for _, c := range []struct {
		from, to, want string
		line           int
	}{
		{"self == oldSelf", "self == oldSelv", "undeclared reference to 'oldSelv'", 25},
		{"default: 3", "default: 99", "less than or equal to 64", 29},
		{"maximum: 64", "maximum: many", "maximum", 30},
		{"claimNames", "claimName", `unknown field "spec.claimName"`, 8},
		{"kind: Queue", "kind: XQueue", "must differ from spec.names.kind", 8},
		{"kind: Queue", "kind: Queue, shortNames: [q_]", "a DNS-1035 label", 8},
		{"name: xqueues", "name: queues", "must be spec.names.plural", 4},
		{"io/v1", "io/v2", "v2 has no claimNames", 5},
	} {
		broken := queueXRD(t, c.from, c.to)
		_, err := pipeline.New(pipeline.Load(broken))
		problems := pipeline.Problems(err)
		require.Len(t, problems, 1, "%s: %v", c.to, err)
		assert.Contains(t, problems[0].Message, c.want)
		assert.Equal(t, "CompositeResourceDefinition", problems[0].Object.Kind, c.to)
		assert.Equal(t, c.line, problems[0].Position.Line, c.to)

		violations := pipelinetest.Admit(t, pipelinetest.New(t), pipeline.Create(broken, pipeline.FieldValidation("Strict"))).Violations()
		require.Len(t, violations, 1, c.to)
		assert.Contains(t, violations[0].Message, c.want)
		assert.Equal(t, c.line, violations[0].Value.Line, c.to)
	}
}

func TestXRDReplacesItsCRD(t *testing.T) {
	lax := pipeline.YAML(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: queues.platform.example.com},
  spec: {group: platform.example.com, scope: Namespaced, names: {kind: Queue, plural: queues}, versions: [
    {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`)
	with := func(p *pipeline.Pipeline, src pipeline.Source) *pipeline.Pipeline {
		variant, err := p.With(pipeline.Load(src))
		require.NoError(t, err)
		return variant
	}
	inAsia := pipeline.Create(queue("Queue", "{region: asia}"))
	both := pipelinetest.New(t, pipeline.Load(queueXRD(t), lax))

	assert.False(t, pipelinetest.Admit(t, both, inAsia).Allowed(), "in one load")
	assert.False(t, pipelinetest.Admit(t, with(pipelinetest.New(t, pipeline.Load(lax)), queueXRD(t)), inAsia).Allowed(), "a later XRD")
	assert.True(t, pipelinetest.Admit(t, with(both, lax), inAsia).Allowed(), "a later CRD")

	_, err := with(pipelinetest.New(t, pipeline.Load(queueXRD(t))), queueXRD(t, "claimNames", "# claimNames")).Admit(t.Context(), inAsia)
	assert.ErrorIs(t, err, pipeline.ErrUnknownKind, "the claim goes with the XRD that is replaced")
}

func TestXRDInACluster(t *testing.T) {
	cluster := pipelinetest.NewCluster(t, pipelinetest.New(t))
	large := pipeline.Create(queue("Queue", "{region: eu, partitions: 99}"))
	requireUnknown := func() {
		t.Helper()
		_, err := cluster.Admit(t.Context(), large)
		require.ErrorIs(t, err, pipeline.ErrUnknownKind)
	}

	pipelinetest.Require(t, cluster, pipeline.Create(queueXRD(t), pipeline.DryRun()), pipelinetest.Allowed())
	requireUnknown()
	pipelinetest.Require(t, cluster, pipeline.Create(queueXRD(t)), pipelinetest.Allowed())
	pipelinetest.Require(t, cluster, large, pipelinetest.Denied(pipelinetest.At("spec.partitions")))

	pipelinetest.Require(t, cluster, pipeline.Update(pipeline.Stored(), queueXRD(t, "- name: v1", "- name: v2")),
		pipelinetest.Denied(pipelinetest.Containing("missing from spec.versions")))
	pipelinetest.Require(t, cluster, pipeline.Update(pipeline.Stored(), queueXRD(t, "kind: XQueue", "kind: XLine")),
		pipelinetest.Denied(pipelinetest.At("spec.names"), pipelinetest.Containing("cannot be changed")))
	pipelinetest.Require(t, cluster, pipeline.Apply(pipeline.Stored(), queueXRD(t, "64", "128"), pipeline.Force()), pipelinetest.Allowed())
	pipelinetest.Require(t, cluster, large, pipelinetest.Allowed())

	stored := pipeline.StoredAs("apiextensions.crossplane.io/v1", "CompositeResourceDefinition", "", "xqueues.platform.example.com")
	pipelinetest.Require(t, cluster, pipeline.Delete(stored), pipelinetest.Allowed(pipelinetest.Gone()))
	requireUnknown()
}

func TestXRDAmongStoredObjects(t *testing.T) {
	given := pipeline.Given(queue("Queue", "{region: eu}"), queueXRD(t))
	pipelinetest.Require(t, pipelinetest.New(t), pipeline.Update(pipeline.Stored(), queue("Queue", "{region: us}"), given),
		pipelinetest.Denied(pipelinetest.Containing("cannot move")))
}
