package fieldref

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Parse reads a path that a user or Path.String wrote. A leading dot is optional. Brackets hold an
// index or a key, which is bare, "quoted with Go's escapes" or 'quoted without escapes'.
func Parse(text string) (Path, error) {
	var path Path
	for rest := strings.TrimPrefix(text, "."); rest != ""; {
		step, after, err := parseStep(rest, len(path) == 0)
		if err != nil {
			return nil, fmt.Errorf("field path %q: %w", text, err)
		}
		path, rest = append(path, step), after
	}
	return path, nil
}

func parseStep(text string, first bool) (step Step, rest string, err error) {
	if inside, ok := strings.CutPrefix(text, "["); ok {
		return parseBrackets(inside)
	}
	if !first {
		if text[0] != '.' {
			return Step{}, "", fmt.Errorf(`expected "." or "[" before %q`, text)
		}
		text = text[1:]
	}
	end := strings.IndexAny(text, ".[]")
	if end < 0 {
		end = len(text)
	}
	if end == 0 {
		return Step{}, "", errors.New("a field name is missing")
	}
	return Step{Key: text[:end]}, text[end:], nil
}

// parseBrackets reads what follows an opening bracket.
func parseBrackets(text string) (step Step, rest string, err error) {
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		key, after, ok := cutQuoted(text)
		if !ok {
			return Step{}, "", errors.New("a quoted key is not closed, or has a bad escape")
		}
		if rest, ok = strings.CutPrefix(after, "]"); !ok {
			return Step{}, "", errors.New(`expected "]" after a quoted key`)
		}
		return Step{Key: key}, rest, nil
	}
	inside, rest, closed := strings.Cut(text, "]")
	switch {
	case !closed:
		return Step{}, "", errors.New(`a "[" is not closed`)
	case inside == "":
		return Step{}, "", errors.New(`"[]" needs an index or a key`)
	case !isDigits(inside):
		return Step{Key: inside}, rest, nil
	}
	index, err := strconv.Atoi(inside)
	if err != nil {
		return Step{}, "", fmt.Errorf("index %s is too large", inside)
	}
	return Step{Index: index, IsIndex: true}, rest, nil
}

func cutQuoted(text string) (key, rest string, ok bool) {
	if text[0] == '\'' {
		return strings.Cut(text[1:], "'")
	}
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil {
		return "", "", false
	}
	key, err = strconv.Unquote(quoted)
	return key, text[len(quoted):], err == nil
}
