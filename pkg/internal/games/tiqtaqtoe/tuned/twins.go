package tuned

import (
	"encoding/binary"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/memo"
)

// twinID is a place in twins.values. 0 is none.
type twinID uint32

const (
	// twinBytes is what one twin takes, with its key and its share of the map.
	twinBytes = 128
	// The first IDs are those of finished games, by their verdict and their empty squares.
	firstTwin = 4 * (rules.MaxSquares + 1)
	mostTwins = 1 << 24
)

// twins holds the values of the round starts that are solved. Threads share it, and it forgets nothing.
type twins struct {
	// values are as X sees them, each in the scale of its own round. One is
	// written before its ID is given out, and never changes.
	values []value

	mu   sync.RWMutex
	ids  map[string]twinID
	next twinID
}

func endingID(verdict rules.Verdict, empty int) twinID { return twinID(4*empty + int(verdict)) }

func (s *tables) newTwins(values []value) *twins {
	for empty := range rules.MaxSquares + 1 {
		if one, ok := s.certaintyOf(empty); ok {
			values[endingID(rules.XWins, empty)] = s.ending(rules.XWins, one)
			values[endingID(rules.OWins, empty)] = s.ending(rules.OWins, one)
		}
	}
	return &twins{values: values, ids: map[string]twinID{}, next: firstTwin}
}

func (w *twins) find(key []byte) twinID {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return w.ids[string(key)]
}

// add gives the values IDs in a row, unless the key has some. It returns the first, or 0 if there is no room.
func (w *twins) add(key string, values ...value) twinID {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ids[key] == 0 && int(w.next)+len(values) <= len(w.values) {
		w.ids[key] = w.next
		w.next += twinID(copy(w.values[w.next:], values))
	}
	return w.ids[key]
}

// keep records the value of a start that is searched as it is. If colours can be
// swapped, the next ID has the value of the start that O begins.
func (s *tables) keep(key string, v value) twinID {
	if swapsColours(s.rules) {
		return s.twins.add(key, v, s.flip(v))
	}
	return s.twins.add(key, v)
}

// solveTwin returns the value of a start as X sees it, and its ID unless the table is full.
// If no twin is solved, it searches above frame f.
func (t *thread) solveTwin(f *frame, s start) (value, twinID) {
	searched := t.asSearched(s)
	key := t.keyOf(searched)
	if hopeless(key) {
		return value{}, endingID(rules.Drawn, 0)
	}
	id := t.twins.find(key)
	if id == 0 {
		ownKey, before := string(key), t.Nodes
		v := t.searchStart(f, searched)
		id = t.keep(ownKey, v)
		if id == 0 {
			return v, 0
		}
		t.spillTwin(searched, v, t.Nodes-before)
	}
	if searched != s {
		id++
	}
	return t.twins.values[id], id
}

// searchStart searches a round above frame f, and returns its value as X sees it.
func (t *thread) searchStart(f *frame, s start) value {
	first := f.child()
	t.startRound(first, s.marks, s.turn)
	if !t.coinsOnly {
		// The shared memo has the value if this round was once a task, or if an earlier release wrote that memo.
		key, _ := first.key()
		if e, found := t.recall(nil, key, 0); found && e.proof == exactly {
			return t.seenBy(s.turn, e.value)
		}
		t.startLaterRound(first, s.marks, s.turn)
	}
	victory := &first.round.victory
	v, _ := t.search(nil, first, victory[s.turn], victory[s.turn^1])
	return t.seenBy(s.turn, v)
}

// In a Store, a twin's key is its marks and its turn, and its value is four words.
const twinKeyBytes, twinValueBytes = 5, 32

// spillTwin hands a twin to the Store. At Levels 1 and 2 the memo's own entry does that job.
func (t *thread) spillTwin(s start, v value, nodes uint64) {
	if t.coinsOnly || t.solvingLayer || nodes < costlyStartNodes {
		return
	}
	nodes = max(nodes, costlyNodes)
	if !t.Spills(memo.Cost(nodes)) {
		return
	}
	stored := binary.BigEndian.AppendUint16(t.bytes[:0], uint16(s.marks[rules.X]))
	stored = binary.BigEndian.AppendUint16(stored, uint16(s.marks[rules.O]))
	stored = append(stored, byte(s.turn))
	for _, word := range [...]int64{v.first.a, v.first.b, v.second.a, v.second.b} {
		stored = binary.LittleEndian.AppendUint64(stored, uint64(word))
	}
	t.Spill(stored[:twinKeyBytes], stored[twinKeyBytes:], nodes)
}

// absorbTwin reads what spillTwin wrote.
func (s *Solver) absorbTwin(key, stored []byte) error {
	marks := rules.Marks{rules.Squares(binary.BigEndian.Uint16(key)), rules.Squares(binary.BigEndian.Uint16(key[2:]))}
	at := start{marks, game.Player(key[4])}
	if len(stored) != twinValueBytes || !s.shared.isLaterStart(at) {
		return errMalformed
	}
	word := func(i int) int64 { return int64(binary.LittleEndian.Uint64(stored[8*i:])) }
	return s.learn(at, value{number{word(0), word(1)}, number{word(2), word(3)}})
}

// isLaterStart reports whether an observation could lead to s, going by its size.
func (s *tables) isLaterStart(at start) bool {
	taken := at.marks.Taken()
	open := (s.rules.All &^ taken).Count()
	_, fits := s.certaintyOf(open)
	return fits && open <= s.rules.MostLeftOpen(s.rules.All.Count()) && taken&^s.rules.All == 0 &&
		at.marks[rules.X]&at.marks[rules.O] == 0 && at.turn <= rules.O && s.rules.Judge(at.marks) == rules.PlayOn
}

// learn takes in the value of a start, as X sees it, that another solver has found.
func (s *Solver) learn(at start, v value) error {
	if s.shared.coinsOnly {
		return nil // Those rounds are too quickly searched to be worth it.
	}
	s.learning.Lock()
	defer s.learning.Unlock()
	searched := s.learner.asSearched(at)
	if searched != at {
		v = s.shared.flip(v)
	}
	key := s.learner.keyOf(searched)
	if !hopeless(key) && s.shared.keep(string(key), v) == 0 {
		return s.shared.outOfTwins()
	}
	return nil
}

// outOfTwins is the error of a search whose table of twins is full.
func (s *tables) outOfTwins() error { return &game.MemoryError{Minimum: 2 * s.memory} }
