package online_test

import (
	"maps"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

func forEverySetting(t *testing.T, test func(*testing.T, game.Game, *rand.Rand)) {
	for i := range 32 {
		s := setting{i / 8, i / 2 % 4, []string{"off", "on"}[i%2]}
		t.Run(s.String(), func(t *testing.T) { test(t, s.open(t, "").Game, rand.New(rand.NewPCG(17, uint64(i)))) })
	}
}

// randomBound is often the value itself or close to it, and often one that no position has.
func randomBound(random *rand.Rand, near game.Value) *game.Value {
	nudge := func() exact.Number {
		sign := random.Int64N(3) - 1
		return [...]exact.Number{
			{}, exact.Ratio(sign, 512), exact.Ratio(sign, 1<<40), exact.Ratio(sign, 3), exact.Surd(0, sign, 700), exact.Ratio(random.Int64N(65)-32, 64), exact.Int(7 * sign),
		}[random.IntN(7)]
	}
	if both := nudge(); random.IntN(2) == 0 { // The same score, with other draws.
		return &game.Value{Win: near.Win.Add(both), Loss: near.Loss.Add(both)}
	}
	return &game.Value{Win: near.Win.Add(nudge()), Loss: near.Loss.Add(nudge())}
}

func checkRandomGoal(t *testing.T, g game.Game, solver game.Solver, random *rand.Rand, p game.Position, want game.Value) {
	t.Helper()
	var goal game.Goal
	for player := range 2 {
		if random.IntN(2) == 0 {
			goal.Enough[player] = randomBound(random, want)
		}
		if random.IntN(3) == 0 {
			goal.Above[player] = randomBound(random, want)
		}
	}
	got, err := solver.Solve(t.Context(), p, goal)
	sound := got.Value.Equal(want)
	if enough, above := goal.Enough[got.For], goal.Above[got.For]; got.Floor {
		met := enough != nil && g.Compare(got.For, got.Value, *enough) >= 0 || above != nil && g.Compare(got.For, got.Value, *above) > 0
		possible := got.Value.Win.Sign() >= 0 && got.Value.Loss.Sign() >= 0 && got.Value.Draw().Sign() >= 0
		sound = met && possible && g.Compare(got.For, want, got.Value) >= 0
	}
	if err != nil || !sound {
		t.Fatalf("%s with the goal %v, %v: got %+v (%v), and the value is %v", p.Key(), goal.Enough, goal.Above, got, err, want)
	}
}

func TestTunedEqualsReference(t *testing.T) {
	walks, mostEmpty := 4, 3
	if testkit.IsFull() {
		walks, mostEmpty = 12, 4
	}
	forEverySetting(t, func(t *testing.T, g game.Game, random *rand.Rand) {
		solver, byKey := solvertest.NewSolver(t, g, game.SolverConfig{Size: 1}), map[string]game.Value{}
		for range walks {
			_, names := solvertest.Walk(t, random, g.Start(), game.MaxMoves)
			for end := range len(names) + 1 {
				p, _, _ := game.Replay(g.Start(), names[:end])
				if state := p.(*rules.Position); state.Empty().Count()+state.Live.Count()/2 > mostEmpty {
					continue
				}
				want, err := g.Reference(t.Context(), names[:end])
				if err != nil {
					t.Fatal(err)
				}
				if other, seen := byKey[p.Key()]; seen && !other.Equal(want) {
					t.Fatalf("%q is worth %v, and another position with its key %v", names[:end], want, other)
				}
				byKey[p.Key()] = want
				for range 2 {
					checkRandomGoal(t, g, solver, random, p, want)
				}
				if got := solvertest.Value(t, solver, p); !got.Equal(want) {
					t.Fatalf("%q: got %v, and the reference %v", names[:end], got, want)
				}
			}
		}
		if len(byKey) < walks {
			t.Errorf("only %d positions were compared", len(byKey))
		}
	})
}

func TestTunedEqualsReferenceFromTheStart(t *testing.T) {
	testkit.Full(t)
	for _, s := range []setting{{1, 2, "on"}, {2, 0, "off"}, {3, 1, "on"}} {
		problem := s.open(t, "")
		want, err := crosscheck.Value(t.Context(), reference.NewSolver(reference.Rules(online.RulesOf(problem.Game).Settings), 1<<30), nil)
		if got := solvertest.Value(t, solvertest.NewSolver(t, problem.Game, game.SolverConfig{}), problem.Root); err != nil || !got.Equal(want) {
			t.Errorf("%v: got %v, and the reference %v (%v)", s, got, want, err)
		}
	}
}

// Both sets of rules list the same moves and outcomes, and the kets shown are the referee's amplitudes.
func TestRulesEqualReference(t *testing.T) {
	forEverySetting(t, func(t *testing.T, g game.Game, random *rand.Rand) {
		plain := reference.Rules(online.RulesOf(g).Settings)
		for range 10 {
			_, names := solvertest.Walk(t, random, g.Start(), game.MaxMoves)
			for end := range len(names) + 1 {
				p, _, _ := game.Replay(g.Start(), names[:end])
				got := map[string]exact.Number{}
				for _, m := range solvertest.Moves(t, p) {
					got[m.Name] = m.Chance
				}
				if want, err := plain.Listed(names[:end]); err != nil || !maps.EqualFunc(got, want, exact.Number.Equal) {
					t.Fatalf("after %q: got %v, and the reference %v (%v)", names[:end], got, want, err)
				}
				if ends, _ := plain.Replay(names[:end]); len(ends) == 1 {
					e := p.(game.Explainer).Explain()
					if overlap := overlap(e, ends[0].Branches); math.Abs(overlap-1) > 1e-9 {
						t.Fatalf("after %q, the kets %+v overlap the amplitudes by %v", names[:end], e.Parts, overlap)
					}
				}
			}
		}
	})
}

var ketTerm = regexp.MustCompile(`(- )?(i)?\|([^⟩]*)⟩`)

// overlap reads the kets, and returns the size of their inner product with the branches.
func overlap(e game.Explanation, branches []reference.Branch) float64 {
	product := map[[9]reference.Content]complex128{{}: 1}
	for _, part := range e.Parts {
		_, norm, _ := strings.Cut(part.State, "/")
		size, next := map[string]float64{"": 1, "√2": math.Sqrt2, "2": 2, "√8": math.Sqrt(8)}[norm], map[[9]reference.Content]complex128{}
		for _, term := range ketTerm.FindAllStringSubmatch(part.State, -1) {
			factor := map[string]complex128{"": 1, "i": 1i, "- ": -1, "- i": -1i}[term[1]+term[2]] / complex(size, 0)
			for board, amplitude := range product {
				for mark := range slices.Chunk([]rune(strings.TrimPrefix(term[3], "0")), 2) {
					board[mark[1]-'₁'] = reference.Content(strings.IndexRune(".XO", mark[0]))
				}
				next[board] = amplitude * factor
			}
		}
		product = next
	}
	var sum complex128
	for _, b := range branches {
		sum += cmplx.Conj(b.Amplitude) * product[b.Board]
	}
	return cmplx.Abs(sum)
}
