package check_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/pipeline"
)

// object writes an object of the core group, or of another with an apiVersion in rest.
func object(kind, metadata, rest string) string {
	if !strings.Contains(rest, "apiVersion") {
		rest = "apiVersion: v1, " + rest
	}
	return fmt.Sprintf("{kind: %s, metadata: {%s}, %s}", kind, metadata, rest)
}

func workload(kind, spec, container string) string {
	return object(kind, "name: web", "apiVersion: apps/v1, spec: {selector: {matchLabels: {app: web}}, "+
		"template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, "+container+"}]}}, "+spec+"}")
}

func job(metadata, image string) string {
	return object("Job", metadata, "apiVersion: batch/v1, spec: {template: {spec: {restartPolicy: Never, containers: [{name: job, image: "+image+"}]}}}")
}

func policy(resource, operation, expression string) pipeline.Source {
	return manifests(
		object("ValidatingAdmissionPolicy", "name: rule", fmt.Sprintf(`apiVersion: admissionregistration.k8s.io/v1, spec: {validations: [{expression: %q}],
  matchConstraints: {resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [%s], resources: [%s]}]}}`, expression, operation, resource)),
		object("ValidatingAdmissionPolicyBinding", "name: rule", "apiVersion: admissionregistration.k8s.io/v1, spec: {policyName: rule, validationActions: [Deny]}"))
}

// story returns a line for each result.
func story(report *check.Report) []string {
	var lines []string
	for _, r := range report.Results {
		lines = append(lines, string(r.Verdict)+" "+r.Subject())
	}
	return lines
}

func TestWhichClientsAreRefused(t *testing.T) {
	var (
		all        = check.Clients()
		applying   = []check.Client{check.KubectlSSA, check.Helm, check.Flux}
		kubectls   = []check.Client{check.Kubectl, check.KubectlSSA}
		helms      = []check.Client{check.Helm, check.Helm3}
		allButFlux = slices.Concat(kubectls, helms, []check.Client{check.ArgoCD})
		nodePort   = "spec: {type: NodePort, ports: [{port: 80, nodePort: 30007}]}"
		claim      = object("PersistentVolumeClaim", "name: data", "spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}")
		expandable = object("StorageClass", "name: fast", "apiVersion: storage.k8s.io/v1, provisioner: example.com/fast, allowVolumeExpansion: true")
		robotPod   = strings.Replace(hostPod, "hostNetwork: true", "serviceAccountName: robot", 1)
		quota      = object("ResourceQuota", "name: q", "spec: {hard: {configmaps: 1}}")
		injector   = manifests(
			object("MutatingAdmissionPolicy", "name: inject", `apiVersion: admissionregistration.k8s.io/v1, spec: {reinvocationPolicy: Never,
  matchConstraints: {resourceRules: [{apiGroups: [batch], apiVersions: [v1], operations: [CREATE], resources: [jobs]}]},
  mutations: [{patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: "add", path: "/spec/template/spec/priorityClassName", value: "low"}]'}}]}`),
			object("MutatingAdmissionPolicyBinding", "name: inject", "apiVersion: admissionregistration.k8s.io/v1, spec: {policyName: inject}"))
	)
	crd, err := os.ReadFile("testdata/crds/cache.yaml")
	require.NoError(t, err)
	template := pipeline.Bytes("templates/crd.yaml", crd)
	old := func(docs ...string) check.Option { return check.Old(manifests(docs...)) }
	for name, c := range map[string]struct {
		inputs  pipeline.Source
		opts    []check.Option
		refused []check.Client
		because string
		// alone is whether an object is denied when no client is named.
		alone bool
	}{
		"an object that is too long for an annotation": {
			inputs:  manifests(object("ConfigMap", "name: big", "data: {a: "+strings.Repeat("x", 300_000)+"}")),
			refused: []check.Client{check.Kubectl, check.ArgoCD}, because: "Too long",
		},
		"a repeated env name": {
			inputs: manifests(workload("Deployment", "", "image: web, env: [{name: A}, {name: A}]")), refused: applying, because: "duplicate entries",
		},
		"an unknown field": {
			inputs: manifests(object("ConfigMap", "name: a", "dta: {}")), refused: append(kubectls, check.Helm), because: "dta", alone: true,
		},
		"a null limit": {
			inputs:  manifests(workload("Deployment", "", "image: web, resources: {requests: {cpu: 1}, limits: {cpu: null}}")),
			refused: append(applying, check.Helm3), because: "less than or equal", alone: true,
		},
		"a label that is a number": {
			inputs: manifests(object("ConfigMap", "name: a, labels: {version: 1}", "")), refused: allButFlux, because: "cannot unmarshal", alone: true,
		},
		"a generated name": {
			inputs: manifests(object("ConfigMap", "generateName: a-", "")), refused: all, because: "name",
		},
		"a node port that is taken": {
			inputs: manifests(object("Service", "name: a", nodePort), object("Service", "name: b", nodePort)), refused: all, because: "already allocated",
		},
		"a quota that fills": {
			inputs: manifests(quota, object("ConfigMap", "name: a", ""), object("ConfigMap", "name: b", "")), refused: all, because: "exceeded quota",
		},
		"a quota that is raised": {
			inputs: manifests(strings.Replace(quota, "configmaps: 1", "configmaps: 2", 1), object("ConfigMap", "name: a", ""), object("ConfigMap", "name: b", "")),
			opts:   []check.Option{old(quota, object("ConfigMap", "name: a", ""))}, refused: []check.Client{check.Flux}, because: "exceeded quota",
		},
		"an object before its Namespace": {
			inputs: manifests(object("ConfigMap", "name: a, namespace: shop", ""), object("Namespace", "name: shop", "")), refused: kubectls, because: "not found",
		},
		"a Namespace that another owns": {
			inputs: manifests(openSpace), opts: []check.Option{check.Load(manifests(safeSpace))}, refused: helms, because: "cannot be imported",
		},
		"an object beside its CRD": {
			inputs: pipeline.Concat(template, manifests(cache("{}"))), refused: all[:4], because: "looks up every kind",
		},
		"the same once the CRD is deployed": {
			inputs: pipeline.Concat(template, manifests(cache("{}"))), opts: []check.Option{check.Old(template), check.Load(template)},
		},
		"a Pod beside its ServiceAccount": {
			inputs: manifests(object("ServiceAccount", "name: robot", ""), robotPod),
			opts:   []check.Option{check.Server(builtin.Kinds(builtin.EnablePlugins("ServiceAccount")))}, refused: []check.Client{check.Flux}, because: "not found",
		},
		"two objects of one name": {
			inputs: manifests(configMap, configMap), refused: []check.Client{check.Helm3, check.Flux}, because: "already exists|a second ConfigMap",
		},
		"a stale resourceVersion": {
			inputs: manifests(object("ConfigMap", `name: settings, resourceVersion: "7"`, "")), opts: []check.Option{old(configMap)}, refused: all, because: "has been modified",
		},
		"a claim that grows": {
			inputs: manifests(strings.Replace(claim, "1Gi", "2Gi", 1)), opts: []check.Option{old(claim), check.Load(manifests(expandable))},
		},
		"an unchanged Job under a mutating policy": {
			inputs: manifests(job("name: a", "v1")), opts: []check.Option{old(job("name: a", "v1")), check.Load(injector)},
		},
		"a changed Job": {
			inputs: manifests(job("name: a", "v2")), opts: []check.Option{old(job("name: a", "v1"))}, refused: all, because: "immutable", alone: true,
		},
		"a changed Job that Flux may force": {
			inputs: manifests(job("name: a, annotations: {kustomize.toolkit.fluxcd.io/force: Enabled}", "v2")), opts: []check.Option{old(job("name: a", "v1"))},
			refused: allButFlux, because: "immutable", alone: true,
		},
		"a changed Job that is a hook": {
			inputs: manifests(job(`name: a, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}`, "v2")),
			opts:   []check.Option{old(job(`name: a, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}`, "v1"))}, refused: append(kubectls, check.Flux), because: "immutable",
		},
		"an unchanged object that a policy denies": {
			inputs: manifests(configMap), opts: []check.Option{old(configMap), check.Load(policy("configmaps", "UPDATE", "false"))},
			refused: applying, because: "failed expression", alone: true,
		},
		"a delete that a policy denies": {
			inputs: manifests(hostPod), opts: []check.Option{old(configMap, hostPod), check.Load(policy("configmaps", "DELETE", "false"))},
			refused: []check.Client{check.Helm, check.Flux, check.ArgoCD}, because: "failed expression",
		},
		"an old object that its CRD no longer allows": {
			inputs: manifests(cache("{size: 11, endpoint: new}")), opts: []check.Option{old(cache("{size: 11}")), check.Load(cacheCRD)},
		},
		"a user who may write and not read": {
			inputs: manifests(configMap),
			opts: []check.Option{check.AsUser("ci"), check.Load(manifests(
				object("Role", "name: ci", `apiVersion: rbac.authorization.k8s.io/v1, rules: [{apiGroups: [""], resources: [configmaps], verbs: [create, patch]}]`),
				object("RoleBinding", "name: ci", "apiVersion: rbac.authorization.k8s.io/v1, roleRef: {kind: Role, name: ci}, subjects: [{kind: User, name: ci}]")))},
			refused: append(helms, check.Kubectl, check.ArgoCD), because: "cannot get",
		},
		"a namespace that is not assumed": {
			inputs: manifests(configMap), opts: []check.Option{check.Namespace("shop"), check.StrictNamespaces()}, refused: all, because: "not found", alone: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, client := range all {
				report := run(t, c.inputs, append(slices.Clone(c.opts), check.Via(client))...)
				assert.NotContains(t, verdicts(report), "unjudged", client)
				if !slices.Contains(c.refused, client) {
					assert.NoError(t, report.Err(), client)
				} else if assert.Error(t, report.Err(), client) {
					assert.Regexp(t, c.because, report.Err().Error(), client)
				}
			}
			err := run(t, c.inputs, c.opts...).Err()
			assert.Equal(t, c.alone, err != nil, err)
		})
	}
}

func TestWhatEachClientAdds(t *testing.T) {
	for client, want := range map[check.Client]string{
		check.Kubectl: `kubectl-client-side-apply Update map[] map[kubectl.kubernetes.io/last-applied-configuration:` +
			`{"apiVersion":"v1","data":{"a":"b"},"kind":"ConfigMap","metadata":{"annotations":{},"name":"a","namespace":"shop"}}` + "\n]",
		check.KubectlSSA: "kubectl Apply map[] map[]",
		check.Helm:       "helm Apply map[app.kubernetes.io/managed-by:Helm] map[meta.helm.sh/release-name:web meta.helm.sh/release-namespace:shop]",
		check.Helm3:      "helm Update map[app.kubernetes.io/managed-by:Helm] map[meta.helm.sh/release-name:web meta.helm.sh/release-namespace:shop]",
		check.Flux:       "kustomize-controller Apply map[kustomize.toolkit.fluxcd.io/name:web kustomize.toolkit.fluxcd.io/namespace:flux-system] map[]",
	} {
		opts := []check.Option{check.Via(client), check.Namespace("shop"), check.WithSaved()}
		if !strings.HasPrefix(string(client), "kubectl") {
			opts = append(opts, check.ReleaseName("web"))
		}
		saved := run(t, manifests(object("ConfigMap", "name: a", "data: {a: b}")), opts...).Results[0].Saved
		owner := saved.GetManagedFields()[0]
		assert.Equal(t, want, fmt.Sprint(owner.Manager, " ", owner.Operation, " ", saved.GetLabels(), " ", saved.GetAnnotations()))
	}
}

// exportOf returns what a client leaves in the cluster.
func exportOf(t *testing.T, client check.Client, inputs pipeline.Source, opts ...check.Option) pipeline.Source {
	t.Helper()
	report := run(t, inputs, append(opts, check.Via(client), check.WithSaved())...)
	require.NoError(t, report.Err())
	var exports []pipeline.Source
	for _, r := range report.Results {
		exports = append(exports, pipeline.Objects(r.Saved))
	}
	return pipeline.Concat(exports...)
}

func TestADroppedFieldGoes(t *testing.T) {
	before := manifests(workload("Deployment", "", "image: web, env: [{name: A}, {name: B}]"), cache("{size: 2, endpoint: old}"))
	after := manifests(workload("Deployment", "", "image: web, env: [{name: B}]"), cache("{size: 2}"))
	load := check.Load(cacheCRD)
	goes := func(name string, opts ...check.Option) {
		report := run(t, after, append(opts, load, check.WithSaved())...)
		require.NoError(t, report.Err(), name)
		for _, r := range report.Results {
			assert.Equal(t, check.Update, r.Operation, name)
			assert.NotRegexp(t, "name:A|endpoint", fmt.Sprint(r.Saved.Object["spec"]), name)
		}
	}
	for _, client := range check.Clients() {
		export := exportOf(t, client, before, load)
		goes(string(client)+" from manifests", check.Via(client), check.Old(before))
		goes(string(client)+" from an export", check.Via(client), check.Old(export))
		goes(string(client)+" as a guess", check.Old(export))
	}
	byKubectl := check.Old(exportOf(t, check.Kubectl, before, load))
	goes("kubectl-ssa after kubectl", check.Via(check.KubectlSSA), byKubectl)
	goes("flux after kubectl", check.Via(check.Flux), byKubectl)
	goes("helm after helm3", check.Via(check.Helm), check.Old(exportOf(t, check.Helm3, before, load)))
}

func TestNothingIsSentForAnUnchangedObject(t *testing.T) {
	inputs := manifests(workload("Deployment", "", "image: web"), object("Secret", "name: a", "data: {a: aHVudGVyMg==}"))
	for _, client := range []check.Client{check.Kubectl, check.Helm3} {
		report := run(t, inputs, check.Via(client), check.Old(inputs), check.WithSaved())
		for _, r := range report.Results {
			assert.True(t, r.Unchanged, client)
			assert.NotContains(t, fmt.Sprint(r.Saved), "aHVudGVyMg")
		}
	}
	deployment := manifests(workload("Deployment", "", "image: web"))
	assert.True(t, run(t, deployment, check.Via(check.Helm3), check.Old(exportOf(t, check.Helm3, deployment))).Results[0].Unchanged)
}

func TestHelmsOrder(t *testing.T) {
	hook := func(name, annotations string) string {
		return object("ConfigMap", "name: "+name+", annotations: {"+annotations+"}", "")
	}
	chart := manifests(
		hook("after", `helm.sh/hook: "post-install, post-upgrade"`), hook("test", "helm.sh/hook: test"), hostPod, configMap,
		hook("a-heavy", `helm.sh/hook: pre-install, helm.sh/hook-weight: "5"`), hook("light", "helm.sh/hook: pre-install"),
		hook("settings", "helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded"),
	)
	assert.Equal(t, []string{
		"admitted ConfigMap default/light", "admitted ConfigMap default/settings", "admitted ConfigMap default/a-heavy",
		"admitted ConfigMap default/settings", "admitted Pod default/web", "admitted ConfigMap default/after", "skipped ConfigMap test",
	}, story(run(t, chart, check.Via(check.Helm3))))

	old := manifests(object("Secret", "name: gone", ""), object("Secret", "name: kept, annotations: {helm.sh/resource-policy: keep}", ""), hostPod)
	assert.Equal(t, []string{
		"admitted ConfigMap default/settings", "admitted update of Pod default/web",
		"admitted delete of Secret default/gone", "skipped delete of Secret kept", "admitted ConfigMap default/after",
		"skipped ConfigMap test", "skipped ConfigMap a-heavy", "skipped ConfigMap light", "skipped ConfigMap settings",
	}, story(run(t, chart, check.Via(check.Helm), check.Old(old))))
}

func TestHelmInstallsCRDsOnce(t *testing.T) {
	chart := pipeline.Concat(manifests(cache("{}")), cacheCRD) // which is in a folder named crds, below testdata
	assert.Equal(t, "admitted admitted", verdicts(run(t, chart, check.Via(check.Helm))))
	assert.Equal(t, "skipped admitted", verdicts(run(t, chart, check.Via(check.Helm), check.Old(chart))))
}

func TestOnlyTheFirstRefusalStopsAClient(t *testing.T) {
	inputs := manifests(object("ConfigMap", "name: A", ""), object("ConfigMap", "name: B", ""), configMap)
	for client, stops := range map[check.Client]bool{check.Kubectl: false, check.Helm: true, check.Flux: true} {
		report := run(t, inputs, check.Via(client))
		assert.Equal(t, "denied denied admitted", verdicts(report))
		assert.Equal(t, []bool{stops, false}, []bool{report.Results[0].Stops, report.Results[1].Stops}, client)
	}
}

func TestARuleThatWasDeployedHasItsPosition(t *testing.T) {
	report := run(t, pipeline.Concat(cacheCRD, manifests(cache("{size: 11}"))), check.Via(check.Flux))
	require.Equal(t, "admitted denied", verdicts(report))
	assert.Equal(t, "testdata/crds/cache.yaml:23:19", report.Results[1].Violations[0].Rule.String())
}

func TestAnOldManifestThatWasNeverValidIsNotStored(t *testing.T) {
	valid := workload("Deployment", "", "image: web")
	report := run(t, manifests(valid), check.Via(check.Kubectl), check.Old(manifests(strings.Replace(valid, "app: web", "app: typo", 1))))
	assert.Equal(t, []string{"admitted Deployment default/web"}, story(report))
	require.Len(t, report.Findings, 1)
	assert.Contains(t, report.Findings[0].Message, "cannot have been deployed")
}

func TestADeploymentHasRoomForItsServices(t *testing.T) {
	var services []string
	for i := range 260 {
		services = append(services, object("Service", fmt.Sprintf("name: s%d", i), "spec: {ports: [{port: 80}]}"))
	}
	require.NoError(t, run(t, manifests(services...), check.Via(check.Helm3)).Err())
	given := check.Server(builtin.Kinds(builtin.ServiceClusterIPRange("10.0.0.0/24")))
	assert.ErrorContains(t, run(t, manifests(services...), check.Via(check.Helm3), given).Err(), "full")
}
