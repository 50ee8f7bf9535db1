// Package tutor advises players, plays against them and reviews their games, for the
// terminal and the explorer alike.
package tutor

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

const (
	// HorizonOption is the option that sets About.Horizon, in a family that has one.
	HorizonOption = "turns"
	// UsualHorizon is given to a game that has no values without one.
	UsualHorizon = 3

	unlimited = math.MaxFloat64
)

// Coach finds the moves to play.
type Coach struct {
	Games    game.Registry
	Analyzer *analysis.Analyzer
	// Meter, if set, shows the progress of searches.
	Meter *progress.Meter
	// Search, if set, stands in for the Analyzer's, so that a server can keep to its limits.
	Search func(context.Context, game.Problem) (analysis.Analysis, error)
}

// Analyze values every move of the problem's root, and shows its progress.
func (c Coach) Analyze(ctx context.Context, problem game.Problem) (analysis.Analysis, error) {
	if c.Search != nil {
		return c.Search(ctx, problem)
	}
	if c.Meter == nil {
		return c.Analyzer.Analyze(ctx, problem, nil)
	}
	defer c.Meter.Clear()
	return c.Analyzer.Analyze(ctx, problem, c.Meter.Show)
}

// reaches reports whether the problem's values are known, or need a search of at most that size.
func (c Coach) reaches(problem game.Problem, size float64) bool {
	if problem.Game.About().Unsolvable != nil {
		return false
	}
	if c.Analyzer.Size(problem, problem.Root) <= size {
		return true
	}
	_, known := c.Analyzer.Lookup(problem)
	return known
}

// IsQuick reports whether the problem's values are known, or take some seconds at most.
func (c Coach) IsQuick(problem game.Problem) bool { return c.reaches(problem, largestAwaited) }

// Sighted gives a horizon to a game that cannot do without one.
func (c Coach) Sighted(problem game.Problem) (game.Problem, error) {
	if _, has := problem.Spec.Options[HorizonOption]; !has || problem.Game.About().Unsolvable == nil {
		return problem, nil
	}
	return c.reopen(problem.Spec, UsualHorizon)
}

// Next returns the problem after a move of its root. A horizon counts from there.
func (c Coach) Next(problem game.Problem, move game.Move) (game.Problem, error) {
	problem.Spec, problem.Root = after(problem.Spec, move.Name), move.Next
	if problem.Game.About().Horizon > 0 {
		return c.Games.Open(problem.Spec)
	}
	return problem, nil
}

// Advice is an analysis and the moves in it that are to be played.
type Advice struct {
	analysis.Analysis
	Choices []analysis.Move
}

func bestMoves(a analysis.Analysis) []analysis.Move {
	return slices.DeleteFunc(slices.Clone(a.Moves), func(m analysis.Move) bool { return !m.Best })
}

// Advise picks among the best moves of a Decision. Under a horizon it looks one
// turn further at a time, to take the quickest win and put off a loss: a player
// whose horizon moves on with every turn could otherwise stay a few turns from
// a win for ever. full, if not nil, is the analysis at the problem's own horizon.
func (c Coach) Advise(ctx context.Context, problem game.Problem, full *analysis.Analysis) (Advice, error) {
	horizon := problem.Game.About().Horizon
	if horizon == 0 {
		a, err := c.Analyze(ctx, problem)
		return Advice{a, bestMoves(a)}, err
	}
	var last Advice
	for turns := 1; turns <= horizon; turns++ {
		nearer, err := c.reopen(problem.Spec, turns)
		if err != nil {
			return Advice{}, err
		}
		var a analysis.Analysis
		// An analysis may have only one best move, which wins as soon as any by now, but may not defend as long.
		if turns == horizon && full != nil && (len(full.Moves) > 1 || !moverLoses(problem, full.Value)) {
			a = *full
		} else if a, err = c.Analyze(ctx, nearer); err != nil {
			return Advice{}, err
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
		if last = (Advice{a, choices}); standing != 0 {
			break
		}
	}
	return last, nil
}

func moverLoses(problem game.Problem, v game.Value) bool {
	return problem.Game.Compare(problem.Root.Mover(), v, game.Value{}) < 0
}

// QuickestFirst leads the analysis of a forced result with the quickest win, or
// the longest defence. If the search for that fails, the order stays as it is.
func (c Coach) QuickestFirst(ctx context.Context, problem game.Problem, root analysis.Analysis) analysis.Analysis {
	if problem.Game.About().Horizon == 0 || root.Value.Score.IsZero() || problem.Root.Kind() != game.Decision {
		return root
	}
	a, err := c.Advise(ctx, problem, &root)
	if err != nil {
		return root
	}
	return root.LedBy(analysis.Step{Before: a.Analysis, Move: a.follow()})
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
		a, err := c.Advise(ctx, problem, full)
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
func (a Advice) follow() analysis.Move {
	moves, toEnd := a.Choices, true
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
