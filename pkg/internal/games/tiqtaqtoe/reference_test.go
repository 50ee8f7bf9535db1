package tiqtaqtoe

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

func checkAgainstReference(t *testing.T, g game.Game, solver game.Solver, at moment) {
	t.Helper()
	want, err := g.Reference(t.Context(), at.moves)
	if err != nil {
		t.Fatalf("after %v: %v", at.moves, err)
	}
	if got := valueOf(t, solver, at.Position); !got.Equal(want) {
		t.Fatalf("after %v: tuned %v, reference %v", at.moves, got, want)
	}
}

// withinReach picks the positions that the reference solves in a blink: few open
// squares now, few in the next round, and few items to read in any order.
func withinReach(g game.Game, at moment) bool {
	r := g.(*variant).Rules
	items, open := at.Items, 0
	if at.Stage == rules.Moving {
		open = at.Open().Count()
	}
	for _, piece := range at.Pieces {
		items = slices.Concat(items, r.Places(piece)[0].Items)
	}
	empty := r.All.Count() - at.Known.Taken().Count() - open/2
	for _, it := range items {
		empty -= it.Squares().Count()
	}
	limit := [...]struct{ open, empty, items int }{1: {5, 5, 16}, 2: {4, 4, 16}, 3: {3, 3, 16}, 4: {3, 2, 7}, 5: {3, 2, 5}}[r.Level]
	return open <= limit.open && empty <= limit.empty && len(items)+open <= limit.items
}

func TestTunedEqualsReferenceOnSeededPositions(t *testing.T) {
	for seed, options := range append(variants(), houseVariants()...) {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			g, rng := open(t, options, "").Game, rand.New(rand.NewPCG(uint64(seed), 1))
			solver := newSolver(t, g, game.SolverConfig{Size: 1e4})
			for range 3 {
				for _, at := range randomGame(t, g, rng) {
					if withinReach(g, at) {
						checkAgainstReference(t, g, solver, at)
					}
				}
			}
		})
	}
}

func TestTunedEqualsReferenceOnWholeSmallBoards(t *testing.T) {
	for _, options := range append(variants(), houseVariants()...) {
		for _, board := range []string{"board=2x2 line=2", "board=1x5 line=3", "board=3x2 line=2"} {
			t.Run(options+" "+board, func(t *testing.T) {
				if board == "board=3x2 line=2" && options >= "level=3" {
					testkit.Full(t)
				}
				t.Parallel()
				problem := open(t, options+" "+board, "")
				solver := newSolver(t, problem.Game, game.SolverConfig{})
				for _, m := range movesOf(t, problem.Root) {
					checkAgainstReference(t, problem.Game, solver, moment{m.Next.(*rules.Position), []string{m.Name}})
				}
			})
		}
	}
}

// Large boards use the keys' tails, and their first rounds have denominators
// that do not fit the search's numbers.
func TestTunedEqualsReferenceOnLargeBoards(t *testing.T) {
	for seed, options := range []string{
		"level=1 board=4x4 line=4 objective=score", "level=2 board=4x4", "level=2 board=2x7 objective=guarantee",
		"level=3 board=3x4 objective=score", "level=3 board=4x4", "level=4 board=3x5 odds=dice", "level=5 board=4x4",
		"level=2 board=4x4 line=4 objective=score", "level=2 board=3x4 line=4", "level=2 board=2x5 line=4 objective=guarantee",
		"level=2 board=3x5 observed=free early-win=on", "level=2 board=4x4 both-lines=more early-win=on objective=score",
	} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			g, rng := open(t, options, "").Game, rand.New(rand.NewPCG(uint64(seed), 2))
			solver := newSolver(t, g, game.SolverConfig{Size: 1e4, Memory: 256 << 20})
			for checked := 0; checked < 3; {
				for _, at := range randomGame(t, g, rng) {
					if at.Stage == rules.Moving && withinReach(g, at) {
						checkAgainstReference(t, g, solver, at)
						checked++
					}
				}
			}
		})
	}
}

// Play from the empty board never gives one player a lead of marks, which a given start may.
func TestTunedEqualsReferenceWithAnyLeadOfMarks(t *testing.T) {
	g := open(t, "level=2 board=4x4 line=4 objective=score", "").Game
	solver := newSolver(t, g, game.SolverConfig{Size: 1e4, Memory: 256 << 20})
	for _, board := range []string{".xxo/x.oo/xo.o/xxo.", "xxx./x.oo/xo.o/.xox", "oxx./o.oo/ox.o/.xo.", "..xx/ooo./xo.x/xoxx"} {
		for _, turn := range []string{"x", "o"} {
			start := "start:" + board + ":" + turn
			p, err := g.Start().Play(start)
			if err != nil {
				t.Fatal(err)
			}
			checkAgainstReference(t, g, solver, moment{p.Next.(*rules.Position), []string{start}})
			for _, m := range movesOf(t, p.Next)[:3] {
				checkAgainstReference(t, g, solver, moment{m.Next.(*rules.Position), []string{start, m.Name}})
			}
		}
	}
}

func TestMovesAndOddsEqualTheReferencesAndSumToOne(t *testing.T) {
	for seed, options := range append(variants(), houseVariants()...) {
		g, rng := open(t, options, "").Game, rand.New(rand.NewPCG(uint64(seed), 3))
		plain := reference.New(g.(*variant).plainRules)
		for range 4 {
			for _, at := range randomGame(t, g, rng) {
				got, sum := map[string]exact.Number{}, exact.Number{}
				for _, m := range movesOf(t, at) {
					got[m.Name], sum = m.Chance, sum.Add(m.Chance)
				}
				if want, err := plain.Moves(at.moves); err != nil || !maps.EqualFunc(got, want, exact.Number.Equal) {
					t.Fatalf("%s, after %v: moves %v, the reference's %v, %v", options, at.moves, got, want, err)
				}
				if at.Kind() == game.Chance && !sum.Equal(exact.Int(1)) {
					t.Fatalf("%s, after %v: chances sum to %v", options, at.moves, sum)
				}
			}
		}
	}
}
