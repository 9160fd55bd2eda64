package builtin_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
)

func TestAPodIsExplained(t *testing.T) {
	p := newPipeline(t, builtin.Kinds(builtin.EnablePlugins("AlwaysPullImages")))
	result := admit(t, p, pipeline.Create(pod("web", "imagePullPolicy: Never, comand: [x], resources: {requests: {cpu: 2}, limits: {cpu: 1}}")))
	require.Len(t, result.Violations(), 1)
	v := result.Violations()[0]
	assert.Equal(t, `spec.containers[0].resources.requests: Invalid value: "2": must be less than or equal to cpu limit of 1`, v.String())
	assert.Equal(t, pipeline.StageOpenAPI, v.Stage)
	assert.Contains(t, result.String(), `did you mean "command"?`)
	assert.Contains(t, result.String(), `default   spec.dnsPolicy = "ClusterFirst"`)
	assert.Contains(t, result.String(), `mutate    AlwaysPullImages: spec.containers[0].imagePullPolicy = "Always"`)
}

func TestPluginNamesAreChecked(t *testing.T) {
	for want, opts := range map[string][]builtin.Option{
		"did you mean LimitRanger?":  {builtin.DisablePlugins("LimitRange")},
		"both enabled and disabled":  {builtin.EnablePlugins("Priority"), builtin.DisablePlugins("Priority")},
		"needs a configuration file": {builtin.EnablePlugins("EventRateLimit")},
	} {
		_, err := pipeline.New(builtin.Kinds(opts...))
		assert.ErrorContains(t, err, want)
	}
}

// An informer that a plugin needs and does not get would make it refuse as not ready.
func TestEveryPluginCanRun(t *testing.T) {
	p := newPipeline(t, builtin.Kinds(builtin.EnablePlugins(
		"AlwaysAdmit", "NamespaceAutoProvision", "NamespaceExists", "LimitPodHardAntiAffinityTopology", "ServiceAccount", "NodeRestriction",
		"AlwaysPullImages", "PodNodeSelector", "PodTolerationRestriction", "ExtendedResourceToleration", "OwnerReferencesPermissionEnforcement",
		"DenyServiceExternalIPs")), builtin.RBAC())
	assert.NoError(t, admit(t, p, pipeline.Create(pod("web", ""))).Err())
	assert.ErrorContains(t, admit(t, p, pipeline.Create(service("s", "{externalIPs: [192.0.2.1], ports: [{port: 1}]}"))).Err(), "Use of external IPs is denied")

	owned := pipeline.YAML(`{apiVersion: v1, kind: Pod, spec: {containers: [{name: c, image: i}]}, metadata: {name: p,
  ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: d, uid: u, blockOwnerDeletion: true}]}}`)
	assert.ErrorContains(t, admit(t, p, pipeline.Create(owned, pipeline.AsUser("system:serviceaccount:kube-system:replicaset-controller"))).Err(),
		"cannot set blockOwnerDeletion if an ownerReference refers to a resource you can't set finalizers on")
}

func TestTheDefaultAccountIsAssumedOrMissing(t *testing.T) {
	accounts := builtin.Kinds(builtin.EnablePlugins("ServiceAccount"))
	assert.Contains(t, admit(t, newPipeline(t, accounts), pipeline.Create(pod("web", ""))).String(), "has its default ServiceAccount")
	assert.EqualError(t, admit(t, newPipeline(t, accounts, pipeline.AssumeControllers(false)), pipeline.Create(pod("web", ""))).Err(),
		`pods "web" is forbidden: error looking up service account default/default: serviceaccount "default" not found`)
}

func TestQuotaUsageIsAssumedAndNeverKept(t *testing.T) {
	p := newPipeline(t, builtin.Kinds(), pipeline.Load(pod("first", "resources: {requests: {cpu: 1}}")),
		load("{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {requests.cpu: 2, count/leases.coordination.k8s.io: 0}}}"))
	for range 2 {
		assert.NoError(t, admit(t, p, pipeline.Create(pod("second", "resources: {requests: {cpu: 1}}"))).Err())
	}
	big := pipeline.Create(pod("second", "resources: {requests: {cpu: 2}}"))
	assert.ErrorContains(t, admit(t, p, big).Err(), "exceeded quota: q, requested: requests.cpu=2, used: requests.cpu=1")
	assert.ErrorContains(t, admit(t, p, pipeline.Create(pipeline.YAML("{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: l}}"))).Err(), "exceeded quota")

	bare, err := p.With(pipeline.AssumeControllers(false))
	require.NoError(t, err)
	assert.Contains(t, admit(t, bare, big).String(), "the quota q is not enforced")
}

func TestAddressesAreTakenOnlyInACluster(t *testing.T) {
	const spec = "{type: NodePort, clusterIP: 10.0.0.9, ports: [{port: 80, nodePort: 30080}]}"
	p := newPipeline(t, builtin.Kinds(), pipeline.Load(service("loaded", "{clusterIP: 10.0.0.8, ports: [{port: 80}]}")))
	for _, name := range []string{"a", "b"} {
		assert.NoError(t, admit(t, p, pipeline.Create(service(name, spec))).Err())
	}
	assert.ErrorContains(t, admit(t, p, pipeline.Create(service("c", "{clusterIP: 10.0.0.8, ports: [{port: 80}]}"))).Err(), "already allocated")

	cluster, err := p.NewCluster(pipeline.Seed(service("seeded", spec)))
	require.NoError(t, err)
	result, err := cluster.Admit(t.Context(), pipeline.Create(service("a", spec)))
	require.NoError(t, err)
	assert.ErrorContains(t, result.Err(), "already allocated")
	require.NoError(t, cluster.Close())
}

func TestAnOldManifestHasWhatACreateGivesIt(t *testing.T) {
	p := newPipeline(t, builtin.Kinds())
	var saved corev1.Service
	require.NoError(t, admit(t, p, pipeline.Update(service("s", "{ports: [{port: 80}]}"), service("s", "{ports: [{port: 81}]}"))).Into(&saved))
	assert.Contains(t, saved.Spec.ClusterIP, "10.0.0.")

	sized := "resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}"
	assert.NoError(t, admit(t, p, pipeline.Patch(pod("web", sized), types.StrategicMergePatchType,
		"spec: {containers: [{name: c, resources: {requests: {cpu: 2}, limits: {cpu: 2}}}]}", pipeline.Subresource("resize"))).Err())
}

func TestSubresourcesThatAreCreated(t *testing.T) {
	p, given := newPipeline(t, builtin.Kinds()), pipeline.Given(pod("web", ""))
	var bound corev1.Pod
	binding := pipeline.Objects(&corev1.Binding{ObjectMeta: metav1.ObjectMeta{Name: "web"}, Target: corev1.ObjectReference{Name: "node-1"}})
	require.NoError(t, admit(t, p, pipeline.Create(binding, pipeline.Subresource("binding"), given)).Into(&bound))
	assert.Equal(t, "node-1", bound.Spec.NodeName)

	evicted := admit(t, p, pipeline.Create(pipeline.YAML("{apiVersion: policy/v1, kind: Eviction, metadata: {name: web}}"), pipeline.Subresource("eviction"), given))
	assert.NoError(t, evicted.Err())
	assert.Nil(t, evicted.Object())

	var deleted corev1.Pod
	require.NoError(t, admit(t, p, pipeline.Delete(pipeline.Objects(&bound), pipeline.DeleteOptions(*metav1.NewDeleteOptions(7)))).Into(&deleted))
	assert.EqualValues(t, 7, *deleted.DeletionGracePeriodSeconds)
}

func TestConnectStopsAfterAdmission(t *testing.T) {
	p := newPipeline(t, builtin.Kinds(), load(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: no-shell}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CONNECT], resources: [pods/exec]}]}
  validations: [{expression: "object.command[0] != 'sh'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: no-shell}
spec: {policyName: no-shell, validationActions: [Deny]}`))
	exec := func(command string) *pipeline.Result {
		return admit(t, p, pipeline.Connect(pod("web", ""), &corev1.PodExecOptions{Command: []string{command}, Stdout: true}))
	}
	assert.NoError(t, exec("ls").Err())
	assert.Equal(t, "no-shell", exec("sh").Violations()[0].Source)
	assert.NoError(t, admit(t, p, pipeline.Connect(pod("web", ""), &corev1.PodPortForwardOptions{Ports: []int32{80}})).Err())
}

func TestAMutatorsChangeIsDefaulted(t *testing.T) {
	p := newPipeline(t, builtin.Kinds(), pipeline.WithMutator("sidecar", func(_ context.Context, r *pipeline.Review) error {
		return unstructured.SetNestedSlice(r.Object.Object, []any{map[string]any{"name": "sidecar", "image": "proxy:1"}}, "spec", "initContainers")
	}))
	result := admit(t, p, pipeline.Create(pod("web", "")))
	assert.Contains(t, result.String(), `default   spec.initContainers[0].imagePullPolicy = "IfNotPresent"`)
}

func TestSecretValuesAreMasked(t *testing.T) {
	p := newPipeline(t, builtin.Kinds(), pipeline.WithValidator("leak", func(_ context.Context, r *pipeline.Review) error {
		return fmt.Errorf("saw %v", r.Object.Object["data"])
	}))
	result := admit(t, p, pipeline.Create(pipeline.YAML("{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: hunter2}, stringdata: {b: swordfish}}")))
	printed := fmt.Sprint(result, result.Violations(), result.Trace())
	assert.Contains(t, printed, "saw map[a:***]")
	for _, secret := range []string{"hunter2", "aHVudGVyMg", "swordfish"} {
		assert.NotContains(t, printed, secret)
	}
}

func TestMapOrderIsFixed(t *testing.T) {
	p := newPipeline(t, builtin.Kinds())
	request := pipeline.Create(pod("web", "resources: {limits: {cpu: -1, memory: -1, example.com/a: -1, example.com/b: -1}}"))
	first := admit(t, p, request).Err()
	require.Error(t, first)
	apply := pipeline.Apply(pipeline.Stored(), pod("web", "args: [{a: 1}], command: {a: 1}, imgae: a, prots: b"))
	for range 30 {
		require.Equal(t, first, admit(t, p, request).Err())
		require.EqualError(t, admit(t, p, apply).Err(), `failed to create typed patch object (/web; /v1, Kind=Pod): errors:
  .spec.containers[name="c"].args[0]: expected string, got &value.valueUnstructured{Value:map[string]interface {}{"a":1}}
  .spec.containers[name="c"].command: expected list, got &{map[a:1]}
  .spec.containers[name="c"].imgae: field not declared in schema`)
	}
}
