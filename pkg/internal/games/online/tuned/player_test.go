package tuned

import (
	"math"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
)

func newPlayer(t *testing.T, r *rules.Rules) Player {
	t.Helper()
	p, err := NewPlayer(r, game.SolverConfig{Memory: 512 << 20})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

// againstRandom returns what the player expects when moving first, and second.
func againstRandom(t *testing.T, r *rules.Rules) (first, second float64) {
	t.Helper()
	p := newPlayer(t, r)
	expects := func(s *rules.State) float64 {
		best, err := p.Best(t.Context(), s, r.Listed(s))
		if err != nil {
			t.Fatal(err)
		}
		_, points, err := p.Sharpest(t.Context(), s, best)
		if err != nil {
			t.Fatal(err)
		}
		return points
	}
	openings := r.Listed(new(rules.State))
	for _, m := range openings {
		second += expects(&r.Start().After(m).State) / float64(len(openings))
	}
	return expects(new(rules.State)), second
}

// worth has X's points under perfect play, and under random play by the other side when X, and O, is perfect.
type worth struct {
	perfect float64
	random  [2]float64
}

// unpruned works out a worth from the definitions.
func unpruned(p *rules.Position, known map[string]worth) (w worth) {
	if p.Kind() == game.End {
		points := (1 + p.Outcome().Win.Float() - p.Outcome().Loss.Float()) / 2
		return worth{points, [2]float64{points, points}}
	}
	key := p.Key()
	if w, ok := known[key]; ok {
		return w
	}
	moves, _ := p.Moves()
	share, sign, mover := 1/float64(len(moves)), float64(1-2*int(p.Turn)), p.Turn
	for i, m := range moves {
		next := unpruned(m.Next.(*rules.Position), known)
		w.random[mover.Other()] += share * next.random[mover.Other()]
		switch {
		case p.Kind() == game.Chance:
			w.perfect, w.random[mover] = w.perfect+share*next.perfect, w.random[mover]+share*next.random[mover]
		case i == 0, sign*next.perfect > sign*w.perfect, next.perfect == w.perfect && sign*next.random[mover] > sign*w.random[mover]:
			w.perfect, w.random[mover] = next.perfect, next.random[mover]
		}
	}
	known[key] = w
	return w
}

func TestSharpestEqualsTheUnprunedSearch(t *testing.T) {
	for i, s := range []rules.Settings{{Quantumness: 1, Decoherence: 1}, {Quantumness: 3, Decoherence: 1, Manual: true}} {
		if i > 0 && !testkit.IsFull() {
			break
		}
		r := rules.New(s)
		want := unpruned(r.Start(), map[string]worth{}).random
		if first, second := againstRandom(t, r); math.Abs(first-want[rules.X]) > 1e-9 || math.Abs(second-(1-want[rules.O])) > 1e-9 {
			t.Errorf("%+v: got %v and %v, want %v and %v", s, first, second, want[rules.X], 1-want[rules.O])
		}
	}
}

// These are the most that any perfect player can expect in the tournament, as docs/online.md gives them.
func TestScoresAgainstRandomPlay(t *testing.T) {
	testkit.Full(t)
	if first, second := againstRandom(t, rules.New(rules.Settings{Quantumness: 2, Manual: true})); math.Abs(first-0.9871) > 5e-5 || math.Abs(second-0.9574) > 5e-5 {
		t.Errorf("got %.6f moving first and %.6f moving second", first, second)
	}
}
