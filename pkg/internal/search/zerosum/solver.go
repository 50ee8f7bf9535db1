// Package zerosum is what the searches of games without chance have in common.
// Such a game has a few possible scores, so its search need only answer "does
// the first player get at least this one?". The package turns that into a
// game.Solver, with threads, a memo and a store.
package zerosum

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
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
	// from a Decision. Its answer is ignored if the thread has stopped.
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
	scores []exact.Number
	memo   *boundsMemo
	idle   chan *Thread

	nodes, lookups, hits atomic.Uint64
}

// NewSolver makes the solver of a game that starts at start.
func NewSolver(design Design, start game.Position, config game.SolverConfig) (game.Solver, error) {
	const leastMemo = 1 << 20
	threads := max(1, config.Threads)
	room := config.Memory - int64(threads)*design.ThreadBytes
	if room < leastMemo {
		return nil, &game.MemoryError{Minimum: config.Memory - room + leastMemo}
	}
	if config.Size == 0 {
		config.Size = start.Size()
	}
	memo, err := newMemo(int64(min(float64(room), leastMemo+config.Size*design.BytesPerNode)), design.LongestKey, config.Store)
	if err != nil {
		return nil, err
	}
	s := &solver{scores: design.Scores, memo: memo, idle: make(chan *Thread, threads)}
	for range threads {
		t := &Thread{solver: s}
		t.search = design.NewSearch(t)
		s.idle <- t
	}
	return s, nil
}

func (s *solver) Solve(ctx context.Context, p game.Position, goal game.Goal) (game.Result, error) {
	if p.Kind() == game.End {
		s.nodes.Add(1)
		return game.Result{Value: p.Outcome(), Nodes: 1}, nil
	}
	var t *Thread
	select {
	case t = <-s.idle:
		defer func() { s.idle <- t }()
	case <-ctx.Done():
		return game.Result{}, ctx.Err()
	}
	t.begin(ctx)
	result := s.narrow(t, p, goal)
	t.publish()
	if t.err != nil {
		return game.Result{Nodes: t.nodes}, t.err
	}
	result.Nodes = t.nodes
	return result, nil
}

// narrow closes in on the score, asking first what would meet the goal, and
// otherwise outwards from a draw.
func (s *solver) narrow(t *Thread, p game.Position, goal game.Goal) game.Result {
	// The first player has enough from the rank enough up, and the second below the rank tooMuch.
	enough, tooMuch := len(s.scores), 0
	if v := goal.Enough[game.First]; v != nil {
		enough, _ = slices.BinarySearchFunc(s.scores, v.Score, exact.Number.Cmp)
	}
	if v := goal.Enough[game.Second]; v != nil {
		var found bool
		if tooMuch, found = slices.BinarySearchFunc(s.scores, v.Score, exact.Number.Cmp); found {
			tooMuch++
		}
	}
	draw := slices.IndexFunc(s.scores, exact.Number.IsZero)
	low, high := 0, len(s.scores)-1
	for low < high && !t.Stopped() {
		rank := min(max(draw+1, low+1), high)
		switch {
		case low >= enough:
			return game.Result{Value: game.Value{Score: s.scores[low]}, Floor: true, For: game.First}
		case high < tooMuch:
			return game.Result{Value: game.Value{Score: s.scores[high]}, Floor: true, For: game.Second}
		case enough <= high:
			rank = enough
		case tooMuch > low:
			rank = tooMuch
		}
		if t.search.AtLeast(p, rank) {
			low = rank
		} else {
			high = rank - 1
		}
	}
	return game.Result{Value: game.Value{Score: s.scores[low]}}
}

func (s *solver) Absorb(key, value []byte) error { return s.memo.absorb(key, value) }

func (s *solver) Stats() game.Stats {
	return game.Stats{
		Nodes:         s.nodes.Load(),
		MemoLookups:   s.lookups.Load(),
		MemoHits:      s.hits.Load(),
		MemoEvictions: s.memo.evictions.Load(),
		MemoEntries:   s.memo.entries.Load(),
		MemoCapacity:  s.memo.capacity,
	}
}

func (s *solver) Close() { s.memo.close() }
