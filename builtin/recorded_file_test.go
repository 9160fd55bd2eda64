package builtin_test

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/pipeline"
)

const definitionKind = "CustomResourceDefinition"

// A file is one object as YAML. Its positions come straight from the YAML library, so
// they are a check on those that a Result gives.
type file struct {
	place
	// name is empty for an object that was not loaded from a file.
	name string
	yaml []byte
}

// A place is a value in a file, and the key or list item that it is written at.
type place struct{ key, value *yamlv3.Node }

func newFile(t *testing.T, name string, data []byte) *file {
	text, err := yaml.JSONToYAML(data)
	require.NoError(t, err)
	var document yamlv3.Node
	require.NoError(t, yamlv3.Unmarshal(text, &document))
	return &file{place{document.Content[0], document.Content[0]}, name, text}
}

func (f *file) source() pipeline.Source { return pipeline.Bytes(f.name, f.yaml) }
func (f *file) kind() string            { return f.text("kind") }
func (f *file) objectName() string      { return f.text("metadata.name") }
func (f *file) namespace() string       { return cmp.Or(f.text("metadata.namespace"), "default") }

func (f *file) sameObject(other *file) bool {
	return f.kind() == other.kind() && f.objectName() == other.objectName()
}

func (f *file) configures() bool {
	return f.kind() == definitionKind || strings.HasPrefix(f.text("apiVersion"), "admissionregistration.k8s.io/")
}

func (f *file) position(p place) pipeline.Position {
	if f.name == "" {
		return pipeline.Position{}
	}
	return pipeline.Position{File: f.name, Line: p.key.Line, Column: p.key.Column}
}

// children returns the entries of a mapping or the items of a list.
func (p *place) children() []place {
	if p == nil {
		return nil
	}
	var children []place
	if p.value.Kind == yamlv3.MappingNode {
		for pair := range slices.Chunk(p.value.Content, 2) {
			children = append(children, place{pair[0], pair[1]})
		}
		return children
	}
	for _, item := range p.value.Content {
		children = append(children, place{item, item})
	}
	return children
}

// find returns the place of a field, or nil if it is not written.
func (p place) find(field string) *place {
	if found, rest := p.nearest(field); rest == "" {
		return &found
	}
	return nil
}

func (p place) text(field string) string {
	if found := p.find(field); found != nil {
		return found.value.Value
	}
	return ""
}

// nearest follows a field, as the server writes it, for as long as it is written.
func (p place) nearest(field string) (found place, rest string) {
	field = strings.TrimPrefix(field, ".")
	found, rest = p, field
	for i, child := range p.children() {
		for _, step := range p.steps(i, child, field) {
			if after, ok := cutStep(field, step); ok {
				if deeper, left := child.nearest(after); len(left) < len(rest) {
					found, rest = deeper, left
				}
			}
		}
	}
	return found, rest
}

// itemKey is how the field manager names an item of a keyed list.
var itemKey = regexp.MustCompile(`^\[(\w+)="?([^"\]]*)"?\]`)

// steps returns the ways in which a field may name a child.
func (p place) steps(index int, child place, field string) []string {
	if p.value.Kind == yamlv3.MappingNode {
		return []string{child.key.Value, "[" + child.key.Value + "]"}
	}
	if key := itemKey.FindStringSubmatch(field); key != nil && child.text(key[1]) == key[2] {
		return key[:1]
	}
	return []string{"[" + strconv.Itoa(index) + "]"}
}

func cutStep(field, step string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(field, step)
	return rest, ok && step != "" && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// schemasAlong returns the schemas from p down to that of a field, as far as there are any.
func (p place) schemasAlong(field string) []place {
	field = strings.TrimPrefix(field, ".")
	if field == "" {
		return []place{p}
	}
	for _, property := range p.find("properties").children() {
		if rest, ok := cutStep(field, property.key.Value); ok {
			return append([]place{p}, property.schemasAlong(rest)...)
		}
	}
	for _, keyword := range []string{"items", "additionalProperties"} {
		if inner := p.find(keyword); inner != nil {
			return append([]place{p}, inner.schemasAlong(strings.TrimPrefix(field, anyStep.FindString(field)))...)
		}
	}
	return []place{p}
}

var anyStep = regexp.MustCompile(`^(\[[^\]]*\]|[^.\[]*)`)

// positions returns those of some places, and of everything in them.
func (f *file) positions(places ...place) []pipeline.Position {
	var positions []pipeline.Position
	for _, p := range places {
		positions = append(append(positions, f.position(p)), f.positions(p.children()...)...)
	}
	return positions
}
