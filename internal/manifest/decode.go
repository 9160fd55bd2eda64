package manifest

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	yamlv2 "go.yaml.in/yaml/v2"
	kjson "sigs.k8s.io/json"
)

var errTrailingText = errors.New(`more text follows the end of this document: put "---" on a line between documents`)

// decode returns the section's value as kubectl's parsers give it, with text for every key. If its
// only problems are repeated keys, it comes back beside them.
func (s *section) decode() (any, error) {
	if err := s.checkSize(maxPlainMarks); err != nil {
		return nil, err
	}
	if value, ok := s.decodePlain(); ok {
		return value, nil
	}
	if err := s.checkSize(maxLayoutMarks); err != nil {
		return nil, err
	}
	repeats := s.inspect()
	if repeats != nil && !s.tolerate(repeats) {
		return nil, repeats
	}
	var value any
	if s.isJSON {
		if err := kjson.UnmarshalCaseSensitivePreserveInts([]byte(s.text), &value); err != nil {
			return nil, &Error{s.content, err}
		}
	} else if err := s.decodeYAML(&value); err != nil {
		return nil, s.explain(err)
	}
	value, err := s.asJSON(value)
	if err != nil {
		return nil, errors.Join(repeats, err)
	}
	return value, repeats
}

// decodePlain spares the usual section the parse for its layout. It gives up on any problem.
func (s *section) decodePlain() (value any, ok bool) {
	var err error
	switch {
	case s.isJSON:
		value, err = unmarshalJSON([]byte(s.text))
	case !isMapping(s.text) || strings.Contains(s.text, "<<") || mayHaveAliases(s.text) || mayHaveOddSpace(s.text):
		return nil, false
	default:
		var mapping yamlv2.MapSlice // which keeps a repeated key, but loses what is merged
		err = s.decodeYAML(&mapping)
		if value = mapping; len(mapping) == 0 {
			return nil, false
		}
	}
	if err != nil {
		return nil, false
	}
	value, fault := convert(value, 0)
	return value, fault == nil
}

// isMapping is true only for YAML that can be no list, which the decoder would take for a MapSlice too.
func isMapping(text string) bool {
	text = skipBlanks(text)
	return text != "" && (text[0] == '{' || unicode.IsLetter(rune(text[0])))
}

func unmarshalJSON(data []byte) (any, error) {
	var value any
	duplicates, err := kjson.UnmarshalStrict(data, &value, kjson.DisallowDuplicateFields)
	if err == nil && len(duplicates) > 0 {
		err = duplicates[0]
	}
	return value, err
}

func (s *section) decodeYAML(into any) error {
	decoder := yamlv2.NewDecoder(s.reader())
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
