package tuned

import (
	"slices"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// Each layer is solved by a solver that has only learnt those before it.
func TestLayersHoldEveryRoundThatASearchMeets(t *testing.T) {
	for _, o := range []rules.Options{
		{Level: 3, Objective: rules.Win},
		{Level: 4, Objective: rules.Score, Dice: true},
		{Level: 5, Objective: rules.Guarantee, House: rules.House{MoreLinesWin: true, EarlyWin: true}},
	} {
		o.Rows, o.Cols, o.Line = 1, 7, 3
		r := rules.New(o)
		layers, err := Layers(t.Context(), r, r.Start())
		if err != nil {
			t.Fatal(err)
		}
		var table []game.Solved
		taught := func() (*Solver, int) {
			solver := smallSolver(t, r)
			if err := game.Teach(solver, table); err != nil {
				t.Fatal(err)
			}
			return solver, len(solver.shared.twins.ids)
		}
		for _, layer := range layers {
			solver, before := taught()
			more, _, err := game.SolveStarts(t.Context(), solver, layer.Starts)
			if searched := len(solver.shared.twins.ids) - before; err != nil || searched != len(layer.Starts) {
				t.Fatalf("%+v: the %d starts of %s took %d searches, %v", o, len(layer.Starts), layer.Name, searched, err)
			}
			table = append(table, more...)
		}
		solver, before := taught()
		got, want := solved(t, solver, r.Start(), game.Goal{}), solved(t, smallSolver(t, r), r.Start(), game.Goal{})
		if more := len(solver.shared.twins.ids) - before; more > 0 || !got.Value.Equal(want.Value) || got.Nodes >= want.Nodes {
			t.Errorf("%+v: %+v on the layers and %d more rounds, and %+v without them", o, got, more, want)
		}
	}
}

func TestThreeByFourHasTheKnownLayers(t *testing.T) {
	r := rules.New(rules.Options{Level: 4, Rows: 3, Cols: 4, Line: 3, Objective: rules.Score})
	layers, _ := Layers(t.Context(), r, r.Start())
	var counts []int
	for _, l := range layers {
		counts = append(counts, len(l.Starts))
	}
	if want := []int{6, 32, 174, 1134, 6294, 14044, 10078, 3824, 454}; !slices.Equal(counts, want) {
		t.Errorf("%v twins, want %v", counts, want)
	}
}

func TestWhatCannotBeAStartsValueIsNotLearnt(t *testing.T) {
	solver := smallSolver(t, rules.New(rules.Options{Level: 3, Rows: 3, Cols: 3, Line: 3, Objective: rules.Score}))
	for _, bad := range []game.Solved{
		{Start: "1"},
		{Start: "start:.../.../...:x"},
		{Start: "start:xxx/oo./...:o"},
		{Start: "start:xo./ox./x.o:x", Value: game.Value{Win: exact.Ratio(1, 5)}},
	} {
		if solver.Learn(bad.Start, bad.Value) == nil {
			t.Errorf("it learnt %v", bad)
		}
	}
}
