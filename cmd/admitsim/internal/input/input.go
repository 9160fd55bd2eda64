// Package input reads the paths of a command line, where - is standard input.
package input

import (
	"errors"
	"io"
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

	stdin io.Reader
}

// NewReader returns a reader that takes - from stdin, once.
func NewReader(stdin io.Reader) *Reader { return &Reader{stdin: stdin} }

// Sources returns the sources of paths, in order. Beside an error it returns the others.
func (r *Reader) Sources(paths ...string) (sources []pipeline.Source, err error) {
	for len(paths) > 0 {
		// Files are read together, so that one which is reached twice is read once.
		end := len(paths)
		if i := slices.Index(paths, Stdin); i >= 0 {
			end = max(i, 1)
		}
		src, problem := r.source(paths[:end])
		if problem == nil {
			sources = append(sources, src)
		}
		err, paths = errors.Join(err, problem), paths[end:]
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
		r.PassedOver = slices.Compact(slices.Sorted(slices.Values(append(r.PassedOver, passed...))))
		return pipeline.Source(source.OfFiles(strings.Join(paths, ", "), func() manifest.Found { return found })), nil
	}
	if r.stdin == nil {
		return pipeline.Source{}, errors.New("- is given twice, and standard input can be read only once")
	}
	stdin := r.stdin
	r.stdin = nil
	read := sync.OnceValues(func() (manifest.Set, error) {
		docs, err := manifest.ReadPiped("<stdin>", stdin)
		return manifest.Set{Documents: docs}, err
	})
	return pipeline.Source(source.New("<stdin>", func([]*runtime.Scheme) (manifest.Set, error) { return read() })), nil
}

// Sources returns the sources of documents.
func Sources(docs []pipeline.Document) []pipeline.Source {
	sources := make([]pipeline.Source, len(docs))
	for i, doc := range docs {
		sources[i] = doc.Source
	}
	return sources
}
