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
		// A glob that starts outside the working directory is compared with absolute paths.
		pattern, whole := "**/"+glob, func(name string) (string, error) { return name, nil }
		if filepath.IsAbs(glob) || strings.HasPrefix(glob, "..") {
			pattern, _ = filepath.Abs(glob)
			whole = filepath.Abs
		}
		f.files = slices.DeleteFunc(f.files, func(name string) bool {
			if compared, _ := whole(name); !matchParts(partsOf(pattern+"/**"), partsOf(compared)) {
				return false
			}
			delete(f.taken, f.identify(name))
			f.passOver(name)
			return true
		})
	}
	return f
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
