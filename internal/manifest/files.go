package manifest

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// A Set is what was found under some paths.
type Set struct {
	// Documents are in the order of the paths, and for each path in the order of the files' names.
	Documents []*Document
	// PassedOver names, sorted, the files and folders that were met in a folder or by a glob and not read.
	PassedOver []string
}

// ReadFiles reads files, the manifests directly in folders, and globs, where ** stands for any
// number of folders. A file that is reached twice is read once, and one that is named outright is
// read whatever its name. It is an error if a pattern leads to no manifest file. As with Parse, what
// could be read comes back beside the errors.
func ReadFiles(patterns ...string) (Set, error) {
	return (&finder{fsys: hostFS{}, identify: hostIdentity}).read(patterns, filepath.ToSlash)
}

// ReadTree is like ReadFiles, but also reads the folders in folders, unless they are hidden.
func ReadTree(paths ...string) (Set, error) {
	return (&finder{fsys: hostFS{}, identify: hostIdentity, recursive: true}).read(paths, filepath.ToSlash)
}

// ReadFS is like ReadFiles, but reads from fsys.
func ReadFS(fsys fs.FS, patterns ...string) (Set, error) {
	return (&finder{fsys: fsys, identify: path.Clean}).read(patterns, path.Clean)
}

func (f *finder) findAll(patterns []string, clean func(string) string) {
	f.taken, f.passed = map[string]bool{}, map[string]string{}
	for _, pattern := range patterns {
		if pattern == "" {
			f.errs = append(f.errs, &Error{Err: errors.New("a path is empty")})
			continue
		}
		f.find(clean(pattern))
	}
}

func (f *finder) read(patterns []string, clean func(string) string) (Set, error) {
	f.findAll(patterns, clean)
	all := batch{errs: f.errs}
	all.add(inParallel(f.files, f.readFile))
	set := Set{Documents: all.documents}
	for identity, name := range f.passed {
		if !f.taken[identity] {
			set.PassedOver = append(set.PassedOver, name)
		}
	}
	slices.Sort(set.PassedOver)
	return set, errors.Join(all.errs...)
}

func (f *finder) readFile(name string) batch {
	opened, err := f.fsys.Open(name)
	if err != nil {
		return batch{errs: []error{fileError(name, err)}}
	}
	defer opened.Close()
	if info, err := opened.Stat(); err == nil && info.Size() > MaxFileSize {
		return batch{errs: []error{fileError(name, errTooLarge)}}
	}
	return read(name, opened)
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

// hostIdentity returns the same string for all the paths to a file. A path that cannot be
// resolved, such as that of a pipe, stands for itself.
func hostIdentity(name string) string {
	if !filepath.IsAbs(name) {
		if dir, err := os.Getwd(); err == nil {
			// Not filepath.Join, which would take "link/.." away before the link is followed.
			name = dir + string(filepath.Separator) + name
		}
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	return name
}
