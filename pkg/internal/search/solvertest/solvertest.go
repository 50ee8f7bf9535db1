// Package solvertest checks a game against the contracts of package game.
package solvertest

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Memory is ample for the games of tests.
const Memory = 64 << 20

// Open opens a position. options are names and values in turn.
func Open(t testing.TB, family game.Family, moves string, options ...string) game.Problem {
	t.Helper()
	problem, err := TryOpen(family, moves, options...)
	if err != nil {
		t.Fatal(err)
	}
	return problem
}

// TryOpen is Open for input that may be bad.
func TryOpen(family game.Family, moves string, options ...string) (game.Problem, error) {
	spec := game.Spec{Options: map[string]string{}, Moves: game.SplitMoves(moves)}
	for i := 0; i < len(options); i += 2 {
		spec.Options[options[i]] = options[i+1]
	}
	return game.Registry{family}.Open(spec)
}

// NewSolver makes a solver that lasts until the test ends.
func NewSolver(t testing.TB, g game.Game, config game.SolverConfig) game.Solver {
	t.Helper()
	if config.Memory == 0 {
		config.Memory = Memory
	}
	solver, err := g.NewSolver(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(solver.Close)
	return solver
}

// Value solves a position exactly.
func Value(t testing.TB, solver game.Solver, p game.Position) game.Value {
	t.Helper()
	result, err := solver.Solve(t.Context(), p, game.Goal{})
	if err != nil || result.Floor {
		t.Fatalf("got %+v (%v), want an exact value", result, err)
	}
	return result.Value
}

// Score is Value for a game without chance.
func Score(t testing.TB, solver game.Solver, p game.Position) exact.Number {
	t.Helper()
	return Value(t, solver, p).Score
}

// Moves lists the moves of a position.
func Moves(t testing.TB, p game.Position) []game.Move {
	t.Helper()
	moves, err := p.Moves()
	if err != nil {
		t.Fatal(err)
	}
	return moves
}

// Walk makes up to that many random moves, each of which must read back from its name.
func Walk(t testing.TB, random *rand.Rand, p game.Position, length int) (game.Position, []string) {
	t.Helper()
	var names []string
	for len(names) < length && p.Kind() != game.End {
		moves := Moves(t, p)
		m := moves[random.IntN(len(moves))]
		if read, err := p.Play(m.Name); err != nil || read.Name != m.Name || read.Next.Key() != m.Next.Key() {
			t.Fatalf("after %q, %q reads back as %q (%v)", names, m.Name, read.Name, err)
		}
		if b := m.Next.Board(); len(b.Cells) != b.Rows*b.Cols || b.Status == "" {
			t.Fatalf("after %q, %q gives the board %+v", names, m.Name, b)
		}
		names = append(names, m.Name)
		p = m.Next
	}
	return p, names
}

// AgreesWithReference compares the two solvers of a game without chance after random
// walks of fewest to most moves, and checks goals and keys on the way.
func AgreesWithReference(t *testing.T, g game.Game, walks, fewest, most int) {
	t.Helper()
	random, solver := rand.New(rand.NewPCG(8, uint64(walks))), NewSolver(t, g, game.SolverConfig{})
	byKey := map[string]game.Value{}
	for range walks {
		p, names := Walk(t, random, g.Start(), fewest+random.IntN(most-fewest+1))
		want, err := g.Reference(t.Context(), names)
		if err != nil {
			t.Fatal(err)
		}
		if other, seen := byKey[p.Key()]; seen && !other.Equal(want) {
			t.Fatalf("%q is worth %v, and another position with its key %v", names, want, other)
		}
		byKey[p.Key()] = want

		var goal game.Goal
		for player := range goal.Enough {
			switch bound := (game.Value{Score: exact.Ratio(random.Int64N(7)-3, 2)}); random.IntN(3) {
			case 0:
				goal.Enough[player] = &bound
			case 1:
				goal.Above[player] = &bound
			}
		}
		got, err := solver.Solve(t.Context(), p, goal)
		sound := got.Value.Equal(want)
		if got.Floor {
			enough, above := goal.Enough[got.For], goal.Above[got.For]
			met := enough != nil && g.Compare(got.For, got.Value, *enough) >= 0 ||
				above != nil && g.Compare(got.For, got.Value, *above) > 0
			sound = met && g.Compare(got.For, want, got.Value) >= 0
		}
		if err != nil || !sound {
			t.Fatalf("%q with the goals %v: got %+v (%v), and the reference %v", names, goal, got, err, want)
		}
		if score := Score(t, solver, p); !score.Equal(want.Score) {
			t.Fatalf("%q: got %v, and the reference %v", names, score, want)
		}
	}
}

// Store is a game.Store in memory.
type Store struct {
	sync.Mutex
	Entries map[string][]byte
}

// NewStore returns an empty store.
func NewStore() *Store { return &Store{Entries: map[string][]byte{}} }

func (s *Store) Put(key, value []byte) {
	s.Lock()
	defer s.Unlock()
	s.Entries[string(key)] = bytes.Clone(value)
}

func (s *Store) Get(key []byte) []byte {
	s.Lock()
	defer s.Unlock()
	return s.Entries[string(key)]
}

// impatient ends after a number of looks, so at a repeatable point of a search.
type impatient struct {
	context.Context
	looks int
}

func (c *impatient) Err() error {
	if c.looks--; c.looks < 0 {
		return context.Canceled
	}
	return nil
}

// HonoursConfig checks that the least memory, interruptions, threads and shared
// entries leave the value of a problem, which must take some work, as it is.
func HonoursConfig(t *testing.T, problem game.Problem, want game.Value) {
	t.Helper()
	const threads = 3
	var small *game.MemoryError
	if _, err := problem.Game.NewSolver(game.SolverConfig{Memory: 1, Threads: threads}); !errors.As(err, &small) {
		t.Fatalf("with one byte of memory: got %v", err)
	}
	store := NewStore()
	solver := NewSolver(t, problem.Game, game.SolverConfig{Memory: small.Minimum, Threads: threads, Store: store})
	for looks := range 4 {
		_, err := solver.Solve(&impatient{t.Context(), looks}, problem.Root, game.Goal{})
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("after %d looks at the context: got %v", looks, err)
		}
	}
	var running sync.WaitGroup
	for range threads + 1 {
		running.Go(func() {
			if got, err := solver.Solve(t.Context(), problem.Root, game.Goal{}); err != nil || !got.Value.Equal(want) {
				t.Errorf("with the least memory: got %v (%v), want %v", got.Value, err, want)
			}
		})
	}
	running.Wait()

	heir := NewSolver(t, problem.Game, game.SolverConfig{})
	for key, value := range store.Entries {
		if err := heir.Absorb([]byte(key), value); err != nil {
			t.Fatal(err)
		}
	}
	if heir.Absorb(nil, []byte{0, 1}) == nil || heir.Absorb([]byte{1}, []byte{2, 1}) == nil ||
		heir.Absorb(make([]byte, 1<<12), []byte{0, 1}) == nil {
		t.Error("a malformed entry was taken in")
	}
	if got, first := Value(t, heir, problem.Root), solver.Stats(); !got.Equal(want) || heir.Stats().Nodes*4 > first.Nodes {
		t.Errorf("from the store's entries: got %v in %d nodes, want %v in far fewer than %d",
			got, heir.Stats().Nodes, want, first.Nodes)
	}
}

// AllocatesLittle checks that a search, which must take some work, allocates nothing per node.
func AllocatesLittle(t *testing.T, problem game.Problem) {
	t.Helper()
	var nodes uint64
	allocations := testing.AllocsPerRun(1, func() {
		solver := NewSolver(t, problem.Game, game.SolverConfig{})
		Score(t, solver, problem.Root)
		nodes = solver.Stats().Nodes
	})
	if allocations*100 > float64(nodes) {
		t.Errorf("%d nodes took %v allocations", nodes, allocations)
	}
}
