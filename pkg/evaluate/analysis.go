package evaluate

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Move is a class of moves, or of outcomes, with its exact value.
type Move struct {
	game.Class
	Value game.Value
	// Best says that no move is better for the mover. It is false for an outcome.
	Best bool
}

// Analysis is a position's value and that of each of its moves.
type Analysis struct {
	Position game.Position
	Value    game.Value
	// Moves has the mover's best first at a Decision, the likeliest first at a Chance, and none at an End.
	Moves []Move
}

// Unvalued lists the classes of p's moves.
func Unvalued(p game.Position) ([]Move, error) {
	if p.Kind() == game.End {
		return nil, nil
	}
	classes, err := game.Classes(p)
	moves := make([]Move, len(classes))
	for i, class := range classes {
		moves[i].Class = class
	}
	return moves, err
}

// Rank sorts p's moves, which have their values, and derives the rest from them.
func Rank(g game.Game, p game.Position, moves []Move) Analysis {
	a := Analysis{Position: p, Moves: moves}
	switch p.Kind() {
	case game.End:
		a.Value = p.Outcome()
	case game.Chance:
		slices.SortStableFunc(moves, func(x, y Move) int { return y.Chance.Cmp(x.Chance) })
		for _, m := range moves {
			a.Value = a.Value.AddWeighted(m.Chance, m.Value)
		}
	default:
		best := game.Rank(g, p.Mover(), moves, func(m Move) game.Value { return m.Value })
		for i := range moves {
			moves[i].Best = i < best
		}
		a.Value = moves[0].Value
	}
	return a
}

// Best returns the first part of Moves, which has the best ones.
func (a Analysis) Best() []Move {
	if worse := slices.IndexFunc(a.Moves, func(m Move) bool { return !m.Best }); worse >= 0 {
		return a.Moves[:worse]
	}
	return a.Moves
}

// Find returns the class that holds the move of that canonical name.
func (a Analysis) Find(name string) (Move, bool) {
	for _, m := range a.Moves {
		if m.Name == name || slices.Contains(m.Equivalent, name) {
			return m, true
		}
	}
	return Move{}, false
}

// Cost is what a move of a Decision gives up against a best one, from the mover's side: the fall in Win and
// in Score, and the rise in Loss. The objective says which part counts first, so another can be negative.
func (a Analysis) Cost(m Move) game.Value {
	if m.Best {
		return game.Value{}
	}
	win, loss, score := a.Value.Win.Sub(m.Value.Win), m.Value.Loss.Sub(a.Value.Loss), a.Value.Score.Sub(m.Value.Score)
	if a.Position.Mover() == game.First {
		return game.Value{Win: win, Loss: loss, Score: score}
	}
	return game.Value{Win: loss.Neg(), Loss: win.Neg(), Score: score.Neg()}
}

// Names lists every move of the classes.
func Names(classes []Move) (all []string) {
	for _, class := range classes {
		all = append(all, class.Name)
		all = append(all, class.Equivalent...)
	}
	return all
}

// Places gives the index of each move's class, by the move's name.
func Places(classes []Move) map[string]int {
	places := map[string]int{}
	for i := range classes {
		for _, name := range Names(classes[i : i+1]) {
			places[name] = i
		}
	}
	return places
}
