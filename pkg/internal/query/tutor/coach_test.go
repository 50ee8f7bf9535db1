package tutor

import (
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
)

func newCoach(t *testing.T) Coach {
	analyzer := analysis.New(analysis.Config{Memory: 1 << 30, Threads: 2})
	t.Cleanup(analyzer.Close)
	return Coach{Games: games.Builtin(), Analyzer: analyzer}
}

func TestBestLineRunsThroughAnObservationToTheEnd(t *testing.T) {
	coach := newCoach(t)
	problem, err := coach.Games.Open(game.Spec{})
	if err != nil {
		t.Fatal(err)
	}
	root, err := coach.Analyze(t.Context(), problem)
	if err != nil {
		t.Fatal(err)
	}
	line, err := coach.BestLine(t.Context(), problem, root)
	if err != nil {
		t.Fatal(err)
	}
	observations := 0
	for _, step := range line {
		if step.Before.Position.Kind() == game.Chance {
			observations++
		} else if !step.Move.Best {
			t.Errorf("%s is not a best move", step.Move.Name)
		}
	}
	if observations == 0 || line[len(line)-1].Move.Next.Kind() != game.End {
		t.Errorf("a line of %d moves and %d observations does not end the game", len(line), observations)
	}
}
