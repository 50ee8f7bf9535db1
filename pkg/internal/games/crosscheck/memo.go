package crosscheck

import (
	"hash/maphash"
	"sync"
)

// Memo is a map for many threads that stays within its memory, by forgetting what has gone unused.
type Memo[K comparable, V any] struct {
	shards [64]shard[K, V]
	seed   maphash.Seed
	// room is the most bytes in one map.
	room  int64
	weigh func(K, V) int64
}

// When a shard's recent entries fill their room, they take the place of the older.
type shard[K comparable, V any] struct {
	sync.Mutex
	recent, older map[K]V
	bytes         int64
}

// NewMemo takes a function that gives the bytes of an entry, with the map's own and the garbage collector's room.
func NewMemo[K comparable, V any](memory int64, weigh func(K, V) int64) *Memo[K, V] {
	m := &Memo[K, V]{seed: maphash.MakeSeed(), weigh: weigh}
	m.room = memory / 2 / int64(len(m.shards))
	return m
}

func (m *Memo[K, V]) lock(key K) *shard[K, V] {
	s := &m.shards[maphash.Comparable(m.seed, key)%uint64(len(m.shards))]
	s.Lock()
	return s
}

// Get returns what was last put under a key, unless that is forgotten.
func (m *Memo[K, V]) Get(key K) (V, bool) {
	s := m.lock(key)
	defer s.Unlock()
	if value, found := s.recent[key]; found {
		return value, true
	}
	value, found := s.older[key]
	if found {
		m.put(s, key, value)
	}
	return value, found
}

// Put adds or replaces an entry.
func (m *Memo[K, V]) Put(key K, value V) {
	s := m.lock(key)
	defer s.Unlock()
	m.put(s, key, value)
}

func (m *Memo[K, V]) put(s *shard[K, V], key K, value V) {
	if s.recent == nil || s.bytes >= m.room {
		s.recent, s.older, s.bytes = map[K]V{}, s.recent, 0
	}
	before := len(s.recent)
	s.recent[key] = value
	if len(s.recent) > before {
		s.bytes += m.weigh(key, value)
	}
}
