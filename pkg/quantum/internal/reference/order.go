package reference

import "slices"

// This file only orders the turns. Nothing in it can change a value.

// liking is how well a finished world suits a player: 1 or −1.
func (s *search[S, M]) liking(w world[S], player int) float64 {
	if (w.score == 1-2*s.attacker) == (player == s.attacker) {
		return 1
	}
	return -1
}

// collapses returns the position after each, those whose worlds suit the mover first.
func (s *search[S, M]) collapses(p position[S, M]) []position[S, M] {
	all := make([]position[S, M], 0, 2*len(p.open))
	for move := range slices.Backward(p.open) {
		all = append(all, p.collapse(move, 0), p.collapse(move, 1))
	}
	sortByPromise(all, func(next position[S, M]) (promise float64) {
		for _, w := range next.worlds {
			if w.final {
				promise += s.liking(w, p.mover())
			}
		}
		return promise/float64(len(next.worlds)) - 0.3*float64(len(next.worlds))/float64(len(p.worlds))
	})
	return all
}

// order puts first the options that win worlds or threaten to, that few worlds offer, and that have been best before.
func (s *search[S, M]) order(options []option[S, M], p position[S, M], left int) {
	sortByPromise(options, func(o option[S, M]) (promise float64) {
		for _, w := range o.worlds {
			if w.final {
				promise += s.liking(w, p.mover())
			} else if left >= 2 {
				promise += 0.3 * (s.threats(w, p.mover()) - s.threats(w, 1-p.mover()))
			}
		}
		count := float64(len(o.worlds))
		return promise/count - 0.3*count/float64(len(p.worlds)) - 0.001/float64(1+s.timesBest[o.move])
	})
}

// threats counts the moves with which a player would win a world, up to two.
func (s *search[S, M]) threats(w world[S], player int) (count float64) {
	for _, m := range s.Moves(w.state, player) {
		if score, _ := s.Score(s.Play(w.state, player, m)); score == 1-2*player {
			count++
		}
	}
	return min(count, 2)
}

func sortByPromise[T any](all []T, promise func(T) float64) {
	promises := make([]float64, len(all))
	for i := range all {
		promises[i] = promise(all[i])
		for j := i; j > 0 && promises[j] > promises[j-1]; j-- {
			promises[j], promises[j-1] = promises[j-1], promises[j]
			all[j], all[j-1] = all[j-1], all[j]
		}
	}
}
