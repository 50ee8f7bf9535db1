package tutor

import (
	"context"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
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
	// Blunder is set if a player has lost without a mistake that shows within the horizon.
	Blunder *Blunder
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
	// Played is the class of a Choice, and Best that of a best move. Neither has its Next,
	// and both are nil if they are out of reach.
	Played, Best *evaluate.Move
	// Cost is what Played gave up.
	Cost game.Value
	// Deed and BestDeed say those two moves in words.
	Deed, BestDeed string
}

// IsMistake reports whether a better move is known.
func (t Turn) IsMistake() bool { return t.Played != nil && !t.Played.Best }

// Review values each of the moves that lead to the problem's root. A search that fails
// leaves a gap. If ctx ends, Review returns its error with what it has.
func (c Coach) Review(ctx context.Context, problem game.Problem) (Review, error) {
	problem, err := c.WithHorizon(problem)
	if err != nil {
		return Review{}, err
	}
	r := Review{About: problem.Game.About(), Values: make([]*game.Value, len(problem.Spec.Moves)+1)}
	if r.Turns, err = turnsOf(problem); err != nil {
		return Review{}, err
	}
	// The late positions are the cheap ones, and warm the memo for the others.
	for spec, i := problem.Spec, len(r.Turns); i >= 0 && ctx.Err() == nil; i-- {
		spec.Moves = spec.Moves[:i]
		at, err := c.Games.Open(spec)
		if err != nil {
			return Review{}, err
		}
		if !c.reaches(at, largestReviewed) {
			continue
		}
		a, err := c.Analyze(ctx, at)
		if err != nil {
			continue
		}
		r.Values[i] = new(a.Value)
		if i < len(r.Turns) && r.Turns[i].Cause == Choice {
			r.Turns[i].judge(r.About, a)
		}
	}
	r.Blunder = r.findBlunder(ctx, c.Games, problem.Spec)
	return r, ctx.Err()
}

// turnsOf says who or what made each of the moves that lead to the problem's root.
func turnsOf(problem game.Problem) ([]Turn, error) {
	p, about, turns := problem.Game.Start(), problem.Game.About(), []Turn{}
	for i, name := range problem.Spec.Moves {
		turn := Turn{Name: name, Cause: Luck}
		switch {
		case p.Kind() == game.Chance:
		case about.Scored || isListed(p, name): // Only a game of chance has jumps.
			turn.Cause, turn.Mover = Choice, p.Mover()
		case i == 0:
			turn.Cause = Setup
		}
		move, err := p.Play(name)
		if err != nil {
			return nil, err
		}
		if turn.Cause == Choice {
			turn.Deed = words.Deed(about, p, move)
		}
		turns = append(turns, turn)
		p = move.Next
	}
	return turns, nil
}

func isListed(p game.Position, name string) bool {
	moves, _ := analysis.Playable(p) // It lists all that can be chosen.
	return slices.ContainsFunc(moves, func(m game.Move) bool { return m.Name == name })
}

func (t *Turn) judge(about game.About, a evaluate.Analysis) {
	if played, found := a.Find(t.Name); found {
		best := a.Moves[0]
		played.Next, best.Next = nil, nil // A position can hold thousands of worlds.
		t.Played, t.Best, t.Cost = &played, &best, a.Cost(played)
		t.BestDeed = words.Deed(about, a.Position, best.Move)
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
			valued++
			mistakes++
		default:
			valued++
		}
	}
	return valued, mistakes, unvalued
}
