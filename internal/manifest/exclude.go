package manifest

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Except passes over the files that a glob matches, or whose folder it does. A glob may match
// from any folder down, unless it is absolute, and ** stands for any number of folders.
func (f Found) Except(globs ...string) Found {
	for _, glob := range globs {
		if _, err := path.Match(filepath.ToSlash(glob), ""); err != nil || glob == "" {
			f.errs = append(f.errs, fileError(glob, errors.New("this is no glob that files can be left out by")))
			continue
		}
		f.files = slices.DeleteFunc(f.files, func(name string) bool {
			if !Excludes(glob, name) {
				return false
			}
			delete(f.taken, f.identify(name))
			f.passOver(name)
			return true
		})
	}
	return f
}

// Excludes reports whether a glob matches a file or folder, or a folder above it.
func Excludes(glob, name string) bool {
	pattern := "**/" + glob
	// A glob that starts outside the working directory is compared with absolute paths.
	if filepath.IsAbs(glob) || strings.HasPrefix(glob, "..") {
		pattern, _ = filepath.Abs(glob)
		name, _ = filepath.Abs(name)
	}
	return matchParts(partsOf(pattern+"/**"), partsOf(name))
}

func partsOf(name string) []string { return strings.Split(path.Clean(filepath.ToSlash(name)), "/") }

func matchParts(glob, name []string) bool {
	switch {
	case len(glob) == 0:
		return len(name) == 0
	case glob[0] == "**":
		return matchParts(glob[1:], name) || len(name) > 0 && matchParts(glob, name[1:])
	case len(name) == 0:
		return false
	}
	matches, _ := path.Match(glob[0], name[0])
	return matches && matchParts(glob[1:], name[1:])
}
