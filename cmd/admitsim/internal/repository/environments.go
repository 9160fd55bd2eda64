package repository

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/deploy/object"
)

// This file tells which deployments go to one cluster, as infra/prod and apps/prod do. Two that have
// an object or a file in common, and whose paths differ in one folder, are environments that it names.

// A member is a deployment, as the others see it.
type member struct {
	*Deployment
	// folders are those of its path, below the one that holds all members.
	folders []string
	// isVariant is set if it is built from the same files as another, or has another's objects. Many
	// repeat a Namespace or a CRD, so those do not count.
	isVariant bool
	choices   []choice
}

// A choice is a folder in a member's path that names an environment.
type choice struct {
	own string
	// all has the member of each environment, by the name of that folder.
	all map[string]*member
	// isWeak is set if they have only a Namespace or a CRD in common, as parts of one environment may.
	isWeak bool
}

// A fit says whether a lender goes to a borrower's cluster.
type fit int

const (
	unrelated fit = iota
	sameEnvironment
	otherEnvironment
)

func (m *member) fitFor(borrower *member) fit {
	found := unrelated
	for _, c := range m.choices {
		if slices.Contains(borrower.folders, c.own) {
			found = sameEnvironment
		} else if slices.ContainsFunc(borrower.folders, func(name string) bool { return c.putsApart(borrower, name) }) {
			return otherEnvironment
		}
	}
	return found
}

// putsApart reports whether a folder of a borrower's names another environment. After a weak sign,
// it takes a variant of the borrower in the lender's environment to be sure.
func (c choice) putsApart(borrower *member, name string) bool {
	return c.all[name] != nil && (!c.isWeak || slices.ContainsFunc(borrower.choices, func(its choice) bool {
		return !its.isWeak && its.own == name && its.all[c.own] != nil
	}))
}

func (r *Reader) membersOf(all []*Deployment) []*member {
	type claim struct {
		object.Identity
		isWeak bool
	}
	members, paths, holders := make([]*member, len(all)), make([][]string, len(all)), map[claim][]int{}
	for i, d := range all {
		members[i], paths[i] = &member{Deployment: d}, foldersOf(d)
		for _, doc := range d.Docs {
			isWeak := given(doc).Is(object.NamespaceKind) || given(doc).Role() == object.Definition
			for _, c := range []claim{{r.identity(doc), isWeak}, {object.Identity{Name: doc.Position().String()}, isWeak}} {
				if earlier := holders[c]; len(earlier) == 0 || earlier[len(earlier)-1] != i {
					holders[c] = append(earlier, i)
				}
			}
		}
	}
	root := len(sharedStart(paths))
	for i, m := range members {
		m.folders = paths[i][root:]
	}
	seen := sets.New[string]()
	for c, indexes := range holders {
		if key := fmt.Sprint(c.isWeak, indexes); len(indexes) > 1 && !seen.Has(key) {
			seen.Insert(key)
			relate(members, indexes, c.isWeak)
		}
	}
	return members
}

// foldersOf returns those that lead to an overlay, or to all the files of plain manifests.
func foldersOf(d *Deployment) []string {
	dirs := sets.New(d.Dir)
	if d.Dir == "" && len(d.Docs) > 0 {
		dirs.Clear()
		for _, doc := range d.Docs {
			dirs.Insert(filepath.Dir(doc.Position().File))
		}
	}
	var paths [][]string
	for dir := range dirs {
		absolute, _ := filepath.Abs(dir) // without a working directory, no path can be read
		paths = append(paths, strings.Split(filepath.ToSlash(absolute), "/"))
	}
	return sharedStart(paths)
}

func sharedStart(paths [][]string) []string {
	shared := paths[0]
	for _, folders := range paths {
		for len(shared) > len(folders) || !slices.Equal(shared, folders[:len(shared)]) {
			shared = shared[:len(shared)-1]
		}
	}
	return shared
}

// relate is given the indexes of some members that have something in common.
func relate(members []*member, indexes []int, isWeak bool) {
	eachFolder := func(visit func(m *member, folder, pattern string)) {
		for _, index := range indexes {
			m := members[index]
			for i, folder := range m.folders {
				visit(m, folder, path.Join(slices.Concat(m.folders[:i], []string{"*"}, m.folders[i+1:])...))
			}
		}
	}
	for _, index := range indexes {
		members[index].isVariant = members[index].isVariant || !isWeak
	}
	alike := map[string]map[string]*member{}
	eachFolder(func(m *member, folder, pattern string) {
		if alike[pattern] == nil {
			alike[pattern] = map[string]*member{}
		}
		alike[pattern][folder] = m
	})
	eachFolder(func(m *member, folder, pattern string) {
		if len(alike[pattern]) > 1 {
			m.choices = append(m.choices, choice{folder, alike[pattern], isWeak})
		}
	})
}
