package crosscheck

import (
	"context"
	"math"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Span is the scores from Low to High, in whole steps.
type Span struct{ Low, High int }

// Prover searches a game without chance, by alpha-beta with a null window.
type Prover interface {
	// AtLeast reports whether the first player gets that score after the moves.
	AtLeast(ctx context.Context, moves []string, score int) (bool, error)
	// Know takes in that the score after the moves is within a span.
	Know(moves []string, score Span) error
	Nodes() uint64
}

// Scored is the Solver of a game whose scores are within All, with StepsPerPoint steps to a point.
type Scored struct {
	Prover
	All           Span
	StepsPerPoint int64
}

func (s Scored) exactly(score int) game.Value {
	return game.Value{Score: exact.Ratio(int64(score), s.StepsPerPoint)}
}

// span returns the scores that a result allows.
func (s Scored) span(r game.Result) Span {
	allowed := s.All
	below := func(score int) bool { return s.exactly(score).Score.Cmp(r.Value.Score) < 0 }
	above := func(score int) bool { return s.exactly(score).Score.Cmp(r.Value.Score) > 0 }
	for (!r.Floor || r.For == game.First) && allowed.Low <= s.All.High && below(allowed.Low) {
		allowed.Low++
	}
	for (!r.Floor || r.For == game.Second) && allowed.High >= s.All.Low && above(allowed.High) {
		allowed.High--
	}
	return allowed
}

// Solve narrows the scores down, at the ends of the claim first.
func (s Scored) Solve(ctx context.Context, moves []string, claim *game.Result) (game.Result, error) {
	known, claimed := s.All, Span{0, math.MaxInt - 1}
	if claim != nil {
		claimed = s.span(*claim)
	}
	for known.Low < known.High {
		if claim != nil && claim.Floor && claimed.Low <= known.Low && known.High <= claimed.High {
			return *claim, nil
		}
		test := claimed.Low
		if test <= known.Low && claimed.High < known.High {
			test = claimed.High + 1
		}
		test = min(max(test, known.Low+1), known.High)
		reached, err := s.AtLeast(ctx, moves, test)
		switch {
		case err != nil:
			return game.Result{}, err
		case reached:
			known.Low = test
		default:
			known.High = test - 1
		}
	}
	return game.Result{Value: s.exactly(known.Low)}, nil
}

// Learn passes the result to the Prover.
func (s Scored) Learn(moves []string, found game.Result) error { return s.Know(moves, s.span(found)) }

// Close does nothing, as a Memo is on the heap.
func (Scored) Close() {}
