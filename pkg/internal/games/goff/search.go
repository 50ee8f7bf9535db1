package goff

import (
	"encoding/binary"
	"math/bits"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/zerosum"
)

const (
	maxEdges = squares * (squares - 1) / 2
	// Past lastMemoized moves a search is cheaper than its key.
	lastMemoized = 6
	// Up to lastStored moves a search is dearer than asking the store.
	lastStored = 4
)

// search decides whether X gets a margin: alpha-beta with a null window.
type search struct {
	*zerosum.Thread
	bothDraw bool
	wanted   rank
	// history scores the moves that have succeeded, by the number played before.
	history [squares][squares][squares]uint32
	keys    [lastMemoized + 1][8]byte
}

func (s *search) AtLeast(p game.Position, wanted rank) bool {
	at := p.(*position)
	s.wanted = wanted
	if at.cycle != nil {
		s.Visit()
		return s.cycleSucceeds(&at.state, *at.cycle) == xMoves(&at.state)
	}
	return s.succeeds(&at.state) == xMoves(&at.state)
}

func xMoves(st *state) bool { return st.played%2 == 0 }

// succeeds reports whether the mover has their way: X that the margin is at
// least s.wanted, O that it is less.
func (s *search) succeeds(st *state) bool {
	s.Visit()
	if st.played > lastMemoized {
		return s.tryLateMoves(st)
	}
	binary.LittleEndian.PutUint64(s.keys[st.played][:], st.key(nil))
	key := s.keys[st.played][:keyBytes]
	known, wanted := s.Recall(key, st.played <= lastStored), uint8(s.wanted)
	if known.Low >= wanted || known.High < wanted {
		return known.Low >= wanted == xMoves(st)
	}
	since := s.Nodes
	success := s.tryMoves(st)
	if success == xMoves(st) {
		known.Low = wanted
	} else {
		known.High = wanted - 1
	}
	s.Learn(key, known, since)
	return success
}

// tryMoves tries the moves that have succeeded most often first.
func (s *search) tryMoves(st *state) bool {
	var buffer [maxEdges]edge
	moves, history := st.appendMoves(buffer[:0]), &s.history[st.played]
	for _, e := range moves {
		if st.closesCycle(e) && s.endsWell(st, e.a) && s.endsWell(st, e.b) {
			return true
		}
	}
	for i := range moves {
		best := i
		for j := i + 1; j < len(moves); j++ {
			if history[moves[j].a][moves[j].b] > history[moves[best].a][moves[best].b] {
				best = j
			}
		}
		e := moves[best]
		if s.moveSucceeds(st, e) {
			history[e.a][e.b] += uint32(1 + i)
			return true
		}
		moves[best] = moves[i]
	}
	return false
}

func (s *search) tryLateMoves(st *state) bool {
	var buffer [maxEdges]edge
	for _, e := range st.appendMoves(buffer[:0]) {
		if s.moveSucceeds(st, e) {
			return true
		}
	}
	return false
}

func (s *search) moveSucceeds(st *state, e edge) bool {
	if st.closesCycle(e) {
		return s.cycleSucceeds(st, e)
	}
	next := *st
	next.join(e)
	return !s.succeeds(&next)
}

// endsWell reports whether the next move, fixed on a square, ends the game the mover's way.
func (s *search) endsWell(st *state, square uint8) bool {
	r, over := st.collapsed(square).judge(s.bothDraw)
	return over && r >= s.wanted == xMoves(st)
}

// cycleSucceeds reports whether both collapses, of which the opponent has the choice, suit the mover.
func (s *search) cycleSucceeds(st *state, e edge) bool {
	var goesOn [2]uint8
	count := 0
	for _, square := range [...]uint8{e.a, e.b} {
		if r, over := st.collapsed(square).judge(s.bothDraw); !over {
			goesOn[count] = square
			count++
		} else if r >= s.wanted != xMoves(st) {
			return false
		}
	}
	var next state // Declared in the loop, it would go on the heap.
	for _, square := range goesOn[:count] {
		next = *st
		next.collapse(e, square)
		if s.succeeds(&next) {
			return false
		}
	}
	return true
}

// appendMoves lists the pairs of squares with no classical mark, or the last such square.
func (s *state) appendMoves(moves []edge) []edge {
	free := fullBoard &^ s.classical.taken()
	if last := uint8(bits.TrailingZeros16(free)); free == 1<<last {
		return append(moves, edge{last, last})
	}
	for ; free != 0; free &= free - 1 {
		for others := free & (free - 1); others != 0; others &= others - 1 {
			moves = append(moves, edge{uint8(bits.TrailingZeros16(free)), uint8(bits.TrailingZeros16(others))})
		}
	}
	return moves
}
