package xrd

import (
	"cmp"
	stdjson "encoding/json"
	"maps"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

const (
	crdKind = "CustomResourceDefinition"

	// longestName is the length of a label's value, in which Crossplane keeps an object's name.
	longestName = 63
)

// object is decoded JSON.
type object = map[string]any

// Derive returns the CRD of an XRD's composite resource, and then that of its claim if it offers one.
// What is mistyped or missing in the XRD is so in its CRDs too, for the server to refuse.
func Derive(xrd map[string]any) []map[string]any {
	xrd = runtime.DeepCopyJSON(xrd)
	spec := child(xrd, "spec")
	scope := text(spec, "scope")
	if scope == "" && text(xrd, "apiVersion") == Kind.Group+"/v1" {
		scope = legacyScope
	}
	composite := newComposite(cmp.Or(scope, namespacedScope), cmp.Or(text(spec, "defaultCompositionUpdatePolicy"), "Automatic"))
	name := child(xrd, "metadata")["name"]
	crds := []object{composite.crd(xrd, name, child(spec, "names"))}

	// An XRD that is named after its claim is refused for that, and not for having two CRDs of one name.
	names := child(spec, "claimNames")
	if claimName := text(names, "plural") + "." + text(spec, "group"); names != nil && name != claimName && len(Clashes(xrd)) == 0 {
		claim := newClaim(cmp.Or(text(spec, "defaultCompositeDeletePolicy"), "Background"))
		crds = append(crds, claim.crd(xrd, claimName, names))
	}
	return crds
}

// Clashes returns the names that an XRD's claim shares with its composite resource. Crossplane then makes no CRD for the claim.
func Clashes(xrd map[string]any) (errs field.ErrorList) {
	spec := child(xrd, "spec")
	for _, key := range []string{"kind", "plural", "singular", "listKind"} {
		if name := text(child(spec, "claimNames"), key); name != "" && name == text(child(spec, "names"), key) {
			errs = append(errs, field.Invalid(field.NewPath("spec", "claimNames", key), name, "must differ from spec.names."+key))
		}
	}
	return errs
}

func (t template) crd(xrd object, name any, names object) object {
	spec := child(xrd, "spec")
	metadata := object{"name": name}
	labels := object{}
	maps.Copy(labels, child(child(xrd, "metadata"), "labels"))
	if maps.Copy(labels, child(child(spec, "metadata"), "labels")); len(labels) > 0 {
		metadata["labels"] = labels
	}
	copyKeys(metadata, child(spec, "metadata"), "annotations")

	named := object{}
	maps.Copy(named, names)
	named["categories"] = extended(names["categories"], t.Category)

	derived := object{"scope": t.Scope, "names": named}
	copyKeys(derived, spec, "group", "conversion", "versions")
	if written, ok := spec["versions"].([]any); ok {
		versions := make([]any, len(written))
		for i, version := range written {
			versions[i] = t.version(version)
		}
		derived["versions"] = versions
	}
	return object{"apiVersion": apiextensionsv1.SchemeGroupVersion.String(), "kind": crdKind, "metadata": metadata, "spec": derived}
}

func (t template) version(value any) any {
	written, ok := value.(object)
	if !ok {
		return value
	}
	subresources := object{"status": object{}}
	copyKeys(subresources, child(written, "subresources"), "scale")
	version := object{
		"storage":                  written["referenceable"] == true,
		"subresources":             subresources,
		"additionalPrinterColumns": extended(written["additionalPrinterColumns"], t.Columns...),
	}
	copyKeys(version, written, "name", "served", "deprecated", "deprecationWarning", "schema")
	if authored, ok := parseSchema(child(child(written, "schema"), "openAPIV3Schema")); ok {
		var root object
		_ = json.Unmarshal(encode(t.schema(authored)), &root) // it was just encoded
		version["schema"] = object{"openAPIV3Schema": root}
	}
	return version
}

// parseSchema reads a schema as Crossplane does, with encoding/json, which drops an unknown keyword.
func parseSchema(written object) (root props, ok bool) {
	ok = written != nil && stdjson.Unmarshal(encode(written), &root) == nil
	return root, ok
}

// schema is Crossplane's own, with those parts of the author's that Crossplane carries over.
func (t template) schema(authored props) props {
	nameLength := int64(longestName)
	if limit := authored.Properties["metadata"].Properties["name"].MaxLength; limit != nil {
		nameLength = min(nameLength, *limit)
	}
	spec := merged(authored.Properties["spec"], t.Spec)
	spec.XPreserveUnknownFields = authored.Properties["spec"].XPreserveUnknownFields
	return props{
		Type: "object", Required: []string{"spec"}, Description: authored.Description, XValidations: authored.XValidations,
		Properties: map[string]props{
			"apiVersion": {Type: "string"},
			"kind":       {Type: "string"},
			"metadata":   {Type: "object", Properties: map[string]props{"name": {Type: "string", MaxLength: &nameLength}}},
			"spec":       spec,
			"status":     merged(authored.Properties["status"], t.Status),
		},
	}
}

// merged is the schema of spec or status. Crossplane's fields replace the author's of the same name.
func merged(authored props, own map[string]props) props {
	properties := map[string]props{}
	maps.Copy(properties, authored.Properties)
	maps.Copy(properties, own)
	return props{
		Type: "object", Properties: properties,
		Description: authored.Description, Required: authored.Required, OneOf: authored.OneOf, XValidations: authored.XValidations,
	}
}

func child(parent object, key string) object {
	value, _ := parent[key].(object)
	return value
}

func text(parent object, key string) string {
	value, _ := parent[key].(string)
	return value
}

func copyKeys(to, from object, keys ...string) {
	for _, key := range keys {
		if from[key] != nil {
			to[key] = from[key]
		}
	}
}

// extended returns a list with more items, or what is written in its place if that is no list.
func extended(written any, more ...any) any {
	items, ok := written.([]any)
	if !ok && written != nil {
		return written
	}
	return append(items[:len(items):len(items)], more...)
}

func encode(value any) []byte {
	data, _ := json.Marshal(value) // it was decoded from JSON
	return data
}
