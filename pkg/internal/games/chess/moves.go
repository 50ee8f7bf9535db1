package chess

import (
	"math/bits"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/quantum"
)

func newMove(from, to square, promotion kind) quantum.Move {
	return quantum.Move(from)<<9 | quantum.Move(to)<<3 | quantum.Move(promotion)
}

func splitMove(m quantum.Move) (from, to square, promotion kind) {
	return square(m >> 9 & 63), square(m >> 3 & 63), kind(m & 7)
}

// The steps of file and rank. Those that raise a square's number come first.
var (
	straight = [4][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}
	diagonal = [4][2]int{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	forward  = [2]int{white: 1, black: -1}
)

// Where pieces reach on an empty full board, of which a small one is a corner.
var (
	straightRays, diagonalRays [64][4]squares
	knightReach, kingReach     [64]squares
	pawnCaptures               [2][64]squares
)

func init() {
	for from := range square(64) {
		// reach repeats a step up to the edge or the distance.
		reach := func(step [2]int, distance int) (set squares) {
			for i := 1; i <= distance; i++ {
				if file, rank := fileOf(from)+i*step[0], rankOf(from)+i*step[1]; min(file, rank) >= 0 && max(file, rank) < side {
					set |= 1 << at(file, rank)
				}
			}
			return set
		}
		for i, d := range diagonal {
			straightRays[from][i], diagonalRays[from][i] = reach(straight[i], side), reach(d, side)
			kingReach[from] |= reach(straight[i], 1) | reach(d, 1)
			knightReach[from] |= reach([2]int{2 * d[0], d[1]}, 1) | reach([2]int{d[0], 2 * d[1]}, 1)
		}
		for c, ahead := range forward {
			pawnCaptures[c][from] = reach([2]int{1, ahead}, 1) | reach([2]int{-1, ahead}, 1)
		}
	}
}

// slide follows each ray up to and including the first piece.
func slide(rays *[4]squares, occupied squares) (set squares) {
	for _, ray := range rays[:2] {
		blockers := ray & occupied
		set |= ray & (blockers ^ (blockers - 1))
	}
	for _, ray := range rays[2:] {
		set |= ray &^ (1<<(bits.Len64(ray&occupied|1)-1) - 1)
	}
	return set
}

func (c *chess) colourOf(p game.Player) colour { return c.first ^ colour(p) }

// AppendMoves knows nothing of check.
func (c *chess) AppendMoves(moves []quantum.Move, s state, p game.Player) []quantum.Move {
	mover, occupied := c.colourOf(p), s.occupied()
	own := s.piecesOf(mover)
	for pieces := own; pieces != 0; pieces &= pieces - 1 {
		from := lowest(pieces) & 63
		var targets squares
		piece := s.kindAt(from)
		switch piece {
		case pawn:
			targets = c.pawnTargets(&s, from, mover)
		case knight:
			targets = knightReach[from]
		case king:
			targets = kingReach[from]
		case bishop:
			targets = slide(&diagonalRays[from], occupied)
		case rook:
			targets = slide(&straightRays[from], occupied)
		default:
			targets = slide(&diagonalRays[from], occupied) | slide(&straightRays[from], occupied)
		}
		for targets &= c.onBoard &^ own; targets != 0; targets &= targets - 1 {
			if to := lowest(targets); piece == pawn && c.isEndRank(to) {
				moves = append(moves, newMove(from, to, bishop), newMove(from, to, knight),
					newMove(from, to, queen), newMove(from, to, rook))
			} else {
				moves = append(moves, newMove(from, to, empty))
			}
		}
	}
	for rights := s.castling; rights != 0; rights &= rights - 1 {
		if castle := &castlings[bits.TrailingZeros8(rights)]; castle.colour == mover && occupied&castle.between == 0 {
			moves = append(moves, newMove(castle.king, castle.kingTo, empty))
		}
	}
	return moves
}

func (c *chess) isEndRank(sq square) bool { return rankOf(sq) == 0 || rankOf(sq) == c.ranks-1 }

// The ranks on which each colour's pawns start, and capture en passant.
var pawnRank, enPassantRank = [2]int{white: 1, black: 6}, [2]int{white: 5, black: 2}

func ahead(sq square, c colour) square { return square(int(sq) + forward[c]) }

func (c *chess) pawnTargets(s *state, from square, mover colour) squares {
	prey, free := s.piecesOf(mover^1), ^s.occupied()
	if rankOf(s.enPassant) == enPassantRank[mover] {
		prey |= 1 << s.enPassant
	}
	steps := free & (1 << ahead(from, mover))
	if steps != 0 && c.isFull() && rankOf(from) == pawnRank[mover] {
		steps |= free & (1 << ahead(ahead(from, mover), mover))
	}
	return steps | prey&pawnCaptures[mover][from]
}

// canCaptureAt reports whether one of the colour's pawns attacks the square.
func (s *state) canCaptureAt(passed square, c colour) bool {
	pawns := s.planes[1] & s.planes[2] & s.piecesOf(c)
	return pawns&pawnCaptures[c^1][passed] != 0
}

func (c *chess) Play(s state, p game.Player, m quantum.Move) state {
	from, to, promotion := splitMove(m)
	mover, piece, captured := c.colourOf(p), s.kindAt(from), s.kindAt(to)
	s.enPassant = 0
	switch {
	case captured == king:
		s.fallen = 1 << (mover ^ 1)
	case promotion != empty:
	case piece == pawn && captured == empty && fileOf(from) != fileOf(to):
		s.clear(ahead(to, mover^1))
	case piece == pawn && max(from, to)-min(from, to) == 2 && s.canCaptureAt(ahead(from, mover), mover^1):
		s.enPassant = ahead(from, mover)
	}
	for rights := s.castling; rights != 0; rights &= rights - 1 {
		castle := &castlings[bits.TrailingZeros8(rights)]
		if from == castle.king && to == castle.kingTo {
			s.clear(castle.rook)
			s.put(castle.rookTo, rook, mover)
		}
		if from == castle.king || from == castle.rook || to == castle.rook {
			s.castling &^= rights & -rights
		}
	}
	if promotion != empty {
		piece = promotion
	}
	s.clear(from)
	s.put(to, piece, mover)
	return s
}
