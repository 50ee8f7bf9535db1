package tuned

import (
	"context"
	"math"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
)

// Player searches for tournament play, where a win is 1 point and a draw half of one.
// It is safe for concurrent use. When ctx ends, a method returns its error, and what
// the search had learnt is kept.
type Player struct{ solver *Solver }

// NewPlayer makes a player.
func NewPlayer(r *rules.Rules, config game.SolverConfig) (Player, error) {
	s, err := newSolver(r, config, 0, 1, 1)
	return Player{s}, err
}

// Close frees the memo. No other call may be running, or follow.
func (p Player) Close() { p.solver.Close() }

func (p Player) run(ctx context.Context, work func(*thread)) error {
	_, err := p.solver.Run(ctx, nil, func(lent *search.Thread) game.Result {
		work(p.solver.thread(lent))
		return game.Result{}
	})
	return err
}

// Points returns what a player expects from a state if both sides play their best.
func (p Player) Points(ctx context.Context, s *rules.State, player game.Player) (points exact.Number, err error) {
	err = p.run(ctx, func(t *thread) {
		points = exact.Ratio(int64(won+t.exact(s).seenBy(s.Turn).seenBy(player)), int64(2*won))
	})
	return points, err
}

// Best returns those of some legal moves that give up none of the mover's Points.
func (p Player) Best(ctx context.Context, s *rules.State, moves []rules.Move) (best []rules.Move, err error) {
	err = p.run(ctx, func(t *thread) {
		v := t.exact(s)
		for _, m := range moves {
			if t.try(s, m, v) >= v {
				best = append(best, m)
			}
		}
	})
	return best, err
}

// Sharpest returns the one of some legal moves that expects the most points against
// an opponent who picks evenly from all legal moves, if the mover goes on to play only
// best moves. With an error, it returns the sharpest that it had found by then.
func (p Player) Sharpest(
	ctx context.Context, s *rules.State, moves []rules.Move,
) (sharpest rules.Move, points float64, err error) {
	sharpest, least := moves[0], math.Inf(1)
	err = p.run(ctx, func(t *thread) {
		for _, m := range moves {
			// Rounding must not choose between equals, or the choice would depend on the memo.
			const rounding = 1e-12
			if dropped := t.droppedAfter(s, m, s.Turn, least); dropped < least-rounding {
				sharpest, least = m, dropped
			}
		}
	})
	return sharpest, 1 - min(least, 1), err
}
