// Package rules is the online edition of TiqTaqToe up to quantumness 3, where a
// state is a product of small pieces. docs/online.md gives the rules in words.
package rules

import (
	"iter"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Version rises with any change to a rule or a key.
const Version = 1

// The first quantumness that has each feature, and the limits of the settings.
const (
	SplitsFrom       = 1
	EntanglesFrom    = 2 // From here on, a classical mark is not measured at once.
	SplitTargetsFrom = 3
	MaxQuantumness   = 3
	MaxDecoherence   = 3
)

// Limits that size fixed arrays.
const (
	MaxMoves    = 45
	MaxOutcomes = 64
)

// Settings choose one variant of the game.
type Settings struct {
	Quantumness int
	// Decoherence is how many moves a live square lasts, or 0 for no limit.
	Decoherence int
	// Manual allows measuring as a move.
	Manual bool
}

// Rules is one variant with its tables. It is immutable.
type Rules struct {
	Settings
	*catalogue
}

// New takes settings that are within the limits.
func New(s Settings) *Rules { return &Rules{s, theCatalogue()} }

// State is one moment of a game. The zero State is the start.
type State struct {
	code code
	// at has the piece on each live square.
	at       [SquareCount]pieceID
	Measured Marks
	// Live squares are occupied in some branch, and not measured.
	Live Squares
	// Due are the live squares that chance measures before anyone moves.
	Due Squares
	// Aged has the other live squares whose counters are 1, and 2.
	Aged [MaxDecoherence - 1]Squares
	// Turn is who makes the next move.
	Turn game.Player
}

// Empty returns the squares that are blank in every branch.
func (s *State) Empty() Squares { return All &^ (s.Live | s.Measured.Taken()) }

// PieceAt returns the piece on a live square.
func (r *Rules) PieceAt(s *State, at Square) *Piece { return &r.pieces[s.at[at]] }

// Pieces yields those that touch a set of live squares, each once.
func (r *Rules) Pieces(s *State, set Squares) iter.Seq[*Piece] {
	return func(yield func(*Piece) bool) {
		for rest := set; rest != 0; {
			p := r.PieceAt(s, rest.First())
			rest &^= p.Squares
			if !yield(p) {
				return
			}
		}
	}
}

// Kind is a kind of move.
type Kind uint8

// The kinds of move.
const (
	Classical Kind = iota
	Split
	Entangle
	Measure
	Kinds
)

// Move is a player's move. A split has A below B, and an entangling move has its live
// square in A. A move on one square has it in both.
type Move struct {
	Kind Kind
	A, B Square
}

// Targets returns the live squares that the mover may entangle with.
func (r *Rules) Targets(s *State) (set Squares) {
	if r.Quantumness < EntanglesFrom {
		return 0
	}
	for p := range r.Pieces(s, s.Live) {
		if p.Owner != s.Turn && (!p.Split() || r.Quantumness >= SplitTargetsFrom) {
			set |= p.Targets
		}
	}
	return set
}

// AppendPlacings lists the moves that add a mark.
func (r *Rules) AppendPlacings(moves []Move, s *State) []Move {
	empty, targets := s.Empty(), r.Targets(s)
	for b := range empty.Each() {
		moves = append(moves, Move{Classical, b, b})
		for a := range targets.Each() {
			moves = append(moves, Move{Entangle, a, b})
		}
		if r.Quantumness >= SplitsFrom {
			for a := range (empty & (b.Set() - 1)).Each() {
				moves = append(moves, Move{Split, a, b})
			}
		}
	}
	return moves
}

// AppendMeasurings lists one measuring move for each piece, since any of its squares has the same effect.
func (r *Rules) AppendMeasurings(moves []Move, s *State) []Move {
	if r.Manual {
		for p := range r.Pieces(s, s.Live) {
			moves = append(moves, Move{Measure, p.Squares.First(), p.Squares.First()})
		}
	}
	return moves
}

// Apply makes a legal move. What it sets off is left Due. A manual measurement and
// decoherence are one chance, since pieces are independent and lines count only after both.
func (r *Rules) Apply(s *State, m Move) {
	switch {
	case m.Kind == Measure:
		s.Due = r.PieceAt(s, m.A).Squares
	case m.Kind == Entangle:
		target, end := r.PieceAt(s, m.A), 0
		if target.Ends[1].Has(m.A) {
			end = 1
		}
		s.code.subtract(&target.code)
		r.put(s, &r.pieces[target.entangled[end][m.B]])
	case m.Kind == Classical && r.Quantumness < EntanglesFrom:
		r.Reveal(s, lone(s.Turn, m.A))
	default:
		r.put(s, &r.pieces[r.placed[s.Turn][m.A][m.B]])
	}
	s.Turn = s.Turn.Other()
	if s.Empty() == 0 {
		s.Due, s.Aged = s.Live, [2]Squares{}
	} else if r.Decoherence > 0 {
		r.decohere(s, s.Live&^m.A.Set()&^m.B.Set())
	}
}

func (r *Rules) put(s *State, p *Piece) {
	s.code.add(&p.code)
	s.Live |= p.Squares
	for at := range p.Squares.Each() {
		s.at[at] = p.id
	}
}

// decohere zeroes the counters of all squares but the ageing ones, and adds 1 to theirs.
func (r *Rules) decohere(s *State, ageing Squares) {
	reached := [MaxDecoherence]Squares{ageing &^ s.Aged[0] &^ s.Aged[1], ageing & s.Aged[0], ageing & s.Aged[1]}
	for p := range r.Pieces(s, reached[r.Decoherence-1]) {
		s.Due |= p.Squares
	}
	s.Aged = [2]Squares{reached[0] &^ s.Due, reached[1] &^ s.Due}
}

// Outcomes lists the equally likely results of measuring some live squares and the
// rest of their pieces. Their number is a power of two.
func (r *Rules) Outcomes(room *[MaxOutcomes]Marks, s *State, set Squares) []Marks {
	room[0] = Marks{}
	count := 1
	for p := range r.Pieces(s, set) {
		for b := len(p.Branches) - 1; b >= 0; b-- {
			for i, branch := 0, p.Branches[b]; i < count; i++ {
				room[b*count+i] = room[i].With(branch)
			}
		}
		count *= len(p.Branches)
	}
	return room[:count]
}

// Reveal replaces the pieces that are Due with measured marks.
func (r *Rules) Reveal(s *State, outcome Marks) {
	for p := range r.Pieces(s, s.Due) {
		s.code.subtract(&p.code)
	}
	s.Live, s.Due, s.Measured = s.Live&^s.Due, 0, s.Measured.With(outcome)
	taken, ofO := &r.ones[outcome.Taken()&All], &r.ones[outcome[O]&All]
	for i := range s.code {
		s.code[i] += measuredDigit*taken[i] + ofO[i]
	}
}
