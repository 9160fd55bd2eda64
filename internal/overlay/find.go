package overlay

import (
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/output/safefile"
)

// Find returns the folders with a kustomization that paths or globs lead to, in which **
// stands for any number of folders. A glob passes over components, and over the folders that
// except leaves out. A pattern that leads to no folder is an
// error, beside which the others' folders are returned.
func Find(patterns []string, except ...string) (dirs []string, err error) {
	for _, pattern := range patterns {
		found, problem := overlaysAt(pattern, except)
		if problem != nil {
			err = errors.Join(err, &manifest.Error{Position: manifest.Position{File: pattern}, Err: problem})
		}
		for _, dir := range found {
			if !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs, err
}

func overlaysAt(pattern string, except []string) (dirs []string, err error) {
	if _, err = kustomizationIn(pattern); err == nil {
		return []string{filepath.Clean(pattern)}, nil
	}
	exclusions, malformed := manifest.ParseExclusions(except)
	if malformed != nil {
		return nil, errors.Join(malformed...)
	}
	// A search for manifests lists kustomize's own files among those that it passes over.
	names, _ := manifest.FindFiles(pattern + "/[kK]ustomization*").PassedOver()
	for _, name := range names {
		if !IsKustomization(name) {
			continue
		}
		dir := filepath.Dir(name)
		if exclusions.Match(dir) {
			err = errors.New("each overlay that it matches is left out")
		} else if l, unreadable := readLayer(name); unreadable != nil || l.Kind != types.ComponentKind {
			dirs = append(dirs, dir)
		}
	}
	if len(dirs) == 0 {
		return nil, err
	}
	return dirs, nil
}

func kustomizationIn(dir string) (string, error) {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && !info.IsDir() {
			return filepath.Join(dir, name), nil
		}
	}
	return "", errors.New("no folder with a kustomization.yaml is there")
}

// IsKustomization reports whether a file has one of the names that kustomize looks for.
func IsKustomization(file string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), path.Base(file))
}

// An Outline is what a kustomization says without being built.
type Outline struct {
	IsComponent bool
	// Names are the identities of the files and folders that it takes in.
	Names []string
}

// OutlineOf reads the kustomization in a folder. One that cannot be read names nothing, and its build says why.
func OutlineOf(dir string) (o Outline) {
	file, err := kustomizationIn(dir)
	if err != nil {
		return o
	}
	l, err := readLayer(file)
	if err != nil {
		return o
	}
	o.IsComponent = l.Kind == types.ComponentKind
	for _, e := range l.entries(pathLists...) {
		o.Names = append(o.Names, safefile.Identity(l.resolve(e.text)))
	}
	walk(nil, l.doc.Object(), func(path fieldref.Path, value any) {
		if text, isText := value.(string); isText && namesFile(path) {
			o.Names = append(o.Names, safefile.Identity(l.resolve(text[strings.Index(text, "=")+1:])))
		}
	})
	return o
}

// walk visits each value below one of decoded JSON, in a fixed order.
func walk(path fieldref.Path, value any, visit func(fieldref.Path, any)) {
	if len(path) > 0 {
		visit(path, value)
	}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			walk(path.At(i), item, visit)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			walk(path.Child(key), value[key], visit)
		}
	}
}
