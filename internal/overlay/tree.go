package overlay

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/output/safefile"
)

// A layer is one kustomization, with what it takes in.
type layer struct {
	types.Kustomization
	file string
	// doc is nil if Flux makes the file.
	doc *manifest.Document
	// flux is the Flux Kustomization that adds to some lists, and own says how long those were before.
	flux *manifest.Document
	own  map[string]int

	objects           []*manifest.Document
	bases, components []*layer
	patches           []patch
}

// A builder reads the layers of one overlay.
type builder struct {
	options *krusty.Options
	disk    *disk
	// layers are those that were read, by the identity of their folder. open are those that are being read.
	layers     map[string]*layer
	open       []string
	setsSchema bool
}

func readLayer(file string) (*layer, error) {
	data, err := manifest.ReadFile(filepath.ToSlash(file), manifest.MaxFileSize)
	if err != nil {
		return nil, err
	}
	l := &layer{file: file}
	if l.doc, err = manifest.ParseFragment(filepath.ToSlash(file), data); err != nil {
		return nil, err
	}
	if err := l.Unmarshal(data); err != nil {
		return nil, explainShape(l.doc, err)
	}
	return l, nil
}

// read returns the layer in a folder, which is named at from.
func (b *builder) read(dir string, from manifest.Position) (*layer, error) {
	file, err := kustomizationIn(dir)
	if err != nil {
		return nil, &manifest.Error{Position: from, Err: err}
	}
	l, err := readLayer(file)
	if err != nil {
		b.willRead(dir, asItIs)
		return nil, err
	}
	return l, b.readBelow(l, from)
}

// readBelow reads what a layer takes in.
func (b *builder) readBelow(l *layer, from manifest.Position) error {
	dir := safefile.Identity(filepath.Dir(l.file))
	if slices.Contains(b.open, dir) {
		return &manifest.Error{Position: from, Err: fmt.Errorf("%s takes in itself", l.file)}
	}
	b.layers[dir], b.open = l, append(b.open, dir)
	defer func() { b.open = b.open[:len(b.open)-1] }()

	b.willRead(l.file, asItIs)
	if b.setsSchema = b.setsSchema || len(l.OpenAPI) > 0; l.OpenAPI["path"] != "" {
		b.willRead(l.resolve(l.OpenAPI["path"]), asItIs) // a cluster's schemas are larger than any object
	}
	errs := []error{l.refuseOutsideWork()}
	for _, e := range l.entries("resources", "bases") {
		if !isRemote(e.text) {
			errs = append(errs, b.readResource(l, e.text, e.at))
		}
	}
	for _, e := range l.entries("components") {
		if !isRemote(e.text) {
			component, err := b.read(l.resolve(e.text), e.at)
			l.components, errs = append(l.components, component), append(errs, err)
		}
	}
	for _, g := range l.generators() {
		errs = append(errs, b.checkGenerator(l, g))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	l.patches = l.readPatches()
	return b.refusePlugins(l)
}

func (b *builder) readResource(l *layer, name string, at manifest.Position) error {
	switch info, err := os.Stat(l.resolve(name)); {
	case err != nil:
		return &manifest.Error{Position: at, Err: fmt.Errorf("%s: %w", withoutCredentials(name), errors.Unwrap(err))}
	case info.IsDir():
		base, err := b.read(l.resolve(name), at)
		l.bases = append(l.bases, base)
		return err
	}
	b.willRead(l.resolve(name), asItIs)
	set, err := manifest.FindFiles(l.resolve(name)).Read()
	l.objects = append(l.objects, set.Documents...)
	return err
}

// pathLists are the lists of a kustomization whose items are paths.
var pathLists = []string{"resources", "bases", "components", "generators", "transformers", "validators", "crds", "configurations"}

// An entry is an item of one of a kustomization's lists of paths.
type entry struct {
	text string
	at   manifest.Position
}

func (l *layer) entries(keys ...string) (entries []entry) {
	lists := map[string][]string{
		"resources": l.Resources, "components": l.Components, "generators": l.Generators, "transformers": l.Transformers,
		"validators": l.Validators, "crds": l.Crds, "configurations": l.Configurations,
		"bases": l.Bases, //nolint:staticcheck // kustomize still reads it
	}
	for _, key := range keys {
		for i, text := range lists[key] {
			entries = append(entries, entry{text, l.at(key, i)})
		}
	}
	return entries
}

// resolve returns a path in the kustomization as one from the working directory.
func (l *layer) resolve(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	// kustomize starts from where a link leads, which matters to a path that goes up.
	dir := filepath.Dir(l.file)
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	return filepath.Join(dir, name)
}

// at returns where an item of one of the kustomization's lists is written, or a key of that item.
func (l *layer) at(list string, item int, keys ...string) manifest.Position {
	path := fieldref.Path{}.Child(list).At(item)
	for _, key := range keys {
		path = path.Child(key)
	}
	position, _ := l.locate(path)
	return position
}

// locate finds a key of the kustomization, which a Flux Kustomization may have set.
func (l *layer) locate(path fieldref.Path) (manifest.Position, bool) {
	if l.flux == nil {
		return l.doc.Locate(path)
	}
	inSpec := slices.Concat(fieldref.Path{}.Child("spec"), path)
	if own, added := l.own[path[0].Key]; added && path[1].Index >= own {
		inSpec[2].Index -= own
	} else if added {
		return l.doc.Locate(path)
	} else if path[0].Key == "namespace" {
		inSpec[1].Key = "targetNamespace"
	}
	if at, exact := l.flux.Locate(inSpec); exact || l.doc == nil {
		return at, exact
	}
	return l.doc.Locate(path)
}

func (l *layer) position() manifest.Position {
	if l.doc == nil {
		return l.flux.Position()
	}
	return l.doc.Position()
}
