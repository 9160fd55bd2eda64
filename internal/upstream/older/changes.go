// Package older undoes, for a process that answers as an older release, what upstream
// changed without a feature gate. Upstream's own emulation covers the rest.
//
// Each change has a name here. The recorded answers of the older releases pin them.
package older

import "github.com/admitsim/admitsim/internal/upstream"

// A Change is something that upstream changed without a gate. Its value is the first release that has it.
type Change upstream.Release

// Undone reports whether the process answers as a release from before the change.
func (c Change) Undone() bool { return c.After(upstream.Current()) }

// After reports whether the change came after a release.
func (c Change) After(r upstream.Release) bool { return r < upstream.Release(c) }

// Any reports whether there is anything to undo.
func Any() bool { return Change(upstream.Newest).Undone() }

// The changes to custom resources and their definitions.
const (
	// A rule's cost takes a string to be no longer than the values of its enum.
	enumIsBounded Change = 29
	// A rule's cost honours the maxLength of an int-or-string.
	intOrStringIsBounded Change = 34
	// A failed rule quotes a scalar's value and omits any other. It used to quote the type's name.
	ruleQuotesValue Change = 35
	// StatusResetsEveryVersion keeps a write to the status from owning the spec of another version.
	StatusResetsEveryVersion Change = 35
	// StatusResetsMetadata keeps a write to the status from owning metadata.
	StatusResetsMetadata Change = 36
	// NumbersHaveRanges makes a number fit its type and format, and warns of an unknown format on any type.
	NumbersHaveRanges Change = 36
	// A rule's cost takes metadata.name to have at most 253 characters.
	nameIsBounded Change = 37
	// Metadata that a webhook has left malformed is refused. It used to be dropped when it was read back.
	metadataIsDecodedAgain Change = 37
	// OptionalKeepsSchema types an optional oldSelf by its schema. It used to be plain JSON.
	OptionalKeepsSchema Change = 37
	// A set of objects or lists gets a warning.
	setsAreOfScalars Change = 37
	// DefinitionsHaveColumns gives the table of CRDs more than their names and ages.
	DefinitionsHaveColumns Change = 37
)

// RuleFields are those of a CRD's rule that came later than rules did, by their names in
// JSON. Each has the first release that keeps it by default.
var RuleFields = map[string]Change{"messageExpression": 27, "reason": 28, "fieldPath": 28, "optionalOldSelf": 30}

// SelectableFields is the first release that keeps a version's selectableFields by default.
const SelectableFields Change = 31

// The changes to every kind.
const (
	// The messages about a label speak of bytes and of a label key, not of characters and a qualified name.
	labelsAreInBytes Change = 35
	// An error names an owner reference by its index, and calls an empty field required.
	ownersAreIndexed Change = 37
	// RefusalNamesAuthorizer puts the name of an authorizer before its reason.
	RefusalNamesAuthorizer Change = 37
	// ManagersSurviveErrors keeps the managedFields of an object that the field manager cannot read.
	ManagersSurviveErrors Change = 37
	// A patch is parsed before all else, and its errors no longer speak of YAML.
	patchIsParsedFirst Change = 37
)

// The changes to built-in kinds. Those to their fields are in fields.go.
const (
	preferCloseIsDeprecated   Change = 35
	quotaWarnsOfHighRequests  Change = 35
	oddAddressesAreInvalid    Change = 36
	externalIPsAreDeprecated  Change = 36
	staticSuffixIsReserved    Change = 36
	maxReplicasIsRequired     Change = 36
	storageClassSaysImmutable Change = 36
	roleRefSaysImmutable      Change = 37
	statefulSetNamesTheField  Change = 37
	csiNodeHasStatus          Change = 37

	// InitContainerCannotRestart refuses the resize policy RestartContainer on an init container that is no sidecar.
	InitContainerCannotRestart Change = 36
	// TemplateNeedsImageReference asks of an image volume in a template what it asks of one in a Pod.
	TemplateNeedsImageReference Change = 37
)

// LacksResource reports whether the release lacks a subresource that has no gate or lifecycle of its own.
func LacksResource(group, path string) bool {
	return group == "storage.k8s.io" && path == "csinodes/status" && csiNodeHasStatus.Undone()
}
