package baseline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/output/safefile"
)

// An Update is what became of a file.
type Update struct {
	*Baseline
	Added   int
	Removed []Entry
}

// Write gives each finding an entry in a file, and drops the command's other entries unless keep
// holds. It starts from the file as it is now, so that another update at the same time loses nothing.
func Write(ctx context.Context, path, command string, findings sets.Set[Key], keep func(Key) bool) (*Update, error) {
	file := safefile.File{Path: path, Foreign: func([]byte) string { return "" }} // it is read as a baseline first
	unlock, err := file.Lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	b, err := Read(path, command)
	if errors.Is(err, fs.ErrNotExist) {
		b, err = parse(path, command, nil)
	}
	if err != nil {
		return nil, err
	}
	update, data, err := b.update(findings, keep)
	if err != nil {
		return nil, err
	}
	return update, file.Write(data)
}

// update edits the text line by line, since a YAML encoder moves comments and folds text anew.
func (b *Baseline) update(findings sets.Set[Key], keep func(Key) bool) (*Update, []byte, error) {
	editable, err := b.inBlockStyle()
	if err != nil {
		return nil, nil, err
	}
	added := slices.SortedFunc(maps.Keys(findings.Difference(b.accepted)), compareKeys)
	e := editor{Baseline: editable, lines: strings.SplitAfter(strings.TrimSuffix(editable.doc.Text(), "\n")+"\n", "\n")}
	e.edit(added, func(key Key) bool { return findings.Has(key) || keep(key) })
	text := e.text.String()
	if b.hasCRLF {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if len(text) > maxBytes {
		return nil, nil, fmt.Errorf("%s is not updated, since it would be larger than the limit of %d MiB; give each set of CRDs a baseline of its own", b.Path, maxBytes>>20)
	}
	want := maps.Clone(b.lists)
	want[b.command] = e.written
	updated, err := parse(b.Path, b.command, []byte(text))
	if err != nil || !maps.EqualFunc(want, updated.lists, slices.Equal) {
		return nil, nil, fmt.Errorf("%s is not updated, since it would not read back as it should; write its entries without anchors and aliases", b.Path)
	}
	return &Update{updated, len(added), e.removed}, []byte(text), nil
}

var (
	// listHead matches the line of a command's key, if no entry is on it.
	listHead  = regexp.MustCompile(`^( *["']?\w+["']? *:)(?: +(?:\[ *\]|null|~))?(\s+#.*)?\s*$`)
	entryHead = regexp.MustCompile(`^ *- +[^\s#]`)
)

// inBlockStyle returns the baseline laid out so that each of its entries starts a line with a dash.
func (b *Baseline) inBlockStyle() (*Baseline, error) {
	key, listed := b.doc.Locate(b.list())
	version, _ := b.doc.Locate(nil)
	if !strings.ContainsAny(b.doc.Line(version.Line), "{[") && (!listed || listHead.MatchString(b.doc.Line(key.Line))) &&
		!slices.ContainsFunc(b.Entries, func(e Entry) bool { return !entryHead.MatchString(b.doc.Line(e.Line)) }) {
		return b, nil
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(b.doc.Text()), &document); err != nil {
		return nil, b.errorf(nil, "%w", err)
	}
	root := document.Content[0]
	root.Style = 0
	for i := 1; i < len(root.Content); i += 2 {
		if key, list := root.Content[i-1], root.Content[i]; list.Kind == yaml.SequenceNode && len(list.Content) > 0 {
			key.LineComment, list.LineComment, list.Style = key.LineComment+list.LineComment, "", 0
		}
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(&document), encoder.Close()); err != nil {
		return nil, b.errorf(nil, "%w", err)
	}
	return parse(b.Path, b.command, []byte(text.String()))
}

// An editor copies the lines of a baseline, but for those of the entries that come and go.
type editor struct {
	*Baseline
	lines  []string
	copied int // how many of lines are dealt with
	text   strings.Builder

	indent           string // of an entry's dash
	written, removed []Entry
}

func (e *editor) edit(added []Key, stays func(Key) bool) {
	e.head(len(added) > 0 || slices.ContainsFunc(e.Entries, func(entry Entry) bool { return stays(entry.Key) }))
	for i, entry := range e.Entries {
		e.indent, _, _ = strings.Cut(e.lines[entry.Line-1], "-")
		for ; len(added) > 0 && compareKeys(added[0], entry.Key) < 0; added = added[1:] {
			e.add(added[0])
		}
		e.copyTo(entry.Line - 1)
		if last := e.lastLine(i); stays(entry.Key) {
			e.copyTo(last)
			e.written = append(e.written, e.lists[e.command][i])
		} else {
			e.copied, e.removed = last, append(e.removed, entry)
		}
	}
	for _, key := range added {
		e.add(key)
	}
	e.copyTo(len(e.lines))
}

// head copies the lines down to the command's key, and adds that if it is missing.
func (e *editor) head(hasEntries bool) {
	at, listed := e.doc.Locate(e.list())
	e.indent = strings.Repeat(" ", at.Column-1)
	name, comment := e.indent+e.command+":", ""
	if !listed {
		e.copyTo(len(e.lines))
	} else if parts := listHead.FindStringSubmatch(e.lines[at.Line-1]); parts != nil {
		e.copyTo(at.Line - 1)
		name, comment, e.copied = parts[1], parts[2], at.Line
	}
	if e.indent += "  "; !hasEntries {
		name += " []"
	}
	e.text.WriteString(name + comment + "\n")
}

// lastLine allows for the lines of a reason that look like comments.
func (e *editor) lastLine(entry int) int {
	_, last := e.doc.Extent(e.list().At(entry))
	for n := last; n < len(e.lines); n++ {
		if strings.HasPrefix(e.lines[n], e.indent+"   ") {
			last = n + 1
		} else if strings.TrimSpace(e.lines[n]) != "" {
			break
		}
	}
	return last
}

func (e *editor) copyTo(line int) {
	for ; e.copied < line; e.copied++ {
		e.text.WriteString(e.lines[e.copied])
	}
}

func (e *editor) add(key Key) {
	fields, _ := yaml.Marshal(key) // strings always encode
	margin := "- "
	for line := range strings.Lines(string(fields)) {
		e.text.WriteString(e.indent + margin + line)
		margin = "  "
	}
	e.written = append(e.written, Entry{Key: key})
}
