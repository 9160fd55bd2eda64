package manifest

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Except passes over the files that globs exclude.
func (f Found) Except(globs ...string) Found {
	exclusions, errs := ParseExclusions(globs)
	f.errs = append(f.errs, errs...)
	return f.Without(func(name string) bool {
		if !exclusions.Match(name) {
			return false
		}
		delete(f.taken, f.identify(name))
		f.passOver(name)
		return true
	})
}

// Without drops some files, which do not count as passed over.
func (f Found) Without(drop func(name string) bool) Found {
	f.files = slices.DeleteFunc(f.files, drop)
	return f
}

// Exclusions are globs that leave out files and folders. A glob may match from any folder
// down, unless it is absolute, and ** stands for any number of folders.
type Exclusions struct{ relative, absolute [][]string }

// ParseExclusions returns the globs that are well formed, and an error for each other.
func ParseExclusions(globs []string) (e Exclusions, errs []error) {
	for _, glob := range globs {
		switch _, err := path.Match(filepath.ToSlash(glob), ""); {
		case err != nil || glob == "":
			errs = append(errs, fileError(glob, errors.New("this is no glob that files can be left out by")))
		case filepath.IsAbs(glob) || strings.HasPrefix(glob, ".."): // it starts outside the working directory
			whole, _ := filepath.Abs(glob)
			e.absolute = append(e.absolute, partsOf(whole+"/**"))
		default:
			e.relative = append(e.relative, partsOf("**/"+glob+"/**"))
		}
	}
	return e, errs
}

// Match reports whether a glob matches a file or folder, or a folder above it.
func (e Exclusions) Match(name string) bool {
	return slices.ContainsFunc(e.relative, func(glob []string) bool { return matchParts(glob, partsOf(name)) }) ||
		slices.ContainsFunc(e.absolute, func(glob []string) bool {
			whole, _ := filepath.Abs(name)
			return matchParts(glob, partsOf(whole))
		})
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
