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
	historyBytes = int64(unsafe.Sizeof(history{}))
	threadBytes  = historyBytes + 1<<19
	pieceBytes   = 512
)

// allocate shares out the memory that a catalogue of so many pieces leaves. Beyond the least that each
// needs, the twins may take an eighth, the threads' rooms a quarter, and the whole board's room half.
// The memo gets the rest.
func (s *Solver) allocate(config game.SolverConfig, pieces int) (err error) {
	t, threads := &s.shared, int64(len(s.threads))
	t.memory = config.Memory
	var twinCount int
	var whole roomBits
	plan := func(spare int64) int64 {
		twinCount = int(min(leastTwins(t, config.Size)+spare/8/twinBytes, firstTwin+int64(t.boards), mostTwins))
		used := historyBytes + threads*threadBytes + int64(pieces)*pieceBytes + int64(twinCount)*twinBytes
		if t.coinsOnly {
			return used + 4*int64(t.boards)
		}
		whole = t.planWholeRoom(spare/2, config.Size)
		return used + threads*(historyBytes+t.planRooms(spare/4/threads)) + whole.bytes()
	}
	least, wanted := plan(0), memo.BytesFor(config.Size*entriesPerNode(t.rules), t.width)
	if config.Memory < least+search.LeastMemo {
		return search.TooLittle(least, wanted)
	}
	used := plan(config.Memory - least - search.LeastMemo)

	histories := allocated[history](s, 1, &err)
	t.startValues = allocated[value](s, twinCount, &err)
	if t.coinsOnly {
		t.coinStarts = allocated[uint16](s, 2*int(t.boards)+1, &err) // A vector load reads one entry too far.
	} else {
		t.whole = &room{
			observed: observedCache{allocated[uint64](s, 1<<whole.observed, &err), uint8(whole.observed)},
			glances:  allocated[uint64](s, 1<<whole.glances, &err),
		}
		t.whole.enter(t.rules.All, rules.Marks{})
	}
	if err != nil {
		return err
	}
	t.twins, t.sharedHistory = t.newTwins(t.startValues), &histories[0]
	s.Runtime, err = search.New(search.Config{
		Threads: len(s.threads), Widths: []int{t.width}, Store: config.Store, CostlyNodes: costlyNodes,
		Limit: config.Memory - used, Wanted: wanted,
	})
	return err
}

// leastTwins holds every round of a search of that size, on a board of up to 12 squares.
// Below Level 3 a twin that is left out costs only time.
func leastTwins(t *tables, size float64) int64 {
	const small, large = 1 << 13, 1 << 17
	if t.coinsOnly {
		return firstTwin
	}
	return int64(min(max(size/256, small), large))
}

// allocated returns values outside the heap, which the solver frees. It does nothing after an error.
func allocated[T any](s *Solver, count int, err *error) (values []T) {
	var free func()
	if *err == nil {
		values, free, *err = memo.Allocate[T](count)
	}
	if *err == nil {
		s.frees = append(s.frees, free)
	}
	return values
}

func (s *Solver) free() {
	for _, free := range s.frees {
		free()
	}
}

// The least and the most bits of a table in a room.
const leastRoomBits, mostRoomBits = 8, 22

// planRooms sizes one thread's rooms, within a limit if it can, and returns their bytes.
// A round of each size can be under way at once.
func (s *tables) planRooms(limit int64) (bytes int64) {
	for most := mostRoomBits; most >= leastRoomBits && (bytes == 0 || bytes > limit); most-- {
		bytes = 0
		for size := range s.rules.All.Count() {
			// Only a round that is asked about is larger than an observation leaves, and its moves use the shared memo.
			if size > s.rules.MostLeftOpen(s.rules.All.Count()) {
				s.roomBits[size] = s.wantedBits(size, most-2)
			} else {
				s.roomBits[size] = s.wantedBits(size, most)
			}
			bytes += s.roomBits[size].bytes()
		}
	}
	return bytes
}

// wantedBits sizes a room for so many squares. Tables four times as large spared under 5% of the nodes on 3×4.
func (s *tables) wantedBits(squares, most int) roomBits {
	within := func(wanted int) int { return min(max(wanted, leastRoomBits), most) }
	b := roomBits{observed: cacheBits(squares, most), slots: within(3*squares-4) - 2}
	if s.glances {
		b.slots = within(2*squares) - 2
	}
	if s.glancesAtFindings(squares) && s.rules.ReadsOneByOne() {
		b.glances = max(within(3*squares-5), leastGlanceBits(squares))
	} else if s.glancesAtFindings(squares) {
		b.glances = max(within(3*squares-7), leastGlanceBits(squares))
	}
	return b
}

func (s *tables) glancesAtFindings(squares int) bool {
	return s.glances && s.rules.Level >= rules.RotateLevel && squares <= maxFindingSquares
}

// planWholeRoom sizes the first round's room for a search of that game.Position.Size.
func (s *tables) planWholeRoom(limit int64, size float64) (b roomBits) {
	const nodesPerGlance = 4
	most := bits.Len64(uint64(limit/8)) - 1
	squares := s.rules.All.Count()
	b.observed = cacheBits(squares, max(min(most-1, bits.Len64(uint64(min(size, 1<<40)))+leastRoomBits), leastRoomBits))
	if s.glancesAtFindings(squares) {
		wanted := bits.Len64(uint64(min(size, s.rules.RoundSizeOnLayers(float64(squares))) / nodesPerGlance))
		most = bits.Len64(uint64(max(limit/8-1<<b.observed, 0))) - 1
		b.glances = max(min(wanted, most), leastRoomBits, leastGlanceBits(squares))
	}
	return b
}

// entriesPerNode is the room that a search gets in the memo for each node of its Size.
func entriesPerNode(r *rules.Rules) float64 {
	switch {
	case r.Objective == rules.Win && r.Level == rules.EntangleLevel:
		return 0.1
	case r.Level >= rules.RotateLevel && r.Objective != rules.Win:
		return 0.02
	case r.Level >= rules.CancelLevel:
		return 0.1
	default:
		return 0.3
	}
}
