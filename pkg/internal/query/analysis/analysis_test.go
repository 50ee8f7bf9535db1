package analysis

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

func open(t *testing.T, name, moves string, options ...string) game.Problem {
	t.Helper()
	spec := game.Spec{Game: name, Options: map[string]string{}, Moves: game.SplitMoves(moves)}
	for pair := range slices.Chunk(options, 2) {
		spec.Options[pair[0]] = pair[1]
	}
	problem, err := games.Builtin().Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	return problem
}

func newAnalyzer(t *testing.T, config Config) *Analyzer {
	config.Memory, config.Threads = cmp.Or(config.Memory, 1<<30), cmp.Or(config.Threads, 2)
	a := New(config)
	t.Cleanup(a.Close)
	return a
}

func mustAnalyze(t *testing.T, a *Analyzer, problem game.Problem) evaluate.Analysis {
	t.Helper()
	result, err := a.Analyze(t.Context(), problem, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestPublishedOpenings(t *testing.T) {
	result := mustAnalyze(t, newAnalyzer(t, Config{}), open(t, "tiqtaqtoe", ""))
	if len(result.Moves) != 11 || result.Value.Win.String() != "19/32" {
		t.Fatalf("%d openings worth %v, want 11 worth a win of 19/32", len(result.Moves), result.Value)
	}
	for name, want := range map[string][2]string{"9": {"19/32", "0"}, "4-6": {"9/16", "1/32"}, "5-9": {"33/64", "5/64"}} {
		m, _ := result.Find(name)
		if got := [2]string{m.Value.Win.String(), result.Cost(m).Win.String()}; got != want || m.Best != (want[1] == "0") {
			t.Errorf("%s wins and costs %v, best %v; want %v", name, got, m.Best, want)
		}
	}
}

func TestEveryMoveOfRandomGamesAgreesWithTheReference(t *testing.T) {
	a := newAnalyzer(t, Config{Threads: 3})
	random := rand.New(rand.NewPCG(1, 2))
	for _, problem := range []game.Problem{
		open(t, "tiqtaqtoe", "", "level", "3", "board", "2x2", "line", "2"),
		open(t, "tiqtaqtoe", "", "level", "5", "board", "2x2", "line", "2"),
		open(t, "tiqtaqtoe", "1 5 2-9 e2-7", "objective", "guarantee"),
		open(t, "goff", "1-9 2-5 5-9 3-7 1-2"),
		open(t, "quantum-nim", "", "heaps", "1,2"),
	} {
		for range 3 {
			for p, line := problem.Root, problem.Spec.Moves; p.Kind() != game.End; {
				result, err := a.Analyze(t.Context(), game.Problem{Spec: problem.Spec, Game: problem.Game, Root: p}, nil)
				if err != nil {
					t.Fatal(err)
				}
				checkAgainstReference(t, problem.Game, line, result)
				m := result.Moves[random.IntN(len(result.Moves))]
				p, line = m.Next, append(slices.Clip(line), m.Name)
			}
		}
	}
}

func checkAgainstReference(t *testing.T, g game.Game, line []string, result evaluate.Analysis) {
	t.Helper()
	check := func(line []string, got game.Value) {
		if want, err := g.Reference(t.Context(), line); err != nil || !got.Equal(want) {
			t.Errorf("%s after %v: %v, want %v (%v)", g.About().Title, line, got, want, err)
		}
	}
	check(line, result.Value)
	for i, m := range result.Moves {
		check(append(slices.Clip(line), m.Name), m.Value)
		if result.Position.Kind() != game.Decision {
			continue
		}
		if i > 0 && g.Compare(result.Position.Mover(), m.Value, result.Moves[i-1].Value) > 0 {
			t.Errorf("after %v, %s is better than the move before it", line, m.Name)
		}
		if free := result.Cost(m).Equal(game.Value{}); m.Best != free {
			t.Errorf("after %v, %s has best %v and cost %v", line, m.Name, m.Best, result.Cost(m))
		}
	}
}

func TestLookupKnowsOnlyWhatWasSearchedUnderTheSameRules(t *testing.T) {
	a := newAnalyzer(t, Config{})
	win, score := open(t, "tiqtaqtoe", "1 5"), open(t, "tiqtaqtoe", "1 5", "objective", "score")
	want := mustAnalyze(t, a, win)
	if got, ok := a.Lookup(win); !ok || !got.Value.Equal(want.Value) {
		t.Errorf("looked up %v, %v; want %v", got.Value, ok, want.Value)
	}
	if _, ok := a.Lookup(score); ok {
		t.Error("values under one objective were used for another")
	}
}
