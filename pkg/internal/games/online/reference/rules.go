package reference

import (
	"fmt"
	"slices"
)

// Rules are the settings of a game.
type Rules struct {
	Quantumness, Decoherence int
	Manual                   bool
}

// Move names one square in both A and B, or two with A below B.
type Move struct {
	A, B    int
	Measure bool
}

// String writes the move with squares from 1.
func (m Move) String() string {
	switch {
	case m.Measure:
		return fmt.Sprint("m", m.A+1)
	case m.A == m.B:
		return fmt.Sprint(m.A + 1)
	default:
		return fmt.Sprint(m.A+1, "-", m.B+1)
	}
}

// Moves lists classical moves, those on two squares, and measurements, each ascending.
func (r Rules) Moves(s *State) []Move {
	moves := make([]Move, 0, 16)
	var empty, target [9]bool
	for a := range 9 {
		p := s.Chances(a)
		target[a] = s.live(a) && p[s.Mover] < faint && (r.Quantumness >= 3 || r.Quantumness == 2 && p[X+O-s.Mover] > sure)
		if empty[a] = s.Empty(a); empty[a] {
			moves = append(moves, Move{A: a, B: a})
		}
	}
	for a := range 9 {
		for b := a + 1; b < 9; b++ {
			if empty[a] && empty[b] && r.Quantumness >= 1 || empty[a] && target[b] || target[a] && empty[b] {
				moves = append(moves, Move{A: a, B: b})
			}
		}
	}
	for a := range 9 {
		if r.Manual && s.live(a) {
			moves = append(moves, Move{a, a, true})
		}
	}
	return moves
}

// Play returns every way in which a legal move can end, with the turn passed.
func (r Rules) Play(before *State, m Move) (ends []Outcome) {
	moved := []Outcome{{1, *before}}
	switch s := &moved[0]; {
	case m.Measure:
		moved = s.measure(m.A)
	case m.A == m.B:
		s.mark(m.A)
		s.Measured[m.A] = r.Quantumness <= 1
	case s.Empty(m.A):
		s.mark(m.A)
		s.halfSwap(m.A, m.B)
	default:
		s.mark(m.B)
		s.halfSwap(m.A, m.B)
	}
	for _, o := range moved {
		o.Mover = X + O - o.Mover
		switch {
		case !slices.ContainsFunc(squares, o.Empty) && slices.ContainsFunc(squares, o.live):
			ends = append(ends, o.measureBoard(before)...)
		case r.Decoherence > 0:
			ends = append(ends, o.decohere(m, r.Decoherence)...)
		default:
			ends = append(ends, o)
		}
	}
	return ends
}

var squares = []int{0, 1, 2, 3, 4, 5, 6, 7, 8}

func (o Outcome) measureBoard(before *State) []Outcome {
	for square := range 9 {
		if p := before.Chances(square); p[X] > sure || p[O] > sure {
			o.Measured[square] = true
		}
	}
	outcomes := []Outcome{o}
	for square := range 9 {
		var next []Outcome
		for _, each := range outcomes {
			if each.live(square) {
				next = append(next, each.measure(square)...)
			} else {
				next = append(next, each)
			}
		}
		outcomes = next
	}
	return outcomes
}

func (o Outcome) decohere(m Move, limit int) []Outcome {
	var due []int
	for square := range 9 {
		if square == m.A || square == m.B {
			o.Counters[square] = 0
		} else if o.live(square) {
			if o.Counters[square]++; int(o.Counters[square]) >= limit {
				due = append(due, square)
			}
		}
	}
	if due == nil {
		return []Outcome{o}
	}
	return o.measure(due...)
}

var lines = [8][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}

// Result reports whether the game is over, and the winner, which is Blank in a tie or a draw.
func (s *State) Result() (winner Content, over bool) {
	var count [3]int
	board := s.Branches[0].Board
	for _, line := range lines {
		a, b, c := line[0], line[1], line[2]
		if s.Measured[a] && s.Measured[b] && s.Measured[c] && board[a] == board[b] && board[b] == board[c] {
			count[board[a]]++
		}
	}
	switch {
	case count[X] > count[O]:
		return X, true
	case count[O] > count[X]:
		return O, true
	default:
		return Blank, count[X] > 0 || !slices.Contains(board[:], Blank)
	}
}

// Token names a state as the outcome of a move.
func (s *State) Token() string {
	token := "@"
	for square, content := range s.Branches[0].Board {
		if square == 3 || square == 6 {
			token += "/"
		}
		if s.live(square) {
			token += "?"
		} else {
			token += ".xo"[content : content+1]
		}
	}
	return token
}
