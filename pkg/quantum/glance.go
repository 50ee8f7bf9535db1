package quantum

import (
	"math/bits"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// idea is a turn that the guesser considers.
type idea struct {
	// A collapse keeps one side of a slot. Any other turn has no slot, and plays the
	// offer's options a and b, or one of them alone if they are the same.
	slot slots
	side int
	a, b int
	// worth is for the mover, as far as it has been searched.
	worth float64
	// inHand is what it gains at the root for the material that it leaves at once.
	inHand float64
}

// appendIdeas appends every turn that passes no limit of size.
func (n *node[S]) appendIdeas(ideas []idea, o *offer) []idea {
	if len(o.options) == 1 {
		ideas = append(ideas, idea{})
	}
	for a := 0; a < len(o.options) && n.freeSlot() != 0; a++ {
		for b := a + 1; b < len(o.options); b++ {
			if n.worldsAfter(o.options[a], o.options[b]) <= MaxWorlds {
				ideas = append(ideas, idea{a: a, b: b})
			}
		}
	}
	for open := n.open(); open != 0; open &= open - 1 {
		ideas = append(ideas, idea{slot: open & -open}, idea{slot: open & -open, side: 1})
	}
	return ideas
}

// sum is the material of some worlds, from the first player's side.
type sum struct {
	material, worlds int
	results          results
}

func (s sum) plus(t sum) sum {
	return sum{s.material + t.material, s.worlds + t.worlds, s.results | t.results}
}

var resultSigns = [...]int{FirstWins: 1, SecondWins: -1, Draw: 0}

// worth is that of a position of these worlds, for a player.
func (s sum) worth(p game.Player) float64 {
	sign := [2]float64{1, -1}[p]
	if r := s.results.common(); r != Unfinished {
		return sign * gameWorth * float64(resultSigns[r])
	}
	return sign * float64(s.material) / float64(s.worlds)
}

func (g *guesser[S]) weigh(state S, r Result) sum {
	if r != Unfinished {
		return sum{worldWorth * resultSigns[r], 1, r.set()}
	}
	return sum{g.material(state), 1, r.set()}
}

// atAGlance lists every turn, worth the mean material that it leaves. A pair's worlds
// are those of its two options, so no pair needs to be played. The list lasts until the next call.
func (g *guesser[S]) atAGlance(n *node[S], o *offer) []idea {
	var finished sum
	var kept [MaxOpen][2]sum
	open := n.open()
	for i := range n.worlds {
		w := &n.worlds[i]
		one := g.weigh(w.state, w.result)
		if w.result != Unfinished {
			finished = finished.plus(one)
		}
		for side, uses := range w.uses {
			for set := uses & open; set != 0; set &= set - 1 {
				total := &kept[bits.TrailingZeros64(set)][side]
				*total = total.plus(one)
			}
		}
	}
	sums := make([]sum, len(o.options))
	for at := range o.options {
		a := &o.options[at]
		for i, set := range o.worldsOf(n.words(), a) {
			for ; set != 0; set &= set - 1 {
				next := g.base.Play(n.worlds[64*i+bits.TrailingZeros64(set)].state, o.player, a.move)
				sums[at] = sums[at].plus(g.weigh(next, g.base.Result(next)))
			}
		}
		g.Spend(int(a.count) + len(o.options)/4) // The second part is for its pairs.
	}
	g.glanced = n.appendIdeas(g.glanced[:0], o)
	for i, t := range g.glanced {
		total := kept[bits.TrailingZeros64(t.slot)%MaxOpen][t.side]
		if t.slot == 0 {
			total = finished.plus(sums[t.a])
		}
		if t.a != t.b {
			total = total.plus(sums[t.b])
		}
		g.glanced[i].worth = total.worth(o.player)
	}
	return g.glanced
}
