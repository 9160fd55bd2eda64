package manifest

import (
	"errors"
	"io"
	"slices"
	"strings"
)

// sourceComment is how helm template names the file that a document was rendered from.
const sourceComment = "# Source: "

// ReadPiped is Read for a stream that has no file of its own to point to. A document that Helm
// rendered is placed in its template, and its lines count from the comment that names that.
// fileOf turns Helm's name for a template into a path.
func ReadPiped(name string, r io.Reader, fileOf func(template string) string) ([]*Document, error) {
	data, err := ReadAll(r)
	if err != nil {
		return nil, fileError(name, err)
	}
	b := parseAnew(name, data, func(f *file) []*section { return splitRendered(f, fileOf) })
	return b.documents, errors.Join(b.errs...)
}

func splitRendered(f *file, fileOf func(string) string) []*section {
	sections := split(f)
	var (
		template            string
		number, offset      int // of the end of the lines that were scanned
		commentLine, starts int
	)
	for _, s := range sections {
		// Helm names every document of a template, but copies a file of crds/ whole.
		if !strings.Contains(template, "/crds/") {
			template = ""
		}
		for line := range strings.Lines(f.text[offset:]) {
			if number+1 >= s.start.Line {
				break
			}
			number, offset = number+1, offset+len(line)
			if named, found := strings.CutPrefix(line, sourceComment); found && isMarker(f.line(number-1), "---") {
				template, commentLine, starts = strings.TrimSpace(named), number, offset
			}
		}
		if template != "" && s.jsonErr == nil && !s.isJSON {
			s.file, s.stream = &file{name: fileOf(template), template: template, text: f.text[starts : offset+len(s.text)]}, f
			s.start.File, s.start.Line = s.file.name, s.start.Line-commentLine
			s.content.File, s.content.Line = s.file.name, s.content.Line-commentLine
		}
	}
	return sections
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
