package repository

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/output/safefile"
)

// LeaveOutOld keeps the old manifests out of the inputs, where they lie in a folder of those.
func (r *Reader) LeaveOutOld(old, inputs []string) {
	holds := func(outer, inner string) bool {
		return slices.Contains(ancestors(safefile.Identity(inner)), safefile.Identity(outer))
	}
	for _, path := range old {
		if slices.ContainsFunc(inputs, func(input string) bool { return holds(input, path) }) &&
			!slices.ContainsFunc(inputs, func(input string) bool { return holds(path, input) }) {
			r.Exclude(path)
		}
	}
}

// AddOld gives each deployment its old objects. It returns, apart from the error, the problems that
// only say that a path is empty, as it is before a first deployment.
func (r *Reader) AddOld(all []*Deployment, paths []string) (empty []error, err error) {
	defer func(all []string) { r.Excluded = all }(r.Excluded)
	r.Excluded = slices.DeleteFunc(slices.Clone(r.Excluded), func(glob string) bool { // that is meant for the inputs
		exclusion, _ := manifest.ParseExclusions([]string{glob})
		return slices.ContainsFunc(paths, exclusion.Match)
	})
	noted := len(r.foreign)
	olds := r.follow(r.find(paths), r.rootOfOld)
	r.foreign = r.foreign[:noted]
	if len(olds) == 0 || len(all) == 0 {
		return nil, nil
	}
	m := matcher{Reader: r, heirs: heirsOf(olds, all), holders: map[object.Identity][]*Deployment{}}
	for _, d := range all {
		d.Spared = sets.New[*manifest.Document]()
		for _, doc := range d.Docs {
			if id := r.identity(doc); !slices.Contains(m.holders[id], d) {
				m.holders[id] = append(m.holders[id], d)
			}
		}
	}
	var errs []error
	for _, old := range olds {
		for _, problem := range manifest.Errors(old.Err) {
			switch heir := m.heirs[old]; {
			case errors.Is(problem, manifest.ErrNoFiles) || errors.Is(problem, source.ErrNoObjects):
				empty = append(empty, problem)
			case errors.Is(problem, errChart) && slices.ContainsFunc(all, func(d *Deployment) bool { return errors.Is(d.Err, errChart) }): // as is said of the inputs
			case old.Dir == "":
				errs = append(errs, problem)
			case heir != nil && heir.Followed:
				heir.Err = errors.Join(heir.Err, problem)
			case heir != nil && heir.Err == nil: // the other overlays can still be judged
				heir.Docs, heir.Err = nil, fmt.Errorf("%s is not judged, since its past cannot be built: %s", heir.Dir, problem.Error())
			}
		}
	}
	m.give(olds, all)
	for _, d := range all {
		if len(d.Docs) == 0 && d.Err != nil { // what could not be built has dropped nothing
			d.Old = nil
		} else if d.Followed && d.Err != nil {
			d.Spared.Insert(d.Old...)
		}
	}
	return empty, errors.Join(errs...)
}

// heirsOf pairs old overlays with new ones, by how far their paths end alike.
func heirsOf(olds, all []*Deployment) map[*Deployment]*Deployment {
	type pair struct {
		old, heir *Deployment
		likeness  int
	}
	built := func(all []*Deployment) (dirs []*Deployment, paths []string) {
		for _, d := range all {
			if d.Dir != "" {
				dirs, paths = append(dirs, d), append(paths, safefile.Identity(d.Dir))
			}
		}
		return dirs, paths
	}
	olds, oldPaths := built(olds)
	news, newPaths := built(all)
	if len(olds) == 1 && len(all) == 1 {
		return map[*Deployment]*Deployment{olds[0]: all[0]}
	}
	var pairs []pair
	for i, old := range olds {
		for j, heir := range news {
			if likeness := sharedEnd(oldPaths[i], newPaths[j]); likeness > 0 {
				pairs = append(pairs, pair{old, heir, likeness})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return b.likeness - a.likeness })
	heirs, taken := map[*Deployment]*Deployment{}, sets.New[*Deployment]()
	for _, p := range pairs {
		if heirs[p.old] == nil && !taken.Has(p.heir) {
			heirs[p.old] = p.heir
			taken.Insert(p.heir)
		}
	}
	return heirs
}

type matcher struct {
	*Reader
	heirs map[*Deployment]*Deployment
	// holders has the new deployments that have an object.
	holders map[object.Identity][]*Deployment
}

// give hands an old overlay's objects to its heir, and plain configuration or an export to all.
// An object that has moved goes along, and only one deployment may delete one that has gone.
func (m matcher) give(olds, all []*Deployment) {
	type place struct {
		*Deployment
		object.Identity
	}
	// An object may be missing only because its overlay could not be built.
	allRead := len(all) == 1 || !slices.ContainsFunc(all, func(d *Deployment) bool { return d.Err != nil })
	taken, kept := map[place]*Deployment{}, sets.New[place]()
	hand := func(old, to *Deployment, doc *manifest.Document, mayDelete bool) {
		at := place{to, m.identity(doc)}
		// Namesakes among plain manifests are a mistake, which the check reports.
		if first := taken[at]; first != nil && (first != old || old.Followed) && doc.Name != "" {
			return
		}
		if taken[at], to.Old = old, append(to.Old, doc); !mayDelete {
			to.Spared.Insert(doc)
		}
	}
	for _, old := range olds {
		for _, doc := range old.Docs {
			if heir := m.heirs[old]; heir != nil {
				kept.Insert(place{heir, m.identity(doc)})
			}
		}
	}
	for _, old := range olds {
		for _, doc := range old.Docs {
			if heir, id := m.heirs[old], m.identity(doc); heir != nil {
				hand(old, heir, doc, !slices.ContainsFunc(m.holders[id], func(d *Deployment) bool { return !kept.Has(place{d, id}) }))
			}
		}
	}
	for _, old := range olds {
		for _, doc := range old.Docs {
			holders := m.holders[m.identity(doc)]
			if old.Dir == "" {
				isExport, heirs := whole(doc).IsExport(), holders
				if isExport || given(doc).Role() != object.NoRole {
					heirs = all
				} else if len(holders) == 0 {
					heirs = all[:1]
				}
				for _, d := range heirs {
					hand(old, d, doc, allRead && len(holders) == 0 && (d == all[0] || isExport))
				}
			} else if !slices.Contains(holders, m.heirs[old]) {
				for _, d := range holders {
					hand(old, d, doc, false)
				}
			}
		}
	}
}
