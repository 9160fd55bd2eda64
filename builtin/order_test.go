package builtin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
)

// Upstream reports all of these in the order of a map.
func TestTheSameInputGetsTheSameAnswer(t *testing.T) {
	p := newPipeline(t, builtin.Kinds(), load(`
{apiVersion: v1, kind: LimitRange, metadata: {name: l, namespace: limited}, spec: {limits: [
  {type: Container, max: {cpu: 1, memory: 1Mi, ephemeral-storage: 1Mi}}, {type: Pod, min: {cpu: 9, memory: 9Gi}}]}}
---
{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: r}, handler: h, scheduling: {nodeSelector: {a: class, b: class, c: class}}}`))
	podWith := func(spec string) pipeline.Source {
		return pipeline.YAML("{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: i}], " + spec + "}}")
	}
	const deprecated = "{beta.kubernetes.io/arch: a, beta.kubernetes.io/os: b, beta.kubernetes.io/instance-type: c}"
	for want, src := range map[string]pipeline.Source{
		"[maximum cpu usage per Container is 1, but limit is 2, maximum ephemeral-storage usage per Container is 1Mi, but limit is 1Gi, " +
			"maximum memory usage per Container is 1Mi, but limit is 1Gi, minimum cpu usage per Pod is 9, but request is 2, minimum memory": pod(
			"p", "resources: {limits: {cpu: 2, memory: 1Gi, ephemeral-storage: 1Gi}}").InNamespace("limited"),
		"cpu limit of 1": pod("p", "resources: {requests: {cpu: 2, memory: 2Gi, a.io/x: 1, b.io/y: 1, bad: 1}, limits: {cpu: 1, memory: 1Gi, a.io/x: 2}}"),
		"conflict: runtimeClass.scheduling.nodeSelector[a]": podWith("runtimeClassName: r, nodeSelector: {a: pod, b: pod, c: pod}"),
		"spec.nodeSelector[beta.kubernetes.io/arch]":        podWith("nodeSelector: " + deprecated),
		"scheduling.nodeSelector: deprecated": pipeline.YAML(
			"{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: old}, handler: h, scheduling: {nodeSelector: " + deprecated + "}}"),
		"spec.limits[0].min[cpu]": pipeline.YAML(
			"{apiVersion: v1, kind: LimitRange, metadata: {name: bad}, spec: {limits: [{type: Container, min: {cpu: 2, memory: 2}, max: {cpu: 1, memory: 1}}]}}"),
	} {
		first := admit(t, p, pipeline.Create(src))
		assert.Contains(t, first.String(), want)
		for range 30 {
			again := admit(t, p, pipeline.Create(src))
			require.Equal(t, first.Err(), again.Err())
			require.Equal(t, first.Warnings(), again.Warnings())
		}
	}
}
