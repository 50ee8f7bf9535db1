// Package store keeps the costly memo entries of one set of rules in Badger.
// They only save time, so nothing waits for the disk: entries that it cannot take
// are dropped, and if Badger fails, the search goes on without it.
package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/dgraph-io/badger/v4"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
)

// closeTime bounds each wait for Badger at the end. It recovers from being left as it does from a kill.
const closeTime = 5 * time.Second

// Config describes a Store.
type Config struct {
	Dir   string
	Owner Owner
	// Memory is roughly the most bytes that it holds.
	Memory      int64
	MinFreeDisk int64
	// MaxDisk is the cap on the memos in Dir's slot together.
	MaxDisk int64
	Log     *slog.Logger
	// OnUsage is told the disk space taken, every second and at the end.
	OnUsage func(bytes int64)
	// OnDrop is told of each batch that is not written.
	OnDrop func()
}

// Store is safe for concurrent use.
type Store struct {
	Config
	// Fresh says that there was no database before.
	Fresh bool
	// Worth, if set before Run, is that of a game.EntryRater.
	Worth func(value []byte) uint8

	// opened is closed once db is set, or has failed to open.
	opened chan struct{}
	db     atomic.Pointer[badger.DB]
	// failed is set, for good, to the first fault.
	failed atomic.Pointer[error]
	// room is how many bytes of entries may be written until the disk is measured again.
	room       atomic.Int64
	warnOfFull sync.Once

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
// returns. It fails only if the disk is full. Close must follow.
func (s *Store) Run(ctx context.Context) error {
	written := make(chan struct{})
	go func() {
		defer close(written)
		s.fail(s.keep(ctx))
	}()
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for s.measure(); ctx.Err() == nil; s.measure() {
		if err := s.diskError(); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
	}
	s.await(written)
	return s.diskError()
}

// fullError marks the one fault that stops a worker.
type fullError struct{ error }

func (s *Store) diskError() error {
	if failed := s.failed.Load(); failed != nil && errors.As(*failed, new(fullError)) {
		return *failed
	}
	return nil
}

// fail gives up on Badger, unless cause is nil.
func (s *Store) fail(cause error) {
	if cause == nil {
		return
	}
	if blames(cause, syscall.ENOSPC, syscall.EDQUOT, syscall.EFAULT) {
		cause = fullError{fmt.Errorf("the memo %s cannot be written (%s): "+
			"free some space, then run the same command to resume", s.Dir, firstLine(cause))}
	}
	if s.failed.CompareAndSwap(nil, &cause) && s.diskError() == nil {
		s.Log.Warn("the memo on disk cannot be used: this solve goes on without it, which costs only time",
			"memo", s.Dir, "cause", firstLine(cause))
	}
}

func (s *Store) await(done <-chan struct{}) {
	select {
	case <-done:
	case <-time.After(closeTime):
		s.fail(fmt.Errorf("it has not answered for %v", closeTime))
	}
}

func (s *Store) checkDisk() error {
	if err := disk.CheckFree(s.Dir, s.MinFreeDisk); err != nil {
		return fullError{err}
	}
	return nil
}

// measure keeps the slot within MaxDisk.
func (s *Store) measure() {
	// The other memos give way before this one has to drop anything.
	others, own := makeRoom(s.Dir, s.MaxDisk-s.MaxDisk/4)
	s.OnUsage(own)
	// An entry is in a log before it is in a table, and has a header in both.
	const swelling = 4
	s.room.Store((s.MaxDisk - others - own) / swelling)
	if s.failed.Load() == nil {
		s.fail(s.checkDisk())
	}
}

// keep does all that may never return.
func (s *Store) keep(ctx context.Context) error {
	db, err := s.open()
	if err != nil {
		return err
	}
	// Badger holds this file open, and never replaces it.
	landmark := filepath.Join(s.Dir, badger.KeyRegistryFileName)
	original, err := os.Stat(landmark)
	for ended := false; err == nil && !ended; {
		select {
		case <-ctx.Done():
			ended = true
		case <-s.wake:
		}
		if now, _ := os.Stat(landmark); !os.SameFile(original, now) {
			return errors.New("it was deleted")
		}
		err = s.flush(db)
	}
	return err
}

func (s *Store) open() (*badger.DB, error) {
	defer close(s.opened)
	if err := s.checkDisk(); err != nil {
		return nil, err
	}
	s.measure()
	db, err := open(badgerOptions(s.Dir, s.Memory).WithLogger(complaints(func(cause error) {
		// Until then, its complaints are of what open deals with.
		if s.db.Load() != nil {
			s.fail(cause)
		}
	})), s.Owner, s.Log)
	if err == nil {
		db.SetDiscardTs(math.MaxUint64)
		s.db.Store(db)
	}
	return db, err
}

// Close closes Badger. No other call may be running.
func (s *Store) Close() {
	db := s.db.Swap(nil)
	// A last write to a full disk would end the process.
	if db == nil || s.diskError() != nil {
		return
	}
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		// Badger cannot close, and so free its memory, without a directory to write to.
		if _, err := os.Stat(s.Dir); disk.Absent(err) && os.MkdirAll(s.Dir, 0o750) == nil {
			defer disk.Remove(s.Dir, badgerFiles) //nolint:errcheck // Badger would delete what is left.
		}
		s.fail(db.Close())
	}()
	s.await(closed)
	s.OnUsage(disk.Usage(s.Dir))
}
