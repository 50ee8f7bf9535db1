package exact

import "math/bits"

// Most numbers are small, and are worked on in machine words with no allocation.

// smallLimit is above the parts of a small number. A sum of three of their products then fits an int64.
const smallLimit = 1 << 30

// words returns the parts of a small number.
func (x Number) words() (a, b, c int64) { return int64(x.a), int64(x.b), max(int64(x.c), 1) }

func bothSmall(x, y Number) bool { return x.large == nil && y.large == nil }

// reduceWords returns (a + b√2)/c if that is small. c must not be 0.
func reduceWords(a, b, c int64) (_ Number, small bool) {
	if a == 0 && b == 0 {
		return Number{}, true
	}
	sizeA, sizeB, sizeC := size(a), size(b), size(c)
	if g := gcd(gcd(sizeC, sizeA), sizeB); g > 1 {
		sizeA, sizeB, sizeC = sizeA/g, sizeB/g, sizeC/g
	}
	if sizeA|sizeB|sizeC >= smallLimit {
		return Number{}, false
	}
	x := Number{a: int32(sizeA), b: int32(sizeB), c: int32(sizeC)}
	if (a < 0) != (c < 0) {
		x.a = -x.a
	}
	if (b < 0) != (c < 0) {
		x.b = -x.b
	}
	return x, true
}

func size(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

// gcd is the binary method, as most denominators are powers of two. x must not be 0.
func gcd(x, y uint64) uint64 {
	twos := bits.TrailingZeros64(x | y)
	if y == 0 {
		return x
	}
	for x >>= bits.TrailingZeros64(x); y != 0 && x != 1; {
		y >>= bits.TrailingZeros64(y)
		x, y = min(x, y), max(x, y)-min(x, y)
	}
	return x << twos
}
