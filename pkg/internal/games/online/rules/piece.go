package rules

import (
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/grid"
)

// Piece is one independent factor of a state: a mark that is not yet measured,
// with the opponent's marks that are entangled with it. Up to quantumness 3 no two
// branches interfere, so those of a piece are equally likely.
//
//	Piece    Ends     Branches
//	certain  a        1
//	swap     ab       2
//	pair     a, b     2
//	triple   ab, c    4
//	quad     ab, cd   8
type Piece struct {
	shape
	Squares  Squares
	Branches []Marks
	// Targets are the ends that the owner's opponent can still entangle with.
	Targets Squares

	id   pieceID
	code code
	// entangled is what the piece becomes, by the end and the empty square.
	entangled [2][SquareCount]pieceID
}

// shape tells pieces apart.
type shape struct {
	// Owner is X in a swap, where it makes no difference.
	Owner game.Player
	// Ends are where the owner's mark may be: one square each, or two once entangled.
	// The second is empty unless the mark is split, and then has the higher set.
	Ends [2]Squares
}

func newShape(owner game.Player, a, b Squares) shape {
	switch {
	case b == 0 && a.Count() == 2:
		owner = X
	case b != 0 && b < a:
		a, b = b, a
	}
	return shape{owner, [2]Squares{a, b}}
}

// Split reports whether the owner's mark has two ends.
func (s shape) Split() bool { return s.Ends[1] != 0 }

func (s shape) branches() (all []Marks) {
	for i, end := range s.Ends {
		for at := range end.Each() {
			branch := lone(s.Owner, at)
			branch[s.Owner.Other()] = end &^ at.Set()
			if other := s.Ends[1-i]; other.Count() < 2 {
				all = append(all, branch)
			} else {
				for rival := range other.Each() {
					all = append(all, branch.With(lone(s.Owner.Other(), rival)))
				}
			}
		}
	}
	return all
}

type pieceID uint16

// catalogue has every piece in every place.
type catalogue struct {
	pieces []Piece
	// placed has the certain marks and the pairs, by their owner and their two squares.
	placed [2][SquareCount][SquareCount]pieceID
	// ones has the digit 1 on each square of a set.
	ones [All + 1]code
}

var theCatalogue = sync.OnceValue(func() *catalogue {
	const size = 18 + 1368
	c, ids := &catalogue{pieces: make([]Piece, 0, size)}, make(map[shape]pieceID, size)
	for set := range All + 1 {
		for symmetry := range symmetries {
			for s := range grid.Usual.Image(set, symmetry).Each() {
				c.ones[set][symmetry] += 1 << (digitBits * s)
			}
		}
	}
	for _, owner := range [...]game.Player{X, O} {
		for a := range All.Each() {
			for b := range All.Each() {
				c.placed[owner][a][b] = c.add(ids, newShape(owner, a.Set(), b.Set()&^a.Set()))
			}
		}
	}
	return c
})

// add lists a piece, and all that it can become.
func (c *catalogue) add(ids map[shape]pieceID, s shape) pieceID {
	id, known := ids[s]
	if known {
		return id
	}
	id = pieceID(len(c.pieces))
	ids[s] = id
	p := Piece{shape: s, Squares: s.Ends[0] | s.Ends[1], Branches: s.branches(), id: id, code: s.code()}
	c.pieces = append(c.pieces, p)
	for i, end := range s.Ends {
		if end.Count() != 1 {
			continue
		}
		p.Targets |= end
		for empty := range (All &^ p.Squares).Each() {
			p.entangled[i][empty] = c.add(ids, newShape(s.Owner, end|empty.Set(), s.Ends[1-i]))
		}
	}
	c.pieces[id] = p
	return id
}
