package tiqtaqtoe

import (
	"math"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// The figures in this file with the objective win at Levels 1 and 2 on 3×3 are
// from "Level 2 TiqTaqToe: Solved" (January 2026). The others are from separate solvers.

func TestPublishedOpenings(t *testing.T) {
	levels := map[string]game.Solver{}
	for _, level := range []string{"level=1", "level=2"} {
		levels[level] = newSolver(t, open(t, level, "").Game, game.SolverConfig{})
	}
	after := func(level, move string) game.Value { return valueOf(t, levels[level], open(t, level, move).Root) }

	for move, win := range map[string]string{"1-5": "1", "1": "3/4", "5": "3/4"} {
		if got := after("level=1", move).Win.String(); got != win {
			t.Errorf("Level 1, %s wins %s, want %s", move, got, win)
		}
	}
	if edge := after("level=1", "2").Win; edge.Cmp(exact.Ratio(3, 4)) >= 0 {
		t.Errorf("Level 1, the edge wins %v, and so is among the best classical openings", edge)
	}

	published := map[string][4]string{
		"Classical corner": {"1", "19/32", "0", "13/32"},
		"Classical edge":   {"2", "19/32", "0", "13/32"},
		"Classical centre": {"5", "19/32", "0", "13/32"},
		"Edge + Edge":      {"2-8", "9/16", "0", "7/16"},
		"Corner + Corner":  {"1-3", "35/64", "0", "29/64"},
		"Corner + Edge":    {"1-6", "17/32", "0", "15/32"},
		"Centre + Corner":  {"1-5", "33/64", "1/32", "29/64"},
		"Centre + Edge":    {"2-5", "33/64", "0", "31/64"},
	}
	g := open(t, "", "").Game
	for _, group := range g.About().Groups {
		best := group.Moves[0]
		for _, move := range group.Moves {
			if g.Compare(game.First, after("level=2", move), after("level=2", best)) > 0 {
				best = move
			}
		}
		v := after("level=2", best)
		if got := [4]string{best, v.Win.String(), v.Draw().String(), v.Loss.String()}; got != published[group.Name] {
			t.Errorf("%s: got %v, want %v", group.Name, got, published[group.Name])
		}
		delete(published, group.Name)
	}
	if len(published) > 0 {
		t.Errorf("no group for %v", published)
	}
}

func TestPublishedLineOfPlay(t *testing.T) {
	const line = "1 5 2-9 e2-7 e5-6 3 4-8"
	problem := open(t, "", line)
	solver := newSolver(t, problem.Game, game.SolverConfig{})
	p := problem.Game.Start()
	for _, name := range problem.Spec.Moves {
		move, _ := p.Play(name)
		if p = move.Next; valueOf(t, solver, p).String() != "win 19/32, loss 13/32" {
			t.Errorf("%s is not best: %v", name, valueOf(t, solver, p))
		}
	}
	odds := map[string]exact.Number{}
	for _, m := range movesOf(t, p) {
		odds[m.Label], odds[m.Name] = odds[m.Label].Add(m.Chance), m.Chance
	}
	for outcome, want := range map[string]string{"X wins": "7/16", "O wins": "1/4", "play goes on": "5/16", "@xxo/xxo/o..": "1/16"} {
		if got := odds[outcome].String(); got != want {
			t.Errorf("%s has chance %s, want %s", outcome, got, want)
		}
	}
	for _, moves := range []string{line + " @xxo/xxo/o..", line + " @xxo/xxo/o.. 8-9", "start:xxo/xxo/o..:o 8-9"} {
		if got := valueOf(t, solver, open(t, "", moves).Root).String(); got != "win 1/2, loss 1/2" {
			t.Errorf("after %s: %s", moves, got)
		}
	}
}

func TestKnownValues(t *testing.T) {
	for _, c := range []struct {
		options   string
		win, loss float64
		slow      bool
	}{
		{"level=2 objective=score", 0.5, 0.375, false},
		{"level=3", 0.556635229915, 0.443364770085, false},
		{"level=3 objective=score", 0.40625, 0.3125, false},
		{"level=4", 0.462003687233, 0.532216956027, false},
		{"level=5", 0.452161658838, 0.544956171863, true},
		{"level=2 early-win=on", 0.5625, 0.375, false},
		{"level=2 observed=free", 0.59375, 0.40625, false},
		{"level=3 both-lines=more", 0.5625, 0.4375, true},
		{"level=3 early-win=on", 0.600829403739, 0.393127947195, false},
		{"level=4 choose=before", 0.439104237691, 0.559583042427, true},
		{"level=1 board=3x4", 0.703125, 0.296875, false},
		{"level=2 board=3x4 objective=score", 0.28125, 0.21875, true},
	} {
		t.Run(c.options, func(t *testing.T) {
			if c.slow {
				testkit.Full(t)
			}
			problem := open(t, c.options, "")
			v := valueOf(t, newSolver(t, problem.Game, game.SolverConfig{}), problem.Root)
			if math.Abs(v.Win.Float()-c.win) > 6e-13 || math.Abs(v.Loss.Float()-c.loss) > 6e-13 {
				t.Errorf("got %v, want %v and %v", v, c.win, c.loss)
			}
		})
	}
	for options, want := range map[string]string{
		"level=3 board=2x2 line=2": "win (10 - √2)/14, loss (4 + √2)/14",
		"level=4 board=2x3 line=2": "win (62056 - 6431√2)/87808, loss (23944 + 6651√2)/87808",
		"level=5 board=2x3 line=2": "win (306 - 49√2)/448, loss (102 + 59√2)/448",
	} {
		problem := open(t, options, "")
		if got := valueOf(t, newSolver(t, problem.Game, game.SolverConfig{}), problem.Root).String(); got != want {
			t.Errorf("%s: got %s, want %s", options, got, want)
		}
	}
}
