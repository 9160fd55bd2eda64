package manifest

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/admitsim/admitsim/internal/output/safefile"
)

// A Set is what was found under some paths.
type Set struct {
	// Documents are in the order of the paths, and for each path in the order of the files' names.
	Documents []*Document
}

// Found is the files that some paths lead to, not yet read.
type Found struct{ *finder }

// FindFiles finds files, the manifests directly in folders, and globs, where ** stands for any
// number of folders. A file that is reached twice counts once, and one that is named outright
// counts whatever its name. It is an error if a pattern leads to no manifest file.
func FindFiles(patterns ...string) Found {
	return found(&finder{fsys: hostFS{}, identify: safefile.Identity}, patterns, filepath.ToSlash)
}

// FindTree is like FindFiles, but also looks in the folders in folders, unless they are hidden.
func FindTree(paths ...string) Found {
	return found(&finder{fsys: hostFS{}, identify: safefile.Identity, recursive: true}, paths, filepath.ToSlash)
}

// FindFS is like FindFiles, but looks in fsys.
func FindFS(fsys fs.FS, patterns ...string) Found {
	if value := reflect.ValueOf(fsys); !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil() {
		return Found{&finder{errs: []error{&Error{Err: errors.New("the file system is nil")}}}}
	}
	return found(&finder{fsys: fsys, identify: path.Clean}, patterns, path.Clean)
}

func found(f *finder, patterns []string, clean func(string) string) Found {
	f.taken, f.passed = map[string]bool{}, map[string]string{}
	for _, pattern := range patterns {
		if pattern == "" {
			f.errs = append(f.errs, &Error{Err: errors.New("a path is empty")})
			continue
		}
		f.find(clean(pattern))
	}
	return Found{f}
}

// Names returns the names of the files, and the problems with the paths.
func (f Found) Names() ([]string, error) { return f.files, errors.Join(f.errs...) }

// Read reads the files. As with Parse, what could be read comes back beside the errors.
func (f Found) Read() (Set, error) {
	all := inParallel(f.files, f.readFile)
	return Set{Documents: all.documents}, errors.Join(slices.Concat(f.errs, all.errs)...)
}

// PassedOver names, sorted, the files and folders that were met in a folder or by a glob and are not read.
func (f Found) PassedOver() ([]string, error) {
	var names []string
	for identity, name := range f.passed {
		if !f.taken[identity] {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, errors.Join(f.errs...)
}

func (f *finder) readFile(name string) batch {
	data, err := readFrom(f.fsys, name, MaxFileSize)
	if err != nil {
		return batch{errs: []error{err}}
	}
	return parse(name, data)
}

// fileError names the file once, where the operating system's error would name it again.
func fileError(name string, err error) error {
	if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return &Error{Position{File: name}, err}
}

// hostFS is the operating system's files. Unlike os.DirFS, it takes absolute paths and "..".
type hostFS struct{}

func (hostFS) Open(name string) (fs.File, error)          { return os.Open(name) }
func (hostFS) Stat(name string) (fs.FileInfo, error)      { return os.Stat(name) }
func (hostFS) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }
