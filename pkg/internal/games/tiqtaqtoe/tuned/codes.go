package tuned

import "github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"

// codes holds a rules.Code for each symmetry. A board with fewer than eight
// repeats its own, so that the loops here have a fixed length.
type codes struct {
	heads [rules.MaxSymmetries]uint64
	// tails packs four 16-bit tails in each word.
	tails [rules.MaxSymmetries / 4]uint64
}

func newCodes(symmetries []rules.Symmetry, code func(*rules.Symmetry) rules.Code) (c codes) {
	var views [rules.MaxSymmetries]rules.Code
	for i := range views {
		if i < len(symmetries) {
			views[i] = code(&symmetries[i])
		}
		view := views[i%len(symmetries)]
		c.heads[i] = view.Head
		c.tails[i/4] |= uint64(view.Tail) << (16 * (i % 4))
	}
	return c
}

// setSum makes c the sum of two others.
func (c *codes) setSum(x, y *codes) {
	h, a, b := &c.heads, &x.heads, &y.heads
	h[0], h[1], h[2], h[3] = a[0]+b[0], a[1]+b[1], a[2]+b[2], a[3]+b[3]
	h[4], h[5], h[6], h[7] = a[4]+b[4], a[5]+b[5], a[6]+b[6], a[7]+b[7]
	c.tails[0], c.tails[1] = x.tails[0]+y.tails[0], x.tails[1]+y.tails[1]
}

// subtract takes a part away. Lanes of tails may borrow from each other, which
// a later sum repays.
func (c *codes) subtract(x *codes) {
	h, a := &c.heads, &x.heads
	h[0], h[1], h[2], h[3] = h[0]-a[0], h[1]-a[1], h[2]-a[2], h[3]-a[3]
	h[4], h[5], h[6], h[7] = h[4]-a[4], h[5]-a[5], h[6]-a[6], h[7]-a[7]
	c.tails[0], c.tails[1] = c.tails[0]-x.tails[0], c.tails[1]-x.tails[1]
}

// least returns the code that stands for all of them, and its symmetry. The
// choice ignores the lowest bits of the heads, which carry the index instead.
// That can only miss a merge: the code returned is whole. AVX2 is slower here.
func (c *codes) least() (rules.Code, int) {
	h := &c.heads
	view := min(h[0]&^7, h[1]&^7|1, h[2]&^7|2, h[3]&^7|3, h[4]&^7|4, h[5]&^7|5, h[6]&^7|6, h[7]&^7|7) & 7
	return rules.Code{Head: h[view], Tail: uint16(c.tails[view/4] >> (16 * (view % 4)))}, int(view)
}
