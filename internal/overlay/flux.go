package overlay

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/output/safefile"
)

// fluxSpec is the part of a Flux Kustomization that goes into the build.
type fluxSpec struct {
	TargetNamespace, NamePrefix, NameSuffix string
	Components                              []string
	IgnoreMissingComponents                 bool
	Patches                                 []types.Patch
	Images                                  []types.Image
	CommonMetadata                          struct{ Labels, Annotations map[string]string }
}

// readAsFlux returns the layer that Flux builds for a Kustomization: the folder's own, or else
// one of all its manifests, with what the Kustomization adds. It hands that to kustomize too.
func (b *builder) readAsFlux(o Overlay) (*layer, *fluxSpec, error) {
	var object struct{ Spec fluxSpec }
	if err := json.Unmarshal(o.Kustomization.JSON(), &object); err != nil {
		return nil, nil, explainShape(o.Kustomization, err)
	}
	l, spec := &layer{file: filepath.Join(o.Dir, konfig.DefaultKustomizationFileName())}, &object.Spec
	file, err := kustomizationIn(o.Dir)
	if err == nil {
		l, err = readLayer(file)
	} else {
		l.Resources, err = manifestsIn(o.Dir, o.Ignores)
	}
	if err != nil {
		return nil, nil, err
	}
	l.flux, l.own = o.Kustomization, map[string]int{"components": len(l.Components), "patches": len(l.Patches), "images": len(l.Images)}
	l.Namespace = cmp.Or(spec.TargetNamespace, l.Namespace)
	l.NamePrefix, l.NameSuffix = cmp.Or(spec.NamePrefix, l.NamePrefix), cmp.Or(spec.NameSuffix, l.NameSuffix)
	l.Patches = append(l.Patches, spec.Patches...)
	for _, component := range spec.Components {
		if _, err := os.Stat(l.resolve(component)); err == nil || !spec.IgnoreMissingComponents {
			l.Components = append(l.Components, component)
		}
	}
	for _, image := range spec.Images {
		if i := slices.IndexFunc(l.Images, func(own types.Image) bool { return own.Name == image.Name }); i >= 0 {
			own := &l.Images[i]
			own.NewName, own.NewTag, own.Digest = cmp.Or(image.NewName, own.NewName), cmp.Or(image.NewTag, own.NewTag), cmp.Or(image.Digest, own.Digest)
		} else {
			l.Images = append(l.Images, image)
		}
	}
	edited := l.Kustomization
	if len(edited.Resources) == 0 { // which kustomize would refuse as empty
		edited.BuildMetadata = append(edited.BuildMetadata, types.OriginAnnotations)
	}
	b.disk.made[safefile.Identity(l.file)], err = json.Marshal(edited)
	return l, spec, err
}

// manifestsIn lists the YAML files below a folder, and in place of their files the folders with a kustomization.
func manifestsIn(dir string, ignores func(path string) bool) (resources []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		switch {
		case err != nil:
			return &manifest.Error{Position: manifest.Position{File: path}, Err: errors.Unwrap(err)}
		case name == ".":
		case entry.IsDir() && ignores(path):
			return fs.SkipDir
		case entry.IsDir():
			if _, err := kustomizationIn(path); err == nil {
				resources = append(resources, "./"+name)
				return fs.SkipDir
			}
		case (strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml")) && !ignores(path):
			resources = append(resources, "./"+name)
		}
		return nil
	})
	return resources, err
}

// addMetadata does what Flux does with commonMetadata after the build.
func (s *fluxSpec) addMetadata(built *manifest.Document) *manifest.Document {
	if s == nil || len(s.CommonMetadata.Labels)+len(s.CommonMetadata.Annotations) == 0 {
		return built
	}
	object := built.Object()
	for field, added := range map[string]map[string]string{"labels": s.CommonMetadata.Labels, "annotations": s.CommonMetadata.Annotations} {
		for key, value := range added {
			_ = unstructured.SetNestedField(object, value, "metadata", field, key) // what is mistyped is for the server to refuse
		}
	}
	return built.Rewritten(object)
}
