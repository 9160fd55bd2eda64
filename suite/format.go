package suite

import (
	"maps"
	"slices"

	"github.com/admitsim/admitsim/internal/expect"
)

// This file is the format. The reader checks a suite against it, and a test writes the
// published JSON Schema from it.

const (
	apiVersion = "admitsim/v1"
	kind       = "Suite"
)

var suiteShape = mapping(
	required("apiVersion", oneOf(apiVersion), "The version of the format."),
	required("kind", oneOf(kind), "Marks the file as a suite."),
	optional("description", text, "What the suite is about."),
	optional("anchors", anything, "A place for YAML anchors. Nothing else reads it."),
	optional("objects", openMapping, "Objects by name. Wherever the suite can give a path, it can give one of these names."),
	optional("load", oneOrMore(sourceShape), "CRDs, policies, bindings, parameters and Namespaces for every case."),
	optional("skipWebhooks", texts, "Webhooks to pass over, by name."),
	optional("assumeControllers", boolean, "Whether a namespace that is not loaded exists, and so on. The default is true."),
	required("cases", listOf(caseShape), "The requests, and what should come of each."),
)

var caseShape = mapping(
	required("name", text, "Names the case. It differs from those of the others."),
	optional("description", text, "What the case is about."),
	optional("operation", oneOf(slices.Sorted(maps.Keys(operations))...), "The default is patch if there is a patch, update if there is an old object, and else create."),
	optional("object", sourceShape, "The new object. For connect, the PodExecOptions, PodAttachOptions or PodPortForwardOptions."),
	optional("old", either(text, inlineShape, derivedShape, storedShape, createdShape), "The object that counts as already stored."),
	optional("patch", either(openMapping, jsonPatchShape), "The patch to send: a mapping for a merge patch, a list for a JSON patch."),
	optional("patchType", oneOf(slices.Sorted(maps.Keys(patchTypes))...), "The default is json for a list, and merge for a mapping."),
	optional("user", either(text, mapping(
		required("name", text, "The user's name."),
		optional("groups", texts, "The user's groups, beside system:authenticated."),
	)), "Who sends the request. The default is admin."),
	optional("subresource", text, "Such as status or scale."),
	optional("fieldValidation", oneOf("Ignore", "Warn", "Strict"), "What the server does about an unknown field. The default is Warn."),
	optional("fieldManager", text, "The owner of the fields that the request sets."),
	optional("force", boolean, "Makes an apply take over the fields of other managers."),
	optional("dryRun", boolean, "Makes the request a dry run."),
	optional("asNew", boolean, "Removes the loaded namesake of the new object first."),
	optional("deleteOptions", mapping(
		optional("gracePeriodSeconds", integer, "The seconds before the object goes."),
		optional("propagationPolicy", oneOf("Orphan", "Background", "Foreground"), "What becomes of the dependents."),
		optional("preconditions", mapping(
			optional("uid", text, "The UID that the object must have."),
			optional("resourceVersion", text, "The version that the object must have."),
		), "What must hold of the stored object."),
	), "The options of a delete."),
	optional("given", oneOrMore(either(sourceShape, createdShape)), "More objects that count as already stored."),
	optional("load", oneOrMore(sourceShape), "More to load for this case. An object replaces its namesake."),
	optional("skipWebhooks", texts, "More webhooks to pass over in this case."),
	optional("assumeControllers", boolean, "Overrides the suite's setting for this case."),
	required("want", wantShape, "The verdict, and what must hold beside it."),
)

var wantShape = mapping(
	optional("allowed", yes, "The request is admitted, and loses no field that pruned does not list."),
	optional("denied", either(yes, violationShape, listOf(violationShape)), "The request is refused, with this violation or these. With true, code or message gives the reason."),
	optional("allowOthers", yes, "Tolerates the violations that denied does not describe."),
	optional("message", text, "The server's whole message."),
	optional("code", integer, "The HTTP status."),
	optional("warnings", texts, "For each text, a warning contains it."),
	optional("noWarnings", yes, "There is no warning."),
	optional("pruned", texts, "These unknown fields are dropped."),
	optional("ran", texts, "These webhooks, policies or plugins run."),
	optional("didNotRun", texts, "These webhooks, policies or plugins do not run."),
	optional("fields", &shape{kind: mappingKind, open: true, filled: true}, "Field paths, and their values in the saved object."),
	optional("present", texts, "The saved object has these fields."),
	optional("absent", texts, "The saved object does not have these fields."),
	optional("gone", yes, "No object is left after the request."),
	optional("golden", either(text, mapping(
		required("file", text, "The golden file."),
		optional("ignore", texts, "Field paths whose values are not compared."),
	)), "A file with the saved object, but for the metadata that the server sets."),
)

var violationShape = filledMapping(
	optional("at", text, "The violation's field, exactly; a dot for none."),
	optional("containing", texts, "Text in the violation's field and message."),
	optional("keyword", either(text, &shape{kind: mappingKind, open: true, filled: true}), "The keyword of a CRD's schema that refuses: its name, or the keyword with its value."),
	optional("by", text, "The webhook, policy, plugin or CRD that refuses."),
	optional("stage", oneOf(expect.Stages...), "The stage that refuses."),
)

// A source is a path, an object that is written in place, or one made from a base.
var sourceShape = either(text, inlineShape, derivedShape)

var inlineShape = &shape{kind: mappingKind, open: true, keys: []key{
	required("apiVersion", text, "The object's group and version."),
	required("kind", text, "The object's kind."),
}}

var derivedShape = mapping(
	required("base", either(text, inlineShape), "A path, the name of one of the suite's objects, or an object."),
	optional("only", filledMapping(
		optional("kind", texts, "Keeps the objects of these kinds."),
		optional("name", text, "Keeps the objects of this name."),
	), "Chooses among the objects of the base."),
	optional("patch", either(openMapping, jsonPatchShape), "Changes the base: a mapping is a merge patch, a list a JSON patch."),
	optional("repeat", oneOrMore(mapping(
		required("at", text, "An item of a list, an entry of a map, or a string, after the patch."),
		optional("text", &shape{kind: textKind}, "The part of the string that is repeated, where it last stands."),
		required("times", integer, "How often it stands there in the end."),
		optional("from", integer, "What $n stands for in the first copy of an item or an entry. The default is 1."),
	)), "Makes long strings, lists and maps out of short ones."),
)

var storedShape = mapping(required("stored", mapping(
	required("apiVersion", text, "The object's group and version."),
	required("kind", text, "The object's kind."),
	optional("namespace", text, "The default is default."),
	required("name", text, "The object's name."),
), "Names an object that is loaded or given."))

var createdShape = mapping(required("created", sourceShape, "Objects that are created first, through every stage."))

var jsonPatchShape = listOf(mapping(
	required("op", oneOf("add", "remove", "replace", "move", "copy", "test"), "The operation."),
	required("path", &shape{kind: textKind}, "A JSON pointer, such as /spec/ports/0."),
	optional("from", &shape{kind: textKind}, "A JSON pointer, for move and copy."),
	optional("value", anything, "The value, for add, replace and test."),
))
