package manifest

import (
	"cmp"
	"errors"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// A place is where a key, a list item or a document is written, and where its parts are.
type place struct {
	line, column int
	lastLine     int

	fields map[string]place // by their keys in JSON
	items  []place
}

// find returns the deepest place on path, and whether that is its end.
func (s *section) find(path fieldref.Path) (found place, exact bool) {
	if s.text == "" {
		return place{}, false
	}
	s.layoutOnce.Do(func() {
		// A section with problems keeps as much of its layout as could be made out.
		s.layout, _ = s.parseLayout()
		s.layout.line, s.layout.column = s.content.Line, s.content.Column
		s.layout.lastLine = max(s.layout.lastLine, s.layout.line)
	})
	found = s.layout
	for _, step := range path {
		if field, ok := found.fields[step.Key]; ok && !step.IsIndex {
			found = field
		} else if step.IsIndex && step.Index >= 0 && step.Index < len(found.items) {
			found = found.items[step.Index]
		} else {
			return found, false
		}
	}
	return found, true
}

func (s *section) locate(path fieldref.Path) (pos Position, exact bool) {
	if len(path) == 0 {
		return s.content, s.text != ""
	}
	found, exact := s.find(path)
	return s.position(found), exact
}

func (s *section) position(p place) Position { return Position{s.file.name, p.line, p.column} }

func (s *section) errorAt(path fieldref.Path, err error) error {
	pos, _ := s.locate(path)
	return &Error{pos, err}
}

// parseLayout returns the section's layout, and the problems that only its layout shows.
func (s *section) parseLayout() (place, []error) {
	if s.isJSON {
		return parseJSONLayout(s)
	}
	root, _, problems := parseYAMLLayout(s, MaxAliasExpansion)
	return root, problems
}

// inspect looks for duplicate keys and odd spaces, and charges the section's aliases to its file.
func (s *section) inspect() error {
	if s.isJSON {
		_, problems := parseJSONLayout(s)
		return errors.Join(problems...)
	}
	read := cmp.Or(s.stream, s.file)
	_, expansion, problems := parseYAMLLayout(s, MaxAliasExpansion-int(read.expansion.Load()))
	if read.expansion.Add(int64(expansion)) > MaxAliasExpansion {
		return &Error{s.content, errExpansion}
	}
	return errors.Join(problems...)
}
