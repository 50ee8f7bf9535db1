package evaluate_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

func open(t *testing.T, moves string) game.Problem {
	t.Helper()
	problem, err := games.Builtin().Open(game.Spec{Moves: game.SplitMoves(moves)})
	if err != nil {
		t.Fatal(err)
	}
	return problem
}

func TestRankAndCostAreFromTheMoversSide(t *testing.T) {
	move := func(name string, win, loss int64, same ...string) evaluate.Move {
		class := game.Class{Move: game.Move{Name: name}, Equivalent: same}
		return evaluate.Move{Class: class, Value: game.Value{Win: exact.Ratio(win, 8), Loss: exact.Ratio(loss, 8)}}
	}
	second := open(t, "5")
	a := evaluate.Rank(second.Game, second.Root, []evaluate.Move{move("a", 3, 4), move("b", 2, 6, "c"), move("d", 2, 6)})
	if best := evaluate.Names(a.Best()); !slices.Equal(best, []string{"b", "c", "d"}) {
		t.Errorf("the best are %v", best)
	}
	if cost := a.Cost(a.Moves[2]); cost.Win.String() != "1/4" || cost.Loss.String() != "1/8" {
		t.Errorf("the worst costs %v, want a win of 1/4 and a loss of 1/8", cost)
	}
}

// faulty gives every position a chance of 2 to win.
type faulty struct{ game.Solver }

func (faulty) Solve(context.Context, game.Position, game.Goal) (game.Result, error) {
	return game.Result{Value: game.Value{Win: exact.Int(2)}}, nil
}

func TestAnImpossibleValueIsRefused(t *testing.T) {
	for _, moves := range []string{"", "1 5 2-9 e2-7"} { // On several threads, and on one.
		problem := open(t, moves)
		_, err := evaluate.New(problem.Game, faulty{}, 2).Analyze(t.Context(), problem.Root)
		if err == nil || !strings.Contains(err.Error(), "cannot be a result") {
			t.Errorf("after %q: %v", moves, err)
		}
	}
}
