// Package snapshotfile is the format of the file that describes a live cluster: a YAML stream of a
// header, the cluster's objects in a fixed order, and an end marker. docs/reference/snapshots.md shows one.
package snapshotfile

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The header and the end marker are laid out as objects, so that YAML tools can pass over them.
const (
	APIVersion = "snapshot.admitsim/v1"
	Kind       = "ClusterSnapshot"
	endKind    = "EndOfSnapshot"

	formatVersion = 1
)

// Header is what a snapshot knows beside objects.
type Header struct {
	// Release is the minor release that the server is or emulates, and ServerVersion its build.
	Release       string `json:"release"`
	ServerVersion string `json:"serverVersion,omitempty"`
	// FeatureGates has every gate of the server.
	FeatureGates map[string]bool `json:"featureGates,omitempty"`
	// Served maps each apiVersion to its kinds, and each kind to its resource.
	Served map[string]map[string]string `json:"served"`
	// Aggregated are the apiVersions that another server than kube-apiserver serves.
	Aggregated []string `json:"aggregated,omitempty"`
	Unread     []Unread `json:"unread,omitempty"`
	Names
}

// Unread is a part of the cluster that a snapshot does not describe.
type Unread struct {
	// Resource is named as kubectl names it, such as roles.rbac.authorization.k8s.io, or is Gates.
	Resource string `json:"resource"`
	// Namespace and Name narrow it down. A Namespace counts as being in itself.
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	// Except are the namespaces in which the resource was read after all.
	Except []string `json:"except,omitempty"`
	Reason Reason   `json:"reason"`
}

// Withheld stands in a counterpart for a value that is left out. It is valid as base64, as a label and as a name.
const Withheld = "admitsimwithheld"

// Gates stands for the feature gates as the Resource of an Unread.
const Gates = "/metrics"

// Reason says why something is unread.
type Reason string

// The reasons.
const (
	Forbidden Reason = "Forbidden"
	// NotServed is for what the server does not have, or the pipeline that uses the snapshot.
	NotServed Reason = "NotServed"
	// Secret is for the one kind that is never read.
	Secret Reason = "Secret"
	// Exists and MayExist are for an object that was not asked for. They are in no file.
	Exists   Reason = "Exists"
	MayExist Reason = "MayExist"
)

// Covers reports whether some of the objects meant may be unread. An empty namespace or name means any.
func (u Unread) Covers(resource, namespace, name string) bool {
	overlap := func(a, b string) bool { return a == "" || b == "" || a == b }
	return u.Resource == resource && overlap(u.Namespace, namespace) && overlap(u.Name, name) && !slices.Contains(u.Except, namespace)
}

func compareUnread(a, b Unread) int {
	return cmp.Or(cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
}

// ResourceOf returns the resource of a kind, and whether the cluster serves the kind.
func (h *Header) ResourceOf(kind schema.GroupVersionKind) (schema.GroupResource, bool) {
	resource, served := h.Served[kind.GroupVersion().String()][kind.Kind]
	return schema.GroupResource{Group: kind.Group, Resource: resource}, served
}

// Aggregates reports whether another server serves a group version.
func (h *Header) Aggregates(version schema.GroupVersion) bool {
	return slices.Contains(h.Aggregated, version.String())
}
