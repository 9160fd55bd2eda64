package generate

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

const gadgetSchema = `{"type": "object", "properties": {
	"spec": {"type": "object", "properties": {"replicas": {"type": "integer", "minimum": 0, "default": 1}}},
	"status": {"type": "object", "properties": {"replicas": {"type": "integer"}, "reason": {"type": "string"}}}}}`

func gadgetVersion(name string) string {
	return fmt.Sprintf(`{"name": %q, "served": true, "storage": %t, "schema": {"openAPIV3Schema": %s},
		"subresources": {"status": {}, "scale": {"specReplicasPath": ".spec.replicas", "statusReplicasPath": ".status.replicas"}}}`, name, name == "v1", gadgetSchema)
}

// GadgetDefinition is the CRD of the custom kind in every [Admission] scenario. They share
// it, because a real server takes seconds before a mutating policy can use a new kind.
var GadgetDefinition = encode(parse[any](`{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
	"metadata": {"name": "gadgets.admission.example.com"},
	"spec": {"group": "admission.example.com", "scope": "Namespaced", "names": {"kind": "Gadget", "plural": "gadgets"},
	"versions": [` + gadgetVersion("v1") + `,` + gadgetVersion("v2") + `]}}`))

func gadgets() []*Kind {
	var kinds []*Kind
	for _, version := range []string{"v1", "v2"} {
		kinds = append(kinds, &Kind{
			GroupVersionKind: schema.GroupVersionKind{Group: "admission.example.com", Version: version, Kind: "Gadget"},
			resource:         "gadgets", namespaced: true, stored: true, subresources: []string{"scale", "status"},
			schema:  parse[*apiSchema](gadgetSchema).link(nil),
			valid:   parse[any](`{"metadata": {"name": "sample"}, "spec": {}}`),
			invalid: parse[any](`{"spec": {"replicas": -1}}`), update: parse[any](`{"spec": {"replicas": 3}}`),
		})
	}
	return kinds
}
