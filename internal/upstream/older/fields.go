package older

import (
	"maps"
	"sync"

	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/upstream"
)

const (
	api        = "io.k8s.api."
	extensions = "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1."
	now        = upstream.Newest
)

// Fields are those of the built-in kinds that only some of the releases have, by the
// name of their OpenAPI model. conformance/pins compares them with each release's document.
var Fields = []struct {
	Model       string
	From, Until upstream.Release
	Names       []string
}{
	{api + "authentication.v1.TokenRequestSpec", 37, now, []string{"attestations"}},
	{api + "autoscaling.v2.HorizontalPodAutoscalerCondition", 37, now, []string{"observedGeneration"}},
	{api + "batch.v1.JobSpec", 37, now, []string{"scheduling"}},
	{api + "certificates.v1beta1.PodCertificateRequestSpec", 36, now, []string{"stubPKCS10Request"}},
	{api + "core.v1.ClusterTrustBundleProjection", 37, now, []string{"user"}},
	{api + "core.v1.ConfigMapVolumeSource", 37, now, []string{"defaultUser"}},
	{api + "core.v1.DownwardAPIVolumeFile", 37, now, []string{"user"}},
	{api + "core.v1.DownwardAPIVolumeSource", 37, now, []string{"defaultUser"}},
	{api + "core.v1.EmptyDirVolumeSource", 37, now, []string{"mode"}},
	{api + "core.v1.GRPCAction", 37, now, []string{"mode"}},
	{api + "core.v1.HTTPGetAction", 37, now, []string{"protocol"}},
	{api + "core.v1.KeyToPath", 37, now, []string{"user"}},
	{api + "core.v1.NodeAllocatableResourceClaimStatus", 37, now, []string{"mapping", "overhead"}},
	{api + "core.v1.NodeAllocatableResourceClaimStatus", 36, 36, []string{"resources"}},
	{api + "core.v1.NodeSpec", 37, now, []string{"podPreemptionPolicy"}},
	{api + "core.v1.NodeStatus", 35, now, []string{"declaredFeatures"}},
	{api + "core.v1.NodeSystemInfo", 37, now, []string{"runningInUserNamespace"}},
	{api + "core.v1.PersistentVolumeClaimStatus", 37, now, []string{"healthStatus"}},
	{api + "core.v1.PodCertificateProjection", 37, now, []string{"user"}},
	{api + "core.v1.PodCertificateProjection", 35, now, []string{"userAnnotations"}},
	{api + "core.v1.PodSpec", 37, now, []string{"evictionResponders"}},
	{api + "core.v1.PodSpec", 36, now, []string{"schedulingGroup"}},
	{api + "core.v1.PodSpec", 35, 35, []string{"workloadRef"}},
	{api + "core.v1.PodStatus", 35, now, []string{"allocatedResources", "resources"}},
	{api + "core.v1.PodStatus", 36, now, []string{"nodeAllocatableResourceClaimStatuses"}},
	{api + "core.v1.PodStatus", 37, now, []string{"volumeHealth"}},
	{api + "core.v1.ProjectedVolumeSource", 37, now, []string{"defaultUser"}},
	{api + "core.v1.ResourceHealth", 36, now, []string{"message"}},
	{api + "core.v1.SecretVolumeSource", 37, now, []string{"defaultUser"}},
	{api + "core.v1.ServiceAccountTokenProjection", 37, now, []string{"user"}},
	{api + "core.v1.VolumeMount", 37, now, []string{"bindMountOptions"}},
	{api + "core.v1.VolumeMountStatus", 36, now, []string{"volumeStatus"}},
	{api + "resource.v1.Device", 36, 36, []string{"nodeAllocatableResourceMappings"}},
	{api + "resource.v1.Device", 37, now, []string{"nodeAllocatableResources"}},
	{api + "resource.v1.DeviceAttribute", 36, now, []string{"bools", "ints", "strings", "versions"}},
	{api + "resource.v1.DeviceCounterConsumption", 37, now, []string{"compatibilityGroups"}},
	{api + "resource.v1.DeviceRequestAllocationResult", 37, now, []string{"skipNodeOperations"}},
	{api + "resource.v1.DeviceSubRequest", 37, now, []string{"derivedAttributes"}},
	{api + "resource.v1.ExactDeviceRequest", 37, now, []string{"derivedAttributes"}},
	{api + "resource.v1.ResourceSliceSpec", 37, now, []string{"partitionTypeAttribute", "skipNodeOperations"}},
	{api + "resource.v1alpha3.DeviceTaintRule", 35, now, []string{"status"}},
	{api + "resource.v1alpha3.DeviceTaintSelector", 34, 34, []string{"deviceClassName", "selectors"}},
	{api + "resource.v1alpha3.PoolStatus", 37, now, []string{"partitionSummary", "shareableSummary"}},
	{api + "resource.v1alpha3.ResourcePoolStatusRequestSpec", 37, now, []string{"defaultPartitionTypeAttribute"}},
	{api + "resource.v1beta1.BasicDevice", 36, 36, []string{"nodeAllocatableResourceMappings"}},
	{api + "resource.v1beta1.BasicDevice", 37, now, []string{"nodeAllocatableResources"}},
	{api + "resource.v1beta1.DeviceAttribute", 36, now, []string{"bools", "ints", "strings", "versions"}},
	{api + "resource.v1beta1.DeviceCounterConsumption", 37, now, []string{"compatibilityGroups"}},
	{api + "resource.v1beta1.DeviceRequest", 37, now, []string{"derivedAttributes"}},
	{api + "resource.v1beta1.DeviceRequestAllocationResult", 37, now, []string{"skipNodeOperations"}},
	{api + "resource.v1beta1.DeviceSubRequest", 37, now, []string{"derivedAttributes"}},
	{api + "resource.v1beta1.ResourceSliceSpec", 37, now, []string{"partitionTypeAttribute", "skipNodeOperations"}},
	{api + "resource.v1beta2.Device", 36, 36, []string{"nodeAllocatableResourceMappings"}},
	{api + "resource.v1beta2.Device", 37, now, []string{"nodeAllocatableResources"}},
	{api + "resource.v1beta2.DeviceAttribute", 36, now, []string{"bools", "ints", "strings", "versions"}},
	{api + "resource.v1beta2.DeviceCounterConsumption", 37, now, []string{"compatibilityGroups"}},
	{api + "resource.v1beta2.DeviceRequestAllocationResult", 37, now, []string{"skipNodeOperations"}},
	{api + "resource.v1beta2.DeviceSubRequest", 37, now, []string{"derivedAttributes"}},
	{api + "resource.v1beta2.ExactDeviceRequest", 37, now, []string{"derivedAttributes"}},
	{api + "resource.v1beta2.ResourceSliceSpec", 37, now, []string{"partitionTypeAttribute", "skipNodeOperations"}},
	{api + "storage.v1.CSIDriverSpec", 36, now, []string{"preventPodSchedulingIfMissing"}},
	{api + "storage.v1.CSIDriverSpec", 35, now, []string{"serviceAccountTokenInSecrets"}},
	{api + "storage.v1.CSINode", 37, now, []string{"status"}},
	{extensions + "CustomResourceDefinitionCondition", 35, now, []string{"observedGeneration"}},
	{extensions + "CustomResourceDefinitionStatus", 35, now, []string{"observedGeneration"}},
}

// A Presence says how a field of the release differs from today's.
type Presence int

const (
	// Lacking is a field that the release does not have yet.
	Lacking Presence = iota + 1
	// Dropped is a field that has since been removed. It was behind an alpha gate, so the
	// release takes it without a word and drops it.
	Dropped
)

// ChangedFields returns, by model and name, the fields in which the release differs from the newest.
var ChangedFields = sync.OnceValue(func() map[string]map[string]Presence {
	changed, release := map[string]map[string]Presence{}, upstream.Current()
	for _, f := range Fields {
		presence := Lacking
		switch has := f.From <= release && release <= f.Until; {
		case has == (f.Until == now):
			continue
		case has:
			presence = Dropped
		}
		if changed[f.Model] == nil {
			changed[f.Model] = map[string]Presence{}
		}
		for _, name := range f.Names {
			changed[f.Model][name] = presence
		}
	}
	return changed
})

// AlwaysEncoded reports whether a model has a Lacking field that is in its JSON even when it is empty.
func AlwaysEncoded(model string) bool {
	return model == api+"storage.v1.CSINode" && csiNodeHasStatus.Undone()
}

// Definitions returns generated OpenAPI definitions with the fields that the release has.
func Definitions(generated common.GetOpenAPIDefinitions) common.GetOpenAPIDefinitions {
	return func(ref common.ReferenceCallback) map[string]common.OpenAPIDefinition {
		definitions := generated(ref)
		for model, fields := range ChangedFields() {
			d, ok := definitions[model]
			if !ok || AlwaysEncoded(model) { // which the field manager has to be able to read
				continue
			}
			d.Schema.Properties = maps.Clone(d.Schema.Properties)
			for name, presence := range fields {
				if delete(d.Schema.Properties, name); presence == Dropped {
					var anything spec.Schema
					anything.AddExtension("x-kubernetes-preserve-unknown-fields", true)
					d.Schema.Properties[name] = anything
				}
			}
			definitions[model] = d
		}
		return definitions
	}
}
