package tiqtaqtoe

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// The reference solver has no twins. A start that takes the tuned search no node has got its value from one.
func TestTwinsEqualTheSearchWithoutThem(t *testing.T) {
	for seed, options := range slices.Concat(variants(), houseVariants()) {
		t.Run(options, func(t *testing.T) {
			if seed%3 != 0 {
				testkit.Full(t)
			}
			t.Parallel()
			g := open(t, options+" board=3x4", "").Game.(*variant)
			solver := newSolver(t, g, game.SolverConfig{Size: 1}).(game.LayerSolver)
			rng, twinned, seen := rand.New(rand.NewPCG(uint64(seed), 8)), 0, map[string]bool{}
			for twinned < 15 && len(seen) < 1000 {
				var marks rules.Marks
				for _, s := range rng.Perm(g.All.Count())[1+rng.IntN(3):] {
					marks[rng.IntN(2)] |= rules.Square(s).Set()
				}
				name := g.StartName(marks, game.Player(rng.IntN(2)))
				at, _ := g.Start().Play(name)
				if g.Judge(marks) != rules.PlayOn || seen[at.Next.Key()] {
					continue
				}
				seen[at.Next.Key()] = true
				got, err := solver.SolveStart(t.Context(), name)
				if got.Nodes > 0 && len(seen) > 5 {
					continue
				}
				want, referenceErr := g.Reference(t.Context(), []string{name})
				if err != nil || referenceErr != nil || !got.Value.Equal(want) {
					t.Fatalf("%s: %v, %v, but the reference gives %v, %v", name, got.Value, err, want, referenceErr)
				}
				if got.Nodes == 0 {
					twinned++
				}
			}
			if twinned < 15 && !g.Frees() {
				t.Errorf("only %d starts had a twin", twinned)
			}
		})
	}
}
