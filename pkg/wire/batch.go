package wire

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// Batch is memo entries laid end to end, each key and value after its length.
// The zero Batch is empty.
type Batch []byte

// MaxEntry is the most bytes in an entry's key and value together.
const MaxEntry = 32 << 10

var (
	castagnoli   = crc32.MakeTable(crc32.Castagnoli)
	errMalformed = errors.New("malformed batch of memo entries")
)

// Add appends a copy of an entry.
func (b Batch) Add(key, value []byte) Batch {
	b = append(binary.AppendUvarint(b, uint64(len(key))), key...)
	return append(binary.AppendUvarint(b, uint64(len(value))), value...)
}

// Each calls visit with slices of b, until it fails.
func (b Batch) Each(visit func(key, value []byte) error) error {
	for len(b) > 0 {
		var entry [2][]byte
		for i := range entry {
			length, n := binary.Uvarint(b)
			if n <= 0 || length > uint64(len(b)-n) || length > MaxEntry {
				return errMalformed
			}
			entry[i], b = b[n:n+int(length)], b[n+int(length):]
		}
		if err := visit(entry[0], entry[1]); err != nil {
			return err
		}
	}
	return nil
}

// Seal returns b as a message: the Version, the entries, and a checksum that
// also covers the game.Problem.MemoID, so that entries of other rules or layouts never mix.
func (b Batch) Seal(memoID string) []byte {
	data := append(append(make([]byte, 0, len(b)+1+crc32.Size), Version), b...)
	return binary.BigEndian.AppendUint32(data, checksum(memoID, data))
}

// OpenBatch checks what Seal wrote, and returns a slice of it.
func OpenBatch(memoID string, data []byte) (Batch, error) {
	if err := checkSize(data); err != nil {
		return nil, err
	}
	end := len(data) - crc32.Size
	if end < 1 || data[0] != Version || binary.BigEndian.Uint32(data[end:]) != checksum(memoID, data[:end]) {
		return nil, errMalformed
	}
	return data[1:end], nil
}

func checksum(memoID string, data []byte) uint32 {
	return crc32.Update(crc32.Checksum([]byte(memoID), castagnoli), castagnoli, data)
}
