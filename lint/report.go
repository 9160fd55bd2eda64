package lint

// A Report is what [Run] found. The same input gives the same report, and encoding/json
// gives its stable form, which may gain fields.
type Report struct {
	// FormatVersion is the version of the JSON form: 1.
	FormatVersion int `json:"formatVersion"`
	// CRDs is the number of CRDs and XRDs that were checked.
	CRDs int `json:"crds"`
	// Skipped is the number of objects of other kinds.
	Skipped int `json:"skipped"`
	// Findings are in the order of the CRDs, and of the lines in each.
	Findings []Finding `json:"findings"`
	// Schemas are the schemas that have rules, with what those cost.
	Schemas []Schema `json:"schemas"`
}

// formatVersion changes when a field goes or takes another meaning, not when one is added.
const formatVersion = 1

// Count returns the number of findings of one severity.
func (r *Report) Count(severity Severity) int {
	count := 0
	for _, f := range r.Findings {
		if f.Severity == severity {
			count++
		}
	}
	return count
}

// A Severity says how much a [Finding] matters.
type Severity string

const (
	// Error means that the server, or the oldest one that was asked for, refuses the CRD or never establishes it.
	Error Severity = "error"
	// Warning means that the CRD very likely does not do what its author meant.
	Warning Severity = "warning"
	// Note means something that is true, and often intended.
	Note Severity = "note"
)

// A Check is a kind of [Finding]. The names do not change, and there may be more.
type Check string

const (
	// Invalid is any reason other than cost why the server refuses the CRD.
	Invalid Check = "invalid"
	// RuleCost is a rule or a messageExpression whose estimated cost is over its budget.
	RuleCost Check = "rule-cost"
	// SchemaCost is a schema whose rules are together over its budget.
	SchemaCost Check = "schema-cost"
	// MinKubernetes is an expression that the release in [Options] does not accept.
	MinKubernetes Check = "min-kubernetes"
	// DodgeableRule is a rule with oldSelf that does not run when a field is removed in
	// one update and added back in the next.
	DodgeableRule Check = "dodgeable-rule"
	// UnguardedField is a rule that fails with "no such key" when an optional field is absent.
	UnguardedField Check = "unguarded-field"
	// DeadRule is a rule that the server accepts, and then never runs or cannot compile.
	DeadRule Check = "dead-rule"
	// UnappliedDefault is a default that does not apply when its parent is left out.
	UnappliedDefault Check = "unapplied-default"
	// PreservedTypos is a place where x-kubernetes-preserve-unknown-fields keeps misspelt fields.
	PreservedTypos Check = "preserved-typos"
	// IntOrString is a rule that is an error if an int-or-string holds one of the two.
	IntOrString Check = "int-or-string"
	// NumericFormat is a bound, a default or an enum value that its type and format cannot hold.
	NumericFormat Check = "numeric-format"
	// NeverFails is a rule or a keyword that can refuse nothing.
	NeverFails Check = "never-fails"
	// UnusableEnum is a value of an enum that the rules always refuse.
	UnusableEnum Check = "unusable-enum"
	// NegatedAll is a rule that demands !all(bad), where !exists(bad) is likely meant.
	NegatedAll Check = "negated-all"
	// UnanchoredPattern is a pattern that takes any text around a match.
	UnanchoredPattern Check = "unanchored-pattern"
	// SetOfObjects is a list of the type set whose items are objects or lists, which server-side apply cannot merge.
	SetOfObjects Check = "set-of-objects"
	// BareMetadata is a template's metadata that declares no field, and so loses its labels.
	BareMetadata Check = "bare-metadata"
	// InvalidCABundle is a conversion webhook's caBundle that keeps the CRD from being established.
	InvalidCABundle Check = "invalid-ca-bundle"
	// DroppedByCrossplane is a part of an XRD's schema that Crossplane leaves out of the CRD, or replaces.
	DroppedByCrossplane Check = "dropped-by-crossplane"
)

// A Finding is one problem. It stands for all the versions of the CRD that have it.
type Finding struct {
	Check    Check    `json:"check"`
	Severity Severity `json:"severity"`
	// CRD is the name of the CRD.
	CRD string `json:"crd"`
	// Versions is empty for a finding about the CRD as a whole.
	Versions []string `json:"versions,omitempty"`
	// Location is in the first of the versions.
	Location
	// Subject tells apart the findings of one check at one field: it is the rule, the keyword or
	// the value. Unlike Message, it stays the same in later releases.
	Subject string `json:"subject,omitempty"`
	// Message says what is wrong and how to mend it. Its wording may change.
	Message string `json:"message"`
	// Example shows the finding, if one was found.
	Example *Example `json:"example,omitempty"`

	// gist stands for Message where the text lists the finding below a like one.
	gist string
}

// An Example is an object, and what the schema and its rules made of it.
type Example struct {
	// Object is in the first of the finding's versions.
	Object map[string]any `json:"object"`
	// Stored is the object that it replaces, if it has to be an update.
	Stored map[string]any `json:"stored,omitempty"`
	// Refusals are empty if it is admitted.
	Refusals []string `json:"refusals,omitempty"`
}

// A Location is a part of a schema.
type Location struct {
	// Field is the values that the part describes, such as spec.ports[*].name. It is empty
	// for the object as a whole.
	Field string `json:"field,omitempty"`
	// File, Line and Column are where it is written. A Go object has no lines.
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// A Schema is the server's estimate for the rules of a schema. Versions whose rules and
// costs are the same share one, with the locations of the first.
type Schema struct {
	CRD      string   `json:"crd"`
	Versions []string `json:"versions"`
	Location
	// Cost is the sum over Expressions. The server refuses one that is above Budget.
	Cost   uint64 `json:"cost"`
	Budget uint64 `json:"budget"`
	// Expressions are all those that compile, the costliest first.
	Expressions []Expression `json:"expressions"`
}

// An Expression is the server's estimate for a rule or a messageExpression.
type Expression struct {
	Location
	// Keyword is rule or messageExpression.
	Keyword string `json:"keyword"`
	Text    string `json:"text"`
	// Cost is the worst case over all the values that a rule can run on in one object.
	// The server refuses one that is above Budget.
	Cost   uint64 `json:"cost"`
	Budget uint64 `json:"budget"`
	// Bounds are the limits whose absence drives the cost, or else those that are too high.
	// They are looked for when Cost is above 1% of Budget.
	Bounds []Bound `json:"bounds,omitempty"`
	// BoundedCost is the estimate with all of Bounds as suggested.
	BoundedCost uint64 `json:"boundedCost,omitempty"`
}

// A Bound is a limit to set on a list, a map or a string.
type Bound struct {
	Location
	// Keyword is maxItems, maxProperties or maxLength.
	Keyword string `json:"keyword"`
	// Current is 0 if the schema has no such limit.
	Current int64 `json:"current,omitempty"`
	// Suggested is a value that was tried. A higher one may do as well.
	Suggested int64 `json:"suggested"`
}
