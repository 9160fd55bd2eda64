package overlay

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace/secret"
)

// A layer is one kustomization, with what it takes in.
type layer struct {
	types.Kustomization
	doc *manifest.Document

	objects           []*manifest.Document
	bases, components []*layer
	patches           []patch
}

// A builder reads the layers of one overlay.
type builder struct {
	options *krusty.Options
	// open are the kustomizations that are being read, the outermost first.
	open       []os.FileInfo
	setsSchema bool
}

func readLayer(file string) (*layer, error) {
	data, _, err := manifest.ReadText(file)
	if err != nil {
		return nil, err
	}
	l := &layer{}
	if l.doc, err = manifest.ParseFragment(filepath.ToSlash(file), data); err != nil {
		return nil, err
	}
	if err := l.Unmarshal(data); err != nil {
		return nil, &manifest.Error{Position: l.doc.Position(), Err: err}
	}
	return l, nil
}

// read returns the layer in a folder, which is named at from.
func (b *builder) read(dir string, from manifest.Position) (*layer, error) {
	file, err := kustomizationIn(dir)
	if err != nil {
		return nil, &manifest.Error{Position: from, Err: err}
	}
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(b.open, func(open os.FileInfo) bool { return os.SameFile(open, info) }) {
		return nil, &manifest.Error{Position: from, Err: fmt.Errorf("%s takes in itself", file)}
	}
	b.open = append(b.open, info)
	defer func() { b.open = b.open[:len(b.open)-1] }()

	l, err := readLayer(file)
	if err != nil {
		return nil, err
	}
	b.setsSchema = b.setsSchema || len(l.OpenAPI) > 0
	if err := l.refuseOutsideWork(); err != nil {
		return nil, err
	}
	var errs []error
	for _, e := range l.entries("resources", "bases") {
		errs = append(errs, b.readResource(l, e.text, e.at))
	}
	for _, e := range l.entries("components") {
		component, err := b.read(l.resolve(e.text), e.at)
		l.components, errs = append(l.components, component), append(errs, err)
	}
	errs = append(errs, b.refusePlugins(l), l.refuseLargeFiles())
	l.patches = l.readPatches()
	return l, errors.Join(errs...)
}

func (b *builder) readResource(l *layer, name string, at manifest.Position) error {
	switch info, err := os.Stat(l.resolve(name)); {
	case err != nil:
		return &manifest.Error{Position: at, Err: fmt.Errorf("%s: %w", name, errors.Unwrap(err))}
	case info.IsDir():
		base, err := b.read(l.resolve(name), at)
		l.bases = append(l.bases, base)
		return err
	}
	set, err := manifest.FindFiles(l.resolve(name)).Read()
	l.objects = append(l.objects, set.Documents...)
	return err
}

// refuseLargeFiles spares kustomize from making several copies of what no server would take.
func (l *layer) refuseLargeFiles() (err error) {
	check := func(list string, i int, sources types.KvPairSources) {
		for _, source := range slices.Concat(sources.FileSources, sources.EnvSources) {
			name := source[strings.Index(source, "=")+1:]
			if info, _ := os.Stat(l.resolve(name)); info != nil && info.Size() > api.MaxRequestBytes {
				err = &manifest.Error{Position: l.at(list, i), Err: fmt.Errorf("%s is too large: the API server's limit for a request is %d MiB", name, api.MaxRequestBytes>>20)}
			}
		}
	}
	for i, generator := range l.ConfigMapGenerator {
		check("configMapGenerator", i, generator.KvPairSources)
	}
	for i, generator := range l.SecretGenerator {
		check("secretGenerator", i, generator.KvPairSources)
	}
	return err
}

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
	dir := filepath.Dir(l.doc.Position().File)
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
	position, _ := l.doc.Locate(path)
	return position
}

// masker hides the values of the tree's Secrets, which an error of kustomize's may quote.
func (l *layer) masker() *secret.Masker { return secret.In(l.withSecrets()...) }

func (l *layer) withSecrets() []*manifest.Document {
	docs := slices.Clone(l.objects)
	for _, p := range l.patches {
		docs = append(docs, p.doc)
	}
	for _, generator := range l.SecretGenerator {
		for _, literal := range generator.LiteralSources {
			value := literal[strings.Index(literal, "=")+1:]
			doc, _ := manifest.FromValue("", map[string]any{"apiVersion": "v1", "kind": "Secret", "stringData": map[string]any{"literal": value}})
			docs = append(docs, doc)
		}
	}
	for _, below := range slices.Concat(l.bases, l.components) {
		docs = append(docs, below.withSecrets()...)
	}
	return docs
}
