package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// ErrNoFiles is in the error for a folder or a glob that leads to nothing that is read.
var ErrNoFiles = errors.New("no manifest (.yaml, .yml or .json)")

// A finder turns paths and globs into a list of manifest files.
type finder struct {
	fsys      fs.FS
	identify  func(name string) string // gives all the names of a file the same identity
	recursive bool

	files  []string
	errs   []error
	taken  map[string]bool   // the identities of files and folders that are read
	passed map[string]string // names by identity; another route may still take them

	// These start afresh with each pattern.
	found   []string
	visited map[visit]bool
}

// A visit is a folder, with how many parts of the glob were left on entering it. Symbolic links can
// lead to the same visit again and again.
type visit struct {
	identity  string
	partsLeft int
}

func (f *finder) find(pattern string) {
	f.found, f.visited = nil, map[visit]bool{}
	errorsBefore, nothing := len(f.errs), ""
	switch info, err := fs.Stat(f.fsys, pattern); {
	case err == nil && info.IsDir():
		f.folder(pattern)
		nothing = "the folder has %w"
		if !f.recursive {
			nothing += " directly in it"
		}
	case err == nil:
		f.found = append(f.found, pattern)
	case isGlob(pattern):
		f.glob(pattern)
		nothing = "the pattern matches %w"
	default:
		f.errs = append(f.errs, fileError(pattern, err))
	}
	if len(f.found) == 0 && len(f.errs) == errorsBefore {
		f.errs = append(f.errs, fileError(pattern, fmt.Errorf(nothing, ErrNoFiles)))
	}
	slices.Sort(f.found)
	for _, name := range f.found {
		if identity := f.identify(name); !f.taken[identity] {
			f.taken[identity] = true
			f.files = append(f.files, name)
		}
	}
}

func (f *finder) folder(dir string) {
	if !f.firstVisit(dir, 0) {
		return
	}
	f.taken[f.identify(dir)] = true
	for _, entry := range f.list(dir) {
		name := join(dir, entry.Name())
		if isHidden(entry.Name()) || !f.recursive && f.isFolder(name, entry) {
			f.passOver(name)
		} else {
			f.meet(name)
		}
	}
}

// meet deals with something that a folder holds or a glob matches.
func (f *finder) meet(name string) {
	switch info, err := fs.Stat(f.fsys, name); {
	case err == nil && info.IsDir():
		f.folder(name)
	case !isManifestName(path.Base(name)):
		f.passOver(name)
	case err != nil:
		f.errs = append(f.errs, fileError(name, err))
	case info.Mode().IsRegular():
		f.found = append(f.found, name)
	default: // Opening a pipe that nobody writes to would block for ever.
		f.passOver(name)
	}
}

func (f *finder) glob(pattern string) {
	volume := filepath.VolumeName(pattern) // on Windows, a drive or a share
	parts := slices.DeleteFunc(strings.Split(pattern[len(volume):], "/"), func(part string) bool { return part == "" })
	for _, part := range parts {
		if _, err := path.Match(part, ""); err != nil {
			f.errs = append(f.errs, fileError(pattern, err))
			return
		}
	}
	if len(parts) > 0 && parts[len(parts)-1] == "**" {
		parts = append(parts, "*")
	}
	if path.IsAbs(pattern[len(volume):]) {
		f.match(filepath.ToSlash(volume)+"/", parts)
	} else {
		f.match(cmp.Or(volume, "."), parts)
	}
}

// match follows the remaining parts of a glob from a name that exists.
func (f *finder) match(name string, parts []string) {
	if len(parts) == 0 {
		f.meet(name)
		return
	}
	if info, err := fs.Stat(f.fsys, name); err != nil || !info.IsDir() || !f.firstVisit(name, len(parts)) {
		return
	}
	part, rest := parts[0], parts[1:]
	if part == "**" {
		f.match(name, rest)
		rest = parts
	} else if _, err := fs.Stat(f.fsys, join(name, part)); err == nil {
		f.match(join(name, part), rest)
		return
	} else if !isGlob(part) {
		if errors.Is(err, fs.ErrPermission) {
			f.errs = append(f.errs, fileError(join(name, part), err))
		}
		return
	}
	for _, entry := range f.list(name) {
		child := join(name, entry.Name())
		switch matches, _ := path.Match(part, entry.Name()); {
		case !matches, len(rest) > 0 && !f.isFolder(child, entry):
		case isHidden(entry.Name()) && !isHidden(part):
			f.passOver(child)
		default:
			f.match(child, rest)
		}
	}
}

func (f *finder) firstVisit(dir string, partsLeft int) bool {
	v := visit{f.identify(dir), partsLeft}
	first := !f.visited[v]
	f.visited[v] = true
	return first
}

func (f *finder) list(dir string) []fs.DirEntry {
	entries, err := fs.ReadDir(f.fsys, dir)
	if err != nil {
		problem := fileError(dir, err)
		// A glob can list a folder more than once.
		if !slices.ContainsFunc(f.errs, func(known error) bool { return known.Error() == problem.Error() }) {
			f.errs = append(f.errs, problem)
		}
	}
	return entries
}

func (f *finder) isFolder(name string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.IsDir()
	}
	info, err := fs.Stat(f.fsys, name)
	return err == nil && info.IsDir()
}

func (f *finder) passOver(name string) {
	if identity := f.identify(name); f.passed[identity] == "" {
		f.passed[identity] = name
	}
}

func isManifestName(base string) bool {
	switch base = strings.ToLower(base); base {
	case "kustomization.yaml", "kustomization.yml", "kustomizeconfig.yaml", "kustomizeconfig.yml":
		return false
	}
	return slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(base))
}

func isGlob(pattern string) bool { return strings.ContainsAny(pattern, "*?[") }

func isHidden(base string) bool { return strings.HasPrefix(base, ".") }

// join keeps dir as the user wrote it, where path.Join would clean it.
func join(dir, base string) string {
	if dir == "." {
		return base
	}
	return strings.TrimSuffix(dir, "/") + "/" + base
}
