// Package input reads the paths of a command line, where - is standard input.
package input

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/admitsim/admitsim/pipeline"
)

const (
	// Stdin is the path that stands for standard input.
	Stdin = "-"
	// maxStdin is a byte over the limit on a file, so that the parser refuses a longer stream.
	maxStdin = 256<<20 + 1
)

// A Reader reads manifests from files, folders with their subfolders, globs and standard input.
type Reader struct {
	// PassedOver collects what was met in folders and not read.
	PassedOver []string

	stdin io.Reader
}

// NewReader returns a reader that takes - from stdin, once.
func NewReader(stdin io.Reader) *Reader { return &Reader{stdin: stdin} }

// Read returns the objects under paths, in order. Beside an error it returns those
// that could be read.
func (r *Reader) Read(paths ...string) ([]pipeline.Document, error) {
	i := slices.Index(paths, Stdin)
	if i < 0 {
		return r.readFiles(paths)
	}
	before, errBefore := r.readFiles(paths[:i])
	piped, errPiped := r.readStdin()
	after, errAfter := r.Read(paths[i+1:]...)
	return slices.Concat(before, piped, after), errors.Join(errBefore, errPiped, errAfter)
}

func (r *Reader) readStdin() ([]pipeline.Document, error) {
	if r.stdin == nil {
		return nil, errors.New("- is given twice, and standard input can be read only once")
	}
	data, err := io.ReadAll(io.LimitReader(r.stdin, maxStdin))
	if r.stdin = nil; err != nil {
		return nil, fmt.Errorf("reading standard input: %w", err)
	}
	return pipeline.Bytes("<stdin>", data).Documents()
}

func (r *Reader) readFiles(paths []string) ([]pipeline.Document, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	docs, err := pipeline.Tree(paths...).Documents()
	// A file passes nothing over, and may be a pipe that cannot be opened again.
	if searched := slices.DeleteFunc(slices.Clone(paths), isFile); len(searched) > 0 {
		passed, _ := pipeline.Tree(searched...).PassedOver() // err has the same problems
		r.PassedOver = append(r.PassedOver, slices.DeleteFunc(passed, func(name string) bool { return slices.Contains(paths, name) })...)
		slices.Sort(r.PassedOver)
		r.PassedOver = slices.Compact(r.PassedOver)
	}
	return docs, err
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// Sources returns the sources of documents.
func Sources(docs []pipeline.Document) []pipeline.Source {
	sources := make([]pipeline.Source, len(docs))
	for i, doc := range docs {
		sources[i] = doc.Source
	}
	return sources
}
