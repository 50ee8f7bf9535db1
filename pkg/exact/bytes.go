package exact

import (
	"encoding/binary"
	"math/big"
)

// AppendBytes writes x in a short form that CutBytes reads. Equal numbers give equal bytes.
//
// A small number is c, a and b as varints. A large one is a zero, and then for each
// of a, b and c a varint of its length and sign, followed by its bytes.
func (x Number) AppendBytes(to []byte) []byte {
	if x.large == nil {
		a, b, c := x.words()
		return binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(to, c), a), b)
	}
	to = append(to, 0)
	for _, part := range []*big.Int{x.large.a, x.large.b, x.large.c} {
		digits := part.Bytes()
		to = append(binary.AppendVarint(to, int64(part.Sign()*len(digits))), digits...)
	}
	return to
}

// CutBytes reads a number from the start of what AppendBytes wrote, and returns the rest.
func CutBytes(from []byte) (x Number, rest []byte, ok bool) {
	ok = true
	next := func() int64 {
		n, length := binary.Varint(from)
		ok = ok && length > 0
		from = from[max(length, 0):]
		return n
	}
	if c := next(); c != 0 {
		x = Surd(next(), next(), c)
		return x, from, ok
	}
	var parts [3]big.Int
	for i := range parts {
		length := next()
		if size(length) > uint64(len(from)) {
			return Number{}, nil, false
		}
		parts[i].SetBytes(from[:size(length)])
		if length < 0 {
			parts[i].Neg(&parts[i])
		}
		from = from[size(length):]
	}
	if !ok || parts[2].Sign() == 0 {
		return Number{}, nil, false
	}
	return reduce(&parts[0], &parts[1], &parts[2]), from, true
}
