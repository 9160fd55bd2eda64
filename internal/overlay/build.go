// Package overlay finds and builds kustomizations, offline and with positions.
package overlay

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
)

// An Overlay is a folder with a kustomization.
type Overlay struct {
	Dir string
	// OutsideFiles lets it name files that are not in its folder or below, as Flux does.
	OutsideFiles bool
}

// Source is the overlay's objects, which are built when it is first used.
func (o Overlay) Source() source.Source {
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionUnspecified // as the command has it
	if o.OutsideFiles {
		options.LoadRestrictions = types.LoadRestrictionsNone
	}
	built := sync.OnceValues(func() ([]*manifest.Document, error) { return (&builder{options: options}).build(o.Dir) })
	return source.New(o.Dir, func([]*runtime.Scheme) (manifest.Set, error) {
		docs, err := built()
		return manifest.Set{Documents: slices.Clone(docs)}, err
	})
}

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
		if !slices.Contains(konfig.RecognizedKustomizationFileNames(), path.Base(name)) {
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

// build reads the whole tree before kustomize may, since kustomize fetches what it is told to.
func (b *builder) build(dir string) ([]*manifest.Document, error) {
	root, err := b.read(dir, manifest.Position{File: dir})
	if err != nil {
		return nil, err
	}
	objects, err := b.run(dir)
	if err != nil {
		if before, _, quotes := strings.Cut(err.Error(), "line ["); quotes && strings.Contains(err.Error(), "has invalid utf8 bytes") {
			err = errors.New(before + "a line is not UTF-8") // kustomize quotes it, and it may hold a Secret's value
		}
		return nil, &manifest.Error{Position: root.doc.Position(), Err: root.masker().Error(fmt.Errorf("kustomize: %w", err))}
	}
	origins := indexOrigins(root)
	docs := make([]*manifest.Document, len(objects))
	for i, object := range objects {
		built, err := manifest.FromJSON(root.doc.Position().File, object)
		if err != nil {
			return nil, err
		}
		docs[i] = origins.place(built)
	}
	return docs, nil
}

// building guards the OpenAPI schema, which kustomize keeps for the whole process.
var building sync.Mutex

// run returns each object as JSON.
func (b *builder) run(dir string) (objects [][]byte, err error) {
	building.Lock()
	defer building.Unlock()
	if b.setsSchema {
		defer openapi.ResetOpenAPI()
	}
	defer func() {
		if value := recover(); value != nil { // as it does for some malformed objects
			err = fmt.Errorf("it panicked: %v", value)
		}
	}()
	if dir, err = filepath.Abs(dir); err != nil { // which cannot be taken for a repository
		return nil, err
	}
	built, err := krusty.MakeKustomizer(b.options).Run(filesys.MakeFsOnDisk(), dir)
	if err != nil {
		return nil, err
	}
	for _, resource := range built.Resources() {
		object, err := resource.MarshalJSON()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", resource.CurId(), err)
		}
		objects = append(objects, object)
	}
	return objects, nil
}
