package manifest

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The parsers say where they gave up, and not why. These are the usual causes, as seen in one line.
var (
	errTemplate = errors.New(`"{{" starts a template that has not been rendered: render it first, as with "helm template"`)
	errTab      = errors.New("a tab is used for indentation: YAML allows only spaces")

	indentation = regexp.MustCompile(`^ *(- +)*`)
	tabbed      = regexp.MustCompile(`^[ -]*(\t)`)
	templated   = regexp.MustCompile(`(\{\{)(?:.*\}\}|-| |$)`)
	// An odd space comes with text that is copied from a web page. YAML takes it for a letter, so
	// where a space is due the document often parses, into something that nobody meant.
	oddSpace = regexp.MustCompile(`^ *(?:- +)*(?:-|[!#-&(-9;-~]+:)?([\x{a0}\x{2000}-\x{200b}\x{202f}\x{205f}\x{3000}])`)
)

// findMistake looks at the line on which a parser failed, and at the one above unless that is
// further in, where it may be text.
func (s *section) findMistake(failed int) error {
	above := failed - 1
	for above >= s.start.Line && isBlank(s.file.line(above)) {
		above--
	}
	depth := func(n int) int { return len(s.file.line(n)) - len(strings.TrimLeft(s.file.line(n), " ")) }
	if err := s.mistakeOn(failed); err != nil || above < s.start.Line || depth(above) > depth(failed) {
		return err
	}
	if strings.HasPrefix(strings.TrimSpace(s.file.line(above)), "{{") {
		return s.mistakeOn(above)
	}
	return s.oddSpaceOn(above)
}

func (s *section) mistakeOn(line int) error {
	if at, found := s.match(tabbed, line); found != "" {
		return &Error{at, errTab}
	}
	if at, found := s.match(templated, line); found != "" {
		return &Error{at, errTemplate}
	}
	return s.oddSpaceOn(line)
}

func (s *section) oddSpaceOn(line int) error {
	if at, found := s.match(oddSpace, line); found != "" {
		return &Error{at, fmt.Errorf("a non-breaking or other special space (%U) stands where YAML needs a plain space", []rune(found)[0])}
	}
	return nil
}

// match returns what the pattern's group matches in a line of the file, and where.
func (s *section) match(pattern *regexp.Regexp, line int) (Position, string) {
	text := s.file.line(line)
	found := pattern.FindStringSubmatchIndex(text)
	if found == nil {
		return Position{}, ""
	}
	return Position{s.file.name, line, 1}.after(text[:found[2]]), text[found[2]:found[3]]
}

// mayHaveOddSpace tries the pattern, which is slow, only on lines with a byte that starts one in UTF-8.
func mayHaveOddSpace(text string) bool {
	for line := range strings.Lines(text) {
		hasStart := slices.ContainsFunc([]byte{0xc2, 0xe2, 0xe3}, func(start byte) bool { return strings.IndexByte(line, start) >= 0 })
		if hasStart && oddSpace.MatchString(line) {
			return true
		}
	}
	return false
}
