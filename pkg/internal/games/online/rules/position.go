package rules

import (
	"cmp"
	"math"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/objective"
)

// KindIDs name the kinds of move in game.Move, and OutcomeID the moves of chance.
var KindIDs = [Kinds]string{Classical: "classical", Split: "split", Entangle: "entangle", Measure: "measure"}

const OutcomeID = "outcome"

// Position implements game.Position. It is not changed once made.
type Position struct {
	State
	rules *Rules
	// laid has each live mark on the square where its move put it. It decides only
	// phases, which are shown but never change a chance.
	laid Marks
}

// Start returns the empty board.
func (r *Rules) Start() *Position { return &Position{rules: r} }

// Compare is as game.Game describes. This edition is played for the score.
func (r *Rules) Compare(p game.Player, a, b game.Value) int { return objective.Score.Compare(p, a, b) }

// Refutation is as game.Game describes.
func (r *Rules) Refutation(_ game.Player, secured game.Value) game.Value { return secured }

// Kind is as game.Position describes.
func (p *Position) Kind() game.Kind {
	switch {
	case p.Due != 0:
		return game.Chance
	case p.Measured.Verdict() != PlayOn:
		return game.End
	default:
		return game.Decision
	}
}

// Mover is as game.Position describes.
func (p *Position) Mover() game.Player { return p.Turn }

// Outcome is as game.Position describes.
func (p *Position) Outcome() (v game.Value) {
	switch p.Measured.Verdict() {
	case XWins:
		v.Win = exact.Int(1)
	case OWins:
		v.Loss = exact.Int(1)
	}
	return v
}

// startSizes are measured, by manual measurement, quantumness and decoherence.
var startSizes = map[bool][MaxQuantumness + 1][MaxDecoherence + 1]float64{
	false: {{1e3, 1e3, 1e3, 1e3}, {2e4, 1e4, 2e4, 3e4}, {6e4, 3e4, 1.5e5, 3e5}, {1.5e5, 5e4, 2e5, 9e5}},
	true:  {{1e3, 1e3, 1e3, 1e3}, {6e4, 2e4, 4e4, 1e5}, {2e6, 1e5, 4e5, 1e6}, {2.5e6, 1.5e5, 5e5, 2e6}},
}

// Size is as game.Position describes.
func (p *Position) Size() float64 {
	if p.Kind() == game.End {
		return 1
	}
	atStart := startSizes[p.rules.Manual][p.rules.Quantumness][p.rules.Decoherence]
	return math.Pow(atStart, (float64(p.Empty().Count())+0.3*float64(p.Live.Count()))/SquareCount)
}

// Listed returns every legal move, in the referee's order: classical moves, those on
// two squares, and measurements, each ascending.
func (r *Rules) Listed(s *State) []Move {
	moves := r.AppendPlacings(make([]Move, 0, MaxMoves), s)
	slices.SortFunc(moves, func(m, n Move) int {
		return cmp.Or(cmp.Compare(min(m.Kind, Split), min(n.Kind, Split)), cmp.Compare(min(m.A, m.B), min(n.A, n.B)),
			cmp.Compare(max(m.A, m.B), max(n.A, n.B)))
	})
	if r.Manual {
		for at := range s.Live.Each() {
			moves = append(moves, Move{Measure, at, at})
		}
	}
	return moves
}

// Moves is as game.Position describes.
func (p *Position) Moves() (moves []game.Move, _ error) {
	switch p.Kind() {
	case game.Decision:
		for _, m := range p.rules.Listed(&p.State) {
			moves = append(moves, p.move(m))
		}
	case game.Chance:
		outcomes := p.outcomes()
		chance := exact.Ratio(1, int64(len(outcomes)))
		for _, outcome := range outcomes {
			next := p.revealed(outcome)
			moves = append(moves, game.Move{Name: outcomePrefix + next.boardText(), Kind: OutcomeID, Chance: chance, Next: next})
		}
	}
	return moves, nil
}

func (p *Position) outcomes() []Marks {
	return p.rules.Outcomes(new([MaxOutcomes]Marks), &p.State, p.Due)
}

func (p *Position) revealed(outcome Marks) *Position {
	next := *p
	p.rules.Reveal(&next.State, outcome)
	next.laid = next.laid.Within(next.Live)
	return &next
}

// After returns the position that a legal move leads to. A measurement with only one
// outcome is part of the move.
func (p *Position) After(m Move) *Position {
	next := *p
	p.rules.Apply(&next.State, m)
	switch m.Kind {
	case Classical, Split:
		next.laid[p.Turn] |= m.A.Set() & next.Live
	case Entangle:
		next.laid[p.Turn] |= m.B.Set()
	}
	if next.Due != 0 {
		if outcomes := next.outcomes(); len(outcomes) == 1 {
			return next.revealed(outcomes[0])
		}
	}
	return &next
}

func (p *Position) move(m Move) game.Move {
	squares := []int{int(m.A), int(m.B)}
	return game.Move{
		Name: m.String(), Label: m.label(), Kind: KindIDs[m.Kind], Squares: slices.Compact(squares), Next: p.After(m),
	}
}
