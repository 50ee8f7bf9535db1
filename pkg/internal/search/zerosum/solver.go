// Package zerosum is what the searches of games without chance have in common.
// Such a game has a few possible scores, so its search need only answer "does
// the first player get at least this one?". The package turns that into a
// game.Solver.
package zerosum

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// Order implements game.Game's Compare and Refutation for a score that the
// first player raises and the second lowers.
type Order struct{}

// Compare implements game.Game.
func (Order) Compare(p game.Player, a, b game.Value) int {
	if p == game.Second {
		a, b = b, a
	}
	return a.Score.Cmp(b.Score)
}

// Refutation implements game.Game.
func (Order) Refutation(_ game.Player, secured game.Value) game.Value { return secured }

// Search is a game's search on one thread.
type Search interface {
	// AtLeast reports whether the first player gets Design.Scores[rank] or more
	// from a Decision. A call that was stopped may be followed by another.
	AtLeast(p game.Position, rank int) bool
}

// Design describes a game's search.
type Design struct {
	// Scores are all that the game can end in, lowest first, with 0 among them.
	Scores []exact.Number
	// LongestKey is the most bytes that a memo key has, up to MaxKey.
	LongestKey int
	// BytesPerNode is how much memo is worth having for each node of a search.
	BytesPerNode float64
	// ThreadBytes is the most that one Search holds.
	ThreadBytes int64
	NewSearch   func(*Thread) Search
}

type solver struct {
	*search.Runtime
	Design
	// searches are by search.Thread's Index, and made when first needed.
	searches []Search
}

// NewSolver makes the solver of a game that starts at start.
func NewSolver(design Design, start game.Position, config game.SolverConfig) (game.Solver, error) {
	threads := max(1, config.Threads)
	used := int64(threads) * design.ThreadBytes
	wanted := search.LeastMemo + cmp.Or(config.Size, start.Size())*design.BytesPerNode
	if config.Memory < used+search.LeastMemo {
		return nil, search.TooLittle(used, wanted)
	}
	runtime, err := search.New(search.Config{
		Threads: threads, Widths: widths[:classOf(design.LongestKey)+1], Store: config.Store, CostlyNodes: costlyNodes,
		Limit: config.Memory - used, Wanted: wanted,
	})
	if err != nil {
		return nil, err
	}
	return &solver{runtime, design, make([]Search, threads)}, nil
}

func (s *solver) Solve(ctx context.Context, p game.Position, goal game.Goal) (game.Result, error) {
	return s.Run(ctx, goal.Watcher, func(t *search.Thread) game.Result {
		if p.Kind() == game.End {
			t.Visit()
			return game.Result{Value: p.Outcome()}
		}
		if s.searches[t.Index] == nil {
			s.searches[t.Index] = s.NewSearch(&Thread{Thread: t})
		}
		return s.narrow(s.searches[t.Index], p, goal)
	})
}

// narrow closes in on the score, asking first what would meet the goal, and
// otherwise outwards from a draw.
func (s *solver) narrow(with Search, p game.Position, goal game.Goal) game.Result {
	// The first player has enough from the rank enough up, and the second below the rank tooMuch.
	enough, tooMuch := len(s.Scores), 0
	if v := goal.Enough[game.First]; v != nil {
		enough = s.below(v.Score)
	}
	if v := goal.Enough[game.Second]; v != nil {
		tooMuch = s.upTo(v.Score)
	}
	if v := goal.Above[game.First]; v != nil {
		enough = min(enough, s.upTo(v.Score))
	}
	if v := goal.Above[game.Second]; v != nil {
		tooMuch = max(tooMuch, s.below(v.Score))
	}
	draw := slices.IndexFunc(s.Scores, exact.Number.IsZero)
	low, high := 0, len(s.Scores)-1
	for low < high {
		rank := min(max(draw+1, low+1), high)
		switch {
		case low >= enough:
			return game.Result{Value: game.Value{Score: s.Scores[low]}, Floor: true, For: game.First}
		case high < tooMuch:
			return game.Result{Value: game.Value{Score: s.Scores[high]}, Floor: true, For: game.Second}
		case enough <= high:
			rank = enough
		case tooMuch > low:
			rank = tooMuch
		}
		if with.AtLeast(p, rank) {
			low = rank
		} else {
			high = rank - 1
		}
	}
	return game.Result{Value: game.Value{Score: s.Scores[low]}}
}

// below counts the scores that are less than x, and upTo those that are no more.
func (s *solver) below(x exact.Number) int {
	return sort.Search(len(s.Scores), func(i int) bool { return s.Scores[i].Cmp(x) >= 0 })
}

func (s *solver) upTo(x exact.Number) int {
	return sort.Search(len(s.Scores), func(i int) bool { return s.Scores[i].Cmp(x) > 0 })
}

func (s *solver) Absorb(key, value []byte) error {
	if len(key) == 0 || len(key) > s.LongestKey {
		return fmt.Errorf("a memo key has %d bytes, not 1 to %d", len(key), s.LongestKey)
	}
	b, err := decode(value)
	if err == nil {
		s.Edit(func(t *search.Thread) { (&Thread{Thread: t}).merge(key, b, memo.Cost(costlyNodes)) })
	}
	return err
}

// Worth makes the solver a game.EntryRater: narrower bounds are better.
func (*solver) Worth(value []byte) uint8 {
	b, _ := decode(value) // What is malformed is Unknown.
	return Unknown.High - (b.High - b.Low)
}
