package manifest

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	errTemplate = errors.New(`"{{" starts a template that has not been rendered: render it first, as with "helm template"`)
	errTab      = errors.New("a tab is used for indentation: YAML allows only spaces")
)

// findTemplate looks for a template action that explains a failure on the line failed. Further up,
// only one that stands in place of a key or a value counts: inside text, braces are ordinary.
func (s *section) findTemplate(failed int) error {
	for line := range s.structure() {
		if line.number > failed {
			break
		}
		if strings.HasPrefix(line.text[line.key:], "{{") {
			return &Error{s.positionIn(line, line.key), errTemplate}
		}
		if strings.HasPrefix(line.text[line.value:], "{{") {
			return &Error{s.positionIn(line, line.value), errTemplate}
		}
	}
	line := yamlLine{number: failed, text: s.file.line(failed)}
	if i := strings.Index(line.text, "{{"); i >= 0 && strings.Contains(line.text[i:], "}}") {
		return &Error{s.positionIn(line, i), errTemplate}
	}
	return nil
}

// findBadIndentation looks for anything but spaces in the indentation of the line failed.
func (s *section) findBadIndentation(failed int) error {
	line := yamlLine{number: failed, text: s.file.line(failed)}
	indent := len(line.text) - len(strings.TrimLeft(line.text, " -"))
	if strings.HasPrefix(line.text[indent:], "\t") {
		return &Error{s.positionIn(line, indent), errTab}
	}
	return s.oddSpaceAt(line, indent)
}

// findOddSpace looks for the spaces that come with text copied from a web page. YAML takes
// them for letters, so the document often parses, into something that nobody meant.
func (s *section) findOddSpace() error {
	// Every odd space starts with one of these bytes.
	if !strings.Contains(s.text, "\xc2") && !strings.Contains(s.text, "\xe2") && !strings.Contains(s.text, "\xe3") {
		return nil
	}
	for line := range s.structure() {
		// A space is due at the start of the line, after a dash, or after the colon of a key.
		at, rest := line.key, line.text[line.key:]
		if colon := strings.IndexAny(rest, ": \"'"); colon > 0 && rest[colon] == ':' && isASCII(rest[:colon]) {
			at += colon + 1
		} else if strings.HasPrefix(rest, "-") {
			at++
		}
		if err := s.oddSpaceAt(line, at); err != nil {
			return err
		}
	}
	return nil
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

func (s *section) oddSpaceAt(line yamlLine, offset int) error {
	r, _ := utf8.DecodeRuneInString(line.text[offset:])
	if r == ' ' || !unicode.Is(unicode.Zs, r) && r != '\u200b' {
		return nil
	}
	return &Error{s.positionIn(line, offset), fmt.Errorf("a non-breaking or other special space (%U) stands where YAML needs a plain space", r)}
}

// A yamlLine is a line of the file, with the offsets at which its parts start.
type yamlLine struct {
	number int
	text   string
	key    int // after the indentation and any dashes
	value  int // the same as key, if the line has none
}

func (s *section) positionIn(line yamlLine, offset int) Position {
	return Position{s.file.name, line.number, 1}.after(line.text[:offset])
}

// structure yields the section's lines, except comments and those that continue a scalar. It goes
// by indentation alone, so that it works on text that does not parse.
func (s *section) structure() iter.Seq[yamlLine] {
	return func(yield func(yamlLine) bool) {
		number, inScalar, scalarOwner := s.start.Line-1, false, 0
		for text := range strings.SplitSeq(s.text, "\n") {
			number++
			if isBlank(text) || inScalar && skipSpaces(text, 0) > scalarOwner {
				continue
			}
			line, owner := splitLine(number, text)
			if !yield(line) {
				return
			}
			inScalar, scalarOwner = startsScalar(text[line.value:]), owner
		}
	}
}

// splitLine also returns the offset of the key or dash that the line's value belongs to.
func splitLine(number int, text string) (line yamlLine, owner int) {
	key := skipSpaces(text, 0)
	owner = key - 1
	for strings.HasPrefix(text[key:], "- ") {
		owner, key = key, skipSpaces(text, key+1)
	}
	line = yamlLine{number: number, text: text, key: key, value: key}
	end := key
	if rest := text[key:]; strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'") {
		closing := strings.IndexByte(rest[1:], rest[0])
		if closing < 0 {
			return line, owner
		}
		end += closing + 2
	}
	if colon := strings.Index(text[end:], ": "); colon >= 0 {
		line.value, owner = skipSpaces(text, end+colon+1), key
	} else if strings.HasSuffix(text, ":") {
		line.value = len(text)
	}
	return line, owner
}

func startsScalar(value string) bool {
	for strings.HasPrefix(value, "&") || strings.HasPrefix(value, "!") {
		_, value, _ = strings.Cut(value, " ")
	}
	return !isBlank(value) && value != "-" && value != "---" && value[0] != '{' && value[0] != '['
}

func skipSpaces(text string, from int) int {
	return len(text) - len(strings.TrimLeft(text[from:], " "))
}
