package online_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

type setting struct {
	quantumness, decoherence int
	manual                   string
}

func (s setting) String() string { return fmt.Sprint(s.quantumness, ",", s.decoherence, ",", s.manual) }

func (s setting) tryOpen(moves string) (game.Problem, error) {
	return solvertest.TryOpen(online.Family(), moves, "quantumness", strconv.Itoa(s.quantumness), "decoherence", strconv.Itoa(s.decoherence), "manual", s.manual)
}

func (s setting) open(t testing.TB, moves string) game.Problem {
	t.Helper()
	problem, err := s.tryOpen(moves)
	if err != nil {
		t.Fatal(err)
	}
	return problem
}

// known has X's wins plus half the draws, and the unfinished positions up to symmetry and
// colour. Quantumness 1 and 2 are as Chris Chalkias published them, but for the misprint
// of 7/8 at 1,0,on. Quantumness 3 is from a separate prototype, and 0 is tic-tac-toe.
var known = []struct {
	setting
	points string
	states int
}{
	{setting{0, 0, "on"}, "1/2", 627},

	{setting{1, 0, "off"}, "1", 28_308}, {setting{1, 0, "on"}, "15/16", 70_384},
	{setting{1, 1, "off"}, "1", 3_743}, {setting{1, 1, "on"}, "1", 9_388},
	{setting{1, 2, "off"}, "13/16", 14_405}, {setting{1, 2, "on"}, "13/16", 36_145},
	{setting{1, 3, "off"}, "1", 41_231}, {setting{1, 3, "on"}, "1", 97_278},
	{setting{2, 0, "off"}, "25/32", 92_441}, {setting{2, 0, "on"}, "47/64", 1_643_542},
	{setting{2, 1, "off"}, "377/512", 8_424}, {setting{2, 1, "on"}, "371/512", 22_336},
	{setting{2, 2, "off"}, "191/256", 50_344}, {setting{2, 2, "on"}, "367/512", 145_039},
	{setting{2, 3, "off"}, "169/256", 392_255}, {setting{2, 3, "on"}, "81/128", 1_261_461},

	{setting{3, 0, "off"}, "9/16", 350_801}, {setting{3, 0, "on"}, "9/16", 3_601_133},
	{setting{3, 1, "off"}, "279/512", 8_918}, {setting{3, 1, "on"}, "279/512", 22_336},
	{setting{3, 2, "off"}, "39/64", 61_924}, {setting{3, 2, "on"}, "19/32", 164_059},
	{setting{3, 3, "off"}, "9/16", 656_665}, {setting{3, 3, "on"}, "9/16", 1_578_489},
}

func TestKnownValues(t *testing.T) {
	for _, k := range known {
		t.Run(k.String(), func(t *testing.T) {
			problem := k.open(t, "")
			v := solvertest.Value(t, solvertest.NewSolver(t, problem.Game, game.SolverConfig{}), problem.Root)
			if got := v.Win.Add(v.Draw().Mul(exact.Ratio(1, 2))); got.String() != k.points {
				t.Errorf("X gets %v points, want %s", got, k.points)
			}
		})
	}
}

func TestKnownCountsOfStates(t *testing.T) {
	for _, k := range known {
		t.Run(k.String(), func(t *testing.T) {
			if k.states > 65_000 {
				testkit.Full(t)
			}
			seen := make(map[uint64]struct{}, k.states)
			if visit(online.RulesOf(k.open(t, "").Game), rules.State{}, seen); len(seen) != k.states {
				t.Errorf("got %d states, want %d", len(seen), k.states)
			}
		})
	}
}

func visit(r *rules.Rules, s rules.State, seen map[uint64]struct{}) {
	count := len(seen)
	if seen[r.Key(&s)] = struct{}{}; len(seen) == count {
		return
	}
	var room [rules.MaxOutcomes]rules.Marks
	for _, m := range r.AppendMeasurings(r.AppendPlacings(make([]rules.Move, 0, rules.MaxMoves), &s), &s) {
		moved := s
		r.Apply(&moved, m)
		for _, outcome := range r.Outcomes(&room, &moved, moved.Due) {
			if next := moved; next.Measured.With(outcome).Verdict() == rules.PlayOn {
				r.Reveal(&next, outcome)
				visit(r, next, seen)
			}
		}
	}
}

func TestPublishedOpenings(t *testing.T) {
	openings := []string{"1-5", "1-3", "1-9", "1-6", "2-5", "1-2", "2-4", "2-8", "5", "1", "2"}
	for manual, scores := range map[string][]string{
		"off": {"1", "7/8", "7/8", "3/4", "3/4", "5/8", "5/8", "1/2", "1/4", "0", "0"},
		"on":  {"7/8", "1/2", "3/4", "3/4", "3/4", "1/2", "5/8", "1/2", "1/4", "0", "0"},
	} {
		s := setting{1, 0, manual}
		start := s.open(t, "")
		if classes, _ := game.Classes(start.Root); len(classes) != len(openings) {
			t.Errorf("%v has %d openings, want %d", s, len(classes), len(openings))
		}
		solver := solvertest.NewSolver(t, start.Game, game.SolverConfig{})
		for i, opening := range openings {
			if v := solvertest.Value(t, solver, s.open(t, opening).Root); v.Win.Sub(v.Loss).String() != scores[i] {
				t.Errorf("%v, after %s: got %v, want wins minus losses of %s", s, opening, v, scores[i])
			}
		}
	}
}
