package guess

import (
	"cmp"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// listedMove is what listing one move costs, in nodes.
const listedMove = 4

// byRandomGames serves a game that has no material to count. In each round every
// move still in the running starts twice as many random games as in the last, and
// the worse half drop out.
func (s *Search) byRandomGames(p game.Position) (game.Move, error) {
	classes, err := game.Classes(p)
	if err != nil {
		return game.Move{}, err
	}
	type runner struct {
		game.Move
		points, games float64
	}
	var field []*runner
	for _, class := range classes {
		if s.Allows(class.Name) {
			field = append(field, &runner{Move: class.Move})
		}
	}
	s.Random.Shuffle(len(field), func(i, j int) { field[i], field[j] = field[j], field[i] })
	for games := 4; len(field) > 1 && !s.Over(); games *= 2 {
		for i := 0; i < games*len(field) && !s.Over(); i++ {
			r := field[i%len(field)]
			r.points, r.games = r.points+s.playOut(r.Next, p.Mover()), r.games+1
		}
		// The 1 draws a mean of few games towards 0.
		slices.SortStableFunc(field, func(a, b *runner) int { return cmp.Compare(b.points/(b.games+1), a.points/(a.games+1)) })
		field = field[:(len(field)+1)/2]
	}
	return field[0].Move, nil
}

// playOut returns the player's points from one random game. One that passes a limit gives none.
func (s *Search) playOut(p game.Position, player game.Player) float64 {
	for played := 0; p.Kind() != game.End; played++ {
		moves, err := p.Moves()
		if s.Spend(listedMove * len(moves)); err != nil || played == game.MaxMoves {
			return 0
		}
		if p.Kind() == game.Chance {
			p = Roll(moves, s.Random).Next
		} else {
			p = moves[s.Random.IntN(len(moves))].Next
		}
	}
	outcome := p.Outcome()
	points := outcome.Win.Sub(outcome.Loss).Add(outcome.Score).Float()
	return [2]float64{points, -points}[player]
}
