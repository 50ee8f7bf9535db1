package play

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/tutor"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/guess"
)

// match is one game in progress.
type match struct {
	coach  tutor.Coach
	random *rand.Rand
	// choose picks the computer's moves.
	choose func(context.Context, game.Problem) (game.Move, error)
	// now has the present position as its root. A horizon counts from there.
	now   game.Problem
	turns []turn
}

// turn is a move that was made.
type turn struct {
	before game.Problem
	name   string
	typed  bool
}

func newRandom(seed uint64) *rand.Rand {
	const stream = 0x9e3779b97f4a7c15
	return rand.New(rand.NewPCG(seed, stream))
}

func (m *match) play(move game.Move, typed bool) error {
	next, err := m.coach.Next(m.now, move)
	if err == nil {
		m.turns = append(m.turns, turn{m.now, move.Name, typed})
		m.now = next
	}
	return err
}

// takeUp plays the moves that lead to the present position again, so that those
// of the people's sides can be taken back as if they had been typed.
func (m *match) takeUp(people [2]bool) (err error) {
	spec, recorded := m.now.Spec, m.now.Spec.Moves
	spec.Moves = nil
	if m.now, err = m.coach.Games.Open(spec); err != nil {
		return err
	}
	for _, name := range recorded {
		p := m.now.Root
		move, err := p.Play(name)
		if err == nil {
			err = m.play(move, p.Kind() == game.Decision && people[p.Mover()])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// advance makes the next move for the dice or for the computer.
func (m *match) advance(ctx context.Context) (move game.Move, err error) {
	if m.now.Root.Kind() == game.Chance {
		move, err = m.roll()
	} else {
		move, err = m.choose(ctx, m.now)
	}
	if err != nil {
		return game.Move{}, err
	}
	return move, m.play(move, false)
}

func (m *match) roll() (game.Move, error) {
	outcomes, err := m.now.Root.Moves()
	if err != nil {
		return game.Move{}, err
	}
	return guess.Roll(outcomes, m.random), nil
}

// undo takes back the last typed move, which it names, and all that followed it.
func (m *match) undo() (string, bool) {
	for i, t := range slices.Backward(m.turns) {
		if t.typed {
			m.now, m.turns = t.before, m.turns[:i]
			return t.name, true
		}
	}
	return "", false
}
