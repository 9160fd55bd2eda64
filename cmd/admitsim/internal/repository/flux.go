package repository

import (
	"errors"
	"path/filepath"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/output/safefile"
)

// This file finds where Flux starts: at the Kustomizations that no other one leads to.

// A holder is an overlay, or the plain manifests of one folder.
type holder struct {
	*Deployment
	// at is the identity of its folder.
	at             string
	isPlain        bool
	kustomizations []*kustomization
}

// follow replaces the deployments that have Kustomizations, and those that these lead to, by a
// deployment for each cluster. rootOf gives the root of the repository that a folder is in.
func (r *Reader) follow(found []*Deployment, rootOf func(dir string) string) []*Deployment {
	if !r.Flux || !slices.ContainsFunc(found, func(d *Deployment) bool { return slices.ContainsFunc(d.Docs, isKustomization) }) {
		return found
	}
	holders, reached := holdersOf(found), sets.New[string]()
	var clusters []*Deployment
	start := func(entries []*holder) {
		cluster := r.followFrom(entries, rootOf(entries[0].at), found[0].Docs)
		reached.Insert(cluster.reached...)
		clusters = append(clusters, cluster)
	}
	entries := r.entriesAmong(holders, rootOf)
	if haveNamesakes(entries) {
		for _, entry := range entries {
			start([]*holder{entry})
		}
	} else if len(entries) > 0 {
		start(entries)
	}
	for _, h := range holders { // those that only lead to each other
		if h.dropReached(reached); slices.ContainsFunc(h.Docs, isKustomization) && !slices.Contains(entries, h) {
			start([]*holder{h})
			entries = append(entries, h)
		}
	}

	plain, followed := &Deployment{}, len(clusters)
	if found[0].Dir == "" {
		plain.Err = withoutFiles(found[0].Err, reached)
	}
	for _, h := range holders {
		switch h.dropReached(reached); {
		case slices.Contains(entries, h):
		case h.isPlain:
			plain.Docs = append(plain.Docs, h.Docs...)
		case len(h.Docs) > 0 || h.Err != nil:
			clusters = append(clusters, h.Deployment)
		}
	}
	r.unlisted = slices.DeleteFunc(r.unlisted, func(file string) bool { return reached.Has(safefile.Identity(file)) })
	if len(plain.Docs) > 0 || plain.Err != nil {
		clusters = append(clusters, plain)
	}
	for _, d := range clusters[followed:] { // if Flux applies these at all, it is with a namespace and variables that we do not know
		for i, doc := range d.Docs {
			if !given(doc).IsClusterWide() {
				d.Docs[i] = doc.InNamespace(r.Namespace)
			}
			r.Deploy.Add(d.Docs[i], object.Origin{Lacks: variables{known: r.Vars, mayBeMore: true}.lackedBy(doc)})
		}
	}
	return clusters
}

func holdersOf(found []*Deployment) (holders []*holder) {
	plain := map[string]*holder{}
	for _, d := range found {
		if d.Dir != "" {
			holders = append(holders, &holder{Deployment: d, at: safefile.Identity(d.Dir)})
			continue
		}
		for _, doc := range d.Docs {
			dir := filepath.Dir(doc.Position().File)
			if plain[dir] == nil {
				plain[dir] = &holder{Deployment: &Deployment{Dir: filepath.ToSlash(dir)}, at: safefile.Identity(dir), isPlain: true}
				holders = append(holders, plain[dir])
			}
			plain[dir].Docs = append(plain[dir].Docs, doc)
		}
	}
	for _, h := range holders {
		h.kustomizations = kustomizationsIn(h.Docs)
	}
	return holders
}

// entriesAmong returns the holders of Kustomizations that lie under the path of no other holder's.
func (r *Reader) entriesAmong(holders []*holder, rootOf func(string) string) []*holder {
	leadsTo, known := map[string][]*holder{}, newSources()
	for _, h := range holders {
		known.add(h.Docs)
	}
	for _, h := range holders {
		for _, k := range h.kustomizations {
			if dir, ours := known.pathOf(k, rootOf(h.at)); ours {
				leadsTo[dir] = append(leadsTo[dir], h)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(holders), func(h *holder) bool {
		return len(h.kustomizations) == 0 || slices.ContainsFunc(ancestors(h.at), func(dir string) bool {
			return slices.ContainsFunc(leadsTo[dir], func(other *holder) bool { return other != h })
		})
	})
}

// haveNamesakes tells the entries of several clusters from those of one.
func haveNamesakes(entries []*holder) bool {
	holderOf := map[object.Identity]*holder{}
	for _, h := range entries {
		for _, k := range h.kustomizations {
			if first := holderOf[k.identity()]; first != nil && first != h {
				return true
			}
			holderOf[k.identity()] = h
		}
	}
	return false
}

// dropReached takes out what a Kustomization has built already.
func (h *holder) dropReached(reached sets.Set[string]) {
	if h.isPlain {
		h.Docs = slices.DeleteFunc(h.Docs, func(doc *manifest.Document) bool { return reached.Has(safefile.Identity(doc.Position().File)) })
	} else if reached.Has(h.at) {
		h.Docs, h.Err = nil, nil
	}
}

// withoutFiles drops the problems of some files, which their build reports.
func withoutFiles(err error, files sets.Set[string]) error {
	return errors.Join(slices.DeleteFunc(manifest.Errors(err), func(err error) bool {
		problem, _ := errors.AsType[*manifest.Error](err)
		return problem != nil && files.Has(safefile.Identity(problem.Position.File))
	})...)
}
