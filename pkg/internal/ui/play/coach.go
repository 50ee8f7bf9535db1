// Package play runs games between people and the solver.
package play

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// HorizonOption is the option that sets About.Horizon, in a family that has one.
const HorizonOption = "turns"

// Coach finds the moves to play.
type Coach struct {
	Games    game.Registry
	Analyzer *analysis.Analyzer
	Meter    *progress.Meter
}

// Analyze values every move of the problem's root, and shows its progress.
func (c Coach) Analyze(ctx context.Context, problem game.Problem) (analysis.Analysis, error) {
	defer c.Meter.Clear()
	return c.Analyzer.Analyze(ctx, problem, c.Meter.Show)
}

// advice is an analysis and the moves in it that are to be played.
type advice struct {
	analysis.Analysis
	choices []analysis.Move
}

func bestMoves(a analysis.Analysis) []analysis.Move {
	return slices.DeleteFunc(slices.Clone(a.Moves), func(m analysis.Move) bool { return !m.Best })
}

// advise picks among the best moves of a Decision. Under a horizon it looks one
// turn further at a time, to take the quickest win and put off a loss: a player
// whose horizon moves on with every turn could otherwise stay a few turns from
// a win for ever. full, if not nil, is the analysis at the problem's own horizon.
func (c Coach) advise(ctx context.Context, problem game.Problem, full *analysis.Analysis) (advice, error) {
	horizon := problem.Game.About().Horizon
	if horizon == 0 {
		a, err := c.Analyze(ctx, problem)
		return advice{a, bestMoves(a)}, err
	}
	var last advice
	for turns := 1; turns <= horizon; turns++ {
		nearer, err := c.reopen(problem.Spec, turns)
		if err != nil {
			return advice{}, err
		}
		var a analysis.Analysis
		if turns == horizon && full != nil {
			a = *full
		} else if a, err = c.Analyze(ctx, nearer); err != nil {
			return advice{}, err
		}
		choices := bestMoves(a)
		standing := nearer.Game.Compare(nearer.Root.Mover(), a.Value, game.Value{})
		if standing < 0 && turns > 1 {
			choices = slices.DeleteFunc(choices, func(m analysis.Move) bool {
				before, found := last.Find(m.Name)
				return found && !before.Best
			})
			if len(choices) == 0 {
				choices = bestMoves(a)
			}
		}
		if last = (advice{a, choices}); standing != 0 {
			break
		}
	}
	return last, nil
}

// reopen opens spec with a horizon of that many turns.
func (c Coach) reopen(spec game.Spec, turns int) (game.Problem, error) {
	spec.Options = maps.Clone(spec.Options)
	spec.Options[HorizonOption] = strconv.Itoa(turns)
	return c.Games.Open(spec)
}

// BestLine plays best moves to the end of the game, given the analysis of the
// problem's root. Under a horizon it is the quickest win against the longest
// defence, or nil if no win is forced.
func (c Coach) BestLine(ctx context.Context, problem game.Problem, root analysis.Analysis) (line []analysis.Step, _ error) {
	horizon := problem.Game.About().Horizon
	if horizon > 0 && root.Value.Score.IsZero() {
		return nil, nil
	}
	for full := &root; problem.Root.Kind() != game.End && len(line) < game.MaxMoves; full = nil {
		a, err := c.advise(ctx, problem, full)
		if err != nil {
			return nil, err
		}
		move := a.follow()
		line, problem.Root = append(line, analysis.Step{Before: a.Analysis, Move: move}), move.Next
		if horizon > 0 && move.Next.Kind() != game.End {
			if problem, err = c.reopen(after(problem.Spec, move.Name), horizon-len(line)); err != nil {
				return nil, err
			}
		}
	}
	return line, nil
}

// follow picks the next move of a line. Of equal moves, one that ends the game
// shows a win soonest. Of outcomes, it takes the likeliest after which play goes on.
func (a advice) follow() analysis.Move {
	moves, toEnd := a.choices, true
	if a.Position.Kind() == game.Chance {
		moves, toEnd = a.Moves, false
	}
	i := slices.IndexFunc(moves, func(m analysis.Move) bool { return (m.Next.Kind() == game.End) == toEnd })
	return moves[max(i, 0)]
}

func after(spec game.Spec, move string) game.Spec {
	spec.Moves = append(slices.Clip(spec.Moves), move)
	return spec
}
