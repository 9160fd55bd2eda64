package repository

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/cmd/admitsim/internal/input"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/output/safefile"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/overlay"
)

// find returns a deployment of the plain manifests under paths, if there are any, and one for each overlay.
func (r *Reader) find(paths []string) []*Deployment {
	plain, all := &Deployment{}, []*Deployment{}
	for group := range input.Groups(paths) {
		var (
			docs []*manifest.Document
			dirs []string
			err  error
		)
		if group[0] == input.Stdin {
			docs, err = r.ReadStdin()
		} else {
			docs, dirs, err = r.walk(group)
		}
		if err == nil && len(docs)+len(dirs) == 0 {
			err = fmt.Errorf("%s %w", input.Name(group), source.ErrNoObjects)
		}
		plain.Docs, plain.Err = append(plain.Docs, docs...), errors.Join(plain.Err, err)
		for _, dir := range dirs {
			all = append(all, r.build(dir))
		}
	}
	if r.ArgoCD && r.hasVariantFolders(plain.Docs) {
		for _, h := range holdersOf([]*Deployment{plain}) {
			all = append(all, h.Deployment)
		}
		plain.Docs = nil
	}
	if len(plain.Docs) > 0 || plain.Err != nil {
		all = slices.Insert(all, 0, plain)
	}
	if slices.ContainsFunc(all, func(d *Deployment) bool { return len(d.Docs) > 0 }) { // then an empty overlay is a placeholder
		all = slices.DeleteFunc(all, func(d *Deployment) bool { return d != plain && errors.Is(d.Err, source.ErrNoObjects) })
	}
	return all
}

// hasVariantFolders reports whether two folders have an object of the same name, and so cannot be one application.
func (r *Reader) hasVariantFolders(docs []*manifest.Document) bool {
	folders := map[object.Identity]string{}
	return slices.ContainsFunc(docs, func(doc *manifest.Document) bool {
		id, dir := r.identity(doc), filepath.Dir(doc.Position().File)
		earlier, met := folders[id]
		folders[id] = dir
		return met && earlier != dir && doc.Name != "" && doc.Template() == ""
	})
}

// walk returns the plain manifests under paths, and the overlays to build.
func (r *Reader) walk(paths []string) (docs []*manifest.Document, overlays []string, err error) {
	found, named := manifest.FindTree(paths...).Except(r.Excluded...), sets.New[string]()
	for _, path := range paths {
		named.Insert(filepath.Clean(path))
	}
	// A glob for files, such as *.yaml, asks for them as they are.
	walked := found
	if folders := slices.DeleteFunc(slices.Clone(paths), isForFiles); len(folders) < len(paths) {
		walked = manifest.FindTree(folders...).Except(r.Excluded...)
	}
	l := r.layoutOf(walked, named)
	passed, _ := found.PassedOver()
	r.PassOver(slices.DeleteFunc(passed, func(name string) bool { return l.isTakenIn(name) || under(l.charts, name) }))

	set, err := found.Without(func(name string) bool {
		switch {
		case named.Has(filepath.Clean(name)):
			return false
		case under(l.charts, name) || l.isTakenIn(name):
			return true
		case under(l.kustomized, name):
			r.unlisted = append(r.unlisted, name)
			return true
		}
		return false
	}).Read()
	return set.Documents, l.overlays, errors.Join(r.sift(err, set.Documents, named, l), l.chartError())
}

func isForFiles(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() || err != nil && slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
}

// sift drops the errors of files that are plainly no manifests, and of folders that need none.
func (r *Reader) sift(err error, docs []*manifest.Document, named sets.Set[string], l *layout) error {
	if err == nil {
		return nil
	}
	isOther := map[string]bool{}
	for _, doc := range docs {
		isOther[doc.Position().File] = false
	}
	return errors.Join(slices.DeleteFunc(manifest.Errors(err), func(err error) bool {
		problem, _ := errors.AsType[*manifest.Error](err)
		file := problem.Position.File
		if errors.Is(err, manifest.ErrNoFiles) {
			return l.holders.Has(filepath.Clean(file)) || len(l.overlays) > 0 && !isForFiles(file) && strings.ContainsAny(file, "*?[")
		}
		if _, known := isOther[file]; !known {
			if isOther[file] = !named.Has(filepath.Clean(file)) && manifest.IsPlainlyOther(file); isOther[file] {
				r.noManifests = append(r.noManifests, file)
			}
		}
		return isOther[file]
	})...)
}

// A layout says which folders under some paths are not plain manifests.
type layout struct {
	// kustomized and charts are such folders, and holders all that are or hold one of the first.
	kustomized, charts, holders sets.Set[string]
	// overlays are those of kustomized that are to be built.
	overlays []string
	// takenIn has the identities of all that those and the components name, at any depth.
	takenIn  sets.Set[string]
	outlines map[string]overlay.Outline
}

func (r *Reader) layoutOf(found manifest.Found, named sets.Set[string]) *layout {
	l := &layout{
		kustomized: sets.New[string](), charts: sets.New[string](), holders: sets.New[string](), takenIn: sets.New[string](),
		outlines: map[string]overlay.Outline{},
	}
	files, _ := found.Names()
	for _, file := range files {
		if filepath.Base(file) == "Chart.yaml" {
			l.charts.Insert(filepath.Dir(file))
		}
	}
	passed, _ := found.PassedOver()
	excluded, _ := manifest.ParseExclusions(r.Excluded) // reading the files reports that
	used := sets.New[string]()
	for _, file := range passed {
		if dir := filepath.Dir(file); overlay.IsKustomization(file) && !excluded.Match(file) && !under(l.charts, filepath.Dir(dir)) {
			l.kustomized.Insert(dir)
			l.holders.Insert(ancestors(dir)...)
			l.takenIn.Insert(safefile.Identity(file))
			used.Insert(l.outline(safefile.Identity(dir)).Names...)
		}
	}
	maps.DeleteFunc(l.charts, func(dir string, _ sets.Empty) bool { return under(l.kustomized, dir) })
	// What the first round leaves is taken in only by itself, and its build will say so.
	for _, isBase := range []func(string) bool{used.Has, l.takenIn.Has} {
		for _, dir := range sets.List(l.kustomized) {
			identity := safefile.Identity(dir)
			if slices.Contains(l.overlays, dir) || isBase(identity) && !named.Has(dir) {
				continue
			}
			if l.takeIn(identity); !l.outline(identity).IsComponent || named.Has(dir) {
				l.overlays = append(l.overlays, dir)
			}
		}
	}
	return l
}

func (l *layout) outline(dir string) overlay.Outline {
	if _, known := l.outlines[dir]; !known {
		l.outlines[dir] = overlay.OutlineOf(dir)
	}
	return l.outlines[dir]
}

func (l *layout) takeIn(identity string) {
	if !l.takenIn.Has(identity) {
		l.takenIn.Insert(identity)
		for _, name := range l.outline(identity).Names {
			l.takeIn(name)
		}
	}
}

func (l *layout) isTakenIn(file string) bool {
	return len(l.takenIn) > 0 && l.takenIn.Has(safefile.Identity(file))
}

var errChart = errors.New("check it with: admitsim run")

func (l *layout) chartError() error {
	charts := slices.DeleteFunc(sets.List(l.charts), func(dir string) bool { return dir != "." && under(l.charts, filepath.Dir(dir)) })
	if len(charts) == 0 {
		return nil
	}
	what, path := "this is a Helm chart, which only Helm can render", filepath.ToSlash(charts[0])
	if len(charts) > 1 {
		what = fmt.Sprintf("only Helm can render the %d charts at %s", len(charts), spelling.Few(charts))
	}
	if filepath.IsLocal(path) && path != "." {
		path = "./" + path
	}
	return &manifest.Error{
		Position: manifest.Position{File: filepath.ToSlash(filepath.Join(charts[0], "Chart.yaml"))},
		Err:      fmt.Errorf("%s; %w -- helm install %s %s", what, errChart, filepath.Base(safefile.Identity(charts[0])), path),
	}
}
