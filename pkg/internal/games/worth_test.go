package games_test

import (
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

// A search that may stop at a floor leaves floors where a full search leaves exact entries.
func TestAnExactEntryIsWorthMoreThanAFloor(t *testing.T) {
	for _, spec := range []game.Spec{{Game: "tiqtaqtoe", Moves: []string{"1-5"}}, {Game: "goff", Moves: []string{"1-2", "4-5"}}} {
		problem, err := games.Builtin().Open(spec)
		if err != nil {
			t.Fatal(err)
		}
		search := func(goal game.Goal) (game.Result, game.EntryRater, map[string][]byte) {
			store := solvertest.NewStore()
			solver := solvertest.NewSolver(t, problem.Game, game.SolverConfig{Memory: 64 << 20, Threads: 1, Store: store})
			result, err := solver.Solve(t.Context(), problem.Root, goal)
			if err != nil {
				t.Fatal(err)
			}
			return result, solver.(game.EntryRater), store.Entries
		}
		exact, rater, full := search(game.Goal{})
		better := 0
		for player := range game.Player(2) {
			var goal game.Goal
			goal.Enough[player] = &exact.Value
			_, _, bounded := search(goal)
			for key, floor := range bounded {
				if entry, ok := full[key]; ok && rater.Worth(entry) > rater.Worth(floor) {
					better++
				} else if ok && rater.Worth(entry) < rater.Worth(floor) {
					better--
				}
			}
		}
		if better <= 0 {
			t.Errorf("%s: a full search's entries are worth no more than a bounded one's (%d)", spec.Game, better)
		}
	}
}
