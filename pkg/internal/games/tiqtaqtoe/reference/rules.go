package reference

import (
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const maxSquares = 16

type cellKind uint8

const (
	open      cellKind = iota
	locked             // Read already.
	classical          // link is the square itself.
	half               // link is the other half.
	entangler          // The open square of an entangling move; link is its target.
	canceller          // The same for a cancelling move.
	unread             // Located; link is the other square of a pair, or the square itself.
	vacant             // Found to be empty, and not open until the next round.
)

type cell struct {
	kind cellKind
	mark mark
	link uint8
	item uint8 // Of an unread cell: an index into Solver.itemsByID.
}

func (c cell) isMoveOn(target int) bool {
	return (c.kind == entangler || c.kind == canceller) && int(c.link) == target
}

type board [maxSquares]cell

type phase uint8

const (
	placing      phase = iota // A player moves.
	locating                  // Chance finds the pieces, one by one.
	choosingMode              // Level 4: the observer picks a mode.
	readingAll                // Chance reads the items, one by one.
	choosingItem              // Level 5: a player picks an item and a mode.
	readingOne                // Level 5: chance reads that item.
	over
)

type state struct {
	board   board
	phase   phase
	turn    mark  // Who makes the next move, in this round or the next.
	chooser mark  // Who makes the next choice within an observation.
	mode    mode  // Of readingAll and readingOne.
	square  uint8 // Of readingOne.
}

// step is one choice or, with a chance, one random event.
type step struct {
	next   state
	chance exact.Number
	// A choice is written as its prefix and its squares, which count from 1.
	prefix string
	a, b   int
}

// steps calls visit with everything that can happen next.
func (s *Solver) steps(st state, visit func(step)) {
	switch st.phase {
	case placing:
		s.placements(st, visit)
	case locating:
		s.locateOne(st, visit)
	case choosingMode:
		for m, name := range [...]string{standard: "standard", rotated: "rotated"} {
			visit(step{next: state{board: st.board, turn: st.turn, phase: readingAll, mode: mode(m)}, prefix: name})
		}
	case choosingItem:
		for square, c := range st.board {
			if c.kind != unread || int(c.link) < square {
				continue
			}
			for m, name := range [...]string{standard: "standard:", rotated: "rotated:"} {
				next := st
				next.phase, next.mode, next.square = readingOne, mode(m), uint8(square)
				visit(step{next: next, prefix: name, a: square + 1})
			}
		}
	case readingAll:
		s.readOne(st, s.first(st.board, unread), visit)
	case readingOne:
		s.readOne(st, int(st.square), visit)
	case over:
	}
}

// first returns the first square of a kind, or −1.
func (s *Solver) first(b board, kind cellKind) int {
	for square := range s.squares {
		if b[square].kind == kind {
			return square
		}
	}
	return -1
}

func isTarget(b board, square int, mover mark) bool {
	if c := b[square]; c.kind != classical && c.kind != half || c.mark == mover {
		return false
	}
	for _, c := range b {
		if c.isMoveOn(square) {
			return false
		}
	}
	return true
}

func (s *Solver) placements(st state, visit func(step)) {
	// put returns b with a die of the mover's on a square.
	put := func(b board, square int, kind cellKind, link int) board {
		b[square] = cell{kind: kind, mark: st.turn, link: uint8(link)}
		return b
	}
	move := func(prefix string, a, b int, after board) {
		// A targeted classical piece is out of play. Finding it now changes
		// nothing, and lets the memo see when two ways lead to the same pair.
		if b >= 0 && after[a].kind == classical {
			after = s.locateClassical(after, a)
		}
		next := state{board: after, turn: st.turn.other()}
		if s.first(after, open) < 0 {
			next.phase = locating
		}
		visit(step{next: next, prefix: prefix, a: a + 1, b: b + 1})
	}
	for a := range s.squares {
		isOpen, target := st.board[a].kind == open, isTarget(st.board, a, st.turn)
		if isOpen {
			move("", a, -1, put(st.board, a, classical, a))
		}
		for b := range s.squares {
			if st.board[b].kind != open {
				continue
			}
			if isOpen && a < b {
				move("", a, b, put(put(st.board, a, half, b), b, half, a))
			}
			if target && s.rules.Level >= 2 {
				move("e", a, b, put(st.board, b, entangler, a))
			}
			if target && s.rules.Level >= 3 {
				move("c", a, b, put(st.board, b, canceller, a))
			}
		}
	}
}

// locateClassical finds a classical piece, which has only one location.
func (s *Solver) locateClassical(b board, square int) board {
	return s.locations(pieceAt(b, square))[0].applyTo(b)
}

// locateOne finds every classical piece, and the first superposition if there is one.
func (s *Solver) locateOne(st state, visit func(step)) {
	for square := range s.squares {
		if st.board[square].kind == classical {
			st.board = s.locateClassical(st.board, square)
		}
	}
	found := []location{{chance: one}}
	if square := s.first(st.board, half); square >= 0 {
		found = s.locations(pieceAt(st.board, square))
	}
	for _, l := range found {
		next := st
		if next.board = l.applyTo(st.board); s.first(next.board, half) < 0 {
			next.phase, next.chooser = s.afterLocating(st.turn)
		}
		visit(step{next: next, chance: l.chance})
	}
}

// afterLocating says who chooses what once every piece is found.
func (s *Solver) afterLocating(turn mark) (phase, mark) {
	observer := turn
	if s.rules.Observer == "last" {
		observer = turn.other()
	}
	switch s.rules.Level {
	case 4:
		return choosingMode, observer
	case 5:
		return choosingItem, observer
	default:
		return readingAll, none
	}
}

func (s *Solver) readOne(st state, square int, visit func(step)) {
	c := st.board[square]
	for first, row := range s.itemsByID[c.item].readings[st.mode] {
		for second, chance := range row {
			if chance.IsZero() {
				continue
			}
			next := st
			next.board[c.link] = cell{kind: locked, mark: mark(second)}
			next.board[square] = cell{kind: locked, mark: mark(first)}
			if s.first(next.board, unread) < 0 {
				next = s.newRound(next.board, st.turn)
			} else if st.phase == readingOne {
				next = state{board: next.board, turn: st.turn, phase: choosingItem, chooser: st.chooser.other()}
			}
			visit(step{next: next, chance: chance})
		}
	}
}

// newRound judges a classical board.
func (s *Solver) newRound(b board, turn mark) state {
	for square, c := range b {
		if c.kind == vacant {
			b[square] = cell{}
		}
	}
	if s.hasLine(b, x) || s.hasLine(b, o) || s.first(b, open) < 0 {
		return state{board: b, phase: over}
	}
	return state{board: b, turn: turn}
}

var xWins, oWins, draw = game.Value{Win: one}, game.Value{Loss: one}, game.Value{}

func (s *Solver) result(b board) *game.Value {
	switch xLine, oLine := s.hasLine(b, x), s.hasLine(b, o); {
	case xLine && !oLine:
		return &xWins
	case oLine && !xLine:
		return &oWins
	default:
		return &draw
	}
}

func (s *Solver) hasLine(b board, m mark) bool {
	rows, cols := s.rules.Rows, s.rules.Cols
	for square := range s.squares {
		for _, d := range [...][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			length, r, c := 0, square/cols, square%cols
			for r < rows && 0 <= c && c < cols && b[r*cols+c].mark == m {
				length, r, c = length+1, r+d[0], c+d[1]
			}
			if length >= s.rules.Line {
				return true
			}
		}
	}
	return false
}

// prefers reports whether the player likes a better than b.
func (s *Solver) prefers(player mark, a, b *game.Value) bool {
	// higher compares by one figure, then by another.
	higher := func(a1, b1, a2, b2 exact.Number) bool {
		order := a1.Cmp(b1)
		return order > 0 || order == 0 && a2.Cmp(b2) > 0
	}
	if player == o && s.rules.Objective == "win" {
		return higher(a.Loss, b.Loss, b.Win, a.Win)
	}
	if player == o {
		a, b = b, a
	}
	if s.rules.Objective == "score" {
		return higher(a.Win.Sub(a.Loss), b.Win.Sub(b.Loss), a.Win, b.Win)
	}
	return higher(a.Win, b.Win, b.Loss, a.Loss)
}
