package store

import (
	"context"
	"fmt"
	"reflect"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/storage"
)

// Get implements storage.Interface.
func (s *Storage) Get(ctx context.Context, key string, opts storage.GetOptions, out runtime.Object) error {
	if _, err := s.span(key, false); err != nil {
		return err
	}
	db := From(ctx)
	// Only a list calls this a bad request.
	if _, err := versioner.ParseResourceVersion(opts.ResourceVersion); err != nil {
		return err
	}
	if err := db.reached(opts.ResourceVersion); err != nil {
		return err
	}
	switch entry := db.Get(key); {
	case entry != nil:
		if err := s.Decode(entry, out); err != nil {
			return storage.NewCorruptObjError(key, err)
		}
		return nil
	case opts.IgnoreNotFound:
		return runtime.SetZeroValue(out)
	}
	return storage.NewKeyNotFoundError(etcdPrefix+key, 0)
}

// uncached is the one table that the server has no watch cache for.
const uncached Table = "/events"

// GetList implements storage.Interface.
func (s *Storage) GetList(ctx context.Context, key string, opts storage.ListOptions, list runtime.Object) error {
	keys, err := s.span(key, opts.Recursive)
	if err != nil {
		return err
	}
	itemsPointer, err := meta.GetItemsPtr(list)
	if err != nil {
		return err
	}
	items, err := conversion.EnforcePtr(itemsPointer)
	if err != nil {
		return err
	}
	found, err := s.snapshot(From(ctx), keys, opts)
	if err != nil {
		return err
	}
	if opts.ResourceVersion == "0" && s.Table != uncached {
		opts.Predicate.Limit = 0 // the watch cache answers such a list, and gives all of it
	}
	page := reflect.MakeSlice(items.Type(), 0, 0)
	read := 0
	for ; read < len(found.entries) && (opts.Predicate.Limit <= 0 || int64(page.Len()) < opts.Predicate.Limit); read++ {
		if ctx.Err() != nil {
			return storage.NewTimeoutError(etcdPrefix+key, "request did not complete within requested timeout")
		}
		obj, matches, err := s.match(found.entries[read], opts.Predicate)
		if err != nil {
			return err
		}
		if matches {
			page = reflect.Append(page, reflect.ValueOf(obj).Elem())
		}
	}
	items.Set(page)

	var (
		next      string
		remaining *int64
	)
	if read < len(found.entries) {
		next, remaining, err = storage.PrepareContinueToken(found.entries[read-1].Key, keys.prefix, found.revision,
			int64(len(found.entries)), true, opts)
		if err != nil {
			return err
		}
	}
	return versioner.UpdateList(list, uint64(found.revision), next, remaining)
}

// snapshot returns the entries that a list starts from, at the revision it asks for.
func (s *Storage) snapshot(db *DB, keys span, opts storage.ListOptions) (snapshot, error) {
	revision, from, err := storage.ValidateListOptions(keys.prefix, versioner, opts)
	if err != nil {
		return snapshot{}, err
	}
	if err := db.reached(opts.ResourceVersion); err != nil {
		return snapshot{}, err
	}
	if current := db.Revision(); revision > current {
		return snapshot{}, storage.NewTooLargeResourceVersionError(uint64(revision), uint64(current), 1)
	}
	keys.from = from
	found, ok := db.at(s.Table, keys, revision)
	switch {
	case ok:
		return found, nil
	case from == "":
		return snapshot{}, apierrors.NewResourceExpired("The resourceVersion for the provided list is too old.")
	}
	// A token for the revision -1 goes on from the same key in the latest state.
	expired := apierrors.NewResourceExpired("The provided continue parameter is too old to display a consistent list result. " +
		"Start a new list, or go on with the continue token in this response and accept an inconsistent one.")
	expired.ErrStatus.Continue, err = storage.EncodeContinue(from, keys.prefix, -1)
	if err != nil {
		return snapshot{}, err
	}
	return snapshot{}, expired
}

func (s *Storage) match(entry *Entry, predicate storage.SelectionPredicate) (runtime.Object, bool, error) {
	obj := s.New()
	if err := s.Decode(entry, obj); err != nil {
		return nil, false, err
	}
	matches, err := predicate.Matches(obj)
	return obj, matches, err
}

// reached fails if a request asks for a state newer than the DB's.
func (db *DB) reached(resourceVersion string) error {
	wanted, err := versioner.ParseResourceVersion(resourceVersion)
	if err != nil {
		return apierrors.NewBadRequest(fmt.Sprintf("invalid resource version: %v", err))
	}
	if current := uint64(db.Revision()); wanted > current {
		return storage.NewTooLargeResourceVersionError(wanted, current, 1)
	}
	return nil
}
