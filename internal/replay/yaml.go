package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Case files are YAML 1.1 as PyYAML reads it, which no Go library follows
// exactly: "y" and "1e3" are strings, "on" is a boolean and "1:30" is 90.
var (
	yamlNull  = regexp.MustCompile(`^(|~|null|Null|NULL)$`)
	yamlTrue  = regexp.MustCompile(`^(true|True|TRUE|yes|Yes|YES|on|On|ON)$`)
	yamlFalse = regexp.MustCompile(`^(false|False|FALSE|no|No|NO|off|Off|OFF)$`)
	yamlInt   = regexp.MustCompile(`^[-+]?(0[0-7_]*|0b[01_]+|0x[[:xdigit:]_]+|[1-9][\d_]*(:[0-5]?\d)*)$`)
	yamlFloat = regexp.MustCompile(`^([-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)([eE][-+]\d+)?$`)
	// JSON has no infinity or NaN, and nobody means a fraction in base 60.
	yamlOddFloat = regexp.MustCompile(`^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*)$`)
)

// yamlToJSON converts one YAML document, keeping the order of keys. It also
// returns the line of each field, by paths such as "steps[2].verb".
func yamlToJSON(text []byte) ([]byte, map[string]int, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	var document, next yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, nil, errors.New("the file is empty")
	} else if err != nil {
		return nil, nil, err
	}
	if err := decoder.Decode(&next); !errors.Is(err, io.EOF) {
		return nil, nil, errors.Join(errors.New("a case file holds one document"), err)
	}
	r := yamlReader{lines: map[string]int{}, open: map[*yaml.Node]bool{}}
	value, err := r.value(document.Content[0], "")
	if err != nil {
		return nil, nil, err
	}
	return wireFormat.encode(value), r.lines, nil
}

type yamlReader struct {
	lines map[string]int
	open  map[*yaml.Node]bool // the nodes being read, to refuse an alias to one of them
}

func (r yamlReader) value(node *yaml.Node, path string) (any, error) {
	if r.open[node] {
		return nil, fmt.Errorf("line %d: anchor %q contains itself", node.Line, node.Anchor)
	}
	r.open[node] = true
	defer delete(r.open, node)

	switch node.Kind {
	case yaml.AliasNode:
		return r.value(node.Alias, path)
	case yaml.MappingNode:
		return r.mapping(node, path)
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			itemPath := fmt.Sprintf("%s[%d]", path, i)
			r.lines[itemPath] = item.Line
			var err error
			if items[i], err = r.value(item, itemPath); err != nil {
				return nil, err
			}
		}
		return items, nil
	}
	switch {
	case node.Style&yaml.TaggedStyle != 0 && node.Tag != "!!str":
		return nil, fmt.Errorf("line %d: tag %s is not supported", node.Line, node.Tag)
	case node.Style != 0:
		return node.Value, nil
	case yamlOddFloat.MatchString(node.Value):
		return nil, fmt.Errorf("line %d: %s is not a JSON number; quote it if it is text", node.Line, node.Value)
	}
	return plainScalar(node.Value), nil
}

func (r yamlReader) mapping(node *yaml.Node, path string) (any, error) {
	var merged, own orderedObject
	for pair := range slices.Chunk(node.Content, 2) {
		key, err := r.value(pair[0], path)
		if err != nil {
			return nil, err
		}
		name, isString := key.(string)
		if !isString {
			name = string(wireFormat.encode(key))
		}
		fieldPath := strings.TrimPrefix(path+"."+name, ".")
		r.lines[fieldPath] = pair[0].Line
		value, err := r.value(pair[1], fieldPath)
		if err != nil {
			return nil, err
		}
		if pair[0].Tag != "!!merge" {
			own = append(own, member{name, value})
			continue
		}
		sources, isList := value.([]any)
		if !isList {
			sources = []any{value}
		}
		for _, source := range slices.Backward(sources) { // so that the first one wins
			members, ok := source.(orderedObject)
			if !ok {
				return nil, fmt.Errorf("line %d: only mappings can be merged", pair[0].Line)
			}
			merged = append(merged, members...)
		}
	}
	var object orderedObject
	for _, m := range slices.Concat(merged, own) {
		if i := slices.IndexFunc(object, func(seen member) bool { return seen.name == m.name }); i >= 0 {
			object[i] = m
		} else {
			object = append(object, m)
		}
	}
	return object, nil
}

func plainScalar(text string) any {
	digits := strings.ReplaceAll(text, "_", "")
	switch {
	case yamlNull.MatchString(text):
		return nil
	case yamlTrue.MatchString(text):
		return true
	case yamlFalse.MatchString(text):
		return false
	case yamlFloat.MatchString(text):
		return canonicalNumber(json.Number(digits))
	case yamlInt.MatchString(text):
		places := strings.Split(strings.TrimLeft(digits, "+-"), ":")
		n, ok := new(big.Int).SetString(places[0], 0)
		if !ok {
			return text
		}
		for _, place := range places[1:] {
			sixtieths, _ := strconv.ParseInt(place, 10, 64) // the pattern allows only two digits
			n.Mul(n, big.NewInt(60)).Add(n, big.NewInt(sixtieths))
		}
		if text[0] == '-' {
			n.Neg(n)
		}
		return json.Number(n.String())
	}
	return text
}

// Marshal returns the case as a file that Load reads back to the same requests.
func (c *Case) Marshal() ([]byte, error) {
	data, err := json.Marshal(c)
	if err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	restyle(&document)
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	if err := errors.Join(encoder.Encode(&document), encoder.Close()); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

var (
	bareWord     = regexp.MustCompile(`^[A-Za-z][\w./-]*$`)
	jsonExponent = regexp.MustCompile(`^(-?\d+)(e[-+]\d+)$`)
)

// restyle turns nodes parsed from JSON into YAML as one would type it.
func restyle(node *yaml.Node) {
	node.Tag = ""
	switch {
	case node.Kind != yaml.ScalarNode:
		if slices.ContainsFunc(node.Content, func(child *yaml.Node) bool { return child.Kind != yaml.ScalarNode }) {
			node.Style = 0
		}
		for _, child := range node.Content {
			restyle(child)
		}
	case node.Style == 0: // a YAML 1.1 float needs its point
		node.Value = jsonExponent.ReplaceAllString(string(canonicalNumber(json.Number(node.Value))), "$1.0$2")
	case bareWord.MatchString(node.Value) && plainScalar(node.Value) == node.Value:
		node.Style = 0
	}
}
