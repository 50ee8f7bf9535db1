package census

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"io"
	"maps"
	"os"
	"slices"
	"sort"
)

const (
	digestBytes = 16
	// keyBytes is the most that a key takes in memory: in the map, while it is sorted, and in the index.
	keyBytes = 64
	// leastBlock is how many keys one read from the file fetches, until the index would grow too long.
	leastBlock = 64
)

// digest stands for a key. Among a billion keys, the chance that two share one is under 10⁻²⁰.
type digest [digestBytes]byte

func compare(a, b digest) int { return bytes.Compare(a[:], b[:]) }

// keySet holds keys in memory up to a limit, and then merges them into a sorted file.
type keySet struct {
	seeds  [2]maphash.Seed
	limit  int
	dir    string
	recent map[digest]struct{}

	file   *os.File
	stored int
	// index has the first key of each block of the file, and block is room to read one.
	index []digest
	block []byte
}

func newKeySet(memory int64, dir string) *keySet {
	return &keySet{
		seeds: [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()},
		limit: int(max(memory/keyBytes, 8)), dir: dir, recent: map[digest]struct{}{},
	}
}

func (s *keySet) close() {
	if s.file != nil {
		_ = s.file.Close() // Nothing of it is wanted any more.
	}
}

// appendDigest alone is safe for concurrent use.
func (s *keySet) appendDigest(out []byte, key string) []byte {
	for _, seed := range s.seeds {
		out = binary.BigEndian.AppendUint64(out, maphash.String(seed, key))
	}
	return out
}

// add reports whether the key is new.
func (s *keySet) add(key digest) (bool, error) {
	if _, ok := s.recent[key]; ok {
		return false, nil
	}
	if stored, err := s.isStored(key); stored || err != nil {
		return false, err
	}
	if len(s.recent) >= s.limit {
		if err := s.spill(); err != nil {
			return false, err
		}
	}
	s.recent[key] = struct{}{}
	return true, nil
}

func (s *keySet) isStored(key digest) (bool, error) {
	at, found := slices.BinarySearchFunc(s.index, key, compare)
	if found || at == 0 {
		return found, nil
	}
	offset := (at - 1) * len(s.block)
	block := s.block[:min(len(s.block), s.stored*digestBytes-offset)]
	if _, err := s.file.ReadAt(block, int64(offset)); err != nil {
		return false, err
	}
	_, found = sort.Find(len(block)/digestBytes, func(i int) int { return compare(key, digest(block[i*digestBytes:])) })
	return found, nil
}

// spill writes a new file of the stored keys and the recent ones.
func (s *keySet) spill() error {
	file, err := scratch(s.dir)
	if err != nil {
		return err
	}
	old, left := s.file, s.stored
	if old != nil {
		defer old.Close()
	}
	recent := slices.AppendSeq(make([]digest, 0, len(s.recent)), maps.Keys(s.recent))
	slices.SortFunc(recent, compare)
	clear(s.recent)
	s.file, s.stored, s.index = file, left+len(recent), s.index[:0]
	blockKeys := max(leastBlock, 4*s.stored/s.limit)
	s.block = make([]byte, blockKeys*digestBytes)

	in, out := bufio.NewReader(io.NewSectionReader(old, 0, int64(left)*digestBytes)), bufio.NewWriter(file)
	for i := range s.stored {
		var next []byte
		if left > 0 {
			if next, err = in.Peek(digestBytes); err != nil {
				return err
			}
		}
		if left == 0 || len(recent) > 0 && compare(recent[0], digest(next)) < 0 {
			next, recent = recent[0][:], recent[1:]
		} else {
			left--
			_, _ = in.Discard(digestBytes) // They have been peeked at.
		}
		if i%blockKeys == 0 {
			s.index = append(s.index, digest(next))
		}
		_, _ = out.Write(next) // Flush has the error.
	}
	return out.Flush()
}
