package object

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
)

// The kinds that get special treatment.
var (
	ClaimKind     = schema.GroupKind{Kind: "PersistentVolumeClaim"}
	NamespaceKind = schema.GroupKind{Kind: "Namespace"}
	PodKind       = schema.GroupKind{Kind: "Pod"}
	QuotaKind     = schema.GroupKind{Kind: "ResourceQuota"}
	SecretKind    = schema.GroupKind{Kind: "Secret"}
	ServiceKind   = schema.GroupKind{Kind: "Service"}
)

// A Role is the part that a kind plays in the verdict on other objects.
type Role int

// The roles. A Setting is read by an in-tree admission plugin, an allocator or Crossplane.
const (
	NoRole Role = iota
	Definition
	Setting
	Policy
	Binding
	WebhookSet
	Permission
	Account
)

const (
	admissionGroup = "admissionregistration.k8s.io"
	rbacGroup      = "rbac.authorization.k8s.io"
)

var configKinds = map[schema.GroupKind]struct {
	role        Role
	clusterWide bool
}{
	{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}: {Definition, true},
	xrd.Kind: {Setting, true}, // to a client it is a custom resource like any other

	{Kind: "Namespace"}:                                 {Setting, true},
	{Kind: "LimitRange"}:                                {Setting, false},
	{Kind: "ResourceQuota"}:                             {Setting, false},
	{Group: "networking.k8s.io", Kind: "IngressClass"}:  {Setting, true},
	{Group: "node.k8s.io", Kind: "RuntimeClass"}:        {Setting, true},
	{Group: "scheduling.k8s.io", Kind: "PriorityClass"}: {Setting, true},
	{Group: "storage.k8s.io", Kind: "StorageClass"}:     {Setting, true},
	{Group: "networking.k8s.io", Kind: "ServiceCIDR"}:   {Setting, true},
	{Group: "networking.k8s.io", Kind: "IPAddress"}:     {Setting, true},
	{Kind: "ServiceAccount"}:                            {Account, false},

	{Group: admissionGroup, Kind: "MutatingAdmissionPolicy"}:          {Policy, true},
	{Group: admissionGroup, Kind: "ValidatingAdmissionPolicy"}:        {Policy, true},
	{Group: admissionGroup, Kind: "MutatingAdmissionPolicyBinding"}:   {Binding, true},
	{Group: admissionGroup, Kind: "ValidatingAdmissionPolicyBinding"}: {Binding, true},
	{Group: admissionGroup, Kind: "MutatingWebhookConfiguration"}:     {WebhookSet, true},
	{Group: admissionGroup, Kind: "ValidatingWebhookConfiguration"}:   {WebhookSet, true},

	{Group: rbacGroup, Kind: "ClusterRole"}:        {Permission, true},
	{Group: rbacGroup, Kind: "ClusterRoleBinding"}: {Permission, true},
	{Group: rbacGroup, Kind: "Role"}:               {Permission, false},
	{Group: rbacGroup, Kind: "RoleBinding"}:        {Permission, false},
}

// Role returns the part that the object plays in the verdict on others.
func (o *Given) Role() Role { return configKinds[o.GVK.GroupKind()].role }

// IsClusterWide reports whether the object is configuration of a kind that has no namespaces.
func (o *Given) IsClusterWide() bool { return configKinds[o.GVK.GroupKind()].clusterWide }

// CRDs returns the object if it is a CRD, and its CRDs if it is an XRD.
func (o *Given) CRDs() []*manifest.Document {
	if o.Role() != Definition && !o.Is(xrd.Kind) {
		return nil
	}
	return xrd.Expand([]*manifest.Document{o.Doc})
}

// KindDefinedBy returns the kind that a CRD defines.
func KindDefinedBy(crd map[string]any) schema.GroupKind {
	return schema.GroupKind{Group: Text(crd, "spec", "group"), Kind: Text(crd, "spec", "names", "kind")}
}
