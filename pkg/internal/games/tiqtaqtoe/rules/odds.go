package rules

import (
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Mode is a way to read an item.
type Mode uint8

// The modes.
const (
	Standard Mode = iota
	Rotated
)

// Modes lists both.
var Modes = [2]Mode{Standard, Rotated}

func (m Mode) String() string { return [...]string{"standard", "rotated"}[m] }

var (
	certain = exact.Int(1)
	even    = exact.Ratio(1, 2)
)

// odds are the tables of an observation.
type odds struct {
	// fails and holds are the chances that a superposition is found at a half
	// whose cancel failed, and at one whose cancel held, by how many of its
	// halves are cancelled. plain is that of a half that is not cancelled.
	plain, fails, holds [3]exact.Number
	// likely is the chance that an item shows its Likely mark.
	likely [ItemKinds][2]exact.Number
}

func newOdds(dice bool) odds {
	var o odds
	failWeight, holdWeight, diceFail := exact.Surd(3, -2, 4), exact.Ratio(3, 4), exact.Ratio(1, 36)
	for n := range o.plain {
		cancels := exact.Int(int64(n))
		others := even.Mul(exact.Int(int64(2 - n))).Add(holdWeight.Mul(cancels))
		o.fails[n] = failWeight.Div(others.Add(failWeight.Mul(cancels)))
		if dice {
			o.fails[n] = diceFail
		}
		share := certain.Sub(o.fails[n].Mul(cancels)).Div(others)
		o.plain[n], o.holds[n] = even.Mul(share), holdWeight.Mul(share)
	}
	o.likely = [ItemKinds][2]exact.Number{
		Definite:       {certain, even},
		Pair:           {even, even},
		FullyCancelled: {even, certain},
		HalfCancelled:  {exact.Ratio(2, 3), exact.Surd(3, 2, 6)},
	}
	if dice {
		o.likely[HalfCancelled][Rotated] = certain.Sub(diceFail)
	}
	return o
}

// Likely returns the chance that an item of that kind shows its Likely mark.
func (r *Rules) Likely(kind ItemKind, mode Mode) exact.Number { return r.odds.likely[kind][mode] }

// chanceOf returns the chance that the item's square At shows that player's mark.
func (r *Rules) chanceOf(it Item, mode Mode, mark game.Player) exact.Number {
	if mark == it.Likely {
		return r.Likely(it.Kind, mode)
	}
	return certain.Sub(r.Likely(it.Kind, mode))
}

// Place is one way in which step 1 of an observation can find a piece.
type Place struct {
	Items []Item
	// found is the chance that the piece is there; it is shared between two
	// places when the other half's entangler can be on either square.
	found  exact.Number
	shared bool
}

// Chance returns the probability of the place.
func (p Place) Chance() exact.Number {
	if p.shared {
		return p.found.Mul(even)
	}
	return p.found
}

// Places lists the ways to find the piece. Their order and chances depend only
// on Split and on the halves' touches.
func (r *Rules) Places(p Piece) []Place {
	cancels := 0
	for _, h := range p.halves() {
		if h.Touch == Cancelled {
			cancels++
		}
	}
	rival := p.Owner.Other()
	places := make([]Place, 0, 5)
	for i, h := range p.halves() {
		add := func(it Item, chance exact.Number) {
			switch other := p.Half[1-i]; {
			case !p.Split:
				places = append(places, Place{Items: []Item{it}, found: certain})
			case other.Touch == Entangled:
				for _, s := range [...]Square{other.At, other.With} {
					places = append(places, Place{[]Item{it, {Definite, rival, s, s}}, chance, true})
				}
			default:
				places = append(places, Place{Items: []Item{it}, found: chance})
			}
		}
		switch {
		case h.Touch == Untouched:
			add(Item{Definite, p.Owner, h.At, h.At}, r.odds.plain[cancels])
		case h.Touch == Entangled:
			add(Item{Pair, X, min(h.At, h.With), max(h.At, h.With)}, r.odds.plain[cancels])
		case !p.Split:
			add(Item{FullyCancelled, rival, h.With, h.With}, certain)
		default:
			add(Item{Definite, p.Owner, h.At, h.At}, r.odds.fails[cancels])
			add(Item{HalfCancelled, rival, h.With, h.With}, r.odds.holds[cancels])
		}
	}
	return places
}
