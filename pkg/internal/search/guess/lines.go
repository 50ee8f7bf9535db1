package guess

import (
	"cmp"
	"math"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const (
	// What listing one move and judging one position cost, in nodes.
	listedMove, judgedPosition = 8, 1000
	// How much each player may hope for of an open square, and of one that is covered but turns out empty.
	openShare, emptyShare = 0.5, 0.2
	// gameWorth is that of a won game, where a finished line is worth 1.
	gameWorth = 100
)

// byLines serves a game that has no search of its own for this. It is an alpha-beta
// search that deepens up to the next chance, and judges by the players' prospects of a line.
func (s *Search) byLines(p game.Position) (game.Move, error) {
	classes, err := game.Classes(p)
	if err != nil {
		return game.Move{}, err
	}
	classes = slices.DeleteFunc(classes, func(c game.Class) bool { return !s.Allows(c.Name) })
	s.Random.Shuffle(len(classes), func(i, j int) { classes[i], classes[j] = classes[j], classes[i] })
	for turns := 1; turns <= cmp.Or(s.Turns, game.MaxMoves) && len(classes) > 1 && !s.Over(); turns++ {
		alpha := math.Inf(-1)
		for i, class := range classes {
			worth := s.worth(class.Next, p.Mover(), turns-1, alpha, math.Inf(1))
			if s.Over() {
				break
			}
			if worth > alpha {
				copy(classes[1:], classes[:i])
				classes[0], alpha = class, worth
			}
		}
	}
	return classes[0].Move, nil
}

// worth is for the player, looking that many turns ahead.
func (s *Search) worth(p game.Position, player game.Player, turns int, alpha, beta float64) float64 {
	var moves []game.Move
	if p.Kind() == game.Decision && turns > 0 {
		moves, _ = p.Moves() // Past a limit of size, it is judged as it stands.
	}
	if len(moves) == 0 {
		s.Spend(judgedPosition)
		return [2]float64{1, -1}[player] * prospects(p)
	}
	if p.Mover() != player {
		return -s.best(moves, p.Mover(), turns, -beta, -alpha)
	}
	return s.best(moves, player, turns, alpha, beta)
}

func (s *Search) best(moves []game.Move, mover game.Player, turns int, alpha, beta float64) float64 {
	s.Spend(listedMove * len(moves))
	for i := 0; i < len(moves) && alpha < beta && !s.Over(); i++ {
		alpha = max(alpha, s.worth(moves[i].Next, mover, turns-1, alpha, beta))
	}
	return alpha
}

// prospects is the first player's lead in lines, each counted by how likely its squares
// are to become theirs. It is 0 in a game that does not explain itself.
func prospects(p game.Position) (lead float64) {
	if p.Kind() == game.End {
		outcome := p.Outcome()
		return gameWorth * outcome.Win.Sub(outcome.Loss).Add(outcome.Score).Float()
	}
	explainer, ok := p.(game.Explainer)
	if !ok {
		return 0
	}
	explained := explainer.Explain()
	for _, line := range explained.Lines {
		lead += prospect(explained.Parts, line, game.First) - prospect(explained.Parts, line, game.Second)
	}
	return lead
}

func prospect(parts []game.Part, line []int, player game.Player) float64 {
	product, open := 1.0, len(line)
	for _, part := range parts {
		cells := slices.DeleteFunc(slices.Clone(line), func(cell int) bool {
			return !slices.ContainsFunc(part.Readings, func(r game.Reading) bool {
				return slices.Contains(r.Marks[0], cell) || slices.Contains(r.Marks[1], cell)
			})
		})
		if len(cells) == 0 {
			continue
		}
		sum := 0.0
		for _, r := range part.Readings {
			share := r.Chance.Float()
			for _, cell := range cells {
				if slices.Contains(r.Marks[player.Other()], cell) {
					share = 0
				} else if !slices.Contains(r.Marks[player], cell) {
					share *= emptyShare
				}
			}
			sum += share
		}
		product, open = product*sum, open-len(cells)
	}
	return product * math.Pow(openShare, float64(open))
}
