package goff

import (
	"math/bits"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/grid"
)

const (
	symmetries = 8
	codeBits   = 6
	keyBytes   = 7
)

// codes numbers each edge from 1 to 45, as it lies after each symmetry.
var codes = func() (table [squares][squares][symmetries]uint8) {
	image := func(square, symmetry int) grid.Square {
		return grid.Usual.Image(grid.Square(square).Set(), symmetry).First()
	}
	for a := range squares {
		for b := range squares {
			for symmetry := range symmetries {
				p, q := image(a, symmetry), image(b, symmetry)
				table[a][b][symmetry] = uint8(1 + max(p, q)*(max(p, q)+1)/2 + min(p, q))
			}
		}
	}
	return table
}()

// key is exact up to symmetry and the order of each player's early moves. If
// cycle is not nil, it is the next move, which waits for its collapse.
func (s *state) key(cycle *edge) uint64 {
	var now [squares][symmetries]uint8
	late := s.classical.lane(lane7) | s.classical.lane(lane8) | s.classical.lane(lane9)
	early := [2]uint16{s.classical.lane(xLane) &^ late, s.classical.lane(oLane) &^ late}
	for move, e := range s.edges[:s.played] {
		if s.classical.taken()>>e.a&1 != 0 {
			// The move is classical by now, and an early one may stand for any other.
			var square int
			if move < earlyMoves {
				own := &early[move%2]
				square, *own = bits.TrailingZeros16(*own), *own&(*own-1)
			} else {
				square = bits.TrailingZeros16(s.classical.lane(lane7 + squares*(move-earlyMoves)))
			}
			e = edge{uint8(square), uint8(square)}
		}
		now[move] = codes[e.a][e.b]
	}
	if cycle != nil {
		// A cycle collapses in the same two ways whichever move closed it.
		now[s.played] = codes[cycle.a][cycle.b]
	}
	least := ^uint64(0)
	for i := range symmetries {
		key := sorted(now[0][i], now[2][i], now[4][i])<<(3*codeBits) | sorted(now[1][i], now[3][i], now[5][i])
		for move := earlyMoves; move < squares; move++ {
			key = key<<codeBits | uint64(now[move][i])
		}
		least = min(least, key)
	}
	return least
}

func sorted(a, b, c uint8) uint64 {
	low, high := min(a, b, c), max(a, b, c)
	return uint64(low)<<(2*codeBits) | uint64(a^b^c^low^high)<<codeBits | uint64(high)
}
