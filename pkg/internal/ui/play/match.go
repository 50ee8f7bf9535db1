package play

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
)

// match is one game in progress.
type match struct {
	coach  Coach
	random *rand.Rand
	// now has the present position as its root. A horizon counts from there.
	now   game.Problem
	turns []turn
}

// turn is a move that was made.
type turn struct {
	before game.Problem
	move   game.Move
	typed  bool
	// recorded says that it was made before this session.
	recorded bool
}

func newRandom(seed uint64) *rand.Rand {
	const stream = 0x9e3779b97f4a7c15
	return rand.New(rand.NewPCG(seed, stream))
}

func (m *match) play(move game.Move, typed bool) error {
	next := game.Problem{Spec: after(m.now.Spec, move.Name), Game: m.now.Game, Root: move.Next}
	if m.now.Game.About().Horizon > 0 {
		var err error
		if next, err = m.coach.Games.Open(next.Spec); err != nil {
			return err
		}
	}
	m.turns, m.now = append(m.turns, turn{before: m.now, move: move, typed: typed}), next
	return nil
}

// takeUp plays the moves that lead to the present position again, so that those
// of the people's sides can be reviewed and taken back as if they had been typed.
func (m *match) takeUp(people [2]bool) (err error) {
	spec, recorded := m.now.Spec, m.now.Spec.Moves
	spec.Moves = nil
	if m.now, err = m.coach.Games.Open(spec); err != nil {
		return err
	}
	for i, name := range recorded {
		p := m.now.Root
		move, err := p.Play(name)
		if err == nil {
			err = m.play(move, p.Kind() == game.Decision && people[p.Mover()])
		}
		if err != nil {
			return err
		}
		m.turns[i].recorded = true
	}
	return nil
}

// advance makes the next move for the dice or for the solver.
func (m *match) advance(ctx context.Context) (move game.Move, err error) {
	if m.now.Root.Kind() == game.Chance {
		move, err = m.roll()
	} else {
		move, err = m.choose(ctx)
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
	left := m.random.Float64()
	for _, outcome := range outcomes {
		if left -= outcome.Chance.Float(); left < 0 {
			return outcome, nil
		}
	}
	return outcomes[len(outcomes)-1], nil // The rounded chances fell short of 1.
}

// choose picks at random among equally good moves, so that games differ.
func (m *match) choose(ctx context.Context) (game.Move, error) {
	a, err := m.coach.advise(ctx, m.now, nil)
	if err != nil {
		return game.Move{}, err
	}
	options := names(a.choices)
	return m.now.Root.Play(options[m.random.IntN(len(options))])
}

func names(classes []analysis.Move) []string {
	var all []string
	for _, class := range classes {
		all = append(append(all, class.Name), class.Equivalent...)
	}
	return all
}

// undo takes back the last typed move and all that followed it.
func (m *match) undo() (game.Move, bool) {
	for i, t := range slices.Backward(m.turns) {
		if t.typed {
			m.now, m.turns = t.before, m.turns[:i]
			return t.move, true
		}
	}
	return game.Move{}, false
}
