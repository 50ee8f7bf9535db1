package chance

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/objective"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/second"
)

// reference is expectimax by its definition, with a map for a memo and no pruning.
// It calls the user's rules itself, and has its own order of values.
type reference[S any] struct {
	game  *ownGame[S]
	nodes atomic.Uint64

	mu          sync.Mutex
	known       map[plainKey]game.Value
	bytes, most int64
}

type plainKey struct {
	stage Stage
	key   string
}

func (g *ownGame[S]) NewReference(config game.SolverConfig) (second.Solver, error) {
	// Half is left for garbage.
	return &reference[S]{game: g, known: map[plainKey]game.Value{}, most: config.Memory / 2}, nil
}

func (*ownGame[S]) Shared() string { return "the game's own rules and keys" }

func (*ownGame[S]) ReferenceSeconds(size float64) float64 { return size * 2e-6 }

func (g *ownGame[S]) Reference(ctx context.Context, moves []string) (game.Value, error) {
	r, err := second.New(g, game.SolverConfig{Memory: 256 << 20})
	if err != nil {
		return game.Value{}, err
	}
	return r.Value(ctx, moves)
}

func (r *reference[S]) Nodes() uint64 { return r.nodes.Load() }
func (*reference[S]) Absorb(_, _ []byte) error {
	return errors.New("this reference solver shares no memo")
}
func (*reference[S]) Close() {}

// plainSearch is one call of Value. It panics to stop, and line is then where it stood.
type plainSearch[S any] struct {
	*reference[S]
	ctx  context.Context
	line []string
}

func (r *reference[S]) Value(ctx context.Context, moves []string) (_ game.Value, err error) {
	s := plainSearch[S]{reference: r, ctx: ctx}
	defer func() {
		if cause := recover(); cause != nil {
			err = cmp.Or(ctx.Err(), r.game.mistakeAlong(s.line), game.BadInput("the rules fail: %v", cause))
		}
	}()
	state := r.game.rules.Start()
	for _, name := range moves {
		listed := r.game.rules.Moves(state)
		i := slices.IndexFunc(listed, func(m Move[S]) bool { return strings.EqualFold(m.Name, name) })
		if i < 0 {
			return game.Value{}, game.BadInput("there is no move %q", name)
		}
		state, s.line = listed[i].Next, append(s.line, name)
	}
	return s.value(state), nil
}

// mistakeAlong plays the moves again with every check, for the words of the error.
func (g *ownGame[S]) mistakeAlong(line []string) error {
	var p game.Position = g.start
	for _, name := range line {
		m, err := p.Play(name)
		if err != nil {
			return err
		}
		p = m.Next
	}
	_, err := p.Moves()
	return err
}

func (s *plainSearch[S]) value(state S) (v game.Value) {
	s.nodes.Add(1)
	rules, one := s.game.rules, exact.Int(1)
	stage := rules.Stage(state)
	switch stage {
	case FirstWins:
		return game.Value{Win: one}
	case SecondWins:
		return game.Value{Loss: one}
	case Draw:
		return game.Value{}
	case FirstMoves, SecondMoves, ChanceActs:
	}
	key := plainKey{stage, rules.Key(state)}
	if v, found := s.recall(key); found {
		return v
	}
	moves := rules.Moves(state)
	if s.ctx.Err() != nil || len(moves) == 0 || len(s.line) >= game.MaxMoves {
		panic("play does not end")
	}
	var total exact.Number
	for i, m := range moves {
		if stage == ChanceActs && m.Chance.IsZero() {
			continue
		}
		s.line = append(s.line, m.Name)
		after := s.value(m.Next)
		s.line = s.line[:len(s.line)-1]
		if stage == ChanceActs {
			v, total = v.AddWeighted(m.Chance, after), total.Add(m.Chance)
		} else if i == 0 || slices.CompareFunc(s.wants(stage, after), s.wants(stage, v), exact.Number.Cmp) > 0 {
			v = after
		}
	}
	negative := slices.ContainsFunc(moves, func(m Move[S]) bool { return m.Chance.Sign() < 0 })
	if stage == ChanceActs && (negative || !total.Equal(one)) {
		panic("the chances are impossible")
	}
	s.learn(key, v)
	return v
}

// wants lists what the mover would have as high as possible, the weightiest first.
func (r *reference[S]) wants(stage Stage, v game.Value) []exact.Number {
	switch goal := r.game.Objective; {
	case goal == objective.Score && stage == FirstMoves:
		return []exact.Number{v.Win.Sub(v.Loss), v.Win}
	case goal == objective.Score:
		return []exact.Number{v.Loss.Sub(v.Win), v.Win.Neg()}
	case stage == FirstMoves:
		return []exact.Number{v.Win, v.Loss.Neg()}
	case goal == objective.Win:
		return []exact.Number{v.Loss, v.Win.Neg()}
	default:
		return []exact.Number{v.Win.Neg(), v.Loss}
	}
}

func (r *reference[S]) recall(key plainKey) (game.Value, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	v, found := r.known[key]
	return v, found
}

// learn makes room by dropping any entries.
func (r *reference[S]) learn(key plainKey, v game.Value) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, found := r.known[key]; found {
		return
	}
	for r.bytes > r.most {
		for old, value := range r.known {
			delete(r.known, old)
			r.bytes -= weigh(old, value)
			break
		}
	}
	r.known[key] = v
	r.bytes += weigh(key, v)
}

// weigh is roughly the bytes of an entry. A large number takes several times those of its digits.
func weigh(key plainKey, v game.Value) int64 {
	const slot, perDigit = 128, 8
	return int64(slot + len(key.key) + perDigit*len(v.Loss.AppendBytes(v.Win.AppendBytes(nil))))
}
