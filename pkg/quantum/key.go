package quantum

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// maxKeyWorlds lets a set of worlds be one word.
const maxKeyWorlds = 64

var finishedHashes = [...]uint64{
	FirstWins: 0x243f6a8885a308d3, SecondWins: 0x13198a2e03707344, Draw: 0xa4093822299f31d0,
}

// keyer writes a node so that nothing is left of how it came about: its worlds
// in an order of their own, then for each open move the two sets of worlds that
// use its options. Hashes choose the symmetry and the order, and are no part of
// the key, so a collision can only make equal nodes look different.
type keyer[S any] struct {
	game    *quantumGame[S]
	states  []byte
	worlds  []keyedWorld
	open    slots
	sorted  []uint64 // Each world's order, with its index in the low bits.
	sums    []uint64
	columns [][2]uint64
	trial   []byte
}

type keyedWorld struct {
	hash, order uint64
	uses        [2]slots
	result      Result
	from, to    int // Its bytes in keyer.states.
}

// appendKey appends nothing and reports false if the key would be over limit
// bytes. With mirror, symmetric nodes get the same key.
func (k *keyer[S]) appendKey(key []byte, n *node[S], limit int, mirror bool) ([]byte, bool) {
	if len(n.worlds) > maxKeyWorlds {
		return key, false
	}
	k.open, k.sums = n.open(), k.sums[:0]
	for symmetry := 0; symmetry == 0 || mirror && symmetry <= len(k.game.symmetries); symmetry++ {
		if k.sums = append(k.sums, k.encode(n, symmetry)); len(k.states) > limit {
			return key, false
		}
	}
	start, least, encoded := len(key), slices.Min(k.sums), len(k.sums)-1
	for symmetry, sum := range slices.Backward(k.sums) {
		if sum != least {
			continue
		}
		if symmetry != encoded {
			k.encode(n, symmetry)
		}
		if k.write(); len(k.trial) > limit {
			return key[:start], false
		}
		if len(key) == start || bytes.Compare(k.trial, key[start:]) < 0 {
			key = append(key[:start], k.trial...)
		}
	}
	return key, true
}

// encode writes each world as a symmetry shows it, 0 being none, and sums their
// hashes. Of a finished world only the result matters.
func (k *keyer[S]) encode(n *node[S], symmetry int) (sum uint64) {
	k.states, k.worlds = k.states[:0], k.worlds[:0]
	for i := range n.worlds {
		w, from := &n.worlds[i], len(k.states)
		hash := finishedHashes[w.result]
		if w.result == Unfinished {
			if symmetry == 0 {
				k.states = k.game.base.AppendKey(k.states, w.state)
			} else {
				k.states = k.game.base.AppendKey(k.states, k.game.symmetries[symmetry-1](w.state))
			}
			hash = xxhash.Sum64(k.states[from:])
		}
		k.worlds = append(k.worlds, keyedWorld{hash, hash, w.uses, w.result, from, len(k.states)})
		sum += hash
	}
	return sum
}

// sortWorlds orders equal states by the worlds with which they share an option of each open move.
func (k *keyer[S]) sortWorlds() {
	for open := k.open; open != 0; open &= open - 1 {
		slot := bits.TrailingZeros64(open) & 63
		var sharing [2]uint64
		for i := range k.worlds {
			w := &k.worlds[i]
			sharing[0] += w.hash * (w.uses[0] >> slot & 1)
			sharing[1] += w.hash * (w.uses[1] >> slot & 1)
		}
		a, b := scramble(sharing[0]), scramble(sharing[1])
		for i := range k.worlds {
			w := &k.worlds[i]
			w.order += a*(w.uses[0]>>slot&1) + b*(w.uses[1]>>slot&1)
		}
	}
	k.sorted = k.sorted[:0]
	for i := range k.worlds {
		k.sorted = append(k.sorted, k.worlds[i].order&^(maxKeyWorlds-1)|uint64(i))
	}
	slices.Sort(k.sorted)
}

func scramble(x uint64) uint64 {
	high, low := bits.Mul64(x, x^0x9e3779b97f4a7c15)
	return high ^ low
}

// write sets k.trial to the key of the worlds last encoded.
func (k *keyer[S]) write() {
	k.sortWorlds()
	key := append(k.trial[:0], byte(len(k.worlds)))
	for _, place := range k.sorted {
		w := &k.worlds[place%maxKeyWorlds]
		key = binary.AppendUvarint(key, uint64(w.to-w.from)<<2|uint64(w.result))
		key = append(key, k.states[w.from:w.to]...)
	}
	k.columns = k.columns[:0]
	for open := k.open; open != 0; open &= open - 1 {
		var a, b uint64
		slot := bits.TrailingZeros64(open) & 63
		for _, place := range k.sorted {
			uses := &k.worlds[place%maxKeyWorlds].uses
			a, b = a<<1|uses[0]>>slot&1, b<<1|uses[1]>>slot&1
		}
		k.columns = append(k.columns, [2]uint64{min(a, b), max(a, b)})
	}
	slices.SortFunc(k.columns, func(a, b [2]uint64) int {
		return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1]))
	})
	for _, column := range k.columns {
		for _, set := range column {
			key = binary.LittleEndian.AppendUint64(key, set)[:len(key)+(len(k.worlds)+7)/8]
		}
	}
	k.trial = key
}
