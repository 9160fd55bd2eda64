package fieldref

import (
	"slices"
	"strconv"
	"strings"

	"github.com/admitsim/admitsim/internal/upstream"
)

// Resolve reads a path as the server prints it, against the decoded JSON that it is about. The
// server does not escape keys, so only the value can tell where "a.b" or "[0]" splits and what it
// means. Resolve returns the existing path that accounts for most of text, and whether that is all.
func Resolve(text string, root any) (path Path, exact bool) {
	if text == "" || text == "." || text == upstream.RootField {
		return nil, true
	}
	if text[0] != '[' {
		// The first key gets a dot like the others. If there was one already, it may be the key's own.
		if path, exact = resolve("."+text, root); exact || text[0] != '.' {
			return path, exact
		}
	}
	return resolve(text, root)
}

func resolve(text string, root any) (Path, bool) {
	s := search{unread: len(text)}
	exact := s.descend(root, text)
	return s.best, exact
}

// A search tries each way to read a text. It meets a value by at most two spellings of each key,
// and the character before the key picks one, so it visits no value twice.
type search struct {
	current Path
	best    Path
	unread  int // how much of the text best leaves over
}

func (s *search) descend(value any, text string) (exact bool) {
	for _, next := range readings(value, text) {
		child, _ := next.step.get(value)
		s.current = append(s.current, next.step)
		if s.descend(child, next.rest) {
			return true
		}
		s.current = s.current[:len(s.current)-1]
	}
	if len(text) < s.unread {
		s.best, s.unread = slices.Clone(s.current), len(text)
	}
	return text == ""
}

// A reading is one way to take a step off the front of a text.
type reading struct {
	step Step
	rest string
}

// readings returns the steps into value that text can start with, shortest first.
func readings(value any, text string) []reading {
	if text == "" {
		return nil
	}
	switch value := value.(type) {
	case []any:
		return append(indexReadings(value, text), keyedReadings(value, text)...)
	case map[string]any:
		return keyReadings(value, text)
	}
	return nil
}

func indexReadings(list []any, text string) []reading {
	digits := text[1:]
	digits = digits[:len(digits)-len(strings.TrimLeft(digits, "0123456789"))]
	index, err := strconv.Atoi(digits)
	rest, ok := afterStep(text, len(digits))
	if err != nil || !ok || index >= len(list) {
		return nil
	}
	return []reading{{Step{Index: index, IsIndex: true}, rest}}
}

// keyReadings goes through the object's keys or the text's prefixes, whichever are fewer.
func keyReadings(object map[string]any, text string) []reading {
	var found []reading
	if len(object) < len(text) {
		for key := range object {
			if rest, ok := afterStep(text, len(key)); ok && strings.HasPrefix(text[1:], key) {
				found = append(found, reading{Step{Key: key}, rest})
			}
		}
		slices.SortFunc(found, func(a, b reading) int { return len(a.step.Key) - len(b.step.Key) })
		return found
	}
	for length := range len(text) {
		if rest, ok := afterStep(text, length); ok {
			key := text[1 : 1+length]
			if _, exists := object[key]; exists {
				found = append(found, reading{Step{Key: key}, rest})
			}
		}
	}
	return found
}

// afterStep returns what follows ".name" or "[name]" at the start of text, if a name of the given
// length ends where a step can end.
func afterStep(text string, length int) (rest string, ok bool) {
	if length >= len(text) {
		return "", false
	}
	rest, ok = text[1+length:], true
	if text[0] == '[' {
		rest, ok = strings.CutPrefix(rest, "]")
	}
	return rest, ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}
