package property

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// A Report is what a search found, and how far it got.
type Report struct {
	// Findings are in the order in which they were found, without those that are [Known].
	Findings []Finding
	// Tried counts the objects and runs of updates that were sent, and Admitted those that were saved.
	Tried, Admitted int
	// Unreached are the fields that no admitted object had, without the fields below them.
	Unreached []string
}

func (r Report) summary() string {
	reach := "every field was reached"
	if len(r.Unreached) > 0 {
		reach = "never reached: " + textsafe.Line(strings.Join(r.Unreached, ", "))
	}
	return fmt.Sprintf("%d of %s admitted; %s", r.Admitted, spelling.Count(r.Tried, "object"), reach)
}

// A Finding is one bug, with the smallest object that shows it.
type Finding struct {
	// Property is the function that made the property, or the name given to [Holds].
	Property string
	// Field has [*] for any item or entry. It is empty if the bug is about no field.
	Field string
	// AlsoAt are the other places that have this bug, such as those of the same Go field.
	AlsoAt []string
	// Problem says what went wrong, and Fix, which may be empty, what would mend it.
	Problem, Fix string
	// Position is where the schema has the field. Rule is where the rule, webhook or policy that
	// refused is written, if the bug is such a denial.
	Position, Rule pipeline.Position
	// Objects show the bug if the first is created and then updated to each of the others. A
	// status that is a subresource is written after the rest.
	Objects []*unstructured.Unstructured
	// Case is a row for a table of pipelinetest, as Go source.
	Case string
}

// maxAlsoAt is how many other places of one bug are shown.
const maxAlsoAt = 20

// String returns all of the finding, for a person to read. Its wording and layout may change.
func (f Finding) String() string {
	var text strings.Builder
	add := func(label string, lines ...string) {
		for _, line := range lines {
			if line != "" {
				fmt.Fprintf(&text, "\n%-8s %s", label, textsafe.Line(line))
				label = ""
			}
		}
	}
	text.WriteString(textsafe.Line(strings.TrimSuffix(f.Property+" fails at "+f.Field, " at ") + ": " + f.Problem))
	add("schema:", f.Position.String())
	add("rule:", f.Rule.String())
	add("fix:", f.Fix)
	add("also at:", explain.Capped(f.AlsoAt, maxAlsoAt)...)
	for i, obj := range f.Objects {
		data, _ := yaml.Marshal(obj.Object) // it is decoded JSON
		label := "update:"
		if i == 0 {
			label = "create:"
		}
		add(label, strings.Split(string(data), "\n")...)
	}
	add("case:", strings.Split(f.Case, "\n")...)
	return text.String()
}
