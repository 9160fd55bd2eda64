// Package overlay finds and builds kustomizations, offline and with positions.
package overlay

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
)

// An Overlay is a folder to build.
type Overlay struct {
	Dir string
	// AsFlux lets it name files that are not in its folder or below, and files that SOPS has encrypted.
	AsFlux bool
	// Kustomization is the Flux Kustomization whose path is Dir, or nil. With one, the folder needs
	// no kustomization of its own, and Ignores says which of its files Flux does not get to see.
	Kustomization *manifest.Document
	Ignores       func(path string) bool
}

// Built is the result of a build.
type Built struct {
	Documents []*manifest.Document
	// Reached has the identities of the folders and the manifests that were read, even if the build failed.
	Reached []string
}

// Source is the overlay's objects, which are built when it is first used.
func (o Overlay) Source() source.Source {
	build := sync.OnceValues(o.Build)
	return source.New(o.Dir, func([]*runtime.Scheme) (manifest.Set, error) {
		built, err := build()
		return manifest.Set{Documents: slices.Clone(built.Documents)}, err
	})
}

// Build builds the overlay.
func (o Overlay) Build() (Built, error) {
	b := &builder{
		options: krusty.MakeDefaultOptions(), layers: map[string]*layer{},
		disk: &disk{FileSystem: filesys.MakeFsOnDisk(), decrypts: o.AsFlux, uses: map[string]use{}, made: map[string][]byte{}},
	}
	b.options.Reorder = krusty.ReorderOptionUnspecified // as the command has it
	if o.AsFlux {
		b.options.LoadRestrictions = types.LoadRestrictionsNone
	}
	docs, err := b.build(o)
	return Built{docs, slices.AppendSeq(slices.Collect(maps.Keys(b.layers)), maps.Keys(b.disk.uses))}, err
}

// build reads the whole tree before kustomize may, since kustomize fetches what it is told to.
func (b *builder) build(o Overlay) (docs []*manifest.Document, err error) {
	var (
		root *layer
		spec *fluxSpec
	)
	if o.Kustomization == nil {
		root, err = b.read(o.Dir, manifest.Position{File: o.Dir})
	} else if root, spec, err = b.readAsFlux(o); err == nil {
		err = b.readBelow(root, root.position())
	}
	if err != nil {
		return nil, err
	}
	objects, err := b.run(o.Dir)
	if b.disk.refusal != nil {
		return nil, b.disk.refusal
	} else if err != nil {
		return nil, b.explain(root, err)
	}
	origins := indexOrigins(root)
	for _, object := range objects {
		built, err := manifest.FromJSON(root.position().File, object)
		if err != nil {
			return nil, err
		}
		docs = append(docs, origins.place(spec.addMetadata(markEncrypted(built))))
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
	built, err := krusty.MakeKustomizer(b.options).Run(b.disk, dir)
	if err != nil {
		return nil, err
	}
	for _, resource := range built.Resources() {
		object, err := resource.MarshalJSON()
		if err != nil {
			return nil, err
		}
		objects = append(objects, object)
	}
	return objects, nil
}
