package main

import (
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/cli"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

func mustSimulate(t *testing.T, spec game.Spec, workers int, valueOnly bool) outcome {
	t.Helper()
	problem, err := cli.Games().Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	// Slow workers make a small solve last long enough to be split.
	o, err := simulate(setting{problem: problem, machines: workers, threads: 1, valueOnly: valueOnly, memory: 32 << 20, rate: 2e5, delay: time.Millisecond, bandwidth: 1e9, seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestManyWorkersGiveOneTableSoonerAndRepeatably(t *testing.T) {
	for name, spec := range map[string]game.Spec{
		"win":     {},
		"score":   {Options: map[string]string{"level": "3", "objective": "score"}},
		"no line": {Game: "goff"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			one, many := mustSimulate(t, spec, 1, false), mustSimulate(t, spec, 16, false)
			if many.table != one.table || many.tasks <= one.tasks || many.elapsed > one.elapsed/4 {
				t.Errorf("one worker gave %+v, and 16 gave %+v", one, many)
			}
			if again := mustSimulate(t, spec, 16, false); again != many {
				t.Errorf("the same seed gave %+v, and then %+v", many, again)
			}
		})
	}
}

func TestValueOnlyGivesTheValueForLess(t *testing.T) {
	spec := game.Spec{Options: map[string]string{"objective": "score"}}
	for _, workers := range []int{1, 8} {
		whole, value := mustSimulate(t, spec, workers, false), mustSimulate(t, spec, workers, true)
		if value.table != "win 1/2, loss 3/8" || value.nodes >= whole.nodes {
			t.Errorf("%d workers: %+v, against %d nodes for the whole table", workers, value, whole.nodes)
		}
	}
}
