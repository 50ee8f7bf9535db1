package goff

import (
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

// Ishizeki and Matsuura, "Solving Quantum Tic-Tac-Toe".
func TestPublishedOpenings(t *testing.T) {
	for _, c := range []struct {
		rule      string
		winning   []string
		mostNodes uint64
	}{{"earlier", []string{"1-9", "3-7"}, 1_600_000}, {"draw", nil, 1_600_000}} {
		problem := solvertest.Open(t, Family(), "", bothLinesOption, c.rule)
		solver, openings := solvertest.NewSolver(t, problem.Game, game.SolverConfig{}), solvertest.Moves(t, problem.Root)
		for _, m := range openings {
			want := "0"
			if slices.Contains(c.winning, m.Name) {
				want = "1/2"
			}
			if got := solvertest.Score(t, solver, m.Next); got.String() != want {
				t.Errorf("%s, %s: got %v, want %s", c.rule, m.Name, got, want)
			}
		}
		if classes, _ := game.Classes(problem.Root); len(openings) != 36 || len(classes) != 8 {
			t.Errorf("got %d openings in %d classes, want 36 in 8", len(openings), len(classes))
		}
		t.Logf("%s: %+v", c.rule, solver.Stats())
		if nodes := solver.Stats().Nodes; nodes > c.mostNodes {
			t.Errorf("%s took %d nodes, over %d: some pruning is lost", c.rule, nodes, c.mostNodes)
		}
	}
}

func TestAgreesWithReference(t *testing.T) {
	for _, rule := range []string{"earlier", "draw"} {
		g := solvertest.Open(t, Family(), "", bothLinesOption, rule).Game
		solvertest.AgreesWithReference(t, g, 400, 5, 12)
		solvertest.AgreesWithReference(t, g, 6, 3, 4)
	}
}

func TestReferenceFindsTheWinningOpening(t *testing.T) {
	testkit.Full(t)
	if v, err := (rules{}).Reference(t.Context(), []string{"1-9"}); err != nil || v.Score.String() != "1/2" {
		t.Errorf("got %v (%v), want 1/2", v, err)
	}
}

func TestHonoursConfig(t *testing.T) {
	solvertest.HonoursConfig(t, solvertest.Open(t, Family(), "1-9"), game.Value{Score: exact.Ratio(1, 2)})
}

func TestEndings(t *testing.T) {
	for _, c := range []struct{ moves, earlier, draw string }{
		{"1-2 4-5 2-3 7-8 1-3 @1", "1", "1"},
		{"1-2 4-5 8-9 5-6 3-7 4-6 @4", "-1", "-1"},
		{"1-4 4-2 2-5 5-3 3-6 6-1 @6", "1/2", "0"},
		{"8-9 4-2 2-5 5-3 3-6 6-1 1-4 @1", "-1/2", "0"},
		{"1-2 1-2 @2 3-4 3-4 @4 7-6 7-6 @6 9-8 9-8 @8 5", "2", "2"},
		{"1-2 1-2 @2 3-6 3-6 @6 5-8 5-8 @8 4-9 4-7 7-9 @7", "3/2", "3/2"},
		{"1-2 1-2 @2 3-5 3-5 @5 4-7 4-7 @7 8-9 8-9 @9 6", "0", "0"},
	} {
		for rule, want := range map[string]string{"earlier": c.earlier, "draw": c.draw} {
			problem := solvertest.Open(t, Family(), c.moves, bothLinesOption, rule)
			plain, err := problem.Game.Reference(t.Context(), problem.Spec.Moves)
			if got := problem.Root.Outcome(); problem.Root.Kind() != game.End || got.Score.String() != want || err != nil || !plain.Equal(got) {
				t.Errorf("%s, %s: got %v, and the reference %v (%v), want an end worth %s", c.moves, rule, got, plain, err, want)
			}
		}
	}
}

func TestNotation(t *testing.T) {
	if got := solvertest.Open(t, Family(), "9 - 1, TL–br 9").Spec.Moves; !slices.Equal(got, []string{"1-9", "1-9", "@9"}) {
		t.Errorf("got %q", got)
	}
	for moves, want := range map[string]string{
		"5":                          "two different squares",
		"5-5":                        "two different squares",
		"1-10":                       "not a square",
		"@1":                         "no cycle",
		"1-2 1-2 3-4":                "X must first collapse",
		"1-2 1-2 @3":                 "X must first collapse",
		"1-2 1-2 @1 1-3":             "holds the classical mark O2",
		"1-2 4-5 2-3 7-8 1-3 @1 6-9": "the game is over",
	} {
		if _, err := solvertest.TryOpen(Family(), moves); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", moves, err, want)
		}
	}
}

func TestBoardShowsOnlyTheCycleAsOne(t *testing.T) {
	b := solvertest.Open(t, Family(), "1-2 2-3 3-4 1-3").Root.Board()
	var styles []game.MarkStyle
	for _, link := range b.Links {
		styles = append(styles, link.Style)
	}
	if want := []game.MarkStyle{game.Cycle, game.Cycle, game.Half, game.Cycle}; !slices.Equal(styles, want) {
		t.Errorf("got %v, want %v", styles, want)
	}
	var marks []string
	for _, cell := range solvertest.Open(t, Family(), "1-2 2-3 3-4 1-3 @3").Root.Board().Cells[:4] {
		marks = append(marks, cell.Marks[0].Text)
	}
	if want := []string{"X1", "O2", "O4", "X3"}; !slices.Equal(marks, want) {
		t.Errorf("got %v, want %v", marks, want)
	}
}

func TestAllocatesLittle(t *testing.T) {
	solvertest.AllocatesLittle(t, solvertest.Open(t, Family(), "1-9"))
}
