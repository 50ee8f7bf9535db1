package reference

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
)

// turnings give, for each symmetry of the board, the square that it brings to each.
var turnings = [8][9]int{
	{0, 1, 2, 3, 4, 5, 6, 7, 8}, {6, 3, 0, 7, 4, 1, 8, 5, 2}, {8, 7, 6, 5, 4, 3, 2, 1, 0}, {2, 5, 8, 1, 4, 7, 0, 3, 6},
	{2, 1, 0, 5, 4, 3, 8, 7, 6}, {0, 3, 6, 1, 4, 7, 2, 5, 8}, {6, 7, 8, 3, 4, 5, 0, 1, 2}, {8, 5, 2, 7, 4, 1, 6, 3, 0},
}

// key writes the state in the symmetry that comes first. It has weights but no phases:
// a half swap always moves a new mark to where that player had none, so branches never meet.
func (s *State) key() string {
	least, text := make([]byte, 0, 64), make([]byte, 0, 64)
	branches := make([]uint32, len(s.Branches))
	var flags [9]byte
	for square := range flags {
		if s.Measured[square] {
			flags[square] = 1 + s.Branches[0].Board[square]
		} else if !s.Empty(square) {
			flags[square] = 4 + s.Counters[square]
		}
	}
	for _, turning := range turnings {
		text = append(text[:0], s.Mover)
		for _, square := range turning {
			text = append(text, flags[square])
		}
		if len(least) > 0 && bytes.Compare(text, least) > 0 {
			continue
		}
		for i, b := range s.Branches {
			board := uint32(0)
			for _, square := range turning {
				board = 3*board + uint32(b.Board[square])
			}
			branches[i] = board<<16 | uint32(math.Round(b.Weight()*grain))
		}
		slices.Sort(branches)
		for _, b := range branches {
			text = binary.BigEndian.AppendUint32(text, b)
		}
		if len(least) == 0 || bytes.Compare(text, least) < 0 {
			least, text = text, least
		}
	}
	return string(least)
}
