package tutor

import (
	"context"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
)

// largestReviewed is the size of the largest search that one move of a review is worth.
const largestReviewed = 3e8

// Review is how a game's value came about.
type Review struct {
	// About has the horizon to which the moves were searched.
	About game.About
	Turns []Turn
	// Values has the value before each turn and then after the last. Those that are out of reach are nil.
	Values []*game.Value
}

// Cause says what made a move.
type Cause string

const (
	Choice Cause = "choice"
	// Luck is an outcome of chance, or a jump to the board that real dice gave.
	Luck Cause = "luck"
	// Setup is a jump from the start to the board that play began on.
	Setup Cause = "setup"
)

// Turn is one move of a game.
type Turn struct {
	Name  string
	Cause Cause
	// Mover is that of a Choice.
	Mover game.Player
	// Played is the class of a Choice, and Best that of a best move. Both are nil if they are out of reach.
	Played, Best *analysis.Move
}

// IsMistake reports whether a better move is known.
func (t Turn) IsMistake() bool { return t.Played != nil && !t.Played.Best }

// Review values each of the moves that lead to the problem's root. A search that fails
// leaves a gap. If ctx ends, Review returns its error with what it has.
func (c Coach) Review(ctx context.Context, problem game.Problem) (Review, error) {
	problem, err := c.Sighted(problem)
	if err != nil {
		return Review{}, err
	}
	line, err := c.Line(problem.Spec)
	if err != nil {
		return Review{}, err
	}
	r := Review{About: problem.Game.About(), Turns: make([]Turn, len(line)-1), Values: make([]*game.Value, len(line))}
	// The late positions are the cheap ones, and warm the memo for the others.
	for i, at := range slices.Backward(line) {
		var a analysis.Analysis
		if ctx.Err() == nil && c.reaches(at, largestReviewed) {
			if a, err = c.Analyze(ctx, at); err == nil {
				r.Values[i] = new(a.Value)
			}
		}
		if i < len(r.Turns) {
			r.Turns[i] = judge(at, problem.Spec.Moves[i], a)
		}
	}
	return r, ctx.Err()
}

func judge(at game.Problem, name string, a analysis.Analysis) Turn {
	moves, _ := analysis.Playable(at.Root) // It lists all that could be played.
	switch {
	case at.Root.Kind() == game.Chance:
		return Turn{Name: name, Cause: Luck}
	case slices.ContainsFunc(moves, func(m game.Move) bool { return m.Name == name }):
		turn := Turn{Name: name, Cause: Choice, Mover: at.Root.Mover()}
		if played, found := a.Find(name); found {
			turn.Played, turn.Best = &played, new(a.Moves[0])
		}
		return turn
	case len(at.Spec.Moves) == 0:
		return Turn{Name: name, Cause: Setup}
	default:
		return Turn{Name: name, Cause: Luck}
	}
}

// Count returns how many of a player's choices were valued, how many of those were
// mistakes, and how many were out of reach.
func (r Review) Count(p game.Player) (valued, mistakes, unvalued int) {
	for _, t := range r.Turns {
		switch {
		case t.Cause != Choice || t.Mover != p:
		case t.Played == nil:
			unvalued++
		case t.IsMistake():
			valued, mistakes = valued+1, mistakes+1
		default:
			valued++
		}
	}
	return valued, mistakes, unvalued
}
