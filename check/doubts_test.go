package check_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/snapshot"
)

func TestAnExportWithoutOwners(t *testing.T) {
	export := func(doc string) string {
		return strings.Replace(doc, "metadata: {", `metadata: {namespace: default, uid: a, resourceVersion: "1", `, 1)
	}
	web := workload("Deployment", "replicas: 1", "image: a")
	owned := strings.Replace(configMap, "name: settings", "name: settings, labels: {owner: a}", 1)
	for name, c := range map[string]struct {
		old, input string
		// want is for no client, kubectl, kubectl-ssa and flux.
		want string
	}{
		"nothing changes":                       {cache("{size: 5}"), cache("{size: 5}"), "admitted admitted admitted admitted"},
		"a field goes that nothing depends on":  {cache("{size: 5, endpoint: a}"), cache("{size: 5}"), "admitted admitted admitted admitted"},
		"a field goes that a rule depends on":   {cache("{size: 5}"), cache("{}"), "unjudged admitted unjudged unjudged"},
		"a label goes that a policy depends on": {owned, configMap, "unjudged admitted unjudged unjudged"},
		"a field changes that another may own":  {web, strings.Replace(web, "replicas: 1", "replicas: 2", 1), "admitted admitted unjudged admitted"},
		"it is denied whoever owns it":          {cache("{size: 5}"), cache("{size: 4}"), "denied denied denied denied"},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, via := range []check.Client{"", check.Kubectl, check.KubectlSSA, check.Flux} {
				report := run(t, manifests(c.input), check.Via(via), check.Namespace("default"), check.Old(manifests(export(c.old))),
					check.Load(cacheCRD, policy("configmaps", "UPDATE", "has(object.metadata.labels) && 'owner' in object.metadata.labels")))
				if got = append(got, verdicts(report)); verdicts(report) == "unjudged" {
					assert.ErrorContains(t, report.Err(), "--show-managed-fields")
				}
				assert.Empty(t, report.Findings)
			}
			assert.Equal(t, c.want, strings.Join(got, " "))
		})
	}
}

// snapshotOf returns a snapshot of a cluster that holds some objects, taken for some manifests.
func snapshotOf(t *testing.T, live pipeline.Source, takenFor ...pipeline.Source) check.Option {
	t.Helper()
	p, err := pipeline.New(builtin.Kinds(), pipeline.Load(live))
	require.NoError(t, err)
	cluster, err := p.NewCluster()
	require.NoError(t, err)
	defer func() { assert.NoError(t, cluster.Close()) }()
	file, err := snapshot.Take(t.Context(), cluster.RESTConfig(), snapshot.Options{For: takenFor})
	require.NoError(t, err)
	return check.Server(pipeline.Snapshot(pipeline.Bytes("cluster.yaml", file)))
}

func TestAnObjectThatASnapshotDidNotRead(t *testing.T) {
	web, hook := workload("Deployment", "", "image: a"), job("name: a, annotations: {helm.sh/hook: pre-install}", "a")
	quota := object("ResourceQuota", "name: q", "spec: {hard: {configmaps: 1}}, status: {hard: {configmaps: 1}, used: {configmaps: 1}}")
	taken := object("Service", "name: a", "spec: {type: NodePort, ports: [{port: 80, nodePort: 30007}]}")
	cluster := snapshotOf(t, pipeline.Concat(manifests(web, hook, configMap, quota, taken, object("Secret", "name: a", "")),
		policy("deployments", "CREATE, UPDATE", "object.spec.replicas < 3")))
	for name, c := range map[string]struct {
		input string
		opt   check.Option
		want  string
	}{
		"one that exists":               {input: web, want: "unjudged"},
		"the same through a client":     {web, check.Via(check.Kubectl), "unjudged"},
		"with the way out":              {web, check.Server(pipeline.SkipUnread()), "admitted"},
		"with its last manifest":        {web, check.Old(manifests(web)), "admitted"},
		"one that is invalid":           {input: workload("Deployment", "replicas: -1", "image: a"), want: "denied"},
		"one that a policy refuses":     {input: workload("Deployment", "replicas: 3", "image: a"), want: "denied"},
		"one that its quota has":        {input: configMap, want: "unjudged"},
		"a new one that it has no room": {input: object("ConfigMap", "name: other", ""), want: "denied"},
		"a new one":                     {input: job("name: b", "a"), want: "admitted"},
		"a Secret":                      {input: object("Secret", "name: a", ""), want: "admitted"},
		"a hook":                        {input: hook, want: "admitted"},
		"a hook that Helm deletes":      {hook, check.Via(check.Helm), "admitted"},
		"a node port that is taken":     {input: strings.Replace(taken, "name: a", "name: b", 1), want: "unjudged"},
		"one that is free":              {input: strings.NewReplacer("name: a", "name: b", "30007", "30008").Replace(taken), want: "admitted"},
	} {
		report := run(t, manifests(c.input), cluster, c.opt)
		assert.Equal(t, c.want, verdicts(report), name, report.Results)
		assert.Empty(t, report.Findings, name)
	}
}

func TestAWorkingClusterNeedsAccounts(t *testing.T) {
	robots := manifests(strings.Replace(workload("Deployment", "", "image: a"), "containers:", "serviceAccountName: robot, containers:", 1))
	working := snapshotOf(t, manifests(object("ServiceAccount", "name: default", "")))
	assert.ErrorContains(t, run(t, robots, check.Pods(), working).Err(), `serviceaccount "robot" not found`)
	assert.NoError(t, run(t, pipeline.Concat(robots, manifests(object("ServiceAccount", "name: robot", ""))), check.Pods(), working).Err())
	assert.NoError(t, run(t, robots, check.Pods(), working, check.Server(builtin.Kinds(builtin.DisablePlugins("ServiceAccount")))).Err())
	assert.NoError(t, run(t, robots, check.Pods(), snapshotOf(t, manifests(configMap))).Err())
}

func TestAValueThatASnapshotWithholds(t *testing.T) {
	settings := func(rest string) string { return object("ConfigMap", "name: settings", rest) }
	migrate := func(value string) string { return job("name: a", "a, env: [{name: A, value: "+value+"}]") }
	web := func(value string) string {
		return workload("Deployment", "", "image: a, env: [{name: A, value: "+value+"}]")
	}
	none := manifests(openSpace)
	for name, c := range map[string]struct {
		live, input string
		rule        pipeline.Source
		want        string
	}{
		"a value that may change":       {web("old"), web("new"), none, "admitted"},
		"one that may not":              {migrate("old"), migrate("new"), none, "unjudged"},
		"one that the manifest holds":   {migrate("same"), migrate("same"), none, "admitted"},
		"immutable data":                {settings("immutable: true, data: {a: old}"), settings("immutable: true, data: {a: new}"), none, "unjudged"},
		"a denial for another reason":   {web("old"), strings.ReplaceAll(web("new"), "app: web", "app: shop"), none, "denied"},
		"a policy that reads the value": {settings("data: {a: locked}"), settings("data: {a: open}"), policy("configmaps", "UPDATE", "oldObject.data.a != 'locked'"), "unjudged"},
		"a policy that does not":        {settings("data: {a: locked}"), settings("data: {a: open}"), policy("configmaps", "UPDATE", "oldObject.metadata.name != 'a'"), "admitted"},
	} {
		cluster := snapshotOf(t, pipeline.Concat(manifests(c.live), c.rule), manifests(c.input))
		for _, via := range []check.Client{"", check.Kubectl} {
			report := run(t, manifests(c.input), cluster, check.Via(via))
			assert.Equal(t, c.want, verdicts(report), name, via, report.Results)
		}
	}
}
