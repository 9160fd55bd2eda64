package suite

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// A reader is one suite's file, and the problems found in it so far.
type reader struct {
	doc      *manifest.Document
	folder   string
	problems []*manifest.Error
	// patterns are the paths of its sources, and goldens those of its golden files.
	patterns, goldens []string
	// named are the suite's objects.
	named map[string]documents
}

// A node is a value in a suite, and its place. Its getters give the zero value for one
// that is not there, so the shape is checked before they are relied on.
type node struct {
	*reader
	path  fieldref.Path
	value any
}

func (n node) fields() map[string]any {
	fields, _ := n.value.(map[string]any)
	return fields
}

func (n node) has(key string) bool {
	_, has := n.fields()[key]
	return has
}

func (n node) at(key string) node { return node{n.reader, n.path.Child(key), n.fields()[key]} }

// items returns the items of a list, or a single value as the only one.
func (n node) items() []node {
	values, isList := n.value.([]any)
	if !isList && n.value != nil {
		return []node{n}
	}
	items := make([]node, len(values))
	for i, value := range values {
		items[i] = node{n.reader, n.path.At(i), value}
	}
	return items
}

func (n node) text() string {
	text, _ := n.value.(string)
	return text
}

func (n node) texts() []string {
	var texts []string
	for _, item := range n.items() {
		texts = append(texts, item.text())
	}
	return texts
}

func (n node) isTrue() bool { return n.value == true }

func (n node) isEmpty() bool {
	return strings.TrimSpace(n.text()) == "" && len(n.fields()) == 0 && (kindOf(n.value) != listKind || len(n.items()) == 0)
}

// file returns a path in the suite as one from the working directory.
func (n node) file() string {
	path := filepath.FromSlash(n.text())
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(n.folder, path)
}

// name is what a message calls the node.
func (n node) name() string {
	switch last := len(n.path) - 1; {
	case last < 0:
		return "the suite"
	case last == 1 && n.path[0].Key == "cases":
		return "the case"
	case n.path[last].IsIndex:
		return n.path[last-1:].String()
	default:
		return n.path[last].Key
	}
}

func (n node) position() manifest.Position {
	position, _ := n.doc.Locate(n.path)
	return position
}

func (n node) errorf(format string, args ...any) *manifest.Error {
	return &manifest.Error{Position: n.position(), Err: fmt.Errorf(format, args...)}
}

func (n node) failf(format string, args ...any) {
	n.problems = append(n.problems, n.errorf(format, args...))
}
