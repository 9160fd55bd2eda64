package expect

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/output/safefile"
)

// A golden file is a manifest. One with no header, such as an export, is of version 1.
const (
	goldenHeader  = "# admitsim golden file, version "
	goldenVersion = "1"
)

// A Run is the cases that may update golden files together. It keeps one from writing over
// what another reads or wants. The zero value is ready to use.
type Run struct {
	// Inputs, if set, returns the files that the cases read.
	Inputs func() []string
	// Incomplete says that a suite could not be read, so that any file may be one of its inputs.
	Incomplete bool

	mu sync.Mutex
	// owners maps each golden file to the first case that matched or wrote it.
	owners map[string]string
}

// updateGolden calls differs, and then writes obj if the file is this case's to write.
func (s *subject) updateGolden(file string, obj map[string]any, differs func() ([]string, error)) error {
	run := s.Run
	if run == nil {
		run = &Run{}
	}
	run.mu.Lock()
	defer run.mu.Unlock()
	lines, err := differs()
	if err != nil {
		return err // the file may be something else, named by mistake
	}
	if len(lines) > 0 {
		if owner, owned := run.owners[safefile.Identity(file)]; owned && owner != s.Case {
			return fmt.Errorf("%s is also the golden file of %s, which saves another object; give each case a file of its own", file, owner)
		}
		if _, err := os.Stat(file); err == nil && run.Incomplete {
			return fmt.Errorf("%s is not updated, since a suite that cannot be read may need it", file)
		}
		inputs := s.inputs()
		if run.Inputs != nil {
			inputs = append(inputs, run.Inputs()...)
		}
		if err := writeGolden(file, obj, inputs); err != nil {
			return err
		}
	}
	if run.owners == nil {
		run.owners = map[string]string{}
	}
	if identity := safefile.Identity(file); run.owners[identity] == "" {
		run.owners[identity] = s.Case
	}
	return nil
}

// inputs returns the files that the request and its pipeline were read from.
func (s *subject) inputs() []string {
	files := sets.New[string]()
	for _, doc := range slices.AppendSeq(append([]*manifest.Document{s.report.Document, s.report.Old}, s.report.Given...), maps.Values(s.report.Sources)) {
		if doc != nil {
			files.Insert(doc.Position().File)
		}
	}
	return files.UnsortedList()
}

// readGolden takes an empty file for a missing one.
func readGolden(file string) (map[string]any, error) {
	stream, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	if info, err := stream.Stat(); err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return nil, fs.ErrNotExist
	}
	docs, err := manifest.Read(file, stream)
	if err != nil {
		return nil, err
	}
	if len(docs) != 1 {
		return nil, fmt.Errorf("%s holds %d objects, and a golden file holds one; remove it to have it written anew", file, len(docs))
	}
	if version, ok := versionOf(docs[0]); ok && version != goldenVersion {
		return nil, fmt.Errorf("%s:1: the golden file is of version %q, and this release reads version %s", file, version, goldenVersion)
	}
	return docs[0].Object(), nil
}

func versionOf(doc *manifest.Document) (string, bool) {
	return strings.CutPrefix(strings.TrimSpace(doc.Line(1)), goldenHeader)
}

func writeGolden(file string, obj map[string]any, inputs []string) error {
	data, err := yaml.Marshal(obj)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return safefile.File{
		Path: file, Inputs: inputs, Remedy: "name another file, or remove this one to have it written anew",
		Foreign: func(head []byte) string {
			if kind := (&unstructured.Unstructured{Object: obj}).GetKind(); !isGolden(file, head, kind) {
				return "is neither a golden file nor an exported " + kind
			}
			return ""
		},
	}.Write(append([]byte(goldenHeader+goldenVersion+"\n"), data...))
}

// isGolden tells a file that can be made again from a manifest that somebody wrote.
func isGolden(file string, content []byte, kind string) bool {
	docs, err := manifest.Parse(file, content)
	if err != nil || len(docs) != 1 {
		return false
	}
	if _, ours := versionOf(docs[0]); ours {
		return true
	}
	metadata, _ := docs[0].Object()["metadata"].(map[string]any)
	return docs[0].Kind == kind && slices.ContainsFunc(serverSetMetadata, func(field string) bool { return metadata[field] != nil })
}
