// Package controllers does the work of two of kube-controller-manager's controllers:
// the garbage collector and the namespace controller.
//
// They have no goroutines and no timers. Whoever has written to the cluster calls
// Settle, which sends the requests that the real controllers would send soon after.
package controllers

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apiserver/pkg/authentication/user"

	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// Config says which controllers run, and on what.
type Config struct {
	DB *store.DB
	// API returns the cluster's API for a user. Its writes must not call Settle.
	API func(user.Info) http.Handler
	// Unjudged is told of an object that the controllers cannot read.
	Unjudged func(error)

	CollectGarbage bool
	// LacksOwners is set if the DB starts as a part of a cluster, so that an owner which it lacks may exist.
	LacksOwners bool
	// DeleteNamespace is nil if namespaces are left alone.
	DeleteNamespace NamespaceDeleter
}

// Manager runs the controllers of one cluster. It is safe for concurrent use.
type Manager struct {
	config                Config
	collector, namespaces func() *client

	// mu is never held during a request, whose webhooks may write to the cluster.
	mu    sync.Mutex
	graph *graph
	// failed holds the keys of the objects whose requests were refused, from the one that has waited longest.
	failed queue
	// unserved holds the objects that have an owner of a kind that is not served, by the group of that kind.
	unserved index[string]
	// definitionsSeen counts the writes to CRDs that the passes have taken on.
	definitionsSeen int
	passes          map[*pass]bool
}

// New returns a manager that has not yet looked at the cluster.
func New(config Config) *Manager {
	return &Manager{
		config:     config,
		collector:  sync.OnceValue(func() *client { return newClient(config, "generic-garbage-collector") }),
		namespaces: sync.OnceValue(func() *client { return newClient(config, "namespace-controller") }),
		graph:      newGraph(), unserved: index[string]{}, passes: map[*pass]bool{},
	}
}

// Settle returns when all that follows from the writes after a revision has been done.
// What was refused earlier is tried again, since one of those writes may have made way.
func (m *Manager) Settle(ctx context.Context, since int64) {
	if m.config.DB.Revision() == since {
		return
	}
	m.start().run(ctx)
	for other := m.passAfter(since); other != nil; other = m.passAfter(since) {
		<-other.done
	}
}

// passAfter returns a pass that may have taken on a write made after a revision.
//
// A webhook's own write must not wait for the pass that is calling the webhook. It
// never does, because that pass last looked at the cluster before the write began.
func (m *Manager) passAfter(revision int64) *pass {
	m.mu.Lock()
	defer m.mu.Unlock()
	for p := range m.passes {
		if p.seen > revision {
			return p
		}
	}
	return nil
}

// A pass is the work of one call to Settle.
type pass struct {
	*Manager
	done chan struct{}
	// seen is the revision up to which it has taken on writes. The manager's lock guards it.
	seen int64

	// These hold keys. Objects come first, so that a namespace is not swept for each of them.
	objects, terminating queue
	refused              map[string]bool
	// retried holds what it has taken from failed, and stubborn counts those that were refused again.
	retried  map[string]bool
	stubborn int
	// removed says that an object has gone since the refused ones were last tried.
	removed bool
}

func (m *Manager) start() *pass {
	m.mu.Lock()
	defer m.mu.Unlock()
	p := &pass{Manager: m, done: make(chan struct{}), refused: map[string]bool{}, retried: map[string]bool{}}
	m.passes[p] = true
	return p
}

// maxConflicts is how often a pass starts over on an object that somebody else keeps changing.
const maxConflicts = 10

// maxStubborn is how many of the earlier refusals a pass meets again before it leaves the rest to the
// next. So a write costs the same however many there are. A change to admission brings on all of them.
const maxStubborn = 5

func (p *pass) run(ctx context.Context) {
	defer p.finish()
	conflicts := map[string]int{}
	for n := p.next(); n != nil && ctx.Err() == nil; n = p.next() {
		switch err := errors.Join(p.collect(ctx, n), p.sweep(ctx, n)); {
		case err == nil:
		case apierrors.IsConflict(err) && conflicts[n.key] < maxConflicts:
			conflicts[n.key]++
			p.add(n)
		default:
			if p.refused[n.key] = true; p.retried[n.key] {
				p.stubborn++
			}
		}
	}
}

func (p *pass) finish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, key := range slices.Sorted(maps.Keys(p.refused)) {
		p.failed.push(key)
	}
	delete(p.passes, p)
	close(p.done)
}

// next returns an object that needs attention, or nil.
func (p *pass) next() *node {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.catchUp()
	for {
		key, ok := p.objects.pop()
		if !ok {
			key, ok = p.terminating.pop()
		}
		switch n := p.graph.byKey[key]; {
		case n != nil:
			delete(p.refused, key)
			return n
		case ok: // it has gone in the meantime
		case p.stubborn < maxStubborn && len(p.failed.keys) > 0:
			p.retryOldest()
		case p.removed && len(p.refused) > 0:
			p.retryRefused()
		default:
			return nil
		}
	}
}

// retryOldest queues the object that has waited longest since an earlier pass. It needs the lock.
func (p *pass) retryOldest() {
	key, _ := p.failed.pop()
	if n := p.graph.byKey[key]; n != nil && !p.refused[key] {
		p.retried[key] = true
		p.add(n)
	}
}

// retryRefused queues what was refused in this pass. It needs the lock.
func (p *pass) retryRefused() {
	for _, key := range slices.Sorted(maps.Keys(p.refused)) {
		if n := p.graph.byKey[key]; n != nil {
			p.add(n)
		}
	}
	clear(p.refused)
	p.removed = false
}

func (p *pass) add(n *node) {
	if n.kind == namespaceKind {
		p.terminating.push(n.key)
	} else {
		p.objects.push(n.key)
	}
}

// catchUp brings the graph up to date, and takes on what the writes call for. It needs the lock.
func (p *pass) catchUp() {
	changes, revision := p.config.DB.Changes()
	p.seen = revision
	for _, change := range changes {
		after, err := nodeOf(change)
		if err != nil {
			p.config.Unjudged(err)
		}
		before := p.graph.put(change.Key, after)
		if before != nil && after != nil && before.uid != after.uid {
			p.notice(before, nil)
			before = nil
		}
		if before != nil || after != nil {
			p.notice(before, after)
		}
	}
	if p.graph.unseen == nil { // this is what the cluster starts with
		p.graph.unseen = map[types.UID]bool{}
		for uid := range p.graph.dependents {
			p.graph.unseen[uid] = p.config.LacksOwners && p.graph.byUID[uid] == nil
		}
	}
}

// notice queues what a write affects. before is nil for a create, and after for a delete.
func (p *pass) notice(before, after *node) {
	p.removed = p.removed || after == nil
	if changed := cmp.Or(after, before); changed.decidesRequests() {
		for len(p.failed.keys) > 0 {
			p.retryOldest()
		}
	} else if p.failed.waiting[changed.key] {
		p.add(changed)
	}
	if p.config.CollectGarbage {
		p.noticeOwnership(before, after)
	}
	if p.config.DeleteNamespace != nil {
		p.noticeContent(before, after)
	}
}

// queue holds each key once, in the order of arrival.
type queue struct {
	keys    []string
	waiting map[string]bool
}

func (q *queue) push(key string) {
	if q.waiting[key] {
		return
	}
	if q.waiting == nil {
		q.waiting = map[string]bool{}
	}
	q.keys, q.waiting[key] = append(q.keys, key), true
}

func (q *queue) pop() (string, bool) {
	if len(q.keys) == 0 {
		return "", false
	}
	key := q.keys[0]
	q.keys = q.keys[1:]
	delete(q.waiting, key)
	return key, true
}
