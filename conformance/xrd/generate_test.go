package xrd

import (
	"fmt"
	"math/rand/v2"
)

type object = map[string]any

// An option is a key that an object has in some of the XRDs, with one of its values.
type option struct {
	key     string
	percent int
	values  []any
}

func may(percent int, key string, values ...any) option { return option{key, percent, values} }

type generator struct{ *rand.Rand }

func (g generator) object(options ...option) object {
	made := object{}
	for _, o := range options {
		if g.IntN(100) < o.percent {
			made[o.key] = o.values[g.IntN(len(o.values))]
		}
	}
	return made
}

// generated returns an XRD that is mostly right. Its schema has keywords that Crossplane keeps, drops and replaces.
func generated(n int) object {
	g := generator{rand.New(rand.NewPCG(1, uint64(n)))}
	version, scopes, claims := "v1", []any{"LegacyCluster", "LegacyCluster", "Namespaced", "Cluster"}, 60
	if n%2 == 1 {
		version, scopes, claims = "v2", []any{"Namespaced", "Namespaced", "Cluster", "Cluster", "Cluster", "LegacyCluster"}, 5
	}
	versions := []any{g.version("v1", true)}
	for i := range g.IntN(3) {
		versions = append(versions, g.version(fmt.Sprintf("v%d", i+2), g.IntN(20) == 0))
	}
	webhook := object{"conversionReviewVersions": []any{"v1"}, "clientConfig": object{"service": object{"namespace": "system", "name": "convert"}}}
	return object{
		"apiVersion": "apiextensions.crossplane.io/" + version, "kind": "CompositeResourceDefinition",
		"metadata": g.object(
			may(100, "name", "xthings.example.com"),
			may(30, "labels", object{"team": "a", "tier": "1"}),
			may(30, "annotations", object{"note": "of the XRD"})),
		"spec": g.object(
			may(99, "group", "example.com"),
			may(100, "names", g.names("XThing", "xthings", "xthing")),
			may(claims, "claimNames", g.names("Thing", "things", "thing"), g.names("Thing", "things", "thing"), g.names("Thing", "things", "thing"),
				g.names("Thing", "things", "xthing"), g.names("XThing", "things", "thing"), g.names("Thing", "Things", "thing")),
			may(40, "scope", scopes...),
			may(claims/4, "connectionSecretKeys", []any{"password"}),
			may(30, "defaultCompositionUpdatePolicy", "Manual", "Manual", "Automatic", "Automatic", "Never"),
			may(30, "defaultCompositeDeletePolicy", "Foreground", "Background"),
			may(20, "defaultCompositionRef", object{"name": "a"}),
			may(10, "enforcedCompositionRef", object{"name": "a"}, object{"name": "b"}, object{}),
			may(10, "defaultCompositionRevisionSelector", object{"matchLabels": object{"channel": "stable"}}),
			may(15, "conversion", object{"strategy": "Webhook", "webhook": webhook}, object{"strategy": "None"}),
			may(30, "metadata", g.object(may(70, "labels", object{"tier": "2", "own": "x"}), may(70, "annotations", object{"note": "of the CRD"}))),
			may(3, "version", "v1"),
			may(100, "versions", versions)),
	}
}

func (g generator) names(kind, plural, singular string) object {
	return g.object(may(100, "kind", kind), may(100, "plural", plural), may(30, "singular", singular), may(20, "listKind", kind+"List"),
		may(20, "shortNames", []any{plural[:2]}), may(30, "categories", []any{"platform"}, []any{"all", "platform"}))
}

func (g generator) version(name string, referenceable bool) object {
	return g.object(
		may(100, "name", name),
		may(99, "served", true, true, false),
		may(100, "referenceable", referenceable),
		may(20, "deprecated", true, false),
		may(5, "deprecationWarning", "use another"),
		may(30, "additionalPrinterColumns", []any{object{"name": "SIZE", "type": "integer", "jsonPath": ".spec.size", "priority": int64(1)}}),
		may(15, "subresources", object{}, object{"scale": object{"specReplicasPath": ".spec.size", "statusReplicasPath": ".status.size"}}),
		may(98, "schema", object{"openAPIV3Schema": g.schema(g.object(
			may(90, "spec", g.schema(g.fields("compositionRef", "crossplane", "resourceRef", "claimRef", "writeConnectionSecretToRef"))),
			may(50, "status", g.schema(g.fields("conditions", "crossplane", "connectionDetails"))),
			may(10, "apiVersion", object{"type": "string", "description": "The version."}),
			may(10, "data", g.leaf()),
			may(30, "metadata", object{"type": "object", "properties": g.object(
				may(80, "name", g.object(may(100, "type", "string"), may(80, "maxLength", int64(10), int64(63), int64(100)), may(30, "pattern", "^a"))),
				may(20, "generateName", object{"type": "string"}))})))}))
}

// fields are the author's, a few of them with the names of Crossplane's.
func (g generator) fields(crossplanes ...string) object {
	options := []option{may(100, "size", g.leaf()), may(100, "zone", g.leaf()), may(50, "nested", g.schema(object{"size": g.leaf(), "zone": g.leaf()}))}
	for _, name := range crossplanes {
		options = append(options, may(8, name, g.leaf()))
	}
	return g.object(options...)
}

func (g generator) schema(properties object) object {
	either := []any{object{"required": []any{"size"}}, object{"required": []any{"zone"}}}
	return g.object(
		may(95, "type", "object"),
		may(98, "properties", properties),
		may(30, "description", "Written by the author."),
		may(5, "title", "A title"),
		may(30, "required", []any{"size"}, []any{"zone", "size"}, []any{}),
		may(8, "oneOf", either), may(8, "anyOf", either), may(5, "allOf", either), may(5, "not", either[0]),
		may(8, "default", object{}),
		may(5, "nullable", true),
		may(5, "minProperties", int64(1)),
		may(5, "x-kubernetes-map-type", "atomic"),
		may(15, "x-kubernetes-preserve-unknown-fields", true),
		may(30, "x-kubernetes-validations", []any{object{"rule": "self == oldSelf", "message": "fixed"}}, []any{object{"rule": "true", "reason": "FieldValueForbidden"}}))
}

func (g generator) leaf() object {
	return []object{
		{"type": "string"},
		{"type": "string", "enum": []any{"a", "b"}, "default": "a"},
		{"type": "string", "maxLenght": int64(3)},
		{"type": "string", "maxlength": int64(3)},
		{"type": "integer", "minimum": int64(1), "maximum": 9.5, "default": int64(2)},
		{"type": "integer", "default": int64(9007199254740993)},
		{"type": "boolean", "default": false, "nullable": false},
		{"type": "array", "items": object{"type": "string", "MinLength": int64(1)}, "x-kubernetes-list-type": "set"},
		{"type": "object", "additionalProperties": object{"type": "string"}},
		{"type": "object", "x-kubernetes-preserve-unknown-fields": true, "default": object{"a": []any{"<b>", nil}}},
		{"x-kubernetes-int-or-string": true},
	}[g.IntN(11)]
}
