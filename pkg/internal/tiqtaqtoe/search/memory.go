package search

import (
	"context"
	"math/bits"
	"unsafe"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/memo"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tiqtaqtoe/rules"
)

// What a solver needs beside its tables of values, in bytes.
const (
	leastMemo      = 1 << 20
	threadBytes    = 2 << 20
	pieceBytes     = 512
	leastStartBits = 14
)

// growth is how many times larger each memo is than the one before. Touching
// memory is costly, so the first is only as large as the search is expected to need.
const growth = 4

// allocate shares out the memory for a search of that size.
func (s *Solver) allocate(memory int64, size float64) (err error) {
	threads, indices := int64(cap(s.threads)), 2*int(s.shared.boards)
	used := threads*threadBytes + int64(len(s.catalogue.pieces))*pieceBytes
	startBytes := func() int64 {
		if s.shared.binary {
			return 2 * int64(indices)
		}
		return threads * int64(unsafe.Sizeof(cachedStart{})) << s.startBits
	}
	s.startBits = bits.Len(uint(min(float64(indices), max(1<<16, 16*size))))
	for s.startBits > leastStartBits && startBytes() > (memory-used)/4 {
		s.startBits--
	}
	if used += startBytes(); memory < used+leastMemo {
		return &game.MemoryError{Minimum: used + leastMemo}
	}
	var free func()
	if s.shared.binary {
		s.shared.binaryStarts, free, err = memo.Allocate[uint16](indices + 1) // A vector load reads one entry too far.
	} else {
		s.allStarts, free, err = memo.Allocate[cachedStart](int(threads) << s.startBits)
	}
	if err != nil {
		return err
	}
	s.frees, s.spare = append(s.frees, free), memory-used
	first, err := s.newMemo(max(leastMemo, memo.BytesFor(size*entriesPerNode(s.shared.rules), s.shared.width)))
	s.table.Store(first)
	return err
}

// entriesPerNode is the room that a search gets in the memo for each node of its Size.
func entriesPerNode(r *rules.Rules) float64 {
	switch {
	case r.Objective == rules.Win && r.Level == rules.EntangleLevel:
		return 0.1
	case r.Objective == rules.Win && r.Level > rules.EntangleLevel:
		return 0.2
	default:
		return 0.3
	}
}

// newMemo takes the wanted bytes from the spare memory, or all of that if the
// rest would not allow a larger memo later.
func (s *Solver) newMemo(wanted float64) (*memo.Table, error) {
	bytes := s.spare
	if 3*wanted < float64(bytes) {
		bytes = int64(wanted)
	}
	table, err := memo.New(bytes, s.shared.width)
	if err == nil {
		s.frees, s.spare = append(s.frees, table.Close), s.spare-bytes
	}
	return table, err
}

// growIfFull moves to a larger memo while memory allows. The old one stays
// allocated, since other threads use it until their next tick.
func (s *Solver) growIfFull(ctx context.Context) {
	full := s.table.Load()
	if s.totals.added.Load() < full.Capacity()/10*7 || !s.growing.TryLock() {
		return
	}
	defer s.growing.Unlock()
	if s.table.Load() != full || s.larger == nil && s.spare == 0 {
		return
	}
	if s.larger == nil {
		var err error
		if s.larger, err = s.newMemo(memo.BytesFor(growth*float64(full.Capacity()), s.shared.width)); err != nil {
			s.spare = 0 // The system has no more, and a full memo is only slower.
			return
		}
	}
	// If ctx cuts the copy short, the next search takes it up.
	if s.copied += full.CopyTo(ctx, s.larger); ctx.Err() == nil {
		s.totals.added.Store(s.copied)
		s.table.Store(s.larger)
		s.larger, s.copied = nil, 0
	}
}
