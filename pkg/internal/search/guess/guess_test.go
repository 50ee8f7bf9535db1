package guess_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/guess"
)

func TestAGuessByLinesGivesUpFarLessThanARandomMove(t *testing.T) {
	analyzer, random := analysis.New(analysis.Config{Memory: 1 << 28, Threads: 1}), rand.New(rand.NewPCG(1, 2))
	defer analyzer.Close()
	var guessed, blind float64
	for range 60 {
		problem, err := games.Builtin().Open(game.Spec{Options: map[string]string{"level": "1"}})
		if err != nil {
			t.Fatal(err)
		}
		for range 2 + random.IntN(2) {
			moves, _ := problem.Root.Moves()
			problem.Root = moves[random.IntN(len(moves))].Next
		}
		a, err := analyzer.Analyze(t.Context(), problem, nil)
		if err != nil {
			t.Fatal(err)
		}
		cost := func(name string) float64 {
			m, _ := a.Find(name)
			return a.Cost(m).Win.Add(a.Cost(m).Loss).Float()
		}
		move, err := (&guess.Search{Limit: guess.Limit{Turns: 2}, Random: random}).Move(t.Context(), problem.Root)
		if err != nil {
			t.Fatal(err)
		}
		moves, _ := problem.Root.Moves()
		for _, m := range moves {
			blind += cost(m.Name) / float64(len(moves))
		}
		guessed += cost(move.Name)
	}
	if guessed > blind/2 {
		t.Errorf("the guesses cost %.2f, and random moves %.2f", guessed, blind)
	}
}

func TestASearchWithNoLimitEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []string{"tiqtaqtoe", "quantum-chess"} {
		problem, err := games.Builtin().Open(game.Spec{Game: name})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := (&guess.Search{Random: rand.New(rand.NewPCG(1, 2))}).Move(ctx, problem.Root); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
