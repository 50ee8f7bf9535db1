package quantum

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/guess"
)

const (
	// The worth of a won world and of a won game, on the scale of Weighed.Material.
	worldWorth = 3000
	gameWorth  = 1e6
	// How many turns are searched further, at the root and below it.
	rootWidth, innerWidth = 20, 6
	deepest               = 11
	// inHandShare is how much the material that a turn takes at once adds to its worth. A reply
	// can undo most captures, so they would otherwise tie with turns that do nothing.
	inHandShare = 1.0 / 8
)

// depths are the turns to which the search deepens. The later ones end on the mover's own turn, or a
// king that the opponent takes at the horizon would count as lost, though a collapse saves it.
var depths = [...]int{2, 3, 5, 7, 9, deepest}

// guesser plays by the mean material over the worlds. It is an alpha-beta search of
// the few most promising turns, and shares nothing with the exact search's memo.
type guesser[S any] struct {
	*guess.Search
	*quantumGame[S]
	material func(S) int
	lister   *lister
	// room holds the worlds of the position at each depth.
	room [deepest + 1][]world[S]
	// glanced is the room for atAGlance's list.
	glanced []idea
}

// Guess is as guess.Guesser describes.
func (p *position[S]) Guess(search *guess.Search) (game.Move, error) {
	g := &guesser[S]{
		Search: search, quantumGame: p.game, material: func(S) int { return 0 }, lister: listers.Get().(*lister),
	}
	defer listers.Put(g.lister)
	if weighed, ok := p.game.base.(Weighed[S]); ok {
		g.material = weighed.Material
	}
	m := p.moment()
	o := g.offerOf(&m.node, p.Mover())
	allowed := func(ideas []idea) []idea {
		search.Random.Shuffle(len(ideas), func(i, j int) { ideas[i], ideas[j] = ideas[j], ideas[i] })
		return bestFirst(slices.DeleteFunc(ideas, func(t idea) bool { return !search.Allows(p.moveOf(m, o, t).Name) }))
	}
	glanced := slices.Clone(g.atAGlance(&m.node, o))
	ideas := allowed(slices.Clone(glanced))
	if len(ideas) == 0 {
		return game.Move{}, errors.New("every turn would pass a limit of size")
	}
	best := ideas[0]
	if search.Turns == 1 || best.worth >= gameWorth {
		return p.moveOf(m, o, best), nil
	}
	ideas = g.promising(&m.node, o, 0)
	for i := range ideas {
		ideas[i].inHand = inHandShare * glanced[i].worth
	}
	ideas = allowed(ideas)
	ideas = ideas[:min(len(ideas), rootWidth)]
	for _, turns := range depths {
		decided := math.Abs(best.worth) >= gameWorth/2
		if turns > cmp.Or(search.Turns, deepest) || len(ideas) == 1 || decided || g.Over() {
			break
		}
		best = g.deepen(&m.node, o, ideas, turns, best)
	}
	return p.moveOf(m, o, best), nil
}

// Material is the first player's mean lead over the worlds, on the scale of Weighed.Material.
func (p *position[S]) Material() (lead float64, weighed bool) {
	base, weighed := p.game.base.(Weighed[S])
	if !weighed {
		return 0, false
	}
	g, total := guesser[S]{material: base.Material}, sum{}
	for _, w := range p.moment().worlds {
		total = total.plus(g.weigh(w.state, w.result))
	}
	return float64(total.material) / float64(total.worlds), true
}

func bestFirst(ideas []idea) []idea {
	slices.SortStableFunc(ideas, func(a, b idea) int { return cmp.Compare(b.worth, a.worth) })
	return ideas
}

func (p *position[S]) moveOf(m *moment[S], o *offer, t idea) game.Move {
	switch {
	case t.slot != 0:
		at := slices.IndexFunc(m.openMoves, func(open openMove) bool { return open.slot == t.slot })
		return p.collapse(m, m.openMoves[at], t.side)
	case t.a == t.b:
		return p.single(m, o)
	default:
		move, _ := p.pair(m, o, o.options[t.a], o.options[t.b]) // No idea passes a limit.
		return move
	}
}

// deepen searches the root's ideas, and brings the best to the front. It returns that,
// or last if the search ends too soon to tell.
func (g *guesser[S]) deepen(n *node[S], o *offer, ideas []idea, turns int, last idea) idea {
	alpha := math.Inf(-1)
	for i, t := range ideas {
		t.worth = t.inHand + g.after(n, o, t, 0, turns, alpha-t.inHand, math.Inf(1))
		if g.Over() {
			break
		}
		if t.worth > alpha {
			copy(ideas[1:], ideas[:i])
			ideas[0], last, alpha = t, t, t.worth
		}
	}
	return last
}

// offerOf lists the options in order, or none if there are too many.
func (g *guesser[S]) offerOf(n *node[S], mover game.Player) *offer {
	o := &offer{player: mover}
	if !g.list(g.lister, n, o) {
		o.options = nil
	}
	slices.SortFunc(o.options, func(a, b option) int { return cmp.Compare(a.move, b.move) })
	return o
}

// after is the worth of an idea for its player, looking that many turns ahead with it.
func (g *guesser[S]) after(n *node[S], o *offer, t idea, depth, turns int, alpha, beta float64) float64 {
	var child node[S]
	switch room := g.room[depth][:0]; {
	case t.slot != 0:
		child = n.collapse(room, t.slot, t.side)
	case t.a == t.b:
		child = g.play(room, n, o, o.options[t.a])
	default:
		child = g.play(room, n, o, o.options[t.a], o.options[t.b])
	}
	g.room[depth] = child.worlds
	g.Spend(len(child.worlds))
	if child.results.common() != Unfinished {
		return sum{results: child.results}.worth(o.player)
	}
	// What comes later counts a little less, so that a gain is not put off for ever.
	const patience = 0.99
	return -patience * g.best(&child, o.player.Other(), depth+1, turns-1, -beta/patience, -alpha/patience)
}

// best is the worth of a position for its mover.
func (g *guesser[S]) best(n *node[S], mover game.Player, depth, turns int, alpha, beta float64) float64 {
	if g.Over() {
		return 0
	}
	o, best := g.offerOf(n, mover), math.Inf(-1)
	if turns == 1 {
		for _, t := range g.atAGlance(n, o) {
			best = max(best, t.worth)
		}
	} else {
		ideas := bestFirst(g.promising(n, o, depth))
		for _, t := range ideas[:min(len(ideas), innerWidth)] {
			if best = max(best, g.after(n, o, t, depth, turns, max(alpha, best), beta)); best >= beta {
				break
			}
		}
	}
	if math.IsInf(best, -1) {
		return 0 // A player with no turn draws.
	}
	return best
}

// promising gives every turn a worth that allows for the best reply. To try n options
// in place of n² pairs, it takes a pair to be worth a little more than its worse option,
// which is the one that the opponent would keep.
func (g *guesser[S]) promising(n *node[S], o *offer, depth int) []idea {
	replied := func(t idea) float64 { return g.after(n, o, t, depth, 2, math.Inf(-1), math.Inf(1)) }
	alone := make([]float64, len(o.options))
	for i := range o.options {
		alone[i] = replied(idea{a: i, b: i})
	}
	ideas := n.appendIdeas(nil, o)
	for i, t := range ideas {
		if t.slot != 0 {
			ideas[i].worth = replied(t)
			continue
		}
		worse, better := min(alone[t.a], alone[t.b]), max(alone[t.a], alone[t.b])
		ideas[i].worth = worse + min(better-worse, worldWorth)/3
	}
	return ideas
}
