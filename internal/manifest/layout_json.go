package manifest

import (
	"encoding/json"
	"fmt"
	"strings"
)

// jsonLayout finds the places in valid JSON. The YAML parser cannot, as it refuses some of it,
// and encoding/json tells only the offsets of its tokens.
type jsonLayout struct {
	section  *section
	decoder  *json.Decoder
	offset   int
	position Position // of offset
	problems []error
	depth    int // of the mapping that is being read
}

func parseJSONLayout(s *section) (place, []error) {
	l := jsonLayout{section: s, decoder: json.NewDecoder(strings.NewReader(s.text)), position: s.start}
	l.decoder.UseNumber()
	root, err := l.value()
	if err != nil {
		l.problems = append(l.problems, &Error{l.position, err})
	}
	return root, l.problems
}

func (l *jsonLayout) token() (json.Token, place, error) {
	text := l.section.text
	start := len(text) - len(strings.TrimLeft(text[l.decoder.InputOffset():], " \t\n,:"))
	l.position, l.offset = l.position.after(text[l.offset:start]), start
	token, err := l.decoder.Token()
	return token, place{line: l.position.Line, column: l.position.Column, lastLine: l.position.Line}, err
}

func (l *jsonLayout) value() (place, error) {
	token, here, err := l.token()
	switch token {
	case json.Delim('{'):
		here.fields, err = l.fields()
	case json.Delim('['):
		here.items, err = l.items()
	default:
		if number, ok := token.(json.Number); ok {
			if _, err := number.Float64(); err != nil {
				return here, fmt.Errorf("the number %.40s is too large", l.section.quote(number.String()))
			}
		}
		return here, err
	}
	if err != nil {
		return here, err
	}
	_, closing, err := l.token()
	here.lastLine = closing.line
	return here, err
}

func (l *jsonLayout) fields() (map[string]place, error) {
	fields, depth := map[string]place{}, l.depth
	l.depth++
	defer func() { l.depth = depth }()
	for l.decoder.More() {
		token, keyPlace, err := l.token()
		if err != nil {
			return fields, err
		}
		key, _ := token.(string)
		first, duplicate := fields[key]
		if duplicate {
			l.problems = append(l.problems, l.section.duplicateKey(key, depth, first, keyPlace))
		}
		field, err := l.value()
		if err != nil {
			return fields, err
		}
		field.line, field.column = keyPlace.line, keyPlace.column
		fields[key] = field
	}
	return fields, nil
}

func (l *jsonLayout) items() ([]place, error) {
	var items []place
	for l.decoder.More() {
		item, err := l.value()
		if err != nil {
			return items, err
		}
		items = append(items, item)
	}
	return items, nil
}
