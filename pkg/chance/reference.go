package chance

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/objective"
)

// reference is expectimax by its definition, with a map for a memo and no pruning.
// It calls the user's rules itself, has its own order of values, and checks every key that it meets again.
type reference[S any] struct {
	game  *ownGame[S]
	nodes atomic.Uint64
	memo  *crosscheck.Memo[plainKey, plainEntry]
}

type plainKey struct {
	stage Stage
	key   string
}

type plainEntry struct {
	value game.Value
	leads uint64
}

func (g *ownGame[S]) NewReference(config game.SolverConfig) (crosscheck.Solver, error) {
	return &reference[S]{game: g, memo: crosscheck.NewMemo(config.Memory, weigh)}, nil
}

func (*ownGame[S]) Shared() string { return "the game's own rules and keys" }

func (g *ownGame[S]) Reference(ctx context.Context, moves []string) (game.Value, error) {
	r, err := crosscheck.New(g, game.SolverConfig{Memory: 256 << 20})
	if err != nil {
		return game.Value{}, err
	}
	return crosscheck.Value(ctx, r, moves)
}

func (r *reference[S]) Nodes() uint64 { return r.nodes.Load() }

// Learn does nothing, so that every key below a position is checked.
func (*reference[S]) Learn([]string, game.Result) error { return nil }

func (*reference[S]) Close() {}

// plainSearch is one call of Solve. It panics to stop, and line is then where it stood.
type plainSearch[S any] struct {
	*reference[S]
	ctx  context.Context
	line []string
	// clashed says that it stopped at a key that it knew with other moves.
	clashed bool
}

func (r *reference[S]) Solve(ctx context.Context, moves []string, _ *game.Result) (_ game.Result, err error) {
	s := plainSearch[S]{reference: r, ctx: ctx}
	defer func() {
		if cause := recover(); cause != nil {
			err = cmp.Or(ctx.Err(), s.mistake(), game.BadInput("the rules fail: %v", cause))
		}
	}()
	state := r.game.rules.Start()
	for _, name := range moves {
		listed := r.game.rules.Moves(state)
		i := slices.IndexFunc(listed, func(m Move[S]) bool { return strings.EqualFold(m.Name, name) })
		if i < 0 {
			return game.Result{}, game.BadInput("there is no move %q", name)
		}
		state = listed[i].Next
		s.line = append(s.line, name)
	}
	return game.Result{Value: s.value(state)}, nil
}

// mistake plays the line again with every check, for the words of the error.
func (s *plainSearch[S]) mistake() error {
	var p game.Position = s.game.start
	for _, name := range s.line {
		m, err := p.Play(name)
		if err != nil {
			return err
		}
		p = m.Next
	}
	moves, err := p.Moves()
	if err == nil && s.clashed {
		return p.(*position[S]).clash(moves)
	}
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
	moves := slices.DeleteFunc(slices.Clone(rules.Moves(state)), func(m Move[S]) bool {
		return stage == ChanceActs && m.Chance.IsZero()
	})
	if s.ctx.Err() != nil || len(moves) == 0 || len(s.line) >= game.MaxMoves {
		panic("play does not end")
	}
	leads := s.leads(moves)
	if known, found := s.memo.Get(key); found && known.leads == leads {
		return known.value
	} else if found {
		s.clashed = true
		panic("one key has different moves")
	}
	var total exact.Number
	for i, m := range moves {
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
	s.memo.Put(key, plainEntry{v, leads})
	return v
}

var leadSeed = maphash.MakeSeed()

// leads hashes the keys that moves lead to, with their chances.
func (r *reference[S]) leads(moves []Move[S]) (sum uint64) {
	chances := map[plainKey]exact.Number{}
	for _, m := range moves {
		next := plainKey{stage: r.game.rules.Stage(m.Next)}
		if next.stage <= ChanceActs {
			next.key = r.game.rules.Key(m.Next)
		}
		chances[next] = chances[next].Add(m.Chance)
	}
	for next, chance := range chances {
		next.key += string(chance.AppendBytes(nil))
		sum += maphash.Comparable(leadSeed, next)
	}
	return sum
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

// weigh is roughly the bytes of an entry, and as many for garbage. A large number takes several times those of
// its digits.
func weigh(key plainKey, e plainEntry) int64 {
	const slot, perDigit = 128, 8
	return 2 * int64(slot+len(key.key)+perDigit*len(e.value.Loss.AppendBytes(e.value.Win.AppendBytes(nil))))
}
