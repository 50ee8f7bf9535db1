// Package tutor advises players, plays against them and reviews their games, for the
// terminal and the explorer alike.
package tutor

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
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
	Search func(context.Context, game.Problem) (evaluate.Analysis, error)
}

// Analyze values every move of the problem's root, and shows its progress.
func (c Coach) Analyze(ctx context.Context, problem game.Problem) (evaluate.Analysis, error) {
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

// WithHorizon gives a horizon to a game that cannot do without one.
func (c Coach) WithHorizon(problem game.Problem) (game.Problem, error) {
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
	evaluate.Analysis
	Choices []evaluate.Move
}

// Advise picks among the best moves of a Decision. Under a horizon it looks one
// turn further at a time, to take the quickest win and put off a loss: a player
// whose horizon moves on with every turn could otherwise stay a few turns from
// a win for ever. full, if not nil, is the analysis at the problem's own horizon.
func (c Coach) Advise(ctx context.Context, problem game.Problem, full *evaluate.Analysis) (Advice, error) {
	horizon := problem.Game.About().Horizon
	if horizon == 0 {
		a, err := c.Analyze(ctx, problem)
		return Advice{a, a.Best()}, err
	}
	var last Advice
	for turns := 1; turns <= horizon; turns++ {
		nearer, err := c.reopen(problem.Spec, turns)
		if err != nil {
			return Advice{}, err
		}
		var a evaluate.Analysis
		// An analysis may have only one best move, which wins as soon as any by now, but may not defend as long.
		if turns == horizon && full != nil && (len(full.Moves) > 1 || !moverLoses(problem, full.Value)) {
			a = *full
		} else if a, err = c.Analyze(ctx, nearer); err != nil {
			return Advice{}, err
		}
		choices := a.Best()
		if moverLoses(nearer, a.Value) && turns > 1 {
			choices = last.longestDefences(choices)
		}
		last = Advice{a, choices}
		if !a.Value.Equal(game.Value{}) {
			break
		}
	}
	return last, nil
}

// longestDefences keeps those of the moves, which all lose, that did not lose yet at the horizon of a.
func (a Advice) longestDefences(moves []evaluate.Move) []evaluate.Move {
	longest := slices.DeleteFunc(slices.Clone(moves), func(m evaluate.Move) bool {
		before, found := a.Find(m.Name)
		return found && !before.Best
	})
	if len(longest) == 0 {
		return moves
	}
	return longest
}

func moverLoses(problem game.Problem, v game.Value) bool {
	return problem.Game.Compare(problem.Root.Mover(), v, game.Value{}) < 0
}

// QuickestFirst leads the analysis of a forced result with the quickest win, or
// the longest defence. If the search for that fails, the order stays as it is.
func (c Coach) QuickestFirst(ctx context.Context, problem game.Problem, root evaluate.Analysis) evaluate.Analysis {
	if problem.Game.About().Horizon == 0 || root.Value.Score.IsZero() || problem.Root.Kind() != game.Decision {
		return root
	}
	a, err := c.Advise(ctx, problem, &root)
	if err != nil {
		return root
	}
	return Step{a.Analysis, a.follow()}.Lead(root)
}

// reopen opens spec with a horizon of that many turns.
func (c Coach) reopen(spec game.Spec, turns int) (game.Problem, error) {
	spec.Options = maps.Clone(spec.Options)
	spec.Options[HorizonOption] = strconv.Itoa(turns)
	return c.Games.Open(spec)
}

// Step is one move of a line, with the analysis of the position before it.
type Step struct {
	Before evaluate.Analysis
	Move   evaluate.Move
}

// Lead orders the best moves of another analysis of the same position. Under a horizon all wins
// have one value, so the step's move leads, and then those that are as quick.
func (s Step) Lead(a evaluate.Analysis) evaluate.Analysis {
	place := map[string]int{}
	for _, m := range s.Before.Best() {
		place[m.Name] = -1
	}
	place[s.Move.Name] = -2
	a.Moves = slices.Clone(a.Moves)
	slices.SortStableFunc(a.Best(), func(x, y evaluate.Move) int { return place[x.Name] - place[y.Name] })
	return a
}

// BestLine plays best moves to the end of the game, given the analysis of the
// problem's root. Under a horizon it is the quickest win against the longest
// defence, or nil if no win is forced.
func (c Coach) BestLine(ctx context.Context, problem game.Problem, root evaluate.Analysis) ([]Step, error) {
	horizon := problem.Game.About().Horizon
	if horizon > 0 && root.Value.Score.IsZero() {
		return nil, nil
	}
	var line []Step
	for full := &root; problem.Root.Kind() != game.End && len(line) < game.MaxMoves; full = nil {
		a, err := c.Advise(ctx, problem, full)
		if err != nil {
			return nil, err
		}
		move := a.follow()
		line = append(line, Step{a.Analysis, move})
		problem.Root = move.Next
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
func (a Advice) follow() evaluate.Move {
	moves, toEnd := a.Choices, true
	if a.Position.Kind() == game.Chance {
		moves, toEnd = a.Moves, false
	}
	i := slices.IndexFunc(moves, func(m evaluate.Move) bool { return (m.Next.Kind() == game.End) == toEnd })
	return moves[max(i, 0)]
}

func after(spec game.Spec, move string) game.Spec {
	spec.Moves = append(slices.Clip(spec.Moves), move)
	return spec
}
