package chance_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/chance"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

// maze is a random game. Its states lie in rows of width, and each move leads to the next row.
type maze struct {
	seed, rows, width uint64
	// sides is how fine its odds are, and padding lengthens its keys.
	sides   int64
	padding string
}

func (m maze) random(s uint64) *rand.Rand { return rand.New(rand.NewPCG(m.seed, s)) }

func (maze) Start() uint64           { return 0 }
func (m maze) Key(s uint64) string   { return m.padding + strconv.FormatUint(s, 10) }
func (maze) Board(uint64) game.Board { return game.Board{} }
func (maze) About() chance.About     { return chance.About{} }

func (m maze) Stage(s uint64) chance.Stage {
	if s/m.width == m.rows {
		return chance.FirstWins + chance.Stage(s%3)
	}
	return chance.Stage(m.random(^s).IntN(3))
}

func (m maze) Moves(s uint64) []chance.Move[uint64] {
	random, left := m.random(s), m.sides
	moves := make([]chance.Move[uint64], 2+random.IntN(3))
	for i := range moves {
		moves[i] = chance.Move[uint64]{Name: strconv.Itoa(i), Next: (s/m.width+1)*m.width + random.Uint64N(m.width)}
		share := left
		if i < len(moves)-1 {
			share = random.Int64N(left + 1)
		}
		left -= share
		if m.Stage(s) == chance.ChanceActs {
			moves[i].Chance = exact.Ratio(share, m.sides)
		}
	}
	return moves
}

func referenceValue(t *testing.T, g game.Game, moves ...string) game.Value {
	t.Helper()
	value, err := g.Reference(t.Context(), moves)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestEveryResultIsExactOrATrueFloorThatMeetsItsGoal(t *testing.T) {
	floors := 0
	for seed := range uint64(8) {
		objective := []string{"win", "win", "score", "guarantee"}[seed%4]
		g := solvertest.Open(t, familyOf(maze{seed: seed, rows: 8, width: 60, sides: 4}), "", "objective", objective).Game
		plain, err := crosscheck.New(g, game.SolverConfig{})
		if err != nil {
			t.Fatal(err)
		}
		random, solver := rand.New(rand.NewPCG(seed, 0)), solvertest.NewSolver(t, g, game.SolverConfig{})
		for i := range 200 {
			if i%5 == 0 { // A full memo would answer everything.
				solver = solvertest.NewSolver(t, g, game.SolverConfig{})
			}
			p, names := solvertest.Walk(t, random, g.Start(), random.IntN(6))
			var goal game.Goal
			for player := range 2 {
				win := random.Int64N(9)
				bound := game.Value{Win: exact.Ratio(win, 8), Loss: exact.Ratio(random.Int64N(9-win), 8)}
				[]*[2]*game.Value{&goal.Enough, &goal.Above, {}}[random.IntN(3)][player] = &bound
			}
			want, err := crosscheck.Value(t.Context(), plain, names)
			got, failure := solver.Solve(t.Context(), p, goal)
			sound := got.Value.Equal(want)
			if enough, above := goal.Enough[got.For], goal.Above[got.For]; got.Floor {
				floors++
				sound = g.Compare(got.For, want, got.Value) >= 0 && (enough != nil && g.Compare(got.For, got.Value, *enough) >= 0 ||
					above != nil && g.Compare(got.For, got.Value, *above) > 0)
			}
			if err != nil || failure != nil || !sound {
				t.Fatalf("seed %d after %q: got %+v (%v), and the reference %v (%v)", seed, names, got, failure, want, err)
			}
		}
	}
	if floors < 300 {
		t.Errorf("only %d searches stopped at a floor", floors)
	}
}

func TestLongKeysAndLargeNumbersAreRemembered(t *testing.T) {
	rules := maze{rows: 60, width: 8, sides: 1_000_003, padding: strings.Repeat("\xff", 200)}
	problem := solvertest.Open(t, familyOf(rules), "")
	solver := solvertest.NewSolver(t, problem.Game, game.SolverConfig{})
	got, want := solvertest.Value(t, solver, problem.Root), referenceValue(t, problem.Game)
	if nodes := solver.Stats().Nodes; !got.Equal(want) || nodes > 10_000 || len(fmt.Sprint(want)) < 200 {
		t.Errorf("got %v in %d nodes, want %v", got, nodes, want)
	}
}

func TestMemoryThreadsAndSharedEntriesLeaveTheValue(t *testing.T) {
	problem := solvertest.Open(t, familyOf(maze{seed: 1, rows: 14, width: 1500, sides: 6}), "")
	solvertest.HonoursConfig(t, problem, referenceValue(t, problem.Game))
}

func TestSizeFollowsThePositionsAndNotTheWaysToThem(t *testing.T) {
	for _, m := range []maze{{rows: 60, width: 20, sides: 6}, {rows: 20, width: 2000, sides: 6}} {
		positions := float64(m.rows * m.width)
		if size := solvertest.Open(t, familyOf(m), "").Root.Size(); size < positions/4 || size > 8*positions {
			t.Errorf("about %v positions have the size %v", positions, size)
		}
	}
}
