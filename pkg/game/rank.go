package game

import "slices"

// Rank sorts the moves of a Decision by their values, the mover's best first,
// and returns how many are best. Equally good moves keep their order.
func Rank[M any](g Game, mover Player, moves []M, value func(M) Value) (best int) {
	slices.SortStableFunc(moves, func(a, b M) int { return g.Compare(mover, value(b), value(a)) })
	for best < len(moves) && value(moves[best]).Equal(value(moves[0])) {
		best++
	}
	return best
}
