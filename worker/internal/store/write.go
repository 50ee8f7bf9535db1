package store

import (
	"time"

	"github.com/dgraph-io/badger/v4"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
)

// batch is some entries, which each visits.
type batch struct {
	each  func(visit func(key, value []byte) error) error
	bytes int64
}

// Write queues a well-formed batch, which it keeps.
func (s *Store) Write(each func(visit func(key, value []byte) error) error, bytes int) {
	if bytes == 0 {
		return
	}
	s.mu.Lock()
	if s.queued < s.Memory/4 && s.failed.Load() == nil {
		s.backlog = append(s.backlog, batch{each, int64(bytes)})
		s.queued += int64(bytes)
	} else {
		s.OnDrop()
	}
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Store) flush(db *badger.DB) error {
	for {
		s.mu.Lock()
		if len(s.backlog) == 0 {
			s.mu.Unlock()
			return nil
		}
		b := s.backlog[0]
		s.backlog[0], s.backlog = batch{}, s.backlog[1:]
		s.mu.Unlock()
		if err := s.write(db, b); err != nil {
			return err
		}
		s.mu.Lock()
		s.queued -= b.bytes
		s.mu.Unlock()
	}
}

func (s *Store) write(db *badger.DB, b batch) error {
	if failed := s.failed.Load(); failed != nil {
		return *failed
	}
	if room := s.room.Load(); 0 <= room && room < b.bytes {
		s.measure()
	}
	if s.room.Add(-b.bytes) < 0 {
		s.warnOfFull.Do(func() {
			s.Log.Warn("the memo on disk is at its cap: new entries stay in memory alone, unless --memo-disk is raised",
				"cap", disk.Bytes(s.MaxDisk))
		})
		s.OnDrop()
		return nil
	}
	if err := s.checkDisk(); err != nil {
		return err
	}
	// Badger keeps the highest version of a key: the entry of most worth, and of those the latest.
	now := uint64(time.Now().UnixMicro())
	writes := db.NewManagedWriteBatch()
	defer writes.Cancel()
	writes.SetMaxPendingTxns(1)
	if err := writes.SetEntryAt(badger.NewEntry(s.Owner.key(), nil), now); err != nil {
		return err
	}
	if err := b.each(func(key, value []byte) error {
		version := now
		if s.Worth != nil {
			version |= uint64(s.Worth(value)) << 54
		}
		return writes.SetEntryAt(badger.NewEntry(key, value), version)
	}); err != nil {
		return err
	}
	return writes.Flush()
}
