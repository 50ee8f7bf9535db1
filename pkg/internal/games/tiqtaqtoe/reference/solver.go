// Package reference solves TiqTaqToe by plain expectimax in exact arithmetic,
// with no symmetry and no pruning, and derives its odds from amplitudes. It
// shares nothing with the tuned search, which it exists to check.
package reference

import (
	"cmp"
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// The most entries in each table.
const (
	maxStates  = 2_500_000
	maxSums    = 200_000
	maxLocated = 20_000
)

// Rules holds valid options, spelt as their flags are.
type Rules struct {
	Level, Rows, Cols, Line   int
	Objective, Odds, Observer string
}

// Solver keeps its memo between calls. It is not safe for concurrent use.
type Solver struct {
	rules     Rules
	squares   int
	nodes     uint64
	states    int // In all the memos.
	memos     map[shelf]map[state]*game.Value
	located   map[board][]location
	itemsByID []item
	// Few values and chances differ, so equal ones are shared and sums looked up.
	values  map[string]*game.Value
	sums    map[sum]*game.Value
	chances map[string]exact.Number
}

// sum stands for total + chance × value. Its chance is compared by identity.
type sum struct {
	total, value *game.Value
	chance       exact.Number
}

// shelf divides the memo, so that the many cheap states do not push out the
// few costly ones.
type shelf struct {
	phase      phase
	pending    uint8 // Open squares, or halves to locate, or squares to read.
	roundStart bool
}

// New returns a solver with an empty memo.
func New(rules Rules) *Solver {
	return &Solver{
		rules:   rules,
		squares: rules.Rows * rules.Cols,
		memos:   map[shelf]map[state]*game.Value{},
		located: map[board][]location{},
		values:  map[string]*game.Value{},
		sums:    map[sum]*game.Value{},
		chances: map[string]exact.Number{},
	}
}

// Nodes counts the states visited so far.
func (s *Solver) Nodes() uint64 { return s.nodes }

// Moves names what can follow the moves: outcomes with their chances, or
// choices with 0.
func (s *Solver) Moves(moves []string) (map[string]exact.Number, error) {
	st, err := s.replay(moves)
	if err != nil {
		return nil, err
	}
	chances := map[string]exact.Number{}
	for name, m := range s.namedMoves(st) {
		chances[name] = m.chance
	}
	return chances, nil
}

// Value solves the position after the moves, given by their canonical names.
func (s *Solver) Value(ctx context.Context, moves []string) (game.Value, error) {
	st, err := s.replay(moves)
	if err != nil {
		return game.Value{}, err
	}
	v := s.value(ctx, st)
	if v == nil {
		return game.Value{}, ctx.Err()
	}
	return *v, nil
}

// value returns nil once ctx has ended.
func (s *Solver) value(ctx context.Context, st state) *game.Value {
	s.nodes++
	if st.phase == over {
		return s.result(st.board)
	}
	if v, ok := s.memo(st)[st]; ok {
		return v
	}
	player := st.chooser
	if st.phase == placing {
		player = st.turn
	}
	var v *game.Value
	s.steps(st, func(m step) {
		if ctx.Err() != nil {
			return
		}
		switch next := s.value(ctx, m.next); {
		case next == nil:
		case m.chance.IsZero():
			if v == nil || v != next && s.prefers(player, next, v) {
				v = next
			}
		case m.chance.Equal(one):
			v = next
		default:
			v = s.add(sum{cmp.Or(v, &draw), next, m.chance})
		}
	})
	if ctx.Err() != nil {
		return nil
	}
	if s.states++; s.states > maxStates {
		s.dropLargestShelf()
	}
	s.memo(st)[st] = v
	return v
}

func (s *Solver) add(terms sum) *game.Value {
	if v, ok := s.sums[terms]; ok {
		return v
	}
	v := new(terms.total.AddWeighted(terms.chance, *terms.value))
	text := v.String()
	v = cmp.Or(s.values[text], v)
	remember(s.values, text, v, maxSums)
	remember(s.sums, terms, v, maxSums)
	return v
}

func (s *Solver) memo(st state) map[state]*game.Value {
	key := shelf{phase: st.phase, roundStart: true}
	for _, c := range st.board[:s.squares] {
		if st.phase == placing && c.kind == open || st.phase == locating && c.kind == half || st.phase > locating && c.kind == unread {
			key.pending++
		}
		key.roundStart = key.roundStart && (c.kind == open || c.kind == locked)
	}
	if s.memos[key] == nil {
		s.memos[key] = map[state]*game.Value{}
	}
	return s.memos[key]
}

func (s *Solver) dropLargestShelf() {
	var largest shelf
	for key, memo := range s.memos {
		if len(memo) > len(s.memos[largest]) {
			largest = key
		}
	}
	s.states -= len(s.memos[largest])
	delete(s.memos, largest)
}

// remember empties a table that is full.
func remember[K comparable, V any](table map[K]V, key K, value V, limit int) {
	if len(table) >= limit {
		clear(table)
	}
	table[key] = value
}
