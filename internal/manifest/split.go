package manifest

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"sync"
)

// A section is the text of one YAML document or JSON value.
type section struct {
	file    *file
	text    string
	start   Position // of text
	content Position // of the first thing in text that is not a marker, directive or comment

	// stream is what the section was read from, if file is the template that it was rendered from.
	stream   *file
	isV1List bool

	isJSON  bool
	jsonErr error // why text, which starts like JSON, is not

	repeats []*Error // the keys that are written twice, once it is decoded

	layoutOnce sync.Once
	layout     place
}

// split cuts a file at its document markers, and leaves out the documents that have no content.
// YAML reserves the markers at the start of any line, so no parser is needed to find them.
// apimachinery's YAMLReader tells no lines, and a YAML decoder stops at the first broken document.
func split(f *file) []*section {
	s := splitter{file: f}
	number := 0
	for line := range strings.Lines(f.text) {
		number++
		s.scan(line, number)
		s.offset += len(line)
	}
	s.finish()
	return s.sections
}

type splitter struct {
	file     *file
	sections []*section
	offset   int // of the line being scanned

	open       *section // nil between documents
	openOffset int
	inPreamble bool // the open section has only directives so far
}

func (s *splitter) scan(line string, number int) {
	switch {
	case isMarker(line, "---"):
		if !s.inPreamble {
			s.finish()
		}
		s.inPreamble = false
		s.noteContent(line, len("---"), number)
	case isMarker(line, "...") && isBlank(line[len("..."):]):
		s.finish()
	case strings.HasPrefix(line, "%YAML ") || strings.HasPrefix(line, "%TAG "):
		if !s.inPreamble {
			s.finish()
		}
		s.begin(number)
		s.inPreamble = true
	default:
		s.noteContent(line, 0, number)
	}
}

func (s *splitter) begin(number int) {
	if s.open == nil {
		s.open = &section{file: s.file, start: Position{s.file.name, number, 1}}
		s.openOffset = s.offset
	}
}

// noteContent records where the document's content starts, if that is in line[from:].
func (s *splitter) noteContent(line string, from, number int) {
	if s.open != nil && s.open.content.Line > 0 || isBlank(line[from:]) {
		return
	}
	s.begin(number)
	s.inPreamble = false
	s.open.content = Position{s.file.name, number, 1 + len(line) - len(strings.TrimLeft(line[from:], " \t"))}
}

func (s *splitter) finish() {
	if s.open != nil && s.open.content.Line > 0 {
		s.open.text = s.file.text[s.openOffset:s.offset]
		s.sections = append(s.sections, splitJSON(s.open)...)
	}
	s.open, s.inPreamble = nil, false
}

func isMarker(line, marker string) bool {
	rest, ok := strings.CutPrefix(line, marker)
	return ok && (rest == "" || strings.IndexByte(" \t\n#", rest[0]) >= 0)
}

// isBlank reports whether a line holds at most a comment.
func isBlank(line string) bool {
	line = strings.TrimLeft(line, " \t\n")
	return line == "" || line[0] == '#'
}

// splitJSON cuts a section that is a run of JSON values into one section for each. From the first
// value that is not JSON, the rest stays together and is tried as YAML.
func splitJSON(whole *section) []*section {
	if text := skipBlanks(whole.text); !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return []*section{whole}
	}
	var sections []*section
	for text, pos := whole.text, whole.start; ; {
		rest := skipBlanks(text)
		if rest == "" {
			return sections
		}
		pos = pos.after(text[:len(text)-len(rest)])
		next := &section{file: whole.file, text: rest, start: pos, content: pos}
		length, err := measureJSON(rest, pos)
		if err != nil {
			if len(sections) == 0 {
				next = whole
			}
			next.jsonErr = err
			return append(sections, next)
		}
		next.text, next.isJSON = rest[:length], true
		sections = append(sections, next)
		text, pos = rest[length:], pos.after(next.text)
	}
}

func skipBlanks(text string) string {
	for {
		text = strings.TrimLeft(text, " \t\n"+byteOrderMark)
		if !strings.HasPrefix(text, "#") {
			return text
		}
		_, text, _ = strings.Cut(text, "\n")
	}
}

// measureJSON returns the length of the JSON value that text starts with.
func measureJSON(text string, start Position) (int, error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&ignored{})
	var syntax *json.SyntaxError
	switch {
	case err == nil:
		return int(decoder.InputOffset()), nil
	case errors.As(err, &syntax):
		start = start.after(text[:max(syntax.Offset-1, 0)])
	case errors.Is(err, io.ErrUnexpectedEOF):
		start, err = start.after(strings.TrimRight(text, " \t\n")), errors.New("the text ends before the value is closed")
	}
	return 0, &Error{start, errors.New("invalid JSON: " + err.Error())}
}
