package quantum

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// The weights of the order in which turns are tried. They change only the speed.
const (
	wonWorld    = 100 // For each world that an option wins.
	threat      = 30  // For each winning move that it leaves, up to mostThreats a world and player.
	mostThreats = 2
	rarity      = 30 // For being offered by few worlds, so that the rest disappear.

	favourableWorld = 1000 // For the share of a collapse's worlds that are finished as the mover likes.
	fewWorlds       = 300

	historyBits = 20
	// With fewer turns left than leastWeighed, options go by their history alone.
	leastWeighed = 3
)

// orderOptions puts the most promising first.
func (s *search[S]) orderOptions(n *node[S], o *offer, left int) {
	for i := range o.options {
		a := &o.options[i]
		if a.promise = int32(min(s.history[o.player][a.move], 1<<historyBits-1)); left >= leastWeighed {
			a.promise += s.weigh(n, o, a) << historyBits
		}
	}
	slices.SortFunc(o.options, func(a, b option) int { return cmp.Compare(b.promise, a.promise) })
}

func (s *search[S]) weigh(n *node[S], o *offer, a *option) int32 {
	var total int32
	for i, set := range o.worldsOf(n.words(), a) {
		for ; set != 0; set &= set - 1 {
			next := s.base.Play(n.worlds[64*i+bits.TrailingZeros64(set)].state, o.player, a.move)
			if r := s.base.Result(next); r == WinFor(o.player) {
				total += wonWorld
			} else if r == Unfinished {
				total += threat * (s.threats(next, o.player) - s.threats(next, o.player.Other()))
			}
		}
	}
	s.Work(int(a.count))
	return total/a.count - rarity*a.count/int32(len(n.worlds))
}

func (s *search[S]) threats(state S, p game.Player) (count int32) {
	s.lister.moves = s.base.AppendMoves(s.lister.moves[:0], state, p)
	for _, m := range s.lister.moves {
		if s.base.Result(s.base.Play(state, p, m)) == WinFor(p) {
			count++
		}
	}
	return min(count, mostThreats)
}

type collapse struct {
	slot, side uint8
	promise    int16
}

// orderedCollapses appends those that do not end the game, the most promising first.
func (s *search[S]) orderedCollapses(all []collapse, n *node[S], mover game.Player) []collapse {
	var liking [4]int
	for r := FirstWins; r <= Draw; r++ {
		if liking[r] = -1; s.suits(r.set(), mover) {
			liking[r] = 1
		}
	}
	for open := n.open(); open != 0; open &= open - 1 {
		slot := bits.TrailingZeros64(open) & 63
		for side := range 2 {
			if n.resultsKeeping(1<<slot, side).common() != Unfinished {
				continue
			}
			count, liked := 0, 0
			for i := range n.worlds {
				kept := int(n.worlds[i].uses[side] >> slot & 1)
				count, liked = count+kept, liked+kept*liking[n.worlds[i].result&3]
			}
			worth := favourableWorld*liked/count - fewWorlds*count/len(n.worlds)
			all = append(all, collapse{uint8(slot), uint8(side), int16(worth)})
		}
	}
	slices.SortStableFunc(all, func(a, b collapse) int { return cmp.Compare(b.promise, a.promise) })
	return all
}
