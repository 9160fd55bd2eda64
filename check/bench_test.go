package check_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/pipeline"
)

// timed checks equal numbers of Deployments, Services and custom resources.
func timed(b *testing.B, objects int, opts ...check.Option) time.Duration {
	var docs []string
	for i := range objects / 3 {
		name := fmt.Sprintf("name: app-%d", i)
		docs = append(docs,
			strings.Replace(workload("Deployment", "replicas: 2", "image: web, ports: [{containerPort: 80}], env: [{name: A, value: b}]"), "name: web", name, 1),
			object("Service", name, "spec: {selector: {app: web}, ports: [{port: 80}]}"),
			strings.Replace(cache("{size: 3}"), "name: pages", name, 1))
	}
	docs[0] += fmt.Sprintf(" # %d", time.Now().UnixNano()) // so that it is parsed each time
	start := time.Now()
	require.NoError(b, run(b, manifests(docs...), append(opts, check.Load(cacheCRD))...).Err())
	return time.Since(start)
}

// BenchmarkVia gives the time of a deployment as a multiple of that of a plain check.
func BenchmarkVia(b *testing.B) {
	for _, client := range check.Clients() {
		b.Run(string(client), func(b *testing.B) {
			timed(b, 3, check.Via(client))
			var plain, via time.Duration
			for b.Loop() {
				plain, via = plain+timed(b, 600), via+timed(b, 600, check.Via(client))
			}
			b.ReportMetric(float64(via)/float64(plain), "x-plain")
		})
	}
}

// BenchmarkViaGrowth gives the time for ten times the objects, as a multiple.
func BenchmarkViaGrowth(b *testing.B) {
	quota := check.Load(manifests(object("ResourceQuota", "name: q", "spec: {hard: {pods: 10000, services: 10000}}")))
	for name, opts := range map[string][]check.Option{
		"kubectl": {check.Via(check.Kubectl)}, "helm": {check.Via(check.Helm)}, "flux under a quota": {check.Via(check.Flux), check.Pods(), quota},
	} {
		b.Run(name, func(b *testing.B) {
			timed(b, 3, opts...)
			var few, many time.Duration
			for b.Loop() {
				few, many = few+timed(b, 300, opts...), many+timed(b, 3000, opts...)
			}
			b.ReportMetric(float64(many)/float64(few), "x-tenth")
		})
	}
}

// BenchmarkAloneGrowth gives the time for ten times the objects with no client, as a multiple.
func BenchmarkAloneGrowth(b *testing.B) {
	many := func(n int, doc string) pipeline.Source {
		docs := make([]string, n)
		for i := range docs {
			docs[i] = fmt.Sprintf(doc, i)
		}
		return manifests(docs...)
	}
	quota := manifests(object("ResourceQuota", "name: q", "spec: {hard: {pods: 100000, configmaps: 100000}}"))
	app := strings.Replace(workload("Deployment", "", "image: a"), "name: web", "name: app-%d", 1)
	for name, with := range map[string]func(n int) *check.Report{
		"a quota over loaded objects": func(n int) *check.Report {
			return run(b, many(n, object("ConfigMap", "name: a%d", "")), check.Load(quota, many(n, object("ConfigMap", "name: b%d", ""))))
		},
		"a quota over workloads": func(n int) *check.Report {
			return run(b, many(n, app), check.Pods(), check.Load(quota, many(n, app)), check.Old(many(n, app)))
		},
		"assumed namespaces": func(n int) *check.Report {
			return run(b, pipeline.Concat(many(n, object("Namespace", "name: team-alpha-%d", "")), many(n, object("ConfigMap", "name: a, namespace: team-omega-%d", ""))))
		},
	} {
		b.Run(name, func(b *testing.B) {
			with(1)
			took := map[int]time.Duration{}
			for b.Loop() {
				for _, n := range []int{100, 1000} {
					start := time.Now()
					require.NoError(b, with(n).Err())
					took[n] += time.Since(start)
				}
			}
			b.ReportMetric(float64(took[1000])/float64(took[100]), "x-tenth")
		})
	}
}

// BenchmarkLargeMapGrowth gives the time of an update of ten times the keys, as a multiple.
func BenchmarkLargeMapGrowth(b *testing.B) {
	settings := func(keys int, value string) pipeline.Source {
		var data strings.Builder
		for i := range keys {
			fmt.Fprintf(&data, "key%d: %s, ", i, value)
		}
		return manifests(object("ConfigMap", "name: settings", "data: {"+data.String()+"}"))
	}
	for _, client := range []check.Client{check.Helm, check.Helm3} {
		b.Run(string(client), func(b *testing.B) {
			took := map[int]time.Duration{}
			for b.Loop() {
				for _, keys := range []int{1000, 10_000} {
					start := time.Now()
					require.NoError(b, run(b, settings(keys, "new"), check.Via(client), check.Old(settings(keys, "old"))).Err())
					took[keys] += time.Since(start)
				}
			}
			b.ReportMetric(float64(took[10_000])/float64(took[1000]), "x-tenth")
		})
	}
}
