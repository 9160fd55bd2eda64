package builtin_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/admitsim/admitsim/internal/output/quiet"
	"github.com/admitsim/admitsim/pipeline"
)

func TestMain(m *testing.M) {
	quiet.Silence()
	goleak.VerifyTestMain(m)
}

func newPipeline(t *testing.T, opts ...pipeline.Option) *pipeline.Pipeline {
	t.Helper()
	p, err := pipeline.New(opts...)
	require.NoError(t, err)
	return p
}

func load(text string) pipeline.Option { return pipeline.Load(pipeline.YAML(text)) }

func admit(t *testing.T, p *pipeline.Pipeline, r pipeline.Request) *pipeline.Result {
	t.Helper()
	result, err := p.Admit(t.Context(), r)
	require.NoError(t, err)
	return result
}

// pod is a Pod with more fields for its one container.
func pod(name, container string) pipeline.Source {
	return pipeline.YAML("{apiVersion: v1, kind: Pod, metadata: {name: " + name + "}, spec: {containers: [{name: c, image: i, " + container + "}]}}")
}

func service(name, spec string) pipeline.Source {
	return pipeline.YAML("{apiVersion: v1, kind: Service, metadata: {name: " + name + "}, spec: " + spec + "}")
}
