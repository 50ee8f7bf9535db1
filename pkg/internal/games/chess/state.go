package chess

import "math/bits"

// square is 8 × file + rank on any board, so that moves sort as their names do.
type square = uint8

const (
	side     = 8 // Of the full board.
	fileStep = side
)

func at(file, rank int) square { return square(file*fileStep + rank) }
func fileOf(s square) int      { return int(s / fileStep) }
func rankOf(s square) int      { return int(s % fileStep) }
func nameOf(s square) string   { return string([]byte{'a' + s/fileStep, '1' + s%fileStep}) }

// squares is a set, as bits.
type squares = uint64

func lowest(set squares) square { return square(bits.TrailingZeros64(set)) }

type colour uint8

const (
	white colour = iota
	black
)

type kind uint8

// The pieces to which a pawn promotes come first, in the order of their letters.
const (
	empty kind = iota
	bishop
	knight
	queen
	rook
	king
	pawn
)

// letters is indexed by kind.
const letters = ".bnqrkp"

// state is a board with no side to move.
type state struct {
	planes [3]squares // The three bits of each square's kind.
	blacks squares
	// castling holds a bit for each of castlings that is still allowed.
	castling uint8
	// enPassant is the square that a pawn has just passed beside an enemy pawn,
	// or 0. Its rank tells who may capture there.
	enPassant square
	// fallen holds 1 << colour of a king that has been captured.
	fallen uint8
}

func (s *state) occupied() squares { return s.planes[0] | s.planes[1] | s.planes[2] }

func (s *state) piecesOf(c colour) squares {
	if c == black {
		return s.blacks
	}
	return s.occupied() &^ s.blacks
}

func (s *state) kindAt(sq square) kind {
	sq &= 63
	return kind(s.planes[0]>>sq&1 | s.planes[1]>>sq&1<<1 | s.planes[2]>>sq&1<<2)
}

func (s *state) colourAt(sq square) colour { return colour(s.blacks >> (sq & 63) & 1) }

func (s *state) has(sq square, k kind, c colour) bool {
	return s.kindAt(sq) == k && s.colourAt(sq) == c
}

func (s *state) put(sq square, k kind, c colour) {
	sq &= 63
	keep := ^(squares(1) << sq)
	s.planes[0] = s.planes[0]&keep | squares(k&1)<<sq
	s.planes[1] = s.planes[1]&keep | squares(k>>1&1)<<sq
	s.planes[2] = s.planes[2]&keep | squares(k>>2&1)<<sq
	s.blacks = s.blacks&keep | squares(c)<<sq
}

func (s *state) clear(sq square) { s.put(sq, empty, white) }

// castling is one of the four, with its letter in a FEN.
type castling struct {
	letter                     byte
	colour                     colour
	king, kingTo, rook, rookTo square
	between                    squares
}

var castlings = [...]castling{
	{'K', white, at(4, 0), at(6, 0), at(7, 0), at(5, 0), 1<<at(5, 0) | 1<<at(6, 0)},
	{'Q', white, at(4, 0), at(2, 0), at(0, 0), at(3, 0), 1<<at(1, 0) | 1<<at(2, 0) | 1<<at(3, 0)},
	{'k', black, at(4, 7), at(6, 7), at(7, 7), at(5, 7), 1<<at(5, 7) | 1<<at(6, 7)},
	{'q', black, at(4, 7), at(2, 7), at(0, 7), at(3, 7), 1<<at(1, 7) | 1<<at(2, 7) | 1<<at(3, 7)},
}
