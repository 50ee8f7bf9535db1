package quantum_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/chess"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/nim"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tictactoe"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

func sequences(t *testing.T, p game.Position, turns int) (count int) {
	t.Helper()
	moves := solvertest.Moves(t, p)
	if turns == 1 {
		return len(moves)
	}
	for _, m := range moves {
		count += sequences(t, m.Next, turns-1)
	}
	return count
}

func TestCrossCheckTable(t *testing.T) {
	for _, c := range []struct {
		family  game.Family
		options []string
		moves   string
		counts  []int
		value   string
	}{
		{nim.Family(), []string{"heaps", "3"}, "", []int{3, 9, 16, 28}, "1"},
		{nim.Family(), []string{"heaps", "5"}, "", []int{10, 56, 235, 810}, "1"},
		{nim.Family(), []string{"heaps", "1,2"}, "", []int{3, 13, 34, 61}, "-1"},
		{nim.Family(), []string{"heaps", "1,2,3"}, "", []int{15, 231, 3023, 29217}, "-1"},
		{tictactoe.Family(), []string{"board", "2x2", "line", "2"}, "", []int{6, 48, 366, 432}, "1"},
		{tictactoe.Family(), []string{"board", "2x3"}, "", []int{15, 255, 4440, 73410}, "0"},
		{tictactoe.Family(), nil, "", []int{36, 1368, 53316}, "1"},
		{chess.Family(), nil, "", []int{190, 36480}, ""},
		{chess.Family(), []string{"fen", "3/3/KQk w", "turns", "3"}, "", nil, "1"},
		{chess.Family(), []string{"fen", "3/3/KQk w", "turns", "2"}, "", nil, "0"},
		{chess.Family(), []string{"fen", "1Rk/3/3/1K1 w", "turns", "2"}, "b1a1|b4c4", nil, "0"},
	} {
		problem := solvertest.Open(t, c.family, c.moves, c.options...)
		for i, want := range c.counts {
			if got := sequences(t, problem.Root, i+1); got != want {
				t.Errorf("%v: got %d sequences of %d turns, want %d", problem.Spec, got, i+1, want)
			}
		}
		if c.value == "" {
			continue
		}
		if got := solvertest.Score(t, solvertest.NewSolver(t, problem.Game, game.SolverConfig{}), problem.Root); got.String() != c.value {
			t.Errorf("%v: got %v, want %s", problem.Spec, got, c.value)
		}
	}
}

func TestOnlyACollapseSavesBlack(t *testing.T) {
	problem := solvertest.Open(t, chess.Family(), "b1a1|b4c4", "fen", "1Rk/3/3/1K1 w", "turns", "2")
	solver := solvertest.NewSolver(t, problem.Game, game.SolverConfig{})
	var saving []string
	for _, m := range solvertest.Moves(t, problem.Root) {
		if solvertest.Score(t, solver, m.Next).Sign() <= 0 {
			saving = append(saving, m.Name)
		}
	}
	if !slices.Equal(saving, []string{"@1:b1a1"}) {
		t.Errorf("got %q", saving)
	}
}

func TestEveryOpeningWinsTicTacToe(t *testing.T) {
	const mostNodes = 900_000
	problem := solvertest.Open(t, tictactoe.Family(), "")
	solver := solvertest.NewSolver(t, problem.Game, game.SolverConfig{})
	for _, m := range solvertest.Moves(t, problem.Root) {
		if got := solvertest.Score(t, solver, m.Next); got.String() != "1" {
			t.Errorf("%s: got %v, want 1", m.Name, got)
		}
	}
	if nodes := solver.Stats().Nodes; nodes > mostNodes {
		t.Errorf("took %d nodes, over %d: some pruning is lost", nodes, mostNodes)
	}
}

func TestAgreesWithReference(t *testing.T) {
	for _, c := range []struct {
		family              game.Family
		options             []string
		walks, fewest, most int
	}{
		{nim.Family(), []string{"heaps", "1,2,3"}, 150, 0, 6},
		{nim.Family(), []string{"heaps", "2,2,1,1"}, 100, 1, 6},
		{nim.Family(), []string{"heaps", "2,3", "turns", "5"}, 200, 0, 4},
		{tictactoe.Family(), []string{"board", "2x3"}, 100, 2, 8},
		{tictactoe.Family(), []string{"board", "3x2", "line", "2"}, 100, 0, 6},
		{tictactoe.Family(), nil, 60, 6, 12},
		{tictactoe.Family(), []string{"turns", "8"}, 60, 4, 7},
		{chess.Family(), []string{"fen", "2k/3/KR1", "turns", "5"}, 60, 1, 4},
		{chess.Family(), []string{"fen", "2k/p1P/K2 b", "turns", "6"}, 60, 2, 5},
		// Black cannot move until White takes a piece.
		{chess.Family(), []string{"fen", "K2/ppp/ppp/kbb", "turns", "5"}, 30, 0, 4},
	} {
		t.Run(c.family.Name+" "+strings.Join(c.options, " "), func(t *testing.T) {
			solvertest.AgreesWithReference(t, solvertest.Open(t, c.family, "", c.options...).Game, c.walks, c.fewest, c.most)
		})
	}
}

func TestHonoursConfig(t *testing.T) {
	solvertest.HonoursConfig(t, solvertest.Open(t, tictactoe.Family(), "", "board", "3x3"), game.Value{Score: exact.Int(1)})
}

func TestSymmetricMovesAreOneClass(t *testing.T) {
	for _, c := range []struct {
		problem game.Problem
		want    int
	}{
		{solvertest.Open(t, tictactoe.Family(), ""), 8},
		{solvertest.Open(t, tictactoe.Family(), "", "board", "2x3"), 6},
		{solvertest.Open(t, nim.Family(), "", "heaps", "2,2"), 4},
		{solvertest.Open(t, chess.Family(), "", "fen", "1k1/3/3/1K1"), 6},
	} {
		if classes, err := game.Classes(c.problem.Root); err != nil || len(classes) != c.want {
			t.Errorf("%v: got %d classes (%v), want %d", c.problem.Spec, len(classes), err, c.want)
		}
	}
}

func TestKeyHoldsTheTurnsLeft(t *testing.T) {
	problem := solvertest.Open(t, chess.Family(), "", "fen", "2k/3/3/K2", "turns", "6")
	back, _, err := game.Replay(problem.Root, game.SplitMoves("a1a2|a1b1 @1:a1b1 b1a1|b1c1 @3:b1a1"))
	if err != nil || back.Key() == problem.Root.Key() {
		t.Errorf("the same worlds have the same key four turns later (%v)", err)
	}
}

func isBadInput(err error, want string) bool {
	return errors.As(err, new(*game.InputError)) && strings.Contains(err.Error(), want)
}

func TestNotation(t *testing.T) {
	if got := solvertest.Open(t, chess.Family(), "E2E4 | d2-d4, @1:E2E4").Spec.Moves; !slices.Equal(got, []string{"d2d4|e2e4", "@1:e2e4"}) {
		t.Errorf("got %q", got)
	}
	if got := solvertest.Open(t, tictactoe.Family(), "c|TL").Spec.Moves; !slices.Equal(got, []string{"1|5"}) {
		t.Errorf("got %q", got)
	}
	for moves, want := range map[string]string{
		"a1":                "two different moves",
		"a1|a1":             "two different moves",
		"a1|a2|a3":          "two different moves",
		"a1|a4":             `"a4" is none of Player 1's moves in any unfinished world, which are written like a1`,
		"@a1":               "the number of a turn",
		"a1|a2 @2:a1":       "turn 2 is not a quantum move",
		"a1|a2 @1:a3":       "are a1 and a2",
		"a2|a3 a1|a1":       "played alone",
		"a2|a3 a1 a1":       "must be a collapse",
		"a2|a3 @1:a3 a1|a2": "the game is over",
	} {
		if _, err := solvertest.TryOpen(nim.Family(), moves, "heaps", "3"); !isBadInput(err, want) {
			t.Errorf("%s: got %v, want %q", moves, err, want)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for _, c := range []struct {
		family            game.Family
		name, value, want string
	}{
		{nim.Family(), "turns", "0", "from 1 to 200"},
		{nim.Family(), "turns", "many", "from 1 to 200"},
		{nim.Family(), "heaps", "", "lists 0 heaps"},
		{nim.Family(), "heaps", "1,x", `heap 2, "x"`},
		{nim.Family(), "heaps", "16", "from 1 to 15"},
		{nim.Family(), "heaps", "1,1,1,1,1,1,1,1,1", "lists 9 heaps"},
		{tictactoe.Family(), "board", "5x3", "2x2 to 4x4"},
		{tictactoe.Family(), "board", "2x2", "pass --line 2"},
	} {
		if _, err := solvertest.TryOpen(c.family, "", c.name, c.value); !isBadInput(err, c.want) {
			t.Errorf("--%s %s: got %v, want %q", c.name, c.value, err, c.want)
		}
	}
}

func TestChessIsPlayedButNotSolvedWithoutTurns(t *testing.T) {
	problem := solvertest.Open(t, chess.Family(), "e2e4|d2d4")
	_, err := problem.Game.NewSolver(game.SolverConfig{Memory: solvertest.Memory})
	if !isBadInput(err, "--turns") || !isBadInput(problem.Game.About().Unsolvable, "--turns") {
		t.Errorf("got %v", err)
	}
}

func TestBoardCountsWorlds(t *testing.T) {
	b := solvertest.Open(t, tictactoe.Family(), "1|5 5|9").Root.Board()
	want := []game.Mark{{Player: game.Second, Text: "O", Style: game.Half, Worlds: 1}, {Text: "X", Style: game.Half, Worlds: 1}}
	if b.WorldCount != 3 || len(b.Worlds) != 3 || !slices.Equal(b.Cells[4].Marks, want) || b.Cells[0].Marks[0].Worlds != 2 {
		t.Errorf("got %+v", b)
	}
	if len(b.Notes) != 2 || !strings.Contains(b.Notes[1], "@2:5 or @2:9") {
		t.Errorf("got the notes %q", b.Notes)
	}
}

func TestAllocatesLittle(t *testing.T) {
	solvertest.AllocatesLittle(t, solvertest.Open(t, chess.Family(), "", "fen", "gardner", "turns", "11"))
}
