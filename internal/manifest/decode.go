package manifest

import (
	"errors"
	"io"
	"iter"
	"strings"

	yamlv2 "go.yaml.in/yaml/v2"
	kjson "sigs.k8s.io/json"
)

var errTrailingText = errors.New(`more text follows the end of this document: put "---" on a line between documents`)

// A keyCheck says whether the YAML decoder refuses a key that is set twice.
type keyCheck int

const (
	strictKeys keyCheck = iota
	lenientKeys
)

// decode returns the section's value as kubectl's parsers give it. Mappings are map[any]any from
// YAML and map[string]any from JSON. If its only problems are repeated keys, it comes back beside them.
func (s *section) decode() (any, error) {
	if err := s.checkSize(); err != nil {
		return nil, err
	}
	if s.isJSON {
		return s.decodeJSON()
	}
	if err := s.findOddSpace(); err != nil {
		return nil, err
	}
	// A strict decode is the quickest way to rule out duplicate keys. But it would expand aliases
	// before they are measured, and it takes an overridden merged key for a duplicate.
	if !mayHaveAliases(s.text) {
		var value any
		err := s.decodeYAML(&value, strictKeys)
		if err == nil {
			return value, nil
		}
		if duplicates := new(yamlv2.TypeError); !errors.As(err, &duplicates) {
			return nil, s.explain(err)
		}
	}
	repeats := s.inspect()
	if repeats != nil && !s.tolerate(repeats) {
		return nil, repeats
	}
	var value any
	if err := s.decodeYAML(&value, lenientKeys); err != nil {
		return nil, s.explain(err)
	}
	return value, repeats
}

func (s *section) decodeJSON() (any, error) {
	value, err := unmarshalJSON([]byte(s.text))
	if err == nil {
		return value, nil
	}
	if err := s.inspect(); err != nil && s.tolerate(err) {
		return value, err
	} else if err != nil {
		return nil, err
	}
	return nil, &Error{s.content, err}
}

func unmarshalJSON(data []byte) (any, error) {
	var value any
	duplicates, err := kjson.UnmarshalStrict(data, &value, kjson.DisallowDuplicateFields)
	if err == nil && len(duplicates) > 0 {
		err = duplicates[0]
	}
	return value, err
}

func (s *section) decodeYAML(into any, keys keyCheck) error {
	decoder := yamlv2.NewDecoder(s.reader())
	decoder.SetStrict(keys == strictKeys)
	if err := decoder.Decode(into); err != nil {
		return err
	}
	// The parser stops where the first document ends, which need not be where the text does.
	switch err := decoder.Decode(&ignored{}); {
	case errors.Is(err, io.EOF):
		return nil
	case err != nil:
		return err
	}
	return errTrailingText
}

// reader ends the last line as kubectl does, which matters to a block scalar there.
func (s *section) reader() io.Reader {
	if strings.HasSuffix(s.text, "\n") {
		return strings.NewReader(s.text)
	}
	return io.MultiReader(strings.NewReader(s.text), strings.NewReader("\n"))
}

// ignored lets a decoder check syntax without building a value.
type ignored struct{}

func (*ignored) UnmarshalYAML(func(any) error) error { return nil }
func (*ignored) UnmarshalJSON([]byte) error          { return nil }

// mayHaveAliases reports whether text holds both &name and *name, for some name.
func mayHaveAliases(text string) bool {
	anchors := map[string]bool{}
	for name := range namesAfter(text, "&") {
		anchors[name] = true
	}
	if len(anchors) > 0 {
		for name := range namesAfter(text, "*") {
			if anchors[name] {
				return true
			}
		}
	}
	return false
}

func namesAfter(text, sigil string) iter.Seq[string] {
	const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return func(yield func(string) bool) {
		for _, rest, found := strings.Cut(text, sigil); found; _, rest, found = strings.Cut(rest, sigil) {
			name := rest[:len(rest)-len(strings.TrimLeft(rest, nameCharacters))]
			if name != "" && !yield(name) {
				return
			}
		}
	}
}
