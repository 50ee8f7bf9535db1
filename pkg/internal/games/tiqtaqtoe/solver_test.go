package tiqtaqtoe

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

// The reference solver reaches only small positions. Above them, a value found
// with pruning must still be the best of its moves' exact values.
func TestPrunedValuesAndFloorsAgreeWithEveryMove(t *testing.T) {
	for seed, options := range variants() {
		t.Run(options, func(t *testing.T) {
			if options >= "level=4" && seed%8 != 3 {
				testkit.Full(t)
			}
			t.Parallel()
			g, rng := open(t, options, "").Game, rand.New(rand.NewPCG(uint64(seed), 4))
			whole, pruned := newSolver(t, g, game.SolverConfig{Size: 1e3}), newSolver(t, g, game.SolverConfig{Size: 1e3})
			for _, at := range randomGame(t, g, rng) {
				if at.Stage != rules.Moving || at.Open().Count() > [...]int{1: 9, 2: 8, 3: 6, 4: 5, 5: 4}[g.(*variant).Level] {
					continue
				}
				var values []game.Value
				best := 0
				for i, m := range movesOf(t, at) {
					if values = append(values, valueOf(t, whole, m.Next)); g.Compare(at.Turn, values[i], values[best]) > 0 {
						best = i
					}
				}
				for range 16 {
					var goal game.Goal // Its bounds may overlap.
					for player := range goal.Enough {
						if rng.IntN(4) > 0 {
							goal.Enough[player] = &values[rng.IntN(len(values))]
						}
					}
					checkGoal(t, g, pruned, at, goal, values[best])
				}
				if got := valueOf(t, pruned, at.Position); !got.Equal(values[best]) {
					t.Fatalf("after %v: %v, but its best move is worth %v", at.moves, got, values[best])
				}
			}
		})
	}
}

// checkGoal wants the position's worth, or a true floor that meets the goal.
func checkGoal(t *testing.T, g game.Game, solver game.Solver, at moment, goal game.Goal, worth game.Value) {
	t.Helper()
	r, err := solver.Solve(t.Context(), at.Position, goal)
	wanted := goal.Enough[r.For]
	if err != nil || !r.Floor && !r.Value.Equal(worth) ||
		r.Floor && (wanted == nil || g.Compare(r.For, r.Value, *wanted) < 0 || g.Compare(r.For, worth, r.Value) < 0) {
		t.Fatalf("after %v, worth %v: goal %v gave %+v, %v", at.moves, worth, goal, r, err)
	}
}

// Each goal meets an empty memo, which could otherwise answer for the search.
func TestOverlappingGoalsGiveTrueFloors(t *testing.T) {
	for _, objective := range []string{"win", "score", "guarantee"} {
		for _, moves := range []string{"9 8 e8-7 5 6 e6-4", "9 8 e8-7 5 6 e6-4 1"} {
			problem := open(t, "level=2 objective="+objective, moves)
			g, at := problem.Game, moment{problem.Root.(*rules.Position), game.SplitMoves(moves)}
			whole := newSolver(t, g, game.SolverConfig{Size: 1})
			worth := valueOf(t, whole, at.Position)
			for sixteenths := range int64(17) {
				bound := game.Value{Win: exact.Ratio(sixteenths, 16), Loss: exact.Ratio(16-sixteenths, 16)}
				for _, enough := range [][2]*game.Value{{&bound, &bound}, {&bound, {Win: exact.Int(1)}}, {{Loss: exact.Int(1)}, &bound}} {
					checkGoal(t, g, newSolver(t, g, game.SolverConfig{Size: 1}), at, game.Goal{Enough: enough}, worth)
				}
			}
		}
	}
}

func TestSymmetricPositionsAgree(t *testing.T) {
	for options, symmetries := range map[string]int{"level=3": 8, "level=2 board=3x4 objective=score": 4, "level=4 board=1x7": 2} {
		g := open(t, options, "").Game
		views := g.(*variant).Symmetries
		if len(views) != symmetries {
			t.Fatalf("%s has %d symmetries, want %d", options, len(views), symmetries)
		}
		var keys, values []string
		for _, view := range views {
			rng := rand.New(rand.NewPCG(5, 5))
			plain, image := g.Start(), g.Start()
			for range 4 {
				moves := movesOf(t, plain)
				m := moves[rng.IntN(len(moves))]
				var squares []string
				for _, s := range m.Squares {
					squares = append(squares, view[s].String())
				}
				seen, err := image.Play(strings.TrimRight(m.Name, "0123456789-") + strings.Join(squares, "-"))
				if err != nil {
					t.Fatal(err)
				}
				plain, image = m.Next, seen.Next
			}
			// A fresh solver, so that the value is not merely the memo's.
			value := valueOf(t, newSolver(t, g, game.SolverConfig{Size: image.Size()}), image)
			keys, values = append(keys, image.Key()), append(values, value.String())
			if keys[0] != image.Key() || values[0] != value.String() {
				t.Errorf("%s: images have keys %v and values %v", options, keys, values)
			}
		}
	}
}

// The search merges rounds with their colours swapped only under win.
func TestSwappingColoursIsSoundOnlyForWin(t *testing.T) {
	for objective, sound := range map[string]bool{"win": true, "score": false, "guarantee": false} {
		g, held := open(t, "level=3 objective="+objective, "").Game, true
		for _, board := range []string{"xo./ox./x.o", "xoo/.x./ox.", "xox/.x./oo.", "ox./xoo/..x", "x.o/oox/.x.", "xxo/oo./x..", ".x./xoo/.ox"} {
			plain, err1 := g.Reference(t.Context(), []string{"start:" + board + ":x"})
			swapped, err2 := g.Reference(t.Context(), []string{"start:" + strings.NewReplacer("x", "o", "o", "x").Replace(board) + ":o"})
			if err := errors.Join(err1, err2); err != nil {
				t.Fatal(err)
			}
			held = held && plain.Equal(game.Value{Win: swapped.Loss, Loss: swapped.Win})
		}
		if held != sound {
			t.Errorf("%s: swapping colours kept every value: %v, want %v", objective, held, sound)
		}
	}
}

func TestLeastMemoryAndThreadsChangeNoValue(t *testing.T) {
	problem := open(t, "level=3 objective=score", "")
	_, err := problem.Game.NewSolver(game.SolverConfig{Memory: 1, Threads: 3})
	var least *game.MemoryError
	if !errors.As(err, &least) {
		t.Fatalf("1 byte of memory gave %v", err)
	}
	roomy := newSolver(t, problem.Game, game.SolverConfig{})
	cramped := newSolver(t, problem.Game, game.SolverConfig{Memory: least.Minimum, Threads: 3})
	var threads sync.WaitGroup
	for _, m := range movesOf(t, problem.Root)[:5] {
		want := valueOf(t, roomy, m.Next)
		threads.Go(func() {
			if got, err := cramped.Solve(t.Context(), m.Next, game.Goal{}); err != nil || !got.Value.Equal(want) {
				t.Errorf("%s: %v, %v, want %v", m.Name, got.Value, err, want)
			}
		})
	}
	threads.Wait()
	if cramped.Stats().MemoEvictions == 0 {
		t.Error("the small memo never overflowed")
	}
}

func TestAnOverflowingMemoFallsBackOnItsStore(t *testing.T) {
	problem := open(t, "level=1 board=3x4", "")
	least := new(game.MemoryError)
	if _, err := problem.Game.NewSolver(game.SolverConfig{Memory: 1}); !errors.As(err, &least) {
		t.Fatal(err)
	}
	store := solvertest.NewStore()
	var nodes [2]uint64
	for run := range nodes {
		solver := newSolver(t, problem.Game, game.SolverConfig{Memory: least.Minimum, Store: store})
		if got := valueOf(t, solver, problem.Root).String(); got != "win 45/64, loss 19/64" {
			t.Error(got)
		}
		nodes[run] = solver.Stats().Nodes
	}
	// The second solver absorbed nothing, so all that it saves comes from asking.
	if nodes[1] > nodes[0]/2 {
		t.Errorf("%d nodes with an empty store, and %d with a full one", nodes[0], nodes[1])
	}
}

func TestTheMemoGrowsWhenASearchIsLargerThanExpected(t *testing.T) {
	problem := open(t, "level=3 objective=score", "")
	solver := newSolver(t, problem.Game, game.SolverConfig{Size: 1})
	before := solver.Stats().MemoCapacity
	if got := valueOf(t, solver, problem.Root).String(); got != "win 13/32, loss 5/16" {
		t.Error(got)
	}
	if after := solver.Stats(); after.MemoCapacity <= before || after.MemoEntries > after.MemoCapacity {
		t.Errorf("capacity %d, then %+v", before, after)
	}
}

func TestAbsorbedEntriesSpareTheWork(t *testing.T) {
	for _, options := range []string{"level=2 objective=score", "level=3 odds=dice"} {
		problem, store := open(t, options, "1"), solvertest.NewStore()
		first, second := newSolver(t, problem.Game, game.SolverConfig{Store: store}), newSolver(t, problem.Game, game.SolverConfig{})
		want := valueOf(t, first, problem.Root)
		for key, value := range store.Entries {
			if err := second.Absorb([]byte(key), value); err != nil {
				t.Fatal(err)
			}
			if len(value) > 0 && second.Absorb([]byte(key), value[1:]) == nil {
				t.Fatal("a cut entry was taken")
			}
		}
		if got := valueOf(t, second, problem.Root); !got.Equal(want) || second.Stats().Nodes != 1 {
			t.Errorf("%s: %v in %d nodes, want %v in 1", options, got, second.Stats().Nodes, want)
		}
	}
}

func TestLessonsAloneSpareWork(t *testing.T) {
	problem, store := open(t, "level=2 board=2x5", "1 7"), solvertest.NewStore()
	teacher, pupil := newSolver(t, problem.Game, game.SolverConfig{Store: store}), newSolver(t, problem.Game, game.SolverConfig{Store: solvertest.NewStore()})
	want := valueOf(t, teacher, problem.Root)
	for _, key := range slices.Sorted(maps.Keys(store.Entries)) {
		if len(store.Entries[key]) == 0 {
			if err := pupil.Absorb([]byte(key), nil); err != nil {
				t.Fatal(err)
			}
		}
	}
	if got := valueOf(t, pupil, problem.Root); !got.Equal(want) || pupil.Stats().Nodes >= teacher.Stats().Nodes {
		t.Errorf("got %v in %d nodes, want %v in fewer than %d", got, pupil.Stats().Nodes, want, teacher.Stats().Nodes)
	}
}

// stopper ends a search at its first costly entries.
type stopper struct {
	left int
	stop context.CancelFunc
}

func (s *stopper) Get([]byte) []byte { return nil }

func (s *stopper) Put(_, _ []byte) {
	if s.left--; s.left == 0 {
		s.stop()
	}
}

func TestAStoppedSearchLeavesASoundMemo(t *testing.T) {
	problem := open(t, "", "")
	ctx, stop := context.WithCancel(t.Context())
	solver := newSolver(t, problem.Game, game.SolverConfig{Store: &stopper{20, stop}})
	if r, err := solver.Solve(ctx, problem.Root, game.Goal{}); !errors.Is(err, context.Canceled) || r.Nodes == 0 {
		t.Fatalf("got %+v, %v", r, err)
	}
	if got := valueOf(t, solver, problem.Root).String(); got != "win 19/32, loss 13/32" {
		t.Error(got)
	}
}
