// Package v1 is the version in which a Cache is stored, and the hub of its conversions.
//
// +kubebuilder:object:generate=true
// +groupName=store.example.com
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the group and version of these types.
var GroupVersion = schema.GroupVersion{Group: "store.example.com", Version: "v1"}

// AddToScheme registers these types.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &Cache{}, &CacheList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}

// CacheSpec is what a user asks for.
type CacheSpec struct {
	// Size is the number of servers.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +optional
	Size int32 `json:"size,omitempty"`

	// Image is what the servers run.
	// +optional
	Image string `json:"image,omitempty"`

	// Topology is how the servers share the keys.
	// +kubebuilder:validation:Enum=Single;Sharded
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="topology is immutable"
	// +optional
	Topology string `json:"topology,omitempty"`
}

// CacheStatus is what the controller has seen.
type CacheStatus struct {
	// ObservedGeneration is the generation that the controller last acted on.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Ready is the number of servers that are ready.
	// +optional
	Ready int32 `json:"ready,omitempty"`
}

// A Cache is a set of cache servers.
//
// +kubebuilder:object:root=true
// +kubebuilder:storageversion
// +kubebuilder:subresource:status
type Cache struct {
	metav1.TypeMeta `json:",inline"`
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec CacheSpec `json:"spec"`
	// +optional
	Status CacheStatus `json:"status,omitzero"`
}

// Hub marks the version that the others convert to.
func (*Cache) Hub() {}

// A CacheList is a list of Caches.
//
// +kubebuilder:object:root=true
type CacheList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []Cache `json:"items"`
}
