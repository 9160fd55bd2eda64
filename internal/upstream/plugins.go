package upstream

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Plugin is one of kube-apiserver's admission plugins.
type Plugin struct {
	Name string
	// On says whether the server runs it by default.
	On bool
}

const on, off = true, false

// Plugins is in the server's order. Upstream keeps that in the package of its flags,
// which would link in the whole server.
var Plugins = []Plugin{
	{"AlwaysAdmit", off},
	{"NamespaceAutoProvision", off},
	{"NamespaceLifecycle", on},
	{"NamespaceExists", off},
	{"LimitPodHardAntiAffinityTopology", off},
	{"LimitRanger", on},
	{"ServiceAccount", on},
	{"NodeRestriction", off},
	{"TaintNodesByCondition", on},
	{"AlwaysPullImages", off},
	{"ImagePolicyWebhook", off},
	{"PodSecurity", on},
	{"PodNodeSelector", off},
	{"Priority", on},
	{"DefaultTolerationSeconds", on},
	{"PodTolerationRestriction", off},
	{"EventRateLimit", off},
	{"ExtendedResourceToleration", off},
	{"DefaultStorageClass", on},
	{"StorageObjectInUseProtection", on},
	{"PodGroupProtection", on},
	{"OwnerReferencesPermissionEnforcement", off},
	{"PersistentVolumeClaimResize", on},
	{"RuntimeClass", on},
	{"CertificateApproval", on},
	{"CertificateSigning", on},
	{"ClusterTrustBundleAttest", on},
	{"CertificateSubjectRestriction", on},
	{"DefaultIngressClass", on},
	{"DenyServiceExternalIPs", off},
	{"PodTopologyLabels", on},
	{"NodeDeclaredFeatureValidator", on},
	{"PodResizeValidator", on},
	{"MutatingAdmissionPolicy", on},
	{"MutatingAdmissionWebhook", on},
	{"ValidatingAdmissionPolicy", on},
	{"ValidatingAdmissionWebhook", on},
	{"ResourceQuota", on},
	{"AlwaysDeny", off},
}

// PluginsNeedingFiles are the plugins that do nothing without a configuration file.
var PluginsNeedingFiles = []string{"EventRateLimit", "ImagePolicyWebhook"}

// PluginNames returns the plugins that can be switched on, in the server's order.
func PluginNames() []string {
	var names []string
	for _, p := range Plugins {
		if !slices.Contains(PluginsNeedingFiles, p.Name) {
			names = append(names, p.Name)
		}
	}
	return names
}

// pluginsSince holds the first release of each plugin that Oldest lacks.
var pluginsSince = map[string]Release{"NodeDeclaredFeatureValidator": 35, "PodResizeValidator": 36, "PodGroupProtection": 36}

// Plugins returns those that the release has.
func (r Release) Plugins() []Plugin {
	return slices.DeleteFunc(slices.Clone(Plugins), func(p Plugin) bool { return r < pluginsSince[p.Name] })
}

// PluginInformers are all the kinds that the in-tree plugins list, beside Namespaces.
// An informer that is not here would never sync.
var PluginInformers = []schema.GroupVersionKind{
	{Version: "v1", Kind: "LimitRange"},
	{Version: "v1", Kind: "Node"},
	{Version: "v1", Kind: "PersistentVolume"},
	{Version: "v1", Kind: "PersistentVolumeClaim"},
	{Version: "v1", Kind: "Pod"},
	{Version: "v1", Kind: "ServiceAccount"},
	{Group: "networking.k8s.io", Version: "v1", Kind: "IngressClass"},
	{Group: "node.k8s.io", Version: "v1", Kind: "RuntimeClass"},
	{Group: "scheduling.k8s.io", Version: "v1", Kind: "PriorityClass"},
	{Group: "storage.k8s.io", Version: "v1", Kind: "CSIDriver"},
	{Group: "storage.k8s.io", Version: "v1", Kind: "StorageClass"},
}

// QuotaInformers are all the kinds that the evaluators of a quota's usage list.
var QuotaInformers = []schema.GroupVersionKind{
	{Version: "v1", Kind: "ConfigMap"},
	{Version: "v1", Kind: "PersistentVolumeClaim"},
	{Version: "v1", Kind: "Pod"},
	{Version: "v1", Kind: "ReplicationController"},
	{Version: "v1", Kind: "ResourceQuota"},
	{Version: "v1", Kind: "Secret"},
	{Version: "v1", Kind: "Service"},
	{Group: "resource.k8s.io", Version: "v1", Kind: "DeviceClass"},
	{Group: "resource.k8s.io", Version: "v1", Kind: "ResourceClaim"},
}

// PluginsNeverChange reports whether a resource is among the common ones that no in-tree plugin
// mutates, so that a trace needs no copies of it to compare.
func PluginsNeverChange(r schema.GroupResource) bool {
	return r.Group == "apps" || r.Group == "apiextensions.k8s.io" || r.Group == "rbac.authorization.k8s.io" ||
		r.Group == "" && (r.Resource == "services" || r.Resource == "configmaps" || r.Resource == "secrets")
}
