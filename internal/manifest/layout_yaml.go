package manifest

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	yamlv2 "go.yaml.in/yaml/v2"
	yamlv3 "go.yaml.in/yaml/v3"
)

// yamlLayout finds the places in YAML. Values come from yaml.v2, as kubectl's do, but only yaml.v3
// tells positions, so this file repeats v2's rules for keys and merges on v3's nodes.
type yamlLayout struct {
	section *section
	lines   lineTable
	anchors map[*yamlv3.Node]anchor

	size      int // of the nodes so far, with aliases expanded
	expansion int // the part of size that aliases added
	allowance int // for expansion; past it, aliases are left alone
	problems  []error
	depth     int // of the mapping that is being read
}

type anchor struct {
	place place
	size  int
}

func parseYAMLLayout(s *section, allowance int) (root place, expansion int, problems []error) {
	var document yamlv3.Node
	if err := yamlv3.NewDecoder(s.reader()).Decode(&document); err != nil {
		if v2Err := s.decodeYAML(&ignored{}); v2Err != nil {
			err = v2Err
		}
		return place{}, 0, []error{s.explain(err)}
	}
	l := yamlLayout{section: s, lines: newLineTable(s), anchors: map[*yamlv3.Node]anchor{}, allowance: allowance}
	root = l.value(document.Content[0], s.lastLine())
	return root, l.expansion, l.problems
}

func (l *yamlLayout) start(n *yamlv3.Node) place {
	return place{line: l.lines.inFile(n.Line), column: n.Column}
}

func (l *yamlLayout) fail(n *yamlv3.Node, err error) {
	l.problems = append(l.problems, &Error{l.section.position(l.start(n)), err})
}

// value returns the place of n, which ends on line limit at the latest.
func (l *yamlLayout) value(n *yamlv3.Node, limit int) place {
	here, sizeBefore := l.start(n), l.size
	here.lastLine = here.line
	l.size += nodeWeight + len(n.Value)
	switch n.Kind {
	case yamlv3.MappingNode:
		l.mapping(n, &here, limit)
	case yamlv3.SequenceNode:
		here.items = make([]place, len(n.Content))
		for i, item := range n.Content {
			here.items[i] = l.value(item, l.limitBefore(n.Content[i+1:], limit))
			here.lastLine = here.items[i].lastLine
		}
	case yamlv3.AliasNode:
		target := l.expand(n)
		here.fields, here.items = target.fields, target.items
	default:
		if n.Style == 0 && mayHaveOddSpace(n.Value) {
			l.refuseOddSpace(here)
		}
		if n.Style&(yamlv3.LiteralStyle|yamlv3.FoldedStyle) != 0 && n.Value != "" {
			// These lines are content even if they look like comments.
			here.lastLine = max(here.line, min(limit, here.line+1+strings.Count(strings.TrimRight(n.Value, "\n"), "\n")))
		}
	}
	if len(n.Content) == 0 || n.Style&yamlv3.FlowStyle != 0 {
		here.lastLine = l.lastContent(here.lastLine, limit)
	}
	if n.Anchor != "" {
		l.anchors[n] = anchor{here, l.size - sizeBefore}
	}
	return here
}

func (l *yamlLayout) limitBefore(following []*yamlv3.Node, limit int) int {
	if len(following) == 0 {
		return limit
	}
	return l.lines.inFile(following[0].Line) - 1
}

// lastContent steps back from limit over comments, and over the lone dash of the next list item.
func (l *yamlLayout) lastContent(floor, limit int) int {
	for limit > floor && isBlank(strings.TrimPrefix(strings.TrimSpace(l.section.file.line(limit)), "-")) {
		limit--
	}
	return max(floor, limit)
}

func (l *yamlLayout) expand(alias *yamlv3.Node) place {
	target, complete := l.anchors[alias.Alias]
	if !complete {
		l.fail(alias, fmt.Errorf("the alias *%s is inside its own anchor", l.section.quote(alias.Value)))
	}
	if l.expansion > l.allowance {
		return place{}
	}
	l.size += target.size
	l.expansion += target.size
	return target.place
}

func (l *yamlLayout) mapping(n *yamlv3.Node, here *place, limit int) {
	here.fields = make(map[string]place, len(n.Content)/2)
	depth := l.depth
	l.depth++
	defer func() { l.depth = depth }()
	written := make(map[string]place, 8) // leaves out what was merged
	for i := 0; i < len(n.Content); i += 2 {
		keyNode := n.Content[i]
		at := l.value(keyNode, 0)
		valueNode := n.Content[i+1]
		field := l.value(valueNode, l.limitBefore(n.Content[i+2:], limit))
		field.line, field.column = at.line, at.column
		if valueNode.Tag == "!!null" && valueNode.Value == "" {
			field.lastLine = at.line // The parser puts a value that is left out at whatever comes next.
		}
		here.lastLine = field.lastLine
		if keyNode.Value == "<<" && keyNode.Tag == "!!merge" {
			// As in kubectl, a merge overrides the keys above it, and the first of a list wins.
			maps.Copy(here.fields, field.fields)
			for _, source := range slices.Backward(field.items) {
				maps.Copy(here.fields, source.fields)
			}
			continue
		}
		if keyNode.Kind == yamlv3.AliasNode {
			if l.expansion > l.allowance {
				continue
			}
			keyNode = keyNode.Alias
		}
		if keyNode.Kind != yamlv3.ScalarNode {
			l.refuseKey(n.Content[i])
			continue
		}
		key := keyInJSON(keyNode)
		if first, duplicate := written[key]; duplicate {
			l.problems = append(l.problems, l.section.duplicateKey(key, depth, first, at))
			here.fields[key] = field
			continue
		}
		written[key], here.fields[key] = at, field
	}
}

// refuseOddSpace is for text without quotes. It is no mistake there unless the text opens its line.
func (l *yamlLayout) refuseOddSpace(text place) {
	if len(l.problems) > 0 {
		return
	}
	if text.column-1 == len(indentation.FindString(l.section.file.line(text.line))) {
		if err := l.section.oddSpaceOn(text.line); err != nil {
			l.problems = append(l.problems, err)
		}
	}
}

var errComplexKey = errors.New("a key must be text or a number, not a mapping or a list")

// refuseKey reports only a document's first such key, since a template is full of them.
func (l *yamlLayout) refuseKey(key *yamlv3.Node) {
	if len(l.problems) > 0 {
		return
	}
	if err := l.section.mistakeOn(l.start(key).line); err != nil {
		l.problems = append(l.problems, err)
	} else {
		l.fail(key, errComplexKey)
	}
}

// keyInJSON returns the string that a key turns into: on is "true", and 0x10 is "16".
func keyInJSON(key *yamlv3.Node) string {
	source := key.Value
	switch {
	case key.Style&yamlv3.TaggedStyle != 0:
		source = key.Tag + " " + strconv.Quote(key.Value)
	case key.Style != 0 || !mayNotBeText.MatchString(key.Value):
		return key.Value
	}
	var value any
	if err := yamlv2.Unmarshal([]byte(source), &value); err != nil {
		return key.Value
	}
	_, isText := value.(string)
	if name, ok := jsonKey(value); ok && (!isText || key.Style != 0) {
		return name
	}
	return key.Value
}

// mayNotBeText matches each plain scalar that is a number or a boolean in YAML 1.1.
var mayNotBeText = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|true|false|[-+.\d]\S*)$`)

func (s *section) lastLine() int {
	return s.start.Line + strings.Count(strings.TrimSuffix(s.text, "\n"), "\n")
}

// A lineTable turns the YAML parsers' line numbers into the file's. They count from the start of
// the section, and break lines at three characters where editors do not.
type lineTable struct {
	first       int
	extraBreaks []int // the parsers' lines that start after such a character
}

func newLineTable(s *section) lineTable {
	table, line := lineTable{first: s.start.Line}, 1
	for _, r := range s.text {
		switch r {
		case '\n':
			line++
		case '\u0085', '\u2028', '\u2029':
			line++
			table.extraBreaks = append(table.extraBreaks, line)
		}
	}
	return table
}

func (t lineTable) inFile(line int) int {
	extra, _ := slices.BinarySearch(t.extraBreaks, line+1)
	return t.first + line - 1 - extra
}
