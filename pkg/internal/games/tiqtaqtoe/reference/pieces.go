package reference

import (
	"maps"
	"slices"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
)

// diceChance is the chance of a double one, which stands in for the two small
// Born chances when the odds are "dice".
var diceChance = exact.Ratio(1, 36)

// piece is a classical or superposed piece with the moves that targeted it. Pieces
// share no squares, so each is worked out alone, on four places: its halves are on
// 0 and 1, and a move on half h has its open square on h+2.
type piece struct {
	owner mark
	split bool
	moves [2]kind // For each half: entangler, canceller, or open for none.
}

func (p piece) index() int {
	i := int(p.owner)<<7 | int(p.moves[0])<<4 | int(p.moves[1])<<1
	if p.split {
		i++
	}
	return i
}

// vector builds a piece's state. Its moves act on different squares, so their
// order does not matter; cancels go first, while it is a single fermion.
func (p piece) vector() vector {
	v := vector{only(0, p.owner): one}
	if p.split {
		v = vector{only(0, p.owner): invSqrt2, only(1, p.owner): invSqrt2}
	}
	for h, move := range p.moves {
		if move == canceller {
			v.cancel(p.owner.other(), h, h+2)
		}
	}
	for h, move := range p.moves {
		if move == entangler {
			v = v.entangle(p.owner.other(), h, h+2)
		}
	}
	return v
}

// location is one way in which step 1 can find a piece.
type location struct {
	chance chance
	found  [places]cell // Its links are places too.
}

// item is all that matters of a located piece: how it reads in each mode.
type item struct {
	letter byte // As in "found:".
	shows  [2][]showing
}

// showing is a result of step 2: the marks on an item's square and on the one that it links to.
type showing struct {
	chance        chance
	first, second mark
}

// catalogue holds the odds of every piece and item.
type catalogue struct {
	dice    bool
	located [1 << 9][]location // By piece.index.
	items   []item             // From the kind firstItem on.
	// classical is the item that a player's untouched classical piece is.
	classical [3]kind

	// These follow from the rest, for glances. sights has the marks that each piece can leave on its places, in each mode.
	sights [1 << 9][2][]weighted[world]
	// whenRotated gives the first kind that the rotated mode cannot tell from each.
	whenRotated [lastItem + 1]kind
	// whenChosen gives the first that offers the same odds, in either order of the modes.
	whenChosen [lastItem + 1]kind
}

var catalogues = map[string]func() *catalogue{
	"born": sync.OnceValue(func() *catalogue { return newCatalogue(false) }),
	"dice": sync.OnceValue(func() *catalogue { return newCatalogue(true) }),
}

func newCatalogue(dice bool) *catalogue {
	c := &catalogue{dice: dice}
	moves := []kind{open, entangler, canceller}
	for _, owner := range []mark{x, o} {
		for _, first := range moves {
			c.add(piece{owner, false, [2]kind{first}})
			for _, second := range moves {
				c.add(piece{owner, true, [2]kind{first, second}})
			}
		}
		c.classical[owner] = c.locations(piece{owner: owner})[0].found[0].kind
	}
	for k := range c.whenRotated {
		c.whenRotated[k], c.whenChosen[k] = kind(k), kind(k)
	}
	for i, it := range c.items {
		alike := func(other item) bool { return sameShowings(it.shows[rotated], other.shows[rotated]) }
		c.whenRotated[firstItem+kind(i)] = firstItem + kind(slices.IndexFunc(c.items, alike))
		swapped := item{shows: [2][]showing{it.shows[rotated], it.shows[standard]}}
		offersAlike := func(other item) bool { return other.readsAs(it) || other.readsAs(swapped) }
		c.whenChosen[firstItem+kind(i)] = firstItem + kind(slices.IndexFunc(c.items, offersAlike))
	}
	return c
}

func (c *catalogue) shows(on cell, m mode) []showing { return c.items[on.kind-firstItem].shows[m] }

// sightsOf reads every item of a location.
func (c *catalogue) sightsOf(l location, m mode) []weighted[world] {
	sights := []weighted[world]{{chance: l.chance.rough}}
	for place, found := range l.found {
		if found.kind < firstItem || square(place) > found.link {
			continue
		}
		var next []weighted[world]
		for _, s := range sights {
			for _, shown := range c.shows(found, m) {
				s.part[found.link], s.part[place] = shown.second, shown.first
				next = append(next, weighted[world]{s.part, s.chance * shown.chance.rough})
			}
		}
		sights = next
	}
	return sights
}

func (c *catalogue) locations(p piece) []location { return c.located[p.index()] }

func (c *catalogue) add(p piece) {
	v := p.vector()
	parts := v.locate()
	chances := map[occupied]exact.Number{}
	for squares, part := range parts {
		chances[squares] = part.weight().Div(v.weight())
	}
	if c.dice {
		p.useDice(chances)
	}
	for _, squares := range slices.Sorted(maps.Keys(parts)) {
		l := location{chance: newChance(chances[squares])}
		// Both squares of an entangling move are a pair, and any other stands alone.
		for place := range places {
			switch h := place % 2; {
			case !squares.has(place):
				l.found[place] = cell{vacant, square(place)}
			case p.moves[h] == entangler && squares.has(h) && squares.has(h+2):
				l.found[place] = cell{c.itemKind(parts[squares], h, h+2), square(place+2) % places}
			default:
				l.found[place] = cell{c.itemKind(parts[squares], place), square(place)}
			}
		}
		c.located[p.index()] = append(c.locations(p), l)
		for m, sights := range c.sights[p.index()] {
			c.sights[p.index()][m] = append(sights, c.sightsOf(l, mode(m))...)
		}
	}
}

// useDice makes each half-cancel fail with chance 1/36. The other places share
// the rest in their proportions.
func (p piece) useDice(chances map[occupied]exact.Number) {
	// failure is the half at which a cancel failed, or −1.
	failure := func(squares occupied) int {
		for h, move := range p.moves {
			if move == canceller && squares.has(h) {
				return h
			}
		}
		return -1
	}
	born := map[int]exact.Number{}
	for squares, chance := range chances {
		born[failure(squares)] = born[failure(squares)].Add(chance)
	}
	failures := exact.Int(int64(len(born) - 1))
	for squares, chance := range chances {
		share := diceChance
		if failure(squares) < 0 {
			share = one.Sub(diceChance.Mul(failures))
		}
		chances[squares] = share.Mul(chance).Div(born[failure(squares)])
	}
}

// itemKind reads one or two places of a located piece. Items that read alike get the same kind.
func (c *catalogue) itemKind(v vector, at ...int) kind {
	var it item
	plain, turned := v.read(standard, at...), v.read(rotated, at...)
	switch {
	case len(at) == 2:
		it.letter = 'p'
	case plain[o][o].IsZero():
		it.letter = 'x'
	case plain[x][x].IsZero():
		it.letter = 'o'
	case turned[x][x].IsZero() || turned[o][o].IsZero():
		it.letter = 'c'
	default:
		it.letter = 'h'
	}
	if it.letter == 'h' && c.dice {
		likely := x
		if turned[o][o].Cmp(turned[x][x]) > 0 {
			likely = o
		}
		turned[likely][likely], turned[likely.other()][likely.other()] = one.Sub(diceChance), diceChance
	}
	for m, r := range [...]reading{standard: plain, rotated: turned} {
		for first, row := range r {
			for second, chance := range row {
				if !chance.IsZero() {
					it.shows[m] = append(it.shows[m], showing{newChance(chance), mark(first), mark(second)})
				}
			}
		}
	}
	i := slices.IndexFunc(c.items, it.readsAs)
	if i < 0 {
		i, c.items = len(c.items), append(c.items, it)
	}
	return firstItem + kind(i)
}

func (it item) readsAs(other item) bool {
	return sameShowings(it.shows[standard], other.shows[standard]) && sameShowings(it.shows[rotated], other.shows[rotated])
}

func sameShowings(a, b []showing) bool {
	return slices.EqualFunc(a, b, func(a, b showing) bool {
		return a.first == b.first && a.second == b.second && a.chance.exact.Equal(b.chance.exact)
	})
}
