package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"

	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

// parse returns the JSON of a case file, and the line of each field by paths such
// as "steps[2].verb". YAML is converted as kubectl does it, and JSON is left as it is.
func parse(text []byte) (data []byte, lines map[string]int, err error) {
	var document, next yamlv3.Node
	decoder := yamlv3.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, nil, errors.New("the file is empty")
	} else if err != nil {
		return nil, nil, err
	}
	if err := decoder.Decode(&next); !errors.Is(err, io.EOF) {
		return nil, nil, errors.Join(errors.New("a case file holds one document"), err)
	}
	lines = map[string]int{}
	var lost error
	walk(document.Content[0], "", func(path string, key, value *yamlv3.Node) {
		lines[path] = key.Line
		if becomesInteger(value) {
			lost = fmt.Errorf("line %d: %s would be sent as an integer; write the body as a string, or the case as JSON", value.Line, value.Value)
		}
	})
	if json.Valid(text) {
		return text, lines, nil
	}
	data, err = yaml.YAMLToJSON(text)
	return data, lines, errors.Join(err, lost)
}

// walk visits each value below a node, with its key. An item of a list is its own key.
func walk(node *yamlv3.Node, path string, visit func(path string, key, value *yamlv3.Node)) {
	enter := func(path string, key, value *yamlv3.Node) {
		visit(path, key, value)
		walk(value, path, visit)
	}
	if node.Kind == yamlv3.MappingNode {
		for pair := range slices.Chunk(node.Content, 2) {
			enter(strings.TrimPrefix(path+"."+pair[0].Value, "."), pair[0], pair[1])
		}
		return
	}
	for i, item := range node.Content {
		enter(fmt.Sprintf("%s[%d]", path, i), item, item)
	}
}

// becomesInteger reports whether the node is a float, such as 2.0, that JSON writes with no point or exponent.
func becomesInteger(node *yamlv3.Node) bool {
	var f float64
	return node.ShortTag() == "!!float" && node.Decode(&f) == nil && f == math.Trunc(f) && math.Abs(f) < 1e21
}

// Marshal returns the case as a file that Load reads back to the same values. It is
// YAML, unless a number would lose its spelling there.
func (c *Case) Marshal() ([]byte, error) {
	data, err := json.Marshal(c)
	if err != nil {
		return nil, err
	}
	text, err := yaml.JSONToYAML(data)
	if err != nil {
		return nil, err
	}
	var written, read any
	again, _, err := parse(text)
	if errors.Join(err, decodeJSON(data, &written), decodeJSON(again, &read)) != nil || !reflect.DeepEqual(written, read) {
		return encodeJSON(c), nil
	}
	return text, nil
}
