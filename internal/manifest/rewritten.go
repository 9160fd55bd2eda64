package manifest

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"
)

// Rewritten returns what a client or the server made of d, given as decoded JSON. Its fields
// are located where d has them.
func (d *Document) Rewritten(object map[string]any) *Document {
	metadata := object["metadata"]
	rewritten := *d
	rewritten.Namespace, rewritten.Name = stringField(metadata, "namespace"), stringField(metadata, "name")
	rewritten.json, _ = json.Marshal(object) // it was JSON a moment ago
	return &rewritten
}

// Template returns the chart's file that helm template names in the nearest comment above d, or "".
func (d *Document) Template() string {
	if d.section.stream != nil {
		return d.section.file.template
	}
	f := d.section.file
	f.templatesOnce.Do(func() {
		n := 0
		for line := range strings.Lines(f.text) {
			if n++; strings.HasPrefix(line, sourceComment) {
				f.templateLines = append(f.templateLines, n)
			}
		}
	})
	if above, _ := slices.BinarySearch(f.templateLines, d.section.content.Line); above > 0 {
		return strings.TrimSpace(strings.TrimPrefix(f.line(f.templateLines[above-1]), sourceComment))
	}
	return ""
}
