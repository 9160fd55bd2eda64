package repository

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/deploy/object"
)

// This file tells which deployments go to one cluster, as infra/prod and apps/prod do. Two that have
// an object or a file in common, and whose paths differ in one folder, are environments that it names.

// A lender is a deployment, as the others see it.
type lender struct {
	*Deployment
	// isVariant is set if it is built from the same files as another, or has another's objects. Many
	// repeat a Namespace or a CRD, so those do not count.
	isVariant bool
	choices   []choice
}

// A choice is a folder in a lender's path that names an environment.
type choice struct {
	own string
	// all has the deployment of each environment, by the name of that folder.
	all map[string]*Deployment
	// isCommon is set if they have only a Namespace or a CRD in common.
	isCommon bool
}

// A fit says whether a lender goes to a borrower's cluster. A greater one is likelier to.
type fit int

const (
	otherEnvironment fit = iota
	unrelated
	sameEnvironment
)

func (l *lender) fitFor(d *Deployment) fit {
	found, folders := unrelated, foldersOf(d)
	for _, c := range l.choices {
		if slices.Contains(folders, c.own) {
			found = sameEnvironment
		} else if slices.ContainsFunc(folders, func(name string) bool { return c.all[name] != nil && (c.all[name] != d || !c.isCommon) }) {
			return otherEnvironment
		}
	}
	return found
}

func foldersOf(d *Deployment) []string { return strings.Split(path.Clean(d.Dir), "/") }

func (r *Reader) lendersAmong(all []*Deployment) []*lender {
	type claim struct {
		object.Identity
		isCommon bool
	}
	lenders, holders := make([]*lender, len(all)), map[claim][]int{}
	for i, d := range all {
		lenders[i] = &lender{Deployment: d}
		for _, doc := range d.Docs {
			isCommon := given(doc).Is(object.NamespaceKind) || given(doc).Role() == object.Definition
			for _, c := range []claim{{r.identity(doc), isCommon}, {object.Identity{Name: doc.Position().String()}, isCommon}} {
				if earlier := holders[c]; len(earlier) == 0 || earlier[len(earlier)-1] != i {
					holders[c] = append(earlier, i)
				}
			}
		}
	}
	seen := sets.New[string]()
	for c, indexes := range holders {
		if key := fmt.Sprint(c.isCommon, indexes); len(indexes) > 1 && !seen.Has(key) {
			seen.Insert(key)
			relate(lenders, indexes, c.isCommon)
		}
	}
	return lenders
}

// relate is given the indexes of some lenders that have something in common.
func relate(lenders []*lender, indexes []int, isCommon bool) {
	eachFolder := func(visit func(l *lender, folder, pattern string)) {
		for _, index := range indexes {
			folders := foldersOf(lenders[index].Deployment)
			for i, folder := range folders {
				visit(lenders[index], folder, path.Join(slices.Concat(folders[:i], []string{"*"}, folders[i+1:])...))
			}
		}
	}
	alike := map[string]map[string]*Deployment{}
	eachFolder(func(l *lender, folder, pattern string) {
		if alike[pattern] == nil {
			alike[pattern] = map[string]*Deployment{}
		}
		alike[pattern][folder], l.isVariant = l.Deployment, l.isVariant || !isCommon
	})
	eachFolder(func(l *lender, folder, pattern string) {
		if len(alike[pattern]) > 1 {
			l.choices = append(l.choices, choice{folder, alike[pattern], isCommon})
		}
	})
}
