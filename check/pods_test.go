package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/pipeline"
)

func TestPodsFollowTheController(t *testing.T) {
	const claims = "volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}}]"
	quota := func(hard string) string { return object("ResourceQuota", "name: q", "spec: {hard: {"+hard+"}}") }
	deployment := func(spec, image string) string { return workload("Deployment", spec, "image: "+image) }
	set := func(replicas int, image string) string {
		return workload("StatefulSet", fmt.Sprintf("replicas: %d, %s", replicas, claims), "image: "+image)
	}
	parallel := object("Job", "name: a", "apiVersion: batch/v1, spec: {parallelism: 3, template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}")
	for name, c := range map[string]struct {
		loaded     []string
		old, input string
		// denied and warns are parts of what is said, or empty.
		denied, warns string
	}{
		"replicas that fit":       {loaded: []string{quota("pods: 3")}, input: deployment("replicas: 3", "a")},
		"one replica too many":    {loaded: []string{quota("pods: 3")}, input: deployment("replicas: 4", "a"), denied: "used: pods=3, limited: pods=3"},
		"a missing request":       {loaded: []string{quota("cpu: 3")}, input: deployment("", "a"), denied: "must specify cpu"},
		"no change":               {loaded: []string{quota("pods: 2")}, old: deployment("replicas: 2", "a"), input: deployment("replicas: 2, minReadySeconds: 1", "a")},
		"a surge that fits":       {loaded: []string{quota("pods: 3")}, old: deployment("replicas: 2", "a"), input: deployment("replicas: 2", "b")},
		"no room for the surge":   {loaded: []string{quota("pods: 2")}, old: deployment("replicas: 2", "a"), input: deployment("replicas: 2", "b"), denied: "before an old one may go"},
		"an old Pod may go first": {loaded: []string{quota("pods: 4")}, old: deployment("replicas: 4", "a"), input: deployment("replicas: 4", "b"), warns: "whole surge"},
		"Recreate": {
			loaded: []string{quota("pods: 2")}, old: deployment("replicas: 2, strategy: {type: Recreate}", "a"), input: deployment("replicas: 2, strategy: {type: Recreate}", "b"),
		},
		"a StatefulSet has no surge": {loaded: []string{quota("pods: 2, requests.storage: 4Gi")}, old: set(2, "a"), input: set(2, "b")},
		"the claim of a new replica": {loaded: []string{quota("requests.storage: 5Gi")}, old: set(2, "a"), input: set(3, "a"), denied: `spec.volumeClaimTemplates[0]: persistentvolumeclaims "data-web-2"`},
		"a claim over its limit": {
			loaded: []string{object("LimitRange", "name: l", "spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 1Gi}}]}")}, input: set(1, "a"), denied: "maximum storage",
		},
		"a default request is charged": {
			loaded: []string{quota("cpu: 1"), object("LimitRange", "name: l", "spec: {limits: [{type: Container, default: {cpu: 400m}}]}")},
			input:  deployment("replicas: 3", "a"), denied: "room for 2 of the 3 Pods",
		},
		"the Pods of a loaded workload": {loaded: []string{quota("pods: 2"), set(2, "a")}, input: deployment("", "a"), denied: "exceeded quota"},
		"the usage in an exported quota": {
			loaded: []string{object("ResourceQuota", "name: q", `spec: {hard: {pods: 5}}, status: {hard: {pods: 5}, used: {pods: 4}}`)},
			old:    deployment("replicas: 2", "a"), input: deployment("replicas: 4", "a"), denied: "room for 3 of the 4 Pods",
		},
		"a Job that runs slowly": {loaded: []string{quota("pods: 2")}, input: parallel, warns: "only 2 of the 3"},
	} {
		for _, via := range []check.Client{"", check.Kubectl, check.Flux} {
			t.Run(name+" "+string(via), func(t *testing.T) {
				opts := []check.Option{check.Pods(), check.Via(via), check.Load(manifests(c.loaded...))}
				if c.old != "" {
					opts = append(opts, check.Old(manifests(c.old)))
				}
				result := run(t, manifests(c.input), opts...).Results[0]
				assert.Equal(t, c.denied != "", result.Verdict != check.Admitted, result)
				assert.Equal(t, c.warns != "", slices.ContainsFunc(result.Findings, func(f check.Finding) bool { return f.Level == check.Warning }), result)
				assert.Contains(t, result.String(), c.denied+c.warns)
				assert.False(t, result.Stops)
			})
		}
	}
}

func TestWorkloadsShareAQuotaOnlyInADeployment(t *testing.T) {
	inputs := manifests(object("ResourceQuota", "name: q", "spec: {hard: {pods: 3}}"), job("name: a", "a"),
		workload("Deployment", "replicas: 3", "image: a"), workload("StatefulSet", "", "image: a"))
	assert.Equal(t, "admitted admitted admitted admitted", verdicts(run(t, inputs, check.Pods())))
	assert.Equal(t, "admitted admitted admitted denied", verdicts(run(t, inputs, check.Pods(), check.Via(check.Kubectl))))
}

func TestAControllerTriesAgain(t *testing.T) {
	urgent := strings.Replace(workload("Deployment", "", "image: a"), "containers:", "priorityClassName: urgent, containers:", 1)
	class := object("PriorityClass", "name: urgent", "apiVersion: scheduling.k8s.io/v1, value: 1")
	report := run(t, manifests(urgent, class), check.Pods(), check.Via(check.Kubectl))
	assert.Equal(t, "admitted admitted", verdicts(report))
	assert.Contains(t, report.Results[0].String(), "refused until the rest of the deployment is done")
	assert.Equal(t, "denied admitted", verdicts(run(t, manifests(urgent, configMap), check.Pods(), check.Via(check.Kubectl))))

	renamed := func(replicas string) string {
		old := workload("Deployment", "replicas: 3", "image: a")
		input := strings.NewReplacer("{name: web}", "{name: shop}", "replicas: 3", replicas).Replace(old)
		return verdicts(run(t, manifests(input), check.Pods(), check.Via(check.Helm), check.Old(manifests(old)),
			check.Load(manifests(object("ResourceQuota", "name: q", "spec: {hard: {pods: 4}}")))))
	}
	assert.Equal(t, "admitted admitted", renamed("replicas: 4"))
	assert.Equal(t, "denied admitted", renamed("replicas: 5"))
}

func TestThePodOfAnUnchangedWorkloadIsJudged(t *testing.T) {
	privileged := manifests(workload("Deployment", "", "image: a, securityContext: {privileged: true}"))
	for _, via := range append(check.Clients(), "") {
		opts := []check.Option{check.Pods(), check.Via(via), check.Old(privileged)}
		assert.Equal(t, "admitted", verdicts(run(t, privileged, opts...)), via)
		denied := run(t, privileged, append(opts, check.Load(manifests(safeSpace)))...)
		assert.Equal(t, "denied", verdicts(denied), via)
		assert.Contains(t, denied.Results[0].String(), `pods "web-*" is forbidden: violates PodSecurity`, via)
	}
}

func TestAPodOfALimitedScopeNeedsItsOwnQuota(t *testing.T) {
	const scope = "{scopeName: PriorityClass, operator: In, values: [system-cluster-critical]}"
	limited := check.Server(builtin.Kinds(builtin.AdmissionConfiguration(pipeline.YAML(`{apiVersion: apiserver.config.k8s.io/v1, kind: AdmissionConfiguration,
  plugins: [{name: ResourceQuota, configuration: {apiVersion: apiserver.config.k8s.io/v1, kind: ResourceQuotaConfiguration,
    limitedResources: [{resource: pods, matchScopes: [` + scope + `]}]}}]}`))))
	critical := manifests(strings.Replace(workload("Deployment", "", "image: a"), "containers:", "priorityClassName: system-cluster-critical, containers:", 1))
	under := func(spec string) check.Result {
		return run(t, critical, limited, check.Pods(), check.Load(manifests(object("ResourceQuota", "name: q", "spec: {hard: {pods: 1}"+spec+"}")))).Results[0]
	}
	assert.Contains(t, under("").String(), `insufficient quota to match these scopes`)
	assert.Equal(t, check.Admitted, under(", scopeSelector: {matchExpressions: ["+scope+"]}").Verdict)
}

func TestThePodsOwnName(t *testing.T) {
	set := manifests(workload("StatefulSet", "", "image: a"))
	assert.Equal(t, "admitted", verdicts(run(t, set, check.Pods(), check.Load(policy("pods", "CREATE", "object.metadata.name == 'web-0'")))))
	running := object("Pod", "name: web-0", "spec: {containers: [{name: web, image: a}]}")
	assert.Equal(t, "admitted", verdicts(run(t, set, check.Pods(), check.Load(manifests(running)))))
	refused := run(t, manifests(workload("Deployment", "", "image: a")), check.Pods(), check.Load(manifests(object("ResourceQuota", "name: q", "spec: {hard: {pods: 0}}"))))
	assert.Contains(t, refused.Results[0].String(), `pods "web-*" is forbidden`)
}

func TestADeleteFreesItsQuota(t *testing.T) {
	quota := check.Load(manifests(object("ResourceQuota", "name: q", "spec: {hard: {configmaps: 1}}")))
	hook := object("ConfigMap", "name: hook, annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}", "")
	assert.Equal(t, "admitted admitted", verdicts(run(t, manifests(hook, configMap), quota, check.Via(check.Helm))))
}
