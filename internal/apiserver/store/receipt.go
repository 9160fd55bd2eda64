package store

import (
	"context"
	"sync/atomic"
)

// A Receipt spares the create of one key from reading back what it wrote. The registry gets an
// empty object, and the holder of the receipt decodes the entry if somebody asks for it.
type Receipt struct {
	Key   string
	entry atomic.Pointer[Entry]
}

// Entry returns what was created, or nil.
func (r *Receipt) Entry() *Entry { return r.entry.Load() }

type receiptKey struct{}

// WithReceipt returns a context whose create of r's key goes into r.
func WithReceipt(ctx context.Context, r *Receipt) context.Context {
	return context.WithValue(ctx, receiptKey{}, r)
}

func receive(ctx context.Context, created *Entry) bool {
	r, ok := ctx.Value(receiptKey{}).(*Receipt)
	return ok && r.Key == created.Key && r.entry.CompareAndSwap(nil, created)
}
