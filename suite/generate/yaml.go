package generate

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/admitsim/admitsim/internal/analysis/example"
)

// This file writes YAML as a person would: on one line where that fits, and else as a block.
// YAML libraries choose one style for a whole document.

const lineWidth = 120

// A mapping keeps its keys in order.
type mapping []pair

type pair struct {
	key   string
	value any
}

// An alias stands for the value that is anchored under its name.
type alias string

type anchored struct {
	name  alias
	value any
}

func pairsOf(value any) (pairs mapping, isMapping bool) {
	if fields, ok := value.(map[string]any); ok {
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			pairs = append(pairs, pair{key, fields[key]})
		}
		return pairs, true
	}
	pairs, isMapping = value.(mapping)
	return pairs, isMapping
}

// toYAML writes a mapping or a list as a block, and the items of a list too.
func toYAML(value any) string {
	lines := block(value, lineWidth)
	if list, ok := value.([]any); ok && len(list) == 1 {
		lines = hang("- ", block(list[0], lineWidth-2))
	}
	return strings.Join(lines, "\n") + "\n"
}

func block(value any, width int) (lines []string) {
	pairs, _ := pairsOf(value)
	for _, p := range pairs {
		key, line := quote(p.key)+":", flow(p.value)
		if _, isList := p.value.([]any); fitsIn(width-len(key)-1, p.value, line) {
			lines = append(lines, key+" "+line)
		} else if isList {
			lines = slices.Concat(lines, []string{key}, block(p.value, width))
		} else {
			lines = slices.Concat(lines, []string{key}, hang("  ", block(p.value, width-2)))
		}
	}
	list, _ := value.([]any)
	for _, item := range list {
		if a, ok := item.(anchored); ok {
			lines = slices.Concat(lines, []string{"- &" + string(a.name)}, hang("  ", block(a.value, width-2)))
		} else if line := flow(item); fitsIn(width-2, item, line) {
			lines = append(lines, "- "+line)
		} else {
			lines = append(lines, hang("- ", block(item, width-2))...)
		}
	}
	return lines
}

// fitsIn is also true of what a block would make no easier to read.
func fitsIn(width int, value any, line string) bool {
	pairs, isMapping := pairsOf(value)
	list, _ := value.([]any)
	switch {
	case isMapping:
		return len(pairs) == 0 || len(line) <= width
	case len(list) == 0:
		return true
	}
	_, isAnchored := list[0].(anchored)
	_, isNumber := example.Number(list[0])
	return !isAnchored && (len(line) <= width || isNumber)
}

// hang puts first before the first line, and as many spaces before the others.
func hang(first string, lines []string) []string {
	for i := range lines {
		lines[i], first = first+lines[i], strings.Repeat(" ", len(first))
	}
	return lines
}

func flow(value any) string {
	var parts []string
	if pairs, ok := pairsOf(value); ok {
		for _, p := range pairs {
			parts = append(parts, quote(p.key)+": "+flow(p.value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			parts = append(parts, flow(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case string:
		return quote(value)
	case alias:
		return "*" + string(value)
	case anchored:
		return "&" + string(value.name) + " " + flow(value.value)
	}
	return example.JSON(value)
}

var (
	plainText    = regexp.MustCompile(`^(\.\./)*[A-Za-z/][\w./-]*( [\w./-]+)*$`)
	reservedWord = regexp.MustCompile(`(?i)^(y|n|yes|no|on|off|true|false|null)$`)
)

// quote leaves bare only what YAML takes for a string wherever it stands.
func quote(text string) string {
	switch escaped := strconv.Quote(text); {
	case plainText.MatchString(text) && !reservedWord.MatchString(text):
		return text
	case strings.ContainsAny(text, `"\`) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	default:
		return escaped
	}
}
