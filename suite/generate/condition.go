package generate

import (
	"slices"

	"github.com/admitsim/admitsim/internal/shape"
)

// conditionOutline is the outline of what controller-gen makes of a metav1.Condition.
var conditionOutline = []string{
	" required lastTransitionTime", " required message", " required reason", " required status", " required type",
	"lastTransitionTime format date-time",
	"message maxLength 32768",
	"observedGeneration minimum 0",
	"reason maxLength 1024", "reason minLength 1", "reason pattern ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$",
	`status enum ["True","False","Unknown"]`,
	"type maxLength 316", `type pattern ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$`,
}

// standardConditions returns the schemas of each metav1.Condition and of its fields. Their rules are
// Kubernetes' own. One that the CRD's author has changed in any way is the author's.
func standardConditions(root *shape.Node) map[*shape.Node]bool {
	standard := map[*shape.Node]bool{}
	for n := range root.All() {
		if n.Property("lastTransitionTime") != nil && slices.Equal(outlineOf(n), conditionOutline) {
			for part := range n.All() {
				standard[part] = true
			}
		}
	}
	return standard
}

// outlineOf lists, in order, what a schema and its fields demand or add.
func outlineOf(n *shape.Node) (lines []string) {
	for part := range n.All() {
		name := part.Name
		if part == n {
			name = ""
		}
		keywords := part.Keywords()
		for _, k := range keywords {
			lines = append(lines, name+" "+k.Name+" "+k.Text)
		}
		if len(keywords) == 0 || len(part.XValidations) > 0 || part.Default != nil {
			lines = append(lines, name+" other")
		}
	}
	slices.Sort(lines)
	return lines
}
