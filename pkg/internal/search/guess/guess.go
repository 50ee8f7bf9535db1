// Package guess chooses a move where exact values are out of reach. It gives out
// moves and never figures, so that no guess can be taken for a value.
package guess

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Limit ends a search at whichever of its parts comes first. A part that is 0 sets no limit.
// A search that Time does not end makes the same choice from the same seed.
type Limit struct {
	Time time.Duration
	// Nodes counts base moves played in single worlds, or as much other work.
	Nodes uint64
	// Turns is how far a search that deepens may look.
	Turns int
}

// Usual is a limit whose nodes take well under its time on an idle machine.
var Usual = Limit{Time: 900 * time.Millisecond, Nodes: 1_500_000}

// Search is one choice in the making.
type Search struct {
	Limit
	Random *rand.Rand
	// Allows says which moves may be chosen, by their names. It allows at least one.
	Allows func(move string) bool

	ctx   context.Context
	spent uint64
}

// Spend counts nodes.
func (s *Search) Spend(nodes int) { s.spent += uint64(nodes) }

// Over reports whether the search must stop.
func (s *Search) Over() bool { return s.Nodes > 0 && s.spent >= s.Nodes || s.ctx.Err() != nil }

// Guesser is a position that has a search of its own for this.
type Guesser interface {
	// Guess makes a choice even if the search is over from the start.
	Guess(*Search) (game.Move, error)
}

// Move chooses a move of a Decision. It fails if ctx ends first.
func (s *Search) Move(ctx context.Context, p game.Position) (move game.Move, err error) {
	s.ctx, s.spent = ctx, 0
	if s.Time > 0 {
		var cancel context.CancelFunc
		s.ctx, cancel = context.WithTimeout(ctx, s.Time)
		defer cancel()
	}
	if s.Allows == nil {
		s.Allows = func(string) bool { return true }
	}
	if guesser, ok := p.(Guesser); ok {
		move, err = guesser.Guess(s)
	} else {
		move, err = s.byLines(p)
	}
	if err != nil {
		return game.Move{}, err
	}
	return move, ctx.Err()
}

// Roll draws one of the outcomes of a Chance.
func Roll(outcomes []game.Move, random *rand.Rand) game.Move {
	left := random.Float64()
	for _, outcome := range outcomes {
		if left -= outcome.Chance.Float(); left < 0 {
			return outcome
		}
	}
	return outcomes[len(outcomes)-1] // The rounded chances fell short of 1.
}
