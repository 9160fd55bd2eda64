package older

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A rewording turns one sort of today's errors into what it was before a change. None takes an error
// away, since upstream skips some checks once it has one. For an error that a release did not have,
// upstream is shown another input.
type rewording struct {
	change Change
	// Each of these is a pattern, and an empty one matches anything.
	kind, field, detail string
	// undo changes the error in place.
	undo func(*field.Error)
}

var rewordings = []rewording{
	{labelsAreInBytes, "", "", `^((name|prefix) part )?must be no more than \d+ bytes$`, replace("bytes", "characters")},
	{labelsAreInBytes, "", "", `^a valid label key must consist of`, replace("a valid label key", "a qualified name")},
	{ownersAreIndexed, "", `metadata\.ownerReferences\[\d+\]`, "", unindexOwner},

	{maxReplicasIsRequired, "^HorizontalPodAutoscaler$", `^spec\.maxReplicas$`, `greater than 0$|or equal to 1$`, func(err *field.Error) {
		if err.Type == field.ErrorTypeRequired {
			err.BadValue = int32(0)
		}
		err.Type, err.Detail = field.ErrorTypeInvalid, "must be greater than 0"
	}},
	{storageClassSaysImmutable, "^StorageClass$", `^(parameters|provisioner|reclaimPolicy)$`, immutable, func(err *field.Error) {
		err.Type, err.Detail = field.ErrorTypeForbidden, "updates to "+err.Field+" are forbidden."
	}},
	{roleRefSaysImmutable, "RoleBinding$", `^roleRef$`, immutable, replace("field is immutable", "cannot change roleRef")},
	{statefulSetNamesTheField, "^StatefulSet$", `^spec\.\w+$`, immutable, func(err *field.Error) {
		*err = *field.Forbidden(field.NewPath("spec"), statefulSetUpdate)
	}},
}

const (
	immutable         = `^field is immutable$`
	statefulSetUpdate = "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', " +
		"'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden"
)

func replace(now, then string) func(*field.Error) {
	return func(err *field.Error) { err.Detail = strings.Replace(err.Detail, now, then, 1) }
}

func unindexOwner(err *field.Error) {
	open, end := strings.LastIndex(err.Field, "["), strings.LastIndex(err.Field, "]")
	if err.Field = err.Field[:open] + err.Field[end+1:]; err.Type == field.ErrorTypeRequired {
		err.Type, err.BadValue = field.ErrorTypeInvalid, ""
	}
	if strings.HasSuffix(err.Field, ".apiVersion") {
		err.Detail = "version must not be empty"
	}
}

// matches compiles its patterns each time, since only a refusal in an older release gets here.
func (r rewording) matches(kind string, err *field.Error) bool {
	match := func(pattern, text string) bool { return pattern == "" || regexp.MustCompile(pattern).MatchString(text) }
	return r.change.Undone() && match(r.kind, kind) && match(r.field, err.Field) && match(r.detail, err.Detail)
}

// Errors returns the errors that the release has for an object of a built-in kind. It changes errs.
func Errors(kind string, errs field.ErrorList) field.ErrorList {
	for _, err := range errs {
		for _, r := range rewordings {
			if r.matches(kind, err) {
				r.undo(err)
			}
		}
	}
	return slices.CompactFunc(errs, func(a, b *field.Error) bool { return a.Detail == statefulSetUpdate && b.Detail == statefulSetUpdate })
}

// MetadataErrors is Errors for a custom resource, of which only the metadata is upstream's to word.
func MetadataErrors(errs field.ErrorList) field.ErrorList {
	for _, err := range errs {
		if Any() && strings.Contains("."+err.Field, ".metadata.") {
			Errors("", field.ErrorList{err})
		}
	}
	return errs
}

// Metadata returns a custom resource with the metadata that the release validates. Before it decoded
// that again, it read each field on its own, and took one that a webhook had left malformed for empty.
func Metadata(obj *unstructured.Unstructured) *unstructured.Unstructured {
	if !metadataIsDecodedAgain.Undone() {
		return obj
	}
	if _, _, err := objectmeta.GetObjectMeta(obj.Object, false); err == nil {
		return obj
	}
	readable := maps.Clone(obj.Object)
	if objectmeta.SetObjectMeta(readable, &meta.AsPartialObjectMetadata(obj).ObjectMeta) != nil {
		return obj
	}
	return &unstructured.Unstructured{Object: readable}
}

// newWarnings are those that a change brought, by a part of their text.
var newWarnings = map[string]Change{
	`spec.trafficDistribution: "PreferClose" is deprecated`:           preferCloseIsDeprecated,
	`) should be less than limits.`:                                   quotaWarnsOfHighRequests,
	`spec.externalIPs is deprecated and may no longer be implemented`: externalIPsAreDeprecated,
	`are reserved for static manifest-based configurations`:           staticSuffixIsReserved,
}

var oddAddress = regexp.MustCompile(`(: non-standard (IP address|CIDR value) "[^"]*") is invalid:`)

// Warning returns a warning about a built-in kind as the release words it, or "" if it has no such warning.
func Warning(text string) string {
	for part, change := range newWarnings {
		if change.Undone() && strings.Contains(text, part) {
			return ""
		}
	}
	if oddAddressesAreInvalid.Undone() {
		return oddAddress.ReplaceAllString(text, "$1 will be considered invalid in a future Kubernetes release:")
	}
	return text
}

// PatchError returns the release's message for a patch that cannot be read. notJSON is
// the JSON decoder's error for the patch, if it has one.
func PatchError(message string, isApply bool, notJSON error) string {
	switch {
	case !patchIsParsedFirst.Undone():
	case isApply:
		for now, then := range map[string]string{
			"error encoding patch: ":        "error decoding YAML: error converting YAML to JSON: ",
			"error decoding patch: ":        "error decoding YAML: ",
			"error strict decoding patch: ": "error strict decoding YAML: ",
		} {
			if rest, ok := strings.CutPrefix(message, now); ok {
				return then + rest
			}
		}
	case message == "invalid JSON patch" && notJSON != nil:
		return "error decoding patch: " + notJSON.Error()
	}
	return message
}
