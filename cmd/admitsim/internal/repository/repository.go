// Package repository reads the paths of a check as a client would deploy them. A folder with a
// kustomization is built (folders.go), and for Flux its Kustomizations are followed (flux.go).
// Each deployment then gets what it needs of the others (share.go), and its old objects (old.go).
package repository

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/input"
	"github.com/admitsim/admitsim/internal/deploy"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/overlay"
	"github.com/admitsim/admitsim/pipeline"
)

// A Reader reads a repository. Load comes first, since the inputs may take variables from it.
type Reader struct {
	*input.Reader
	// Namespace is that of the objects which name none.
	Namespace string
	// Flux says that Flux is the client, and Vars are the variables that only its cluster has.
	Flux bool
	Vars map[string]string
	// ArgoCD says that Argo CD is the client, to which a folder is an application unless it is told otherwise.
	ArgoCD bool
	// Deploy is shared by all deployments. It says what Flux does with each object.
	Deploy deploy.Origins

	loaded []*manifest.Document
	// entries has the folder of each first Kustomization among the inputs, and the root of its repository.
	entries map[string]string
	// noManifests and unlisted are files that were left out. foreign names Kustomizations that were.
	noManifests, unlisted, foreign []string
}

// A Deployment is objects that go to one cluster.
type Deployment struct {
	// Dir is the overlay, or the folder of Flux's first Kustomizations. It is empty for plain manifests.
	Dir  string
	Docs []*manifest.Document
	// Err is what could not be read.
	Err error
	// Followed says that it is a tree of Flux Kustomizations.
	Followed bool
	// Old are the objects that are deployed, of which it leaves Spared to other deployments.
	Old    []*manifest.Document
	Spared sets.Set[*manifest.Document]
	// Borrowed are objects of other deployments that bear on its own.
	Borrowed []*manifest.Document

	// alone is set for an overlay of -k.
	alone bool
	// reached has the identities of the folders and the files that it is built from.
	reached []string
}

// Source returns a source of documents, and of the error that came with them.
func Source(name string, docs []*manifest.Document, err error) pipeline.Source {
	return pipeline.Source(source.New(name, func([]*runtime.Scheme) (manifest.Set, error) { return manifest.Set{Documents: docs}, err }))
}

// Check prepares the check of a deployment.
func (r *Reader) Check(ctx context.Context, d *Deployment, opts []check.Option) (*check.Check, error) {
	opts = append(slices.Clone(opts), check.Option(deploy.NewOption(func(o *deploy.Options) {
		o.Repository = deploy.Repository{Origins: r.Deploy, Borrowed: d.Borrowed, Spared: d.Spared}
	})))
	if len(r.loaded) > 0 {
		opts = append(opts, check.Load(Source("--load", r.loaded, nil)))
	}
	if len(d.Old) > 0 {
		opts = append(opts, check.Old(Source("--old", d.Old, nil)))
	}
	return check.New(ctx, Source(d.Dir, d.Docs, d.Err), opts...)
}

// Load returns all the objects under paths as one set. Beside an error it returns those that could be read.
func (r *Reader) Load(paths ...string) ([]*manifest.Document, error) {
	var errs []error
	for _, d := range r.find(paths) {
		r.loaded, errs = append(r.loaded, d.Docs...), append(errs, d.Err)
	}
	return r.loaded, errors.Join(errs...)
}

// Deployments returns those of paths, and one for each overlay that a pattern of overlays leads to.
func (r *Reader) Deployments(paths, overlays []string) ([]*Deployment, error) {
	all := r.follow(r.find(paths), r.rootOfInput)
	dirs, err := overlay.Find(overlays, r.Excluded...)
	for _, dir := range dirs {
		for _, d := range r.follow([]*Deployment{r.build(dir)}, r.rootOfInput) {
			d.alone, all = true, append(all, d)
		}
	}
	if r.share(all); !r.Flux {
		r.markForFlux(all)
	}
	return all, err
}

func (r *Reader) build(dir string) *Deployment {
	built, err := overlay.Overlay{Dir: dir, AsFlux: r.Flux}.Build()
	if err == nil && len(built.Documents) == 0 {
		err = fmt.Errorf("%s %w", dir, source.ErrNoObjects)
	}
	return &Deployment{Dir: filepath.ToSlash(dir), Docs: built.Documents, Err: err, reached: built.Reached}
}

// Notes say what was left out, beside the files that are passed over for their names.
func (r *Reader) Notes() (notes []string) {
	for _, left := range []struct {
		names      []string
		noun, what string
	}{
		{r.noManifests, "file", "with no manifest"},
		{r.unlisted, "file", "that the kustomization above does not name"},
		{r.foreign, "Flux Kustomization", "whose source is not this repository"},
	} {
		if names := sets.List(sets.New(left.names...)); len(names) > 0 {
			notes = append(notes, fmt.Sprintf("passed over %s %s: %s", spelling.Count(len(names), left.noun), left.what, spelling.Few(names)))
		}
	}
	return notes
}

func kindOf(doc *manifest.Document) schema.GroupKind {
	return schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind).GroupKind()
}

func given(doc *manifest.Document) *object.Given {
	return &object.Given{Doc: doc, GVK: schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind)}
}

// whole is given, for the methods that read the object.
func whole(doc *manifest.Document) *object.Given {
	o := given(doc)
	docs, _ := pipeline.Source(source.Of(doc)).Documents() // it is at hand
	o.Document = docs[0]
	return o
}

// identity takes a kind that it does not know to have namespaces, which does for comparing two manifests.
func (r *Reader) identity(doc *manifest.Document) object.Identity {
	if given(doc).IsClusterWide() {
		return object.Identity{Kind: kindOf(doc), Name: doc.Name}
	}
	return object.Identity{Kind: kindOf(doc), Namespace: cmp.Or(doc.Namespace, r.Namespace), Name: doc.Name}
}

// ancestors returns a path and the folders above it, the nearest first.
func ancestors(path string) []string {
	all := []string{filepath.Clean(path)}
	for dir := filepath.Dir(all[0]); dir != all[len(all)-1]; dir = filepath.Dir(dir) {
		all = append(all, dir)
	}
	return all
}

func under(dirs sets.Set[string], path string) bool {
	return len(dirs) > 0 && slices.ContainsFunc(ancestors(path), dirs.Has)
}

// sharedEnd counts the folders in which two paths end alike.
func sharedEnd(a, b string) (n int) {
	partsA, partsB := strings.Split(filepath.ToSlash(a), "/"), strings.Split(filepath.ToSlash(b), "/")
	for n < min(len(partsA), len(partsB)) && partsA[len(partsA)-1-n] == partsB[len(partsB)-1-n] {
		n++
	}
	return n
}
