package worker

import (
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func TestEveryTaskThatGivesItsAnswerIsCounted(t *testing.T) {
	for name, c := range map[string]struct {
		outcome *wire.Outcome
		counted int
	}{
		"a position":        {&wire.Outcome{Result: new(game.Result)}, 1},
		"a batch of starts": {&wire.Outcome{Solved: make([]game.Solved, 3)}, 1},
		"a failure":         {&wire.Outcome{Error: "broken"}, 0},
		"a cancelled task":  {nil, 0},
	} {
		r := &reporter{process: &process{Config: Config{Threads: 1}}}
		r.release(r.take(t.Context(), wire.Task{ID: 1}), c.outcome)
		if got := r.stats().Tasks; got != c.counted {
			t.Errorf("%s counts as %d", name, got)
		}
	}
}
