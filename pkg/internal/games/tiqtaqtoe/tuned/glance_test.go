package tuned

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
)

// The exact values come from a solver that takes no glance, even to choose an item.
func TestAGlanceHoldsTheExactValue(t *testing.T) {
	for seed, o := range []rules.Options{
		{Level: 3, Objective: rules.Score},
		{Level: 3, Objective: rules.Guarantee, Dice: true},
		{Level: 4, Objective: rules.Score, LastObserves: true},
		{Level: 4, Objective: rules.Guarantee, House: rules.House{ChoosesBefore: true}},
		{Level: 5, Objective: rules.Score, House: rules.House{MoreLinesWin: true}},
		{Level: 5, Objective: rules.Score, Dice: true, LastObserves: true, House: rules.House{EarlyWin: true}},
		{Level: 5, Objective: rules.Guarantee},
	} {
		o.Rows, o.Cols, o.Line = 1, 7, 3
		r, rng := rules.New(o), rand.New(rand.NewPCG(uint64(seed), 7))
		rough, plain := smallSolver(t, r), smallSolver(t, r)
		plain.shared.glances = false
		cutShort := 0
		for range 200 {
			leaf := r.Start()
			for leaf.Stage == rules.Moving {
				moves, _ := leaf.Moves()
				leaf = moves[rng.IntN(len(moves))].Next.(*rules.Position)
			}
			if leaf.Stage == rules.Over {
				continue
			}
			bound := 2*rng.Float64() - 1
			var seen span
			var want float64
			onThread(t, rough, func(th *thread) { seen = th.glance(th.load(leaf), rules.X, span{bound, bound}) })
			onThread(t, plain, func(th *thread) {
				f := th.load(leaf)
				want = th.float(th.observe(f).first) / f.round.oneFloat
			})
			if want < seen.least-glanceError/4 || want > seen.most+glanceError/4 || math.IsNaN(want+seen.least+seen.most) {
				t.Fatalf("%+v: %v is worth %v, but the glance gives %v", o, leaf.Pieces, want, seen)
			}
			if seen.least < seen.most {
				cutShort++
			}
		}
		if cutShort == 0 && o.Level >= rules.RotateLevel && !o.ChoosesBefore {
			t.Errorf("%+v: no glance was cut short", o)
		}
	}
}

func onThread(t *testing.T, s *Solver, do func(*thread)) {
	t.Helper()
	_, err := s.Run(t.Context(), nil, func(base *search.Thread) game.Result {
		do(s.thread(base))
		return game.Result{}
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAGlanceTableTellsKeysApart(t *testing.T) {
	table := make(glanceTable, 1<<leastGlanceBits(maxFindingSquares))
	const low = 12345
	table.put(low, 0.5)
	for key := uint64(low + 1<<32); key < digitUnits[maxFindingSquares]; key += 1 << 32 {
		if _, found := table.get(key); found {
			t.Fatalf("%#x is taken for %#x", key, low)
		}
	}
	if seen, found := table.get(low); !found || seen != 0.5 {
		t.Errorf("got %v, %v", seen, found)
	}
}
