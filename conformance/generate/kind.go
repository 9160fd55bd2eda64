package generate

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
)

// A Fixture is a valid object and two merge patches for it.
type Fixture struct {
	Valid   json.RawMessage `json:"valid"`
	Invalid json.RawMessage `json:"invalid"`
	Update  json.RawMessage `json:"update"`
}

// A Kind is one version of a kind that can be created, as a server describes it.
type Kind struct {
	schema.GroupVersionKind
	resource     string
	namespaced   bool
	stored       bool
	subresources []string
	schema       *apiSchema
	// valid, invalid and update are those of its fixture.
	valid, invalid, update any
}

// Kinds returns the kinds that the server has and that have a fixture, in a fixed order.
func Kinds(cfg *rest.Config, fixtures map[metav1.TypeMeta]Fixture) ([]*Kind, error) {
	client, err := discovery.NewDiscoveryClientForConfig(cfg)
	if err != nil {
		return nil, err
	}
	_, lists, err := client.ServerGroupsAndResources()
	if err != nil {
		return nil, err
	}
	slices.SortFunc(lists, func(a, b *metav1.APIResourceList) int { return strings.Compare(a.GroupVersion, b.GroupVersion) })
	var kinds []*Kind
	for _, list := range lists {
		var schemas map[schema.GroupVersionKind]*apiSchema
		slices.SortFunc(list.APIResources, func(a, b metav1.APIResource) int { return strings.Compare(a.Name, b.Name) })
		for _, resource := range list.APIResources {
			fixture, found := fixtures[metav1.TypeMeta{APIVersion: list.GroupVersion, Kind: resource.Kind}]
			if !found || strings.Contains(resource.Name, "/") {
				continue
			}
			if schemas == nil {
				if schemas, err = readSchemas(client.OpenAPIV3(), list.GroupVersion); err != nil {
					return nil, fmt.Errorf("the OpenAPI of %s: %w", list.GroupVersion, err)
				}
			}
			k := newKind(list, resource, fixture)
			if k.schema = schemas[k.GroupVersionKind]; k.schema == nil {
				return nil, fmt.Errorf("the OpenAPI of %s has no %s", list.GroupVersion, k.Kind)
			}
			kinds = append(kinds, k)
		}
	}
	return kinds, nil
}

func newKind(list *metav1.APIResourceList, resource metav1.APIResource, fixture Fixture) *Kind {
	k := &Kind{
		GroupVersionKind: schema.FromAPIVersionAndKind(list.GroupVersion, resource.Kind),
		resource:         resource.Name, namespaced: resource.Namespaced, stored: slices.Contains(resource.Verbs, "update"),
		valid: parse[any](string(fixture.Valid)), invalid: parse[any](string(fixture.Invalid)), update: map[string]any{},
	}
	if fixture.Update != nil {
		k.update = parse[any](string(fixture.Update))
	}
	for _, other := range list.APIResources {
		if name, below := strings.CutPrefix(other.Name, resource.Name+"/"); below && (sections[name] != nil || messages[name] != "") {
			k.subresources = append(k.subresources, name)
		}
	}
	return k
}

// sections are the subresources that take the object itself, and the part that each writes.
// Those that connect to a Pod, a Node or a Service are in neither table: a real server would dial it.
var sections = map[string][]string{
	"status":              {"status"},
	"approval":            {"status", "conditions"},
	"ephemeralcontainers": {"spec", "ephemeralContainers"},
	"finalize":            {"spec", "finalizers"},
	"resize":              {"spec", "containers", "resources"},
}

// messages are the subresources that take another kind, with a list of bodies for each.
var messages = map[string]string{
	"scale": `[{"apiVersion": "autoscaling/v1", "kind": "Scale", "spec": {"replicas": 0}},
		{"apiVersion": "autoscaling/v1", "kind": "Scale", "spec": {"replicas": 4}},
		{"apiVersion": "autoscaling/v1", "kind": "Scale", "spec": {"replicas": 2}, "status": {"replicas": 9}},
		{"apiVersion": "autoscaling/v1", "kind": "Scale", "spec": {"replicas": -1}}]`,
	"binding": `[{"apiVersion": "v1", "kind": "Binding", "target": {"kind": "Node", "name": "absent"}},
		{"apiVersion": "v1", "kind": "Binding", "target": {"kind": "Service"}}]`,
	"eviction": `[{"apiVersion": "policy/v1", "kind": "Eviction"},
		{"apiVersion": "policy/v1", "kind": "Eviction", "deleteOptions": {"gracePeriodSeconds": 0}},
		{"apiVersion": "policy/v1beta1", "kind": "Eviction", "deleteOptions": {"preconditions": {"uid": "other"}}}]`,
	// None is granted, since no two tokens are alike.
	"token": `[{"apiVersion": "authentication.k8s.io/v1", "kind": "TokenRequest", "spec": {"audiences": ["web"], "expirationSeconds": 5}},
		{"apiVersion": "authentication.k8s.io/v1", "kind": "TokenRequest", "spec": {"audiences": ["web"], "boundObjectRef": {"apiVersion": "v1", "kind": "Secret", "name": "absent"}}}]`,
}

// steersServer reports whether an object of the kind changes how the server treats other
// requests, or where it connects to. Only its fixture is stored, and the rest are dry runs.
func (k *Kind) steersServer() bool {
	return k.Kind == "IPAddress" ||
		slices.Contains([]string{"admissionregistration.k8s.io", "apiregistration.k8s.io", "flowcontrol.apiserver.k8s.io"}, k.Group)
}

// neverStored reports whether the kind is only created, as a dry run. A real server writes to a CRD
// or a FlowSchema at a time of its own, and with two ServiceCIDRs it checks a dry run against either.
func (k *Kind) neverStored() bool {
	return slices.Contains([]string{"CustomResourceDefinition", "FlowSchema", "ServiceCIDR"}, k.Kind)
}

// namedByContent reports whether the name must fit the rest of the object.
func (k *Kind) namedByContent() bool { return child(k.valid, "metadata", "name") != "sample" }

// siblings returns the kinds that are other versions of k's resource, and k.
func (k *Kind) siblings(all []*Kind) []*Kind {
	return slices.DeleteFunc(slices.Clone(all), func(other *Kind) bool { return other.resource != k.resource })
}
