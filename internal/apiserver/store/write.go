package store

import (
	"bytes"
	"context"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/storage"
)

// Create implements storage.Interface.
func (s *Storage) Create(ctx context.Context, key string, obj, out runtime.Object, ttl uint64) error {
	if _, err := s.span(key, false); err != nil {
		return err
	}
	if version, err := versioner.ObjectResourceVersion(obj); err == nil && version != 0 {
		return storage.ErrResourceVersionSetOnCreate
	}
	data, err := s.Encode(obj)
	if err != nil {
		return err
	}
	written, err := s.put(ctx, key, 0, data, ttl)
	switch {
	case err != nil:
		return err
	case written == nil:
		return storage.NewKeyExistsError(etcdPrefix+key, 0)
	case out == nil || receive(ctx, written):
		return nil
	}
	return s.Decode(written, out)
}

// GuaranteedUpdate implements storage.Interface. No lock is held while tryUpdate
// runs, since admission reads the DB.
func (s *Storage) GuaranteedUpdate(ctx context.Context, key string, out runtime.Object, ignoreNotFound bool,
	preconditions *storage.Preconditions, tryUpdate storage.UpdateFunc, _ runtime.Object,
) error {
	for {
		entry, current, err := s.current(ctx, key, out, ignoreNotFound, preconditions)
		if err != nil {
			return err
		}
		updated, ttl, err := tryUpdate(current, storage.ResponseMeta{ResourceVersion: uint64(entry.Revision)})
		if err != nil {
			return err
		}
		data, err := s.Encode(updated)
		if err != nil {
			return err
		}
		if entry.Content != nil && bytes.Equal(data, entry.Data()) {
			if err := s.Decode(entry, out); err != nil || s.encodesAs(out, data) {
				return err
			}
		}
		var seconds uint64
		if ttl != nil {
			seconds = *ttl
		}
		written, err := s.put(ctx, key, entry.Revision, data, seconds)
		if err != nil {
			return err
		}
		if written != nil {
			return s.Decode(written, out)
		}
	}
}

// encodesAs reports whether reading data, which gave read, pruned and defaulted nothing. The
// server first compares an update with its watch cache, which holds objects as they
// are read, so it writes the same bytes again if they hold a field that reading drops.
func (s *Storage) encodesAs(read runtime.Object, data []byte) bool {
	again, err := s.Encode(read.DeepCopyObject())
	return err == nil && bytes.Equal(again, data)
}

// Delete implements storage.Interface.
func (s *Storage) Delete(ctx context.Context, key string, out runtime.Object, preconditions *storage.Preconditions,
	validate storage.ValidateObjectFunc, _ runtime.Object, opts storage.DeleteOptions,
) error {
	if opts.ExpectTransformOrDecodeError {
		return s.deleteUnreadable(ctx, key, validate)
	}
	for {
		entry, current, err := s.current(ctx, key, out, false, preconditions)
		if err != nil {
			return err
		}
		if err := validate(ctx, current); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if revision, ok := From(ctx).Swap(s.Table, key, entry.Revision, nil); ok {
			return s.Decode(&Entry{Revision: revision, Content: entry.Content}, out)
		}
	}
}

// deleteUnreadable removes an object only if it cannot be decoded.
func (s *Storage) deleteUnreadable(ctx context.Context, key string, validate storage.ValidateObjectFunc) error {
	for db := From(ctx); ; {
		entry := db.Get(key)
		if entry == nil {
			return storage.NewKeyNotFoundError(etcdPrefix+key, 0)
		}
		if s.Decode(entry, s.New()) == nil {
			return storage.NewInvalidObjError(etcdPrefix+key, "unsafe deletion is not allowed because the object is decodable from storage")
		}
		if err := validate(ctx, nil); err != nil {
			return err
		}
		if _, ok := db.Swap(s.Table, key, entry.Revision, nil); ok {
			return nil
		}
	}
}

// current reads what a write is about to replace. An absent object that is
// ignored has revision 0 and no content.
func (s *Storage) current(ctx context.Context, key string, like runtime.Object, ignoreNotFound bool,
	preconditions *storage.Preconditions,
) (*Entry, runtime.Object, error) {
	if _, err := s.span(key, false); err != nil {
		return nil, nil, err
	}
	obj, err := emptyLike(like)
	if err != nil {
		return nil, nil, err
	}
	entry := From(ctx).Get(key)
	switch {
	case entry != nil:
		err = s.Decode(entry, obj)
	case ignoreNotFound:
		entry, err = &Entry{}, runtime.SetZeroValue(obj)
	default:
		err = storage.NewKeyNotFoundError(etcdPrefix+key, 0)
	}
	if err != nil {
		return nil, nil, err
	}
	return entry, obj, preconditions.Check(etcdPrefix+key, obj)
}

// put returns no entry if another write came first.
func (s *Storage) put(ctx context.Context, key string, expected int64, data []byte, ttl uint64) (*Entry, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := checkSize(etcdPrefix+key, expected, data); err != nil {
		return nil, err
	}
	db, content := From(ctx), Bytes(data)
	revision, ok, err := db.swapFor(ctx, s.Table, key, expected, content)
	if !ok {
		return nil, err
	}
	if ttl > 0 {
		db.expire(s.Table, key, revision, time.Duration(ttl)*time.Second)
	}
	return &Entry{Key: key, Revision: revision, Content: content}, nil
}
