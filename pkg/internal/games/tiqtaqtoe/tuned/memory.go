package tuned

import (
	"math/bits"
	"unsafe"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// What a solver needs beside its tables of values, in bytes.
const (
	leastMemo      = 1 << 20
	threadBytes    = 2 << 20
	pieceBytes     = 512
	leastStartBits = 14
)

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
	if s.shared.binary {
		s.shared.binaryStarts, s.freeStarts, err = memo.Allocate[uint16](indices + 1) // A vector load reads one entry too far.
	} else {
		s.allStarts, s.freeStarts, err = memo.Allocate[cachedStart](int(threads) << s.startBits)
	}
	if err != nil {
		return err
	}
	wanted := max(leastMemo, memo.BytesFor(size*entriesPerNode(s.shared.rules), s.shared.width))
	if s.table, err = memo.NewGrowing(memory-used, int64(min(wanted, float64(memory))), s.shared.width); err != nil {
		s.freeStarts()
	}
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
