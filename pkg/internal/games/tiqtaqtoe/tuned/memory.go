package tuned

import (
	"math/bits"
	"unsafe"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// What a solver needs beside its tables of values, in bytes.
const (
	threadBytes    = 2 << 20
	pieceBytes     = 512
	leastStartBits = 14
)

// allocate shares out the memory that a catalogue of so many pieces leaves.
func (s *Solver) allocate(config game.SolverConfig, pieces int) (err error) {
	memory, size := config.Memory, config.Size
	threads, indices := int64(len(s.threads)), 2*int(s.shared.boards)
	used := threads*threadBytes + int64(pieces)*pieceBytes
	startBytes := func() int64 {
		if s.shared.coinsOnly {
			return 2*int64(indices) + 4*int64(twinCount(s.shared.boards))
		}
		return threads * int64(unsafe.Sizeof(cachedStart{})) << s.startBits
	}
	s.startBits = bits.Len(uint(min(float64(indices), max(1<<16, 16*size))))
	for s.startBits > leastStartBits && startBytes() > (memory-used)/4 {
		s.startBits--
	}
	wanted := memo.BytesFor(size*entriesPerNode(s.shared.rules), s.shared.width)
	if used += startBytes(); memory < used+search.LeastMemo {
		return search.TooLittle(used, wanted)
	}
	if s.shared.coinsOnly {
		s.shared.twins = make(twins, twinCount(s.shared.boards))
		s.shared.coinStarts, s.freeStarts, err = memo.Allocate[uint16](indices + 1) // A vector load reads one entry too far.
	} else {
		s.allStarts, s.freeStarts, err = memo.Allocate[cachedStart](int(threads) << s.startBits)
	}
	if err != nil {
		return err
	}
	s.Runtime, err = search.New(search.Config{
		Threads: len(s.threads), Widths: []int{s.shared.width}, Store: config.Store, CostlyNodes: costlyNodes,
		Limit: memory - used, Wanted: wanted,
	})
	if err != nil {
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
