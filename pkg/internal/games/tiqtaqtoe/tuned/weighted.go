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
	weight  number
	offsets []int32
}

func newSpread(offsets []int32, weights []number) (s spread) {
	for i, offset := range offsets {
		if weights[i] == (number{}) {
			continue
		}
		at := slices.IndexFunc(s, func(g group) bool { return g.weight == weights[i] })
		if at < 0 {
			at, s = len(s), append(s, group{weight: weights[i]})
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
	for _, offset := range f.product.even {
		index := base + offset
		if cached := &t.starts[index&t.startMask]; cached.tag == index+1 {
			total = total.plus(cached.value)
		} else {
			total = total.plus(*t.start(f, index))
		}
	}
	return total
}

// finish is search for at most one open square. Such positions are cheaper to
// work out again than to look up.
func (t *thread) finish(f *frame, mine value) entry {
	if f.open == 0 {
		return entry{value: t.seenBy(f.turn, t.observe(f))}
	}
	leaf, moves := f.child(), t.generate(f, noMove)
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
	pieces := f.pieces[:f.count]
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
	f.product.reset(f.round.index + t.turnIndex(f.turn))
	for _, p := range pieces {
		f.product.include(p.spread) // Its weights are in lowest terms, so the factor stays 1.
	}
	return t.weighted(rescale, t.sum(f, f.product.uneven, f.product.base))
}
