package client

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/deploy/object"
)

// This file works out which fields of an export its last manifest set, if nothing records that.

// setByCluster are the fields, beside metadata and status, that the server, a plugin or a controller
// fills in once and for good. They stay if nothing records who set them.
var setByCluster = map[schema.GroupKind][]string{
	object.PodKind:                {"spec"},
	{Group: "batch", Kind: "Job"}: {"spec.selector", "spec.template.metadata"},
	object.NamespaceKind:          {"spec"},
	object.ClaimKind:              {"spec"},
	object.ServiceKind:            {"spec.loadBalancerClass"},
	{Kind: "Node"}:                {"spec"},
	{Kind: "PersistentVolume"}:    {"spec"},
	{Kind: "ServiceAccount"}:      {"secrets", "imagePullSecrets"},

	{Group: "apps", Kind: "Deployment"}:           {"spec.replicas"},
	{Group: "apps", Kind: "StatefulSet"}:          {"spec.replicas"},
	{Group: "networking.k8s.io", Kind: "Ingress"}: {"spec.ingressClassName"},
}

// presumedManifest returns the part of a built-in object that a manifest is taken to have set.
// That includes the defaults, which come back by themselves.
func presumedManifest(current *unstructured.Unstructured) map[string]any {
	manifest := current.DeepCopy().Object
	delete(manifest, "metadata")
	delete(manifest, "status")
	for _, field := range setByCluster[current.GroupVersionKind().GroupKind()] {
		unstructured.RemoveNestedField(manifest, strings.Split(field, ".")...)
	}
	return manifest
}

// An Ownership is one answer to who owns the fields of an export that does not say.
type Ownership int

// The ownerships. Under the first three, nobody owns the fields that the client does not.
const (
	// Likely is Written for a custom resource or a CRD. For another kind it is Everything, but for the labels and annotations.
	Likely Ownership = iota
	// Everything gives the client all but what the cluster usually sets.
	Everything
	// Written gives the client the fields of the new manifest.
	Written
	// Nothing gives all to another manager.
	Nothing
)

// OtherOwnerships returns those, beside Likely, that could change the verdict on the update of an
// export with no managedFields. by is nil if the client is to be guessed.
func OtherOwnerships(export *unstructured.Unstructured, by Client) []Ownership {
	switch recorded := lastApplied(export) != nil; {
	case by == Kubectl, by == nil && recorded: // it goes by its annotation alone
		return nil
	case by == nil: // no request that is guessed can meet a conflict
		return []Ownership{Everything, Written}
	case recorded:
		return []Ownership{Written, Nothing}
	}
	return []Ownership{Everything, Written, Nothing}
}

// everything is presumedManifest, with the labels and the annotations.
func everything(export *unstructured.Unstructured) map[string]any {
	all := unstructured.Unstructured{Object: presumedManifest(export)}
	all.SetLabels(with(export.GetLabels(), map[string]string{managedByLabel: ""})) // an owner needs a field
	all.SetAnnotations(export.GetAnnotations())
	return all.Object
}

// Presume returns the manifest that an export with no managedFields is taken to come from, or nil,
// and who sent it. input, which replaces the export, may be nil.
func Presume(it *object.Item, export *unstructured.Unstructured, input *object.Given, by Sender, as Ownership) (map[string]any, Sender) {
	switch recorded := lastApplied(export); {
	case as == Everything:
		return everything(export), by
	case as == Nothing:
		return export.Object, Sender{Manager: "another", Operation: byUpdate}
	case as == Likely && recorded != nil:
		_ = unstructured.SetNestedField(recorded, "", "metadata", "annotations", corev1.LastAppliedConfigAnnotation) // else it has no owner
		return recorded, kubectl{}.Sender()
	case as == Likely && !it.Resource.Custom && it.Role() != object.Definition:
		presumed := unstructured.Unstructured{Object: presumedManifest(export)}
		presumed.SetLabels(map[string]string{managedByLabel: ""}) // an owner needs a field
		return presumed.Object, by
	case input != nil:
		return input.Object().Object, by
	}
	return nil, by
}
