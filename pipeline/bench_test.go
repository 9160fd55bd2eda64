package pipeline_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/pipeline"
)

// BenchmarkAdmit is for profiles. The comparison with peers is conformance/speed.
func BenchmarkAdmit(b *testing.B) {
	p, err := pipeline.New(pipeline.Load(pipeline.Files("../testdata/bench/app-crd.yaml")))
	require.NoError(b, err)
	documents, err := pipeline.Files("../testdata/bench/app.yaml").Documents()
	require.NoError(b, err)
	obj := documents[0].Object()
	b.ReportAllocs()
	for b.Loop() {
		result, err := p.Admit(b.Context(), pipeline.Create(pipeline.Objects(obj)))
		require.NoError(b, err)
		require.True(b, result.Allowed())
	}
}
