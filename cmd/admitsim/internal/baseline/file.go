package baseline

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	yamlv2 "go.yaml.in/yaml/v2"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// formatVersion changes when an older release could misread a file.
const formatVersion = "1"

const blank = `# The findings that admitsim accepts. Any entry can have a reason, which --update-baseline keeps.
formatVersion: ` + formatVersion + "\n"

const maxBytes = 4 << 20

// keysOf has the keys of an entry under each command. The first two are required.
var keysOf = map[string][]string{
	"diff": {"crd", "keyword", "class", "version", "field", "subject", "reason"},
	"lint": {"crd", "check", "severity", "field", "subject", "reason"},
}

// Read reads a command's entries from a file, which may be empty.
func Read(path, command string) (*Baseline, error) {
	data, err := manifest.ReadFile(path, maxBytes)
	if err != nil {
		return nil, err
	}
	return parse(path, command, data)
}

func parse(path, command string, data []byte) (b *Baseline, err error) {
	if len(bytes.TrimSpace(data)) == 0 {
		data = []byte(blank)
	}
	b = &Baseline{Path: path, command: command, accepted: sets.New[Key](), hasCRLF: bytes.Contains(data, []byte("\r\n"))}
	if b.doc, err = manifest.ParseFragment(path, data, "crd"); err != nil {
		return nil, err
	}
	if err := b.checkShape(); err != nil {
		return nil, err
	}
	// Decoded into text, a subject such as 1.10 or on stays as it is written.
	var lists struct{ Diff, Lint []Entry }
	if err := yamlv2.Unmarshal([]byte(b.doc.Text()), &lists); err != nil {
		return nil, b.errorf(nil, "%w", err)
	}
	b.lists = map[string][]Entry{"diff": lists.Diff, "lint": lists.Lint}
	b.Entries = slices.Clone(b.lists[command])
	for i, entry := range b.Entries {
		at, _ := b.doc.Locate(b.list().At(i))
		b.Entries[i].Line = at.Line
		b.accepted.Insert(entry.Key)
	}
	return b, nil
}

func (b *Baseline) list() fieldref.Path { return fieldref.Path{}.Child(b.command) }

func (b *Baseline) checkShape() error {
	root, top := b.doc.Object(), fieldref.Path{}.Child
	switch version := root["formatVersion"]; {
	case version == nil:
		return b.errorf(nil, "this is no baseline: it has no formatVersion")
	case fmt.Sprint(version) != formatVersion:
		return b.errorf(top("formatVersion"), "the baseline has the format version %q, and this admitsim reads %s; upgrade admitsim", fmt.Sprint(version), formatVersion)
	}
	if err := b.checkKeys(nil, root, []string{"formatVersion", "diff", "lint"}); err != nil {
		return err
	}
	for _, command := range slices.Sorted(maps.Keys(keysOf)) {
		entries, isList := root[command].([]any)
		if !isList && root[command] != nil {
			return b.errorf(top(command), "this must be a list of entries")
		}
		for i, entry := range entries {
			if err := b.checkEntry(top(command).At(i), entry, keysOf[command]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *Baseline) checkEntry(at fieldref.Path, entry any, keys []string) error {
	fields, isMapping := entry.(map[string]any)
	if !isMapping {
		return b.errorf(at, "an entry must be a mapping, with the keys %v", keys)
	}
	if err := b.checkKeys(at, fields, keys); err != nil {
		return err
	}
	for i, key := range keys {
		value, written := fields[key]
		if !written && i < 2 {
			return b.errorf(at, "the entry has no %s", key)
		}
		switch value.(type) {
		case map[string]any, []any:
			return b.errorf(at.Child(key), "%s must be plain text; put it in quotes", key)
		}
	}
	return nil
}

func (b *Baseline) checkKeys(at fieldref.Path, fields map[string]any, known []string) error {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(known, key) {
			return b.errorf(at.Child(key), "unknown key %q; there are %v", key, known)
		}
	}
	return nil
}

func (b *Baseline) errorf(at fieldref.Path, format string, args ...any) error {
	position, _ := b.doc.Locate(at)
	return &manifest.Error{Position: position, Err: fmt.Errorf(format, args...)}
}
