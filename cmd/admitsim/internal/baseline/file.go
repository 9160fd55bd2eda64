package baseline

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// formatVersion changes when an older release could misread a file.
const formatVersion = "1"

const blank = `# The findings that admitsim accepts. Any entry can have a reason, which --update-baseline keeps.
formatVersion: ` + formatVersion + "\n"

// keysOf has the keys of an entry under each command. The first two are required.
var keysOf = map[string][]string{
	"diff": {"crd", "keyword", "class", "version", "field", "subject", "reason"},
	"lint": {"crd", "check", "severity", "field", "subject", "reason"},
}

// lineOfError reads the parser's message, which names no line if that is the first.
var lineOfError = regexp.MustCompile(`(?s)^line (\d+): (.*)`)

// Parse reads a command's entries from a file, which may be empty.
func Parse(path, command string, text []byte) (*Baseline, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte(blank)
	}
	b := &Baseline{Path: path, command: command, document: &yaml.Node{}}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(b.document); errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s:1: this is no baseline: it has no formatVersion", path)
	} else if err != nil {
		line, cause := "1", strings.TrimPrefix(err.Error(), "yaml: ")
		if found := lineOfError.FindStringSubmatch(cause); found != nil {
			line, cause = found[1], found[2]
		}
		return nil, fmt.Errorf("%s:%s: this is not valid YAML: %s", path, line, cause)
	}
	root := b.document.Content[0]
	switch version := valueOf(root, "formatVersion"); {
	case version == nil:
		return nil, b.errorf(root, "this is no baseline: it has no formatVersion")
	case version.Value != formatVersion:
		return nil, b.errorf(version, "the baseline has the format version %q, and this admitsim reads %s; upgrade admitsim", version.Value, formatVersion)
	}
	var second yaml.Node
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) {
		return nil, b.errorf(&second, "a baseline is one YAML document, and more follows")
	}
	if err := b.checkKeys(root, []string{"formatVersion", "diff", "lint"}); err != nil {
		return nil, err
	}
	for _, section := range []string{"diff", "lint"} {
		entries, err := b.entries(valueOf(root, section), keysOf[section])
		if err != nil {
			return nil, err
		} else if section == command {
			b.Entries = entries
		}
	}
	return b, nil
}

func (b *Baseline) entries(list *yaml.Node, keys []string) (entries []Entry, _ error) {
	if list == nil || list.Tag == "!!null" {
		return nil, nil
	} else if list.Kind != yaml.SequenceNode {
		return nil, b.errorf(list, "this must be a list of entries")
	}
	for _, node := range list.Content {
		if err := b.checkKeys(node, keys); err != nil {
			return nil, err
		}
		for _, required := range keys[:2] {
			if valueOf(node, required) == nil {
				return nil, b.errorf(node, "the entry has no %s", required)
			}
		}
		// An anchor could go with its entry, and leave an alias behind.
		if i := slices.IndexFunc(node.Content, func(value *yaml.Node) bool { return value.Kind != yaml.ScalarNode }); i >= 0 {
			return nil, b.errorf(node.Content[i], "%s must be plain text; put it in quotes", node.Content[i-1].Value)
		}
		entry := Entry{Line: node.Line, node: node}
		if err := node.Decode(&entry); err != nil {
			return nil, b.errorf(node, "%v", err)
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func (b *Baseline) checkKeys(mapping *yaml.Node, known []string) error {
	if mapping.Kind != yaml.MappingNode {
		return b.errorf(mapping, "an entry must be a mapping, with the keys %v", known)
	}
	for i := 0; i < len(mapping.Content); i += 2 {
		if key := mapping.Content[i]; !slices.Contains(known, key.Value) {
			return b.errorf(key, "unknown key %q; there are %v", key.Value, known)
		} else if valueOf(mapping, key.Value) != mapping.Content[i+1] {
			return b.errorf(key, "the key %q is given twice", key.Value)
		}
	}
	return nil
}

func (b *Baseline) errorf(at *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", b.Path, max(at.Line, 1), fmt.Sprintf(format, args...))
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return nil
}

// Marshal returns the whole file, with the other command's entries and all comments as they were.
func (b *Baseline) Marshal() ([]byte, error) {
	root := b.document.Content[0]
	if valueOf(root, b.command) == nil {
		root.Content = append(root.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: b.command}, &yaml.Node{})
	}
	list := valueOf(root, b.command)
	list.Kind, list.Tag, list.Style, list.Value, list.Content = yaml.SequenceNode, "", 0, "", nil
	for _, entry := range b.Entries {
		if entry.node == nil {
			entry.node = &yaml.Node{}
			if err := entry.node.Encode(entry); err != nil {
				return nil, err
			}
		}
		list.Content = append(list.Content, entry.node)
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(b.document), encoder.Close())
	return text.Bytes(), err
}
