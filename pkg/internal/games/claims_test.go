package games_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

// A reference solver is given the values of other positions as claims, most of them false, and learns what it finds.
func TestAFalseHintChangesNothing(t *testing.T) {
	for _, c := range []struct {
		game, options string
		fewest        int
	}{
		{"tiqtaqtoe", "level 2 objective score", 3},
		{"tiqtaqtoe", "level 2 objective guarantee observed free", 4},
		{"tiqtaqtoe", "level 3 board 2x4", 3},
		{"tiqtaqtoe", "level 3 board 2x4 objective score early-win on", 2},
		{"tiqtaqtoe", "level 4 board 2x3 line 2 objective score choose before", 1},
		{"tiqtaqtoe", "level 4 board 2x4 objective guarantee odds dice", 3},
		{"tiqtaqtoe", "level 5 board 2x3 line 2 objective score observer last", 1},
		{"online", "quantumness 3 decoherence 2", 6},
		{"online", "quantumness 2", 5},
		{"goff", "", 5},
		{"quantum-tictactoe", "board 2x3", 2},
		{"quantum-chess", "fen 2k/3/KR1 turns 5", 1},
	} {
		t.Run(c.game+" "+c.options, func(t *testing.T) {
			family, err := games.Builtin().Family(c.game)
			if err != nil {
				t.Fatal(err)
			}
			g := solvertest.Open(t, family, "", strings.Fields(c.options)...).Game
			tuned := solvertest.NewSolver(t, g, game.SolverConfig{})
			reference, err := crosscheck.New(g, game.SolverConfig{})
			if err != nil {
				t.Fatal(err)
			}
			defer reference.Close()
			random := rand.New(rand.NewPCG(1, 2))
			var seen []game.Value
			var floors, refuted int
			for range 80 {
				p, moves := solvertest.Walk(t, random, g.Start(), c.fewest+random.IntN(3))
				want := solvertest.Value(t, tuned, p)
				seen = append(seen, want)
				claim := game.Result{Value: seen[len(seen)-1-random.IntN(min(len(seen), 4))]}
				claim.Floor, claim.For = random.IntN(3) > 0, game.Player(random.IntN(2))
				got, err := reference.Solve(t.Context(), moves, &claim)
				if err != nil || !got.Allows(g, want) || got.Floor && got != claim {
					t.Fatalf("%v with the claim %+v: got %+v (%v), want %v", moves, claim, got, err, want)
				}
				if got.Floor {
					floors++
				} else if !claim.Allows(g, want) {
					refuted++
				}
				if err := reference.Learn(moves, got); err != nil {
					t.Fatal(err)
				}
			}
			if floors == 0 || refuted == 0 {
				t.Errorf("%d floors were proved, and %d claims refuted", floors, refuted)
			}
		})
	}
}
