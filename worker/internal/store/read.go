package store

import (
	"bytes"
	"context"
	"fmt"
	"math"

	"github.com/dgraph-io/badger/v4"
)

// view reads from Badger, unless that is not open or has failed. It does not wait for writes.
func (s *Store) view(read func(*badger.Txn)) {
	db := s.db.Load()
	if db == nil || s.failed.Load() != nil {
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			s.fail(fmt.Errorf("it cannot be read: %v", cause))
		}
	}()
	txn := db.NewTransactionAt(math.MaxUint64, false)
	defer txn.Discard()
	read(txn)
}

// Get returns an entry, or nil.
func (s *Store) Get(key []byte) (value []byte) {
	s.view(func(txn *badger.Txn) {
		// An entry that cannot be read is searched again.
		if item, err := txn.Get(key); err == nil {
			value, _ = item.ValueCopy(nil)
		}
	})
	return value
}

// Scan calls visit with each entry whose key follows after, in order, until it
// returns false or ctx ends. visit must not keep the slices.
func (s *Store) Scan(ctx context.Context, after []byte, visit func(key, value []byte) bool) {
	select {
	case <-ctx.Done():
		return
	case <-s.opened:
	}
	s.view(func(txn *badger.Txn) {
		it := txn.NewIterator(badger.IteratorOptions{})
		defer it.Close()
		more := true
		for it.Seek(after); more && it.Valid() && ctx.Err() == nil; it.Next() {
			if item := it.Item(); !bytes.Equal(item.Key(), after) && !isOwnerKey(item.Key()) {
				// Values lie beside their keys, so reading one cannot fail.
				_ = item.Value(func(value []byte) error {
					more = visit(item.Key(), value)
					return nil
				})
			}
		}
	})
}
