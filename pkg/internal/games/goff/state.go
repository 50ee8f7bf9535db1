package goff

import (
	"math/bits"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/grid"
)

const (
	squares   = 9
	fullBoard = 1<<squares - 1
	// earlyMoves are those whose numbers cannot matter. A line has three marks,
	// so the highest of X's is at least 5 and the highest of O's at least 6:
	// only moves 7, 8 and 9 can change which line is the earlier.
	earlyMoves = 6
)

// rank is X's margin as an index into margins.
type rank = int

const (
	oWins rank = iota
	oWinsNarrowly
	drawn
	xWinsNarrowly
	xWins
	xWinsTwiceInTurn
	xWinsTwiceAtOnce
)

var margins = []exact.Number{
	exact.Int(-1), exact.Ratio(-1, 2), {}, exact.Ratio(1, 2), exact.Int(1), exact.Ratio(3, 2), exact.Int(2),
}

// marks are classical marks, as five sets of squares side by side.
type marks uint64

// The offsets of the sets: X's squares, O's, and those of moves 7, 8 and 9.
const (
	xLane = squares * iota
	oLane
	lane7
	lane8
	lane9
)

// markOf is each move's mark on the first square. Moves count from 0.
var markOf = [squares]marks{
	1 << xLane, 1 << oLane, 1 << xLane, 1 << oLane, 1 << xLane, 1 << oLane,
	1<<xLane | 1<<lane7, 1<<oLane | 1<<lane8, 1<<xLane | 1<<lane9,
}

func (m marks) lane(offset int) uint16 { return uint16(m>>offset) & fullBoard }
func (m marks) taken() uint16          { return m.lane(xLane) | m.lane(oLane) }

var lines = []grid.Squares{0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}

// inLines gives, for each set of squares, those of them that are in a line.
var inLines = func() (table [fullBoard + 1]uint16) {
	for set := range uint16(len(table)) {
		for _, line := range lines {
			if grid.Squares(set)&line == line {
				table[set] |= uint16(line)
			}
		}
	}
	return table
}()

// judge says whether the game is over, and then with what margin.
func (m marks) judge(bothDraw bool) (r rank, over bool) {
	x, o := inLines[m.lane(xLane)], inLines[m.lane(oLane)]
	switch {
	case x|o == 0:
		return drawn, m.taken() == fullBoard
	case x == 0:
		return oWins, true
	case o == 0 && bits.OnesCount16(x) == 3:
		return xWins, true
	case o == 0 && inLines[x&^m.lane(lane9)] == 0: // Both lines need move 9.
		return xWinsTwiceAtOnce, true
	case o == 0:
		return xWinsTwiceInTurn, true
	case bothDraw:
		return drawn, true
	// Two lines of X's would cross every other line, so each has one here.
	case x&m.lane(lane9) != 0 || x&m.lane(lane7) != 0 && o&m.lane(lane8) == 0:
		return oWinsNarrowly, true
	default:
		return xWinsNarrowly, true
	}
}

// edge is the two squares of a move, or one square twice for a classical mark.
type edge struct{ a, b uint8 }

// state is a position with no cycle, so its small marks form trees. A tree has
// one square more than it has moves, and naming the square that they leave
// free fixes them all: a collapse is one look-up.
type state struct {
	classical marks
	ifFree    [squares]marks  // How the square's tree collapses to leave it free.
	tree      [squares]uint16 // The squares of the square's tree.
	edges     [squares]edge   // As played.
	played    uint8
}

func emptyState() (s state) {
	for square := range s.tree {
		s.tree[square] = 1 << square
	}
	return s
}

func (s *state) closesCycle(e edge) bool { return s.tree[e.a] == s.tree[e.b] }

// collapsed returns the classical marks once the next move is fixed on a square.
func (s *state) collapsed(square uint8) marks {
	return s.classical | s.ifFree[square] | markOf[s.played]<<square
}

// collapse plays a move that closes a cycle, and fixes it on a square.
func (s *state) collapse(e edge, square uint8) {
	s.classical = s.collapsed(square)
	s.edges[s.played] = e
	s.played++
}

// join plays a move between two trees.
func (s *state) join(e edge) {
	treeA, treeB := s.tree[e.a], s.tree[e.b]
	onA, onB := s.ifFree[e.a]|markOf[s.played]<<e.a, s.ifFree[e.b]|markOf[s.played]<<e.b
	s.extend(treeA, treeB, onB)
	s.extend(treeB, treeA, onA)
	s.edges[s.played] = e
	s.played++
}

// extend tells a tree of the other one, which fills up when its own has the free square.
func (s *state) extend(tree, other uint16, filled marks) {
	for ; tree != 0; tree &= tree - 1 {
		square := bits.TrailingZeros16(tree)
		s.tree[square] |= other
		s.ifFree[square] |= filled
	}
}
