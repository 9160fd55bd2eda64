package suite

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/admitsim/admitsim/pipeline"
)

func TestACreatedObjectGoesThroughTheMutators(t *testing.T) {
	opts := Options{Pipeline: []pipeline.Option{pipeline.WithMutator("stamp", func(_ context.Context, r *pipeline.Review) error {
		if r.OldObject == nil {
			r.Object.SetLabels(map[string]string{"stamp": "created"})
		}
		return nil
	})}}
	const rest = ", patch: {spec: {replicas: 4}}, want: {allowed: true, fields: {metadata.labels.stamp: created}}}"
	for _, old := range []string{
		"old: {created: " + web + "}",
		"given: {created: " + web + "}, old: {stored: {apiVersion: example.com/v1, kind: App, name: web}}",
	} {
		outcome := runOne(t, "- {name: a, "+old+rest, opts)
		assert.True(t, outcome.Passed(), "%s%v", outcome.Failure, outcome.Err)
	}
	assert.Contains(t, runOne(t, "- {name: a, old: "+web+rest, opts).Failure, `stamp: metadata.labels.stamp = "created"`)
}
