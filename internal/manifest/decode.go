package manifest

import (
	"errors"
	"io"
	"regexp"
	"slices"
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

// decode returns the section's value as kubectl's parsers give it, with text for every key. If its
// only problems are repeated keys, it comes back beside them.
func (s *section) decode() (any, error) {
	if err := s.checkSize(); err != nil {
		return nil, err
	}
	parse := s.parseYAML
	if s.isJSON {
		parse = s.parseJSON
	}
	value, repeats := parse()
	value, err := s.asJSON(value)
	if err != nil {
		return nil, err
	}
	return value, repeats
}

func (s *section) parseYAML() (value any, repeats error) {
	// A strict decode is the quickest way to rule out duplicate keys. But it would expand aliases
	// before they are measured, and it takes an overridden merged key for a duplicate.
	if !mayHaveAliases(s.text) && !mayHaveOddSpace(s.text) {
		err := s.decodeYAML(&value, strictKeys)
		if err == nil {
			return value, nil
		}
		if duplicates := new(yamlv2.TypeError); !errors.As(err, &duplicates) {
			return nil, s.explain(err)
		}
		value = nil
	}
	if repeats = s.inspect(); repeats != nil && !s.tolerate(repeats) {
		return nil, repeats
	}
	if err := s.decodeYAML(&value, lenientKeys); err != nil {
		return nil, s.explain(err)
	}
	return value, repeats
}

func (s *section) parseJSON() (any, error) {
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

var anchorName = regexp.MustCompile(`&[\w-]+`)

// mayHaveAliases is false only if text has no &name with a *name. It stops looking after a few.
func mayHaveAliases(text string) bool {
	const few = 32
	anchors := anchorName.FindAllString(text, few)
	return len(anchors) == few || slices.ContainsFunc(anchors, func(anchor string) bool { return strings.Contains(text, "*"+anchor[1:]) })
}
