// Package input reads the paths of a command line, where - is standard input.
package input

import (
	"errors"
	"io"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/pipeline"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// A Reader reads manifests from files, folders with their subfolders, globs and standard input.
type Reader struct {
	// PassedOver collects what was met in folders and not read.
	PassedOver []string
	// Excluded are the globs of the files and folders to pass over.
	Excluded []string

	// FindCharts places what Helm has rendered in the charts below the working folder.
	FindCharts bool

	stdin io.Reader
}

// NewReader returns a reader that takes - from stdin, once.
func NewReader(stdin io.Reader) *Reader { return &Reader{stdin: stdin} }

// Groups yields standard input alone, and the paths around it together, so that a file which is reached twice is read once.
func Groups(paths []string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for len(paths) > 0 {
			end := len(paths)
			if i := slices.Index(paths, Stdin); i >= 0 {
				end = max(i, 1)
			}
			if !yield(paths[:end]) {
				return
			}
			paths = paths[end:]
		}
	}
}

// Name is what messages call a group of paths.
func Name(group []string) string {
	if group[0] == Stdin {
		return "<stdin>"
	}
	return strings.Join(group, ", ")
}

// Sources returns the sources of paths, in order. Beside an error it returns the others.
func (r *Reader) Sources(paths ...string) (sources []pipeline.Source, err error) {
	for group := range Groups(paths) {
		src, problem := r.source(group)
		if err = errors.Join(err, problem); problem == nil {
			sources = append(sources, src)
		}
	}
	return sources, err
}

// Read returns the objects under paths, in order. Beside an error it returns those
// that could be read.
func (r *Reader) Read(paths ...string) ([]pipeline.Document, error) {
	sources, err := r.Sources(paths...)
	if len(sources) == 0 {
		return nil, err
	}
	docs, unreadable := pipeline.Concat(sources...).Documents()
	return docs, errors.Join(unreadable, err)
}

// Source returns the source of one path.
func (r *Reader) Source(path string) (pipeline.Source, error) { return r.source([]string{path}) }

// source takes standard input alone, or any other paths.
func (r *Reader) source(paths []string) (pipeline.Source, error) {
	if paths[0] != Stdin {
		found := manifest.FindTree(paths...).Except(r.Excluded...)
		passed, _ := found.PassedOver() // reading the files gives the same error
		r.PassOver(passed)
		return pipeline.Source(source.OfFiles(Name(paths), func() manifest.Found { return found })), nil
	}
	read, err := r.takeStdin()
	return pipeline.Source(source.New(Name(paths), func([]*runtime.Scheme) (manifest.Set, error) {
		docs, err := read()
		return manifest.Set{Documents: docs}, err
	})), err
}

// PassOver adds to PassedOver.
func (r *Reader) PassOver(names []string) {
	r.PassedOver = slices.Compact(slices.Sorted(slices.Values(append(r.PassedOver, names...))))
}

// ReadStdin returns the objects of standard input.
func (r *Reader) ReadStdin() ([]*manifest.Document, error) {
	read, err := r.takeStdin()
	if err != nil {
		return nil, err
	}
	return read()
}

func (r *Reader) takeStdin() (read func() ([]*manifest.Document, error), err error) {
	stdin, fileOf := r.stdin, func(template string) string { return template }
	if r.stdin = nil; stdin == nil {
		return nil, errors.New("- is given twice, and standard input can be read only once")
	}
	if r.FindCharts {
		fileOf = templateFinder()
	}
	return sync.OnceValues(func() ([]*manifest.Document, error) { return manifest.ReadPiped(Name([]string{Stdin}), stdin, fileOf) }), nil
}

// Sources returns the sources of documents.
func Sources(docs []pipeline.Document) []pipeline.Source {
	sources := make([]pipeline.Source, len(docs))
	for i, doc := range docs {
		sources[i] = doc.Source
	}
	return sources
}

var globSyntax = regexp.MustCompile(`[*?[]`)

// Exclude passes over one file or folder, and no other of its name.
func (r *Reader) Exclude(path string) {
	absolute, _ := filepath.Abs(path) // without a working directory, no path can be read
	r.Excluded = append(slices.Clip(r.Excluded), globSyntax.ReplaceAllString(absolute, "[$0]"))
}
