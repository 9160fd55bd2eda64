package pipeline

import (
	"errors"
	"io"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
)

// Reader is the manifests in a stream, such as standard input. It is read to its end when
// the source is first used, and name is what positions call it. An object in the output of
// helm template is placed in the file that its Source comment names, with lines counted from there.
func Reader(name string, r io.Reader) Source {
	read := sync.OnceValues(func() ([]*manifest.Document, error) {
		if r == nil {
			return nil, errors.New("the reader of " + name + " is nil")
		}
		return manifest.ReadPiped(name, r)
	})
	return Source(source.New(name, func([]*runtime.Scheme) (manifest.Set, error) {
		docs, err := read()
		return manifest.Set{Documents: docs}, err
	}))
}

// Concat is the objects of several sources, in order.
func Concat(srcs ...Source) Source {
	srcs = slices.Clone(srcs)
	names := []string{"an empty list of sources"}
	for i, src := range srcs {
		names = append(names[:i], source.Source(src).Name())
	}
	return Source(source.New(strings.Join(names, ", "), func(schemes []*runtime.Scheme) (all manifest.Set, err error) {
		var errs []error
		for _, src := range srcs {
			set, err := source.Source(src).Read(schemes)
			all.Documents, errs = append(all.Documents, set.Documents...), append(errs, err)
		}
		return all, errors.Join(errs...)
	}))
}
