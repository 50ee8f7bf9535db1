// Package store keeps the costly memo entries of one set of rules in Badger.
// Nothing waits for the disk: entries that come faster than it takes them are dropped.
package store

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dgraph-io/badger/v4"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
)

// Config describes a Store.
type Config struct {
	Dir string
	// Memory is roughly the most bytes that it holds.
	Memory      int64
	MinFreeDisk int64
	Log         *slog.Logger
	// OnUsage is told the disk space taken, every second and at the end.
	OnUsage func(bytes int64)
}

// batch is some entries, which each visits.
type batch struct {
	each  func(visit func(key, value []byte) error) error
	bytes int64
}

// Store is safe for concurrent use.
type Store struct {
	Config
	// Fresh says that there was no database before.
	Fresh bool
	// opened is closed once db is set, or has failed to open.
	opened chan struct{}
	db     atomic.Pointer[badger.DB]

	mu      sync.Mutex
	backlog []batch
	queued  int64
	wake    chan struct{}
}

// New returns a store that holds what it is given until Run has opened Badger.
func New(cfg Config) *Store {
	_, err := os.Stat(cfg.Dir)
	return &Store{Config: cfg, Fresh: err != nil, opened: make(chan struct{}), wake: make(chan struct{}, 1)}
}

// Run opens Badger and writes to it. Once ctx ends it writes what is left, and
// returns. Close must follow.
func (s *Store) Run(ctx context.Context) error {
	err := s.checkDisk()
	var db *badger.DB
	if err == nil {
		db, err = open(s.Dir, s.Memory, s.Log)
	}
	s.db.Store(db)
	close(s.opened)
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for err == nil {
		select {
		case <-ctx.Done():
			return s.flush(db)
		case <-s.wake:
			err = s.flush(db)
		case <-ticker.C:
			s.OnUsage(disk.Usage(s.Dir))
			err = s.checkDisk()
		}
	}
	return err
}

func (s *Store) checkDisk() error { return disk.CheckFree(filepath.Dir(s.Dir), s.MinFreeDisk) }

func (s *Store) flush(db *badger.DB) error {
	s.mu.Lock()
	batches := s.backlog
	s.backlog = nil
	s.mu.Unlock()
	for i, b := range batches {
		// A write to a mapped file on a full disk would end the process.
		if err := s.checkDisk(); err != nil {
			return err
		}
		writes := db.NewWriteBatch()
		writes.SetMaxPendingTxns(1)
		err := b.each(writes.Set)
		if err == nil {
			err = writes.Flush()
		}
		if writes.Cancel(); err != nil {
			return fmt.Errorf("the memo %s cannot be written: %s", s.Dir, firstLine(err))
		}
		s.mu.Lock()
		s.queued -= b.bytes
		s.mu.Unlock()
		batches[i] = batch{}
	}
	return nil
}

// Close closes Badger. No other call may be running.
func (s *Store) Close() {
	if db := s.db.Swap(nil); db != nil {
		if err := db.Close(); err != nil {
			s.Log.Warn("the memo was not closed cleanly", "cause", firstLine(err))
		}
		s.OnUsage(disk.Usage(s.Dir))
	}
}

// Write queues a well-formed batch, which it keeps.
func (s *Store) Write(each func(visit func(key, value []byte) error) error, bytes int) {
	s.mu.Lock()
	if s.queued < s.Memory/4 {
		s.backlog, s.queued = append(s.backlog, batch{each, int64(bytes)}), s.queued+int64(bytes)
	}
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Get returns an entry, or nil.
func (s *Store) Get(key []byte) (value []byte) {
	if db := s.db.Load(); db != nil {
		// An entry that cannot be read is searched again.
		_ = db.View(func(txn *badger.Txn) error {
			item, err := txn.Get(key)
			if err == nil {
				value, err = item.ValueCopy(nil)
			}
			return err
		})
	}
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
	db := s.db.Load()
	if db == nil {
		return
	}
	txn := db.NewTransaction(false)
	defer txn.Discard()
	it := txn.NewIterator(badger.IteratorOptions{})
	defer it.Close()
	more := true
	for it.Seek(after); more && it.Valid() && ctx.Err() == nil; it.Next() {
		if item := it.Item(); !bytes.Equal(item.Key(), after) {
			// Values lie beside their keys, so reading one cannot fail.
			_ = item.Value(func(value []byte) error {
				more = visit(item.Key(), value)
				return nil
			})
		}
	}
}
