package tutor

import (
	"context"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// What choosing among equally good moves may cost.
const (
	// mostListed is in moves listed, while looking for the soonest win.
	mostListed = 100_000
	// mostProbed is the size of all the searches for the opponent's mistakes, and
	// mostProbes their number.
	mostProbed, mostProbes = 4e6, 12
)

func isSureWin(p game.Player, v game.Value) bool {
	return ChanceToWin(p, v).Equal(exact.Int(1)) || v.Score.Sign() == [2]int{1, -1}[p]
}

// weight makes one figure of a move's cost.
func weight(cost game.Value) exact.Number { return cost.Win.Add(cost.Loss).Add(cost.Score) }

// soonest keeps the winning moves that force the end in the fewest moves, or all
// of them if the end is too far off to see.
func soonest(problem game.Problem, a Advice) []evaluate.Move {
	winner, left := problem.Root.Mover(), mostListed
	var forces func(p game.Position, moves int) bool
	forces = func(p game.Position, moves int) bool {
		if p.Kind() == game.End {
			return problem.Game.Compare(winner, p.Outcome(), a.Value) >= 0
		}
		if moves == 0 || left < 0 {
			return false
		}
		next, err := p.Moves()
		left -= len(next) + 1
		// The winner needs one move that does, and anyone else one that does not.
		chooses := p.Kind() == game.Decision && p.Mover() == winner
		decides := func(m game.Move) bool { return forces(m.Next, moves-1) == chooses }
		return err == nil && chooses == slices.ContainsFunc(next, decides)
	}
	for moves := 0; len(a.Choices) > 1 && left >= 0 && moves < game.MaxMoves; moves++ {
		slow := func(m evaluate.Move) bool { return !forces(m.Next, moves) }
		if quick := slices.DeleteFunc(slices.Clone(a.Choices), slow); len(quick) > 0 {
			return quick
		}
	}
	return a.Choices
}

// trickiest keeps the moves after which a reply at random would cost the opponent
// the most. It probes as many of them as are cheap to.
func (o Opponent) trickiest(ctx context.Context, problem game.Problem, moves []evaluate.Move) []evaluate.Move {
	if len(moves) == 1 {
		return moves
	}
	mover, from, left := problem.Root.Mover(), problem.Spec, float64(mostProbed)
	var most exact.Number
	var tricky []evaluate.Move
	for _, i := range o.Random.Perm(len(moves))[:min(len(moves), mostProbes)] {
		m := moves[i]
		left -= m.Next.Size()
		if left < 0 || m.Next.Kind() != game.Decision || m.Next.Mover() == mover {
			continue
		}
		problem.Spec, problem.Root = after(from, m.Name), m.Next
		replies, err := o.Analyze(ctx, problem)
		if err != nil {
			break // Any best move will do.
		}
		var room exact.Number
		for _, reply := range replies.Moves {
			room = room.Add(weight(replies.Cost(reply)).Mul(exact.Int(int64(1 + len(reply.Equivalent)))))
		}
		room = room.Div(exact.Int(int64(len(evaluate.Names(replies.Moves)))))
		switch room.Cmp(most) {
		case 1:
			most, tricky = room, []evaluate.Move{m}
		case 0:
			tricky = append(tricky, m)
		}
	}
	if most.IsZero() {
		return moves
	}
	return tricky
}
