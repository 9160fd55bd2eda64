package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/apiserver/pkg/storage"
	"k8s.io/apiserver/pkg/util/flowcontrol"
)

// The server's watch cache sends bookmarks at these times.
const (
	bookmarkInterval       = time.Minute
	bookmarkBeforeDeadline = 2 * time.Second
)

// watchBuffer is how many events are decoded ahead of the client.
const watchBuffer = 16

// errStopped ends a watch that has nothing more to say.
var errStopped = errors.New("the watch has stopped")

// watcher follows a table's history from a revision.
type watcher struct {
	storage *Storage
	db      *DB
	history *history
	keys    span
	opts    storage.ListOptions

	revision int64 // everything up to it has been sent
	epoch    int   // as the history's, when the watch began

	events chan watch.Event
	stop   context.CancelFunc
}

func (w *watcher) ResultChan() <-chan watch.Event { return w.events }
func (w *watcher) Stop()                          { w.stop() }

// Watch implements storage.Interface.
func (s *Storage) Watch(ctx context.Context, key string, opts storage.ListOptions) (watch.Interface, error) {
	keys, err := s.span(key, opts.Recursive)
	if err != nil {
		return nil, err
	}
	from, err := versioner.ParseResourceVersion(opts.ResourceVersion)
	if err != nil {
		return nil, err
	}
	sendInitial := from == 0
	if opts.SendInitialEvents != nil {
		sendInitial = *opts.SendInitialEvents
	}

	db := From(ctx)
	w := &watcher{storage: s, db: db, keys: keys, opts: opts, revision: int64(from), events: make(chan watch.Event, watchBuffer)}
	var initial []*Entry
	db.mu.Lock()
	h, current := db.history(s.Table), db.revision
	w.history, w.epoch = h, h.epoch
	if sendInitial {
		initial = db.list(keys)
	}
	db.mu.Unlock()
	if sendInitial || from == 0 {
		w.revision = current
	}

	flowcontrol.WatchInitialized(ctx)
	ctx, w.stop = context.WithCancel(ctx)
	go func() {
		defer close(w.events)
		defer w.stop()
		if sendInitial && int64(from) > current {
			w.fail(ctx, storage.NewTooLargeResourceVersionError(from, uint64(current), 1))
			return
		}
		err := w.sendInitial(ctx, initial)
		if err == nil {
			err = w.follow(ctx)
		}
		w.fail(ctx, err)
	}()
	return w, nil
}

func (w *watcher) sendInitial(ctx context.Context, entries []*Entry) error {
	for _, entry := range entries {
		if err := w.sendChange(ctx, event{revision: entry.Revision, after: entry}); err != nil {
			return err
		}
	}
	if streamed := w.opts.SendInitialEvents; streamed == nil || !*streamed || !w.opts.Predicate.AllowWatchBookmarks {
		return nil
	}
	return w.sendBookmark(ctx, storage.AnnotateInitialEventsEndBookmark)
}

func (w *watcher) follow(ctx context.Context) error {
	bookmarks := time.NewTimer(untilBookmark(ctx))
	defer bookmarks.Stop()
	bookmarkDue := false
	for {
		news, err := w.read()
		if err != nil {
			return err
		}
		for _, e := range news.events {
			if w.keys.contains(e.key) {
				if err := w.sendChange(ctx, e); err != nil {
					return err
				}
			}
		}
		if news.ended {
			return errStopped
		}
		if bookmarkDue {
			if err := w.sendBookmark(ctx, nil); err != nil {
				return err
			}
			bookmarkDue = false
		}
		select {
		case <-ctx.Done():
			return errStopped
		case <-news.changed:
		case <-bookmarks.C:
			bookmarkDue = w.opts.Predicate.AllowWatchBookmarks
			bookmarks.Reset(untilBookmark(ctx))
		}
	}
}

func untilBookmark(ctx context.Context) time.Duration {
	if deadline, ok := ctx.Deadline(); ok {
		if last := time.Until(deadline) - bookmarkBeforeDeadline; last > 0 {
			return min(last, bookmarkInterval)
		}
	}
	return bookmarkInterval
}

// news is what happened since a watcher last looked.
type news struct {
	events  []event
	ended   bool
	changed <-chan struct{}
}

func (w *watcher) read() (news, error) {
	w.db.mu.Lock()
	defer w.db.mu.Unlock()
	h := w.history
	if w.revision < h.compacted {
		return news{}, apierrors.NewResourceExpired(fmt.Sprintf("too old resource version: %d (%d)", w.revision, h.compacted))
	}
	if h.changed == nil {
		h.changed = make(chan struct{})
	}
	events := slices.Clone(h.since(w.revision)) // they are sent with no lock held
	w.revision = max(w.revision, w.db.revision)
	return news{events, w.db.closed || h.epoch != w.epoch, h.changed}, nil
}

// sendChange sends a write as the selectors see it: an object that comes into
// view is added, and one that leaves it is deleted.
func (w *watcher) sendChange(ctx context.Context, e event) error {
	var (
		before, after  runtime.Object
		wasIn, isIn    = e.before != nil, false
		err            error
		needsOldObject = e.after == nil || !w.opts.Predicate.Empty()
	)
	if e.after != nil {
		if after, isIn, err = w.storage.match(e.after, w.opts.Predicate); err != nil {
			return err
		}
	}
	if wasIn && needsOldObject {
		if before, wasIn, err = w.storage.match(&Entry{Revision: e.revision, Content: e.before.Content}, w.opts.Predicate); err != nil {
			return err
		}
	}
	switch {
	case wasIn && isIn:
		return w.send(ctx, watch.Modified, after)
	case isIn:
		return w.send(ctx, watch.Added, after)
	case wasIn:
		return w.send(ctx, watch.Deleted, before)
	}
	return nil
}

func (w *watcher) sendBookmark(ctx context.Context, annotate func(runtime.Object) error) error {
	obj := w.storage.New()
	err := versioner.UpdateObject(obj, uint64(w.revision))
	if err == nil && annotate != nil {
		err = annotate(obj)
	}
	if err != nil {
		return err
	}
	return w.send(ctx, watch.Bookmark, obj)
}

// fail tells the client why the watch ends, so that no event is lost in silence.
func (w *watcher) fail(ctx context.Context, err error) {
	if errors.Is(err, errStopped) {
		return
	}
	var failure *apierrors.StatusError
	if !errors.As(err, &failure) {
		failure = apierrors.NewInternalError(err)
	}
	_ = w.send(ctx, watch.Error, &failure.ErrStatus) // fails only if the client has gone
}

func (w *watcher) send(ctx context.Context, kind watch.EventType, obj runtime.Object) error {
	if ctx.Err() != nil {
		return errStopped
	}
	select {
	case w.events <- watch.Event{Type: kind, Object: obj}:
		return nil
	case <-ctx.Done():
		return errStopped
	}
}
