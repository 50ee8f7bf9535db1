package tuned

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// The leaves from Level 3 on, where outcomes differ in weight.

// spread is the ways in which a piece or an item adds to a board's index,
// grouped by weight to save multiplications.
type spread []group

type group struct {
	weight number
	// chance is that of each offset.
	chance  float64
	offsets []int32
}

func newSpread(r ring, offsets []int32, weights []number) (s spread) {
	var total float64
	for _, weight := range weights {
		total += r.float(weight)
	}
	for i, offset := range offsets {
		if weights[i] == (number{}) {
			continue
		}
		at := slices.IndexFunc(s, func(g group) bool { return g.weight == weights[i] })
		if at < 0 {
			at, s = len(s), append(s, group{weight: weights[i], chance: r.float(weights[i]) / total})
		}
		s[at].offsets = append(s[at].offsets, offset)
	}
	return s
}

// product is a set of independent spreads, about to be summed over.
type product struct {
	// even has every sum of the offsets of the spreads that have one group, and
	// factor is the product of their weights.
	even   []int32
	base   int32
	factor int64
	uneven []spread
}

func (p *product) reset(base int32) {
	p.even, p.base, p.factor, p.uneven = append(p.even[:0], 0), base, 1, p.uneven[:0]
}

func (p *product) include(s spread) {
	if len(s) > 1 {
		p.uneven = append(p.uneven, s)
		return
	}
	offsets := s[0].offsets
	p.factor *= s[0].weight.a // Equal weights are whole numbers.
	p.base += offsets[0]
	old := p.even
	for _, offset := range offsets[1:] {
		for _, sum := range old {
			p.even = append(p.even, sum+offset-offsets[0])
		}
	}
}

// sum returns the weighted sum of round-start values over f's product, less its factor.
func (t *thread) sum(f *frame, uneven []spread, base int32) (total value) {
	if len(uneven) == 0 {
		return t.sumEven(f, base, total)
	}
	for _, g := range uneven[0] {
		var part value
		for _, offset := range g.offsets {
			if len(uneven) == 1 {
				part = t.sumEven(f, base+offset, part)
			} else {
				part = part.plus(t.sum(f, uneven[1:], base+offset))
			}
		}
		total = total.plus(t.weighted(g.weight, part))
	}
	return total
}

func (t *thread) sumEven(f *frame, base int32, total value) value {
	cache, values := f.round.room.observed, t.startValues
	for _, offset := range f.product.even {
		o, ok := cache.cached(base + offset)
		if !ok {
			o = t.observed(f, base+offset)
		}
		total = total.plus(values[o.id()])
	}
	return total
}

// finish is search for at most one open square. Such positions are cheaper to
// work out again than to look up.
func (t *thread) finish(f *frame, mine value) entry {
	if f.open == 0 {
		return entry{value: t.seenBy(f.turn, t.observe(f))}
	}
	return t.bestLeaf(f, t.generate(f, noMove), mine)
}

// bestLeaf is finish for some last moves, among which is a best one.
func (t *thread) bestLeaf(f *frame, moves []rankedMove, mine value) entry {
	leaf := f.child()
	var best value
	bestMove := noMove
	for i := range moves {
		m := pick(moves[i:])
		t.Nodes++
		t.play(f, leaf, m)
		if v := t.seenBy(f.turn, t.observe(leaf)); i == 0 || t.less(best, v) {
			best, bestMove = v, m
			if i+1 < len(moves) && !t.less(best, mine) {
				t.learn(f, m, moves)
				return entry{best, moverFloor, m}
			}
		}
	}
	t.learn(f, bestMove, moves)
	return entry{best, exactly, bestMove}
}

// observe returns, as X sees it, the value of a position with no open square.
func (t *thread) observe(f *frame) value {
	pieces := t.piecesInRoom(f)
	var used scale
	empty := f.round.size
	for _, p := range pieces {
		used, empty = used.times(p.scale), empty-int(p.marks)
	}
	rescale := t.scales.number(t.scales.round[f.round.size].over(used.times(t.scales.round[empty])))
	if t.rules.Level >= rules.RotateLevel {
		f.empty = empty
		return t.weighted(rescale, t.observeInSteps(f, pieces))
	}
	f.multiplyPieces(pieces)
	return t.weighted(rescale, t.sum(f, f.product.uneven, f.product.base))
}

func (f *frame) multiplyPieces(pieces []*piece) {
	f.product.reset(f.round.room.turnIndex(f.turn))
	for _, p := range pieces {
		f.product.include(p.spread) // Its weights are in lowest terms, so the factor stays 1.
	}
}
