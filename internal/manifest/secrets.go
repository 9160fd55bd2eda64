package manifest

import (
	"regexp"
	"slices"
	"strings"
)

// Masked stands for a Secret's value, or for a line that may hold one.
const Masked = "***"

// secretWord is in the text of any Secret, of any patch that sets its values, and of what makes one.
var secretWord = regexp.MustCompile(`\b(Secret|SecretList|stringData|data|[sS]ecretGenerator|literals|postBuild)\b`)

var secretKind = regexp.MustCompile(`\bSecret(List)?\b`)

// quote returns a piece of the section's text for an error. What does not parse cannot say
// whether it is a Secret, so the piece is left out if it may be of one.
func (s *section) quote(piece string) string {
	if secretWord.MatchString(s.text) {
		return Masked
	}
	return piece
}

// Quote returns a piece of the document for an error, or Masked if the document may have a Secret's value.
func (d *Document) Quote(piece string) string { return d.section.quote(piece) }

// quotedByYAML matches the pieces of a document that the YAML library puts in its errors.
var quotedByYAML = regexp.MustCompile("(?s)`.*`|^anchor '.*'|(map\\[|\\[\\])interface.*")

// PrintableLines returns the lines of the document's file, with Masked in place of each on
// which some of a Secret is written. Callers do not modify them.
func (d *Document) PrintableLines() []string {
	f := d.section.file
	f.printableOnce.Do(func() {
		f.printable = strings.Split(f.text, "\n")
		// Decoding again must not count the aliases of f twice.
		for _, s := range split(&file{name: f.name, text: f.text, partKeys: f.partKeys}) {
			if !strings.Contains(s.text, "Secret") {
				continue
			}
			if value, err := s.decode(); err != nil {
				f.hide(place{line: s.start.Line, lastLine: s.lastLine()})
			} else {
				f.hideSecrets(value, func() place { root, _ := s.find(nil); return root })
			}
		}
	})
	return f.printable
}

// hideSecrets looks at any depth, since a List or a suite holds objects. Few documents that
// mention a Secret have one, so their layout is put off.
func (f *file) hideSecrets(value any, at func() place) {
	if kind := stringField(value, "kind"); (kind == "Secret" || kind == "SecretList") && !isReference(value) {
		f.hide(at())
		return
	}
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			f.hideSecrets(field, func() place { return at().fields[name] })
		}
	case []any:
		for i, item := range value {
			f.hideSecrets(item, func() place {
				if items := at().items; i < len(items) {
					return items[i]
				}
				return place{}
			})
		}
	}
}

// isReference tells a mention of the kind, as in a policy's paramKind, from an object.
func isReference(value any) bool {
	return !slices.ContainsFunc([]string{"metadata", "data", "stringData", "items"}, func(name string) bool {
		_, found := field(value, name)
		return found
	})
}

// hide also follows aliases, whose parts are written elsewhere.
func (f *file) hide(p place) {
	for n := max(p.line, 1); n <= min(p.lastLine, len(f.printable)); n++ {
		f.printable[n-1] = Masked
	}
	for _, field := range p.fields {
		f.hide(field)
	}
	for _, item := range p.items {
		f.hide(item)
	}
}
