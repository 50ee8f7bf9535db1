package compare

import (
	"math"
	"reflect"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

// expect is the exact mean of what the games add up, by a walk over every way that they can go.
func expect(t *testing.T, s *evaluate.Evaluator, p game.Position, random [2]bool, add func(game.Position, game.Move) float64) (mean float64) {
	t.Helper()
	if p.Kind() == game.End {
		return 0
	}
	value := func(p game.Position) game.Value {
		v, err := s.Value(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
	var weights float64
	for _, m := range solvertest.Moves(t, p) {
		weight := 1.0
		if p.Kind() == game.Chance {
			weight = m.Chance.Float()
		} else if !random[p.Mover()] && !value(m.Next).Equal(value(p)) {
			continue
		}
		mean, weights = mean+weight*(add(p, m)+expect(t, s, m.Next, random, add)), weights+weight
	}
	return mean / weights
}

func TestSamplesAreNearTheExactMeansOnAnyThreads(t *testing.T) {
	for _, objective := range []string{"win", "score"} {
		problem, err := games.Builtin().Open(game.Spec{Options: map[string]string{"board": "1x5", "line": "2", "objective": objective}})
		if err != nil {
			t.Fatal(err)
		}
		s := evaluate.New(problem.Game, solvertest.NewSolver(t, problem.Game, game.SolverConfig{Threads: 3}), 3)
		sampling := Sampling{Games: 600, Seed: 7}
		sample, err := sampling.Play(t.Context(), s, problem.Root)
		if err != nil {
			t.Fatal(err)
		}
		mean := func(random [2]bool, counts func(game.Position, game.Move) bool) float64 {
			return expect(t, s, problem.Root, random, func(p game.Position, m game.Move) float64 { return map[bool]float64{true: 1}[counts(p, m)] })
		}
		points := func(_ game.Position, m game.Move) float64 {
			if m.Next.Kind() != game.End {
				return 0
			}
			return (1 + Lead(m.Next.Outcome()).Float()) / 2
		}
		turns := mean([2]bool{}, func(p game.Position, _ game.Move) bool { return p.Kind() == game.Decision })
		for name, c := range map[string]struct {
			got  Estimate
			want float64
		}{
			"turns":     {sample.Turns, turns},
			"rounds":    {sample.Rounds, mean([2]bool{}, func(p game.Position, _ game.Move) bool { return p.Kind() == game.Chance })},
			"classical": {sample.Kinds["classical"], mean([2]bool{}, func(_ game.Position, m game.Move) bool { return m.Kind == "classical" }) / turns},
			"random X":  {sample.RandomFirst, expect(t, s, problem.Root, [2]bool{true, false}, points)},
			"random O":  {sample.RandomSecond, 1 - expect(t, s, problem.Root, [2]bool{false, true}, points)},
		} {
			if math.Abs(c.got.Mean-c.want) > 4*c.got.StandardError+1e-9 || c.got.StandardError > 0.05 {
				t.Errorf("%s, %s: sampled %+v, exactly %v", objective, name, c.got, c.want)
			}
		}
		s.Threads = 1
		if again, err := sampling.Play(t.Context(), s, problem.Root); err != nil || !reflect.DeepEqual(again, sample) {
			t.Errorf("%s: one thread gives %+v, %v, and three %+v", objective, again, err, sample)
		}
	}
}

func TestTheErrorOfAMeanIsTheUsualOne(t *testing.T) {
	records := []record{{turns: 2}, {turns: 4}, {turns: 9}}
	got := ratio(records, func(r record) float64 { return float64(r.turns) }, func(record) float64 { return 1 })
	if got.Mean != 5 || math.Abs(got.StandardError-math.Sqrt(13.0/3)) > 1e-12 {
		t.Errorf("%+v", got)
	}
}
