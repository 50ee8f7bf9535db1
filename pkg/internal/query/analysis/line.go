package analysis

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// Step is one move of a line, with the analysis of the position before it.
type Step struct {
	Before Analysis
	Move   Move
}

// BestLine plays best moves from the root to an End, which is the last step's
// Move.Next. At a Chance it follows the likeliest outcome after which play goes
// on, or the likeliest of all if there is none.
func (a *Analyzer) BestLine(ctx context.Context, problem game.Problem, show func(progress.State)) ([]Step, error) {
	var line []Step
	for problem.Root.Kind() != game.End && len(line) < game.MaxMoves {
		before, err := a.Analyze(ctx, problem, show)
		if err != nil {
			return nil, err
		}
		move := follow(before)
		line, problem.Root = append(line, Step{before, move}), move.Next
	}
	return line, nil
}

func follow(a Analysis) Move {
	chance := a.Position.Kind() == game.Chance
	for _, m := range a.Moves {
		// Of equal moves, one that ends the game shows a forced win soonest.
		if ends := m.Next.Kind() == game.End; chance && !ends || m.Best && ends {
			return m
		}
	}
	return a.Moves[0]
}
