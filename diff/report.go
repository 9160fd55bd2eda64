package diff

import (
	"slices"

	"github.com/admitsim/admitsim/pipeline"
)

const formatVersion = 1

// A Report is the outcome of [Compare]. The same input gives the same report, and
// encoding/json gives its stable form, which may gain fields.
type Report struct {
	// FormatVersion is the version of the JSON form: 1.
	FormatVersion int `json:"formatVersion"`
	// CRDs names those of both sets, sorted.
	CRDs []string `json:"crds"`
	// Findings are in the order of their CRDs, and for each the worst come first.
	Findings []Finding `json:"findings"`
	// Objects are those given to [Objects] that belong to an old CRD or are one, in input order.
	Objects []Replay `json:"objects,omitempty"`
	// SkippedObjects counts the other objects given to [Objects], by "Kind.group".
	SkippedObjects map[string]int `json:"skippedObjects,omitempty"`
	// SkippedManifests counts what the two sets hold beside CRDs, by "Kind.group".
	SkippedManifests map[string]int `json:"skippedManifests,omitempty"`
}

// Class returns the worst class among the findings and the replayed objects.
func (r *Report) Class() Class {
	worst := Safe
	for _, f := range r.Findings {
		worst = worse(worst, f.Class)
	}
	for _, o := range r.Objects {
		worst = worse(worst, o.Class)
	}
	return worst
}

// A Class says how much harm a change does.
type Class string

// The classes, from the best to the worst.
const (
	// Safe means that what was admitted still is, and loses nothing.
	Safe Class = "safe"
	// NotJudged means that the change could be shown neither to be safe nor to do harm.
	NotJudged Class = "not-judged"
	// Breaking means that a request which worked is refused, or does something else.
	Breaking Class = "breaking"
	// DataLoss means that values which were kept are dropped.
	DataLoss Class = "data-loss"
)

var classes = []Class{Safe, NotJudged, Breaking, DataLoss}

func (c Class) rank() int { return slices.Index(classes, c) }

func worse(a, b Class) Class { return classes[max(a.rank(), b.rank())] }

// A Finding is one change.
type Finding struct {
	CRD string `json:"crd"`
	// Version is empty for a change to the CRD as a whole.
	Version string `json:"version,omitempty"`
	// Field is a path in the custom resource, such as spec.ports[*].name, where [*] is
	// any item of a list or value of a map. It is empty for the resource as a whole.
	Field string `json:"field,omitempty"`
	// Keyword is what changed, as a CRD spells it: properties, required, maxLength,
	// x-kubernetes-validations, served, scope and so on. It is "crd" for a CRD that was
	// added, removed or cannot be updated.
	Keyword string `json:"keyword"`
	// Subject tells apart changes to the same keyword: it is the new value, the rule, or the
	// enum values that went or came. Unlike Summary, it stays the same in later releases.
	Subject string `json:"subject,omitempty"`
	Class   Class  `json:"class"`
	// Summary is for a person to read. Its wording may change.
	Summary string `json:"summary"`
	// Create is what happens to a new object that the old CRD admits.
	Create Effect `json:"create"`
	// Stored is what happens to an object that was stored under the old CRD.
	Stored Effect `json:"stored"`
	// Old and New are where each CRD has the keyword, or else the nearest key above it.
	Old pipeline.Position `json:"old,omitzero"`
	New pipeline.Position `json:"new,omitzero"`
	// Proof is nil if the finding is unproven.
	Proof *Proof `json:"proof"`
	// GaveUp is set if the search for a proof stopped at a bound on its steps or on the
	// size of an example. It is never set for a safe change.
	GaveUp bool `json:"gaveUp,omitempty"`
}

// An Effect is what a change does to the objects that it concerns.
type Effect struct {
	Outcome Outcome `json:"outcome"`
	// Detail is for a person to read. Its wording may change.
	Detail string `json:"detail"`
}

// An Outcome is the kind of an [Effect].
type Outcome string

// The outcomes. Ratcheted, Restricted, Locked and Deleted happen only to stored objects.
const (
	// Unaffected means that the server answers as it did.
	Unaffected Outcome = "unaffected"
	// Refused means that the request is denied.
	Refused Outcome = "refused"
	// Pruned means that a value is dropped.
	Pruned Outcome = "pruned"
	// Altered means that the object is saved with another value, such as a new default.
	Altered Outcome = "altered"
	// Ratcheted means that the object is invalid, but can be edited elsewhere.
	Ratcheted Outcome = "ratcheted"
	// Restricted means that labels can be edited, but some edits that worked are denied.
	Restricted Outcome = "restricted"
	// Locked means that not even a label can be edited until the object is corrected.
	Locked Outcome = "locked"
	// Deleted means that the object goes with its CRD.
	Deleted Outcome = "deleted"
	// Unknown means that the effect could not be worked out.
	Unknown Outcome = "unknown"
)

// A Proof is requests that were run under both CRDs, and show a finding.
type Proof struct {
	Trials []Trial `json:"trials"`
}

// A Trial is one request, and the answers to it under the old and the new CRD.
type Trial struct {
	// Name says what the request does, for a person to read. Its wording may change.
	Name string `json:"name"`
	// Verb is create, update or apply. An apply is by another manager than Stored's.
	Verb        string `json:"verb"`
	Subresource string `json:"subresource,omitempty"`
	// Stored is what the old CRD saved earlier. It is nil for a create.
	Stored map[string]any `json:"stored,omitempty"`
	// Object is what is sent. Stored and Object are nil where the request puts the new
	// CRD in place of the old, and Old is then the zero value.
	Object map[string]any `json:"object,omitempty"`
	Old    Answer         `json:"old,omitzero"`
	New    Answer         `json:"new"`
	// Causes are the parts of a denial that are due to this finding and not to another.
	Causes []string `json:"causes,omitempty"`
	// Changes are the differences between the saved objects that are due to this finding.
	Changes []Change `json:"changes,omitempty"`
}

// An Answer is the server's.
type Answer struct {
	Allowed bool `json:"allowed"`
	// Message is the whole text of a denial. For a kind or a version that is not served,
	// where the server says no more than 404, it is this package's.
	Message  string   `json:"message,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// A Change is a field that an object has under one CRD and not, or with another value,
// under the other.
type Change struct {
	Field string `json:"field"`
	// Old and New are decoded JSON.
	Old     any  `json:"old,omitempty"`
	New     any  `json:"new,omitempty"`
	Removed bool `json:"removed,omitempty"`
}

// A Replay is what the new CRDs do to one exported object. What the old ones did to
// it already is left out.
type Replay struct {
	CRD        string            `json:"crd"`
	APIVersion string            `json:"apiVersion"`
	Kind       string            `json:"kind"`
	Namespace  string            `json:"namespace,omitempty"`
	Name       string            `json:"name"`
	Position   pipeline.Position `json:"position"`
	Class      Class             `json:"class"`
	// Lost are the fields that the object loses, and Defaulted those that it gains.
	Lost      []Change `json:"lost,omitempty"`
	Defaulted []Change `json:"defaulted,omitempty"`
	// CreateRefused says why the object can no longer be created, as from a backup.
	CreateRefused []string `json:"createRefused,omitempty"`
	// EditRefused says why it can no longer be edited, and Edit which edit was refused.
	EditRefused []string `json:"editRefused,omitempty"`
	Edit        string   `json:"edit,omitempty"`
	// Stored sums up how it can be edited: Unaffected, Ratcheted, Restricted, Locked,
	// Deleted or Unknown.
	Stored Outcome `json:"stored"`
	// Note says what could not be judged. Its wording may change.
	Note string `json:"note,omitempty"`
}
