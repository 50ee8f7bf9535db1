package chance_test

import (
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/chance"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

// borrowed gives the rules of a built-in game, and nothing of its searches.
type borrowed struct{ start game.Position }

func (b borrowed) Start() game.Position           { return b.start }
func (borrowed) Key(p game.Position) string       { return p.Key() }
func (borrowed) Board(p game.Position) game.Board { return p.Board() }
func (borrowed) About() chance.About              { return chance.About{} }

func (borrowed) Stage(p game.Position) chance.Stage {
	switch {
	case p.Kind() == game.Decision:
		return chance.TurnOf(p.Mover())
	case p.Kind() == game.Chance:
		return chance.ChanceActs
	case !p.Outcome().Win.IsZero():
		return chance.FirstWins
	case !p.Outcome().Loss.IsZero():
		return chance.SecondWins
	default:
		return chance.Draw
	}
}

func (borrowed) Moves(p game.Position) []chance.Move[game.Position] {
	listed, _ := p.Moves()
	moves := make([]chance.Move[game.Position], len(listed))
	for i, m := range listed {
		moves[i] = chance.Move[game.Position]{Name: m.Name, Next: m.Next, Chance: m.Chance}
	}
	return moves
}

func familyOf[S any](rules chance.Rules[S]) game.Family {
	return chance.Family("own", "", nil, func(map[string]string) (chance.Rules[S], error) { return rules, nil })
}

// sameTable solves every opening by the general search, and holds it to TiqTaqToe's tuned one.
// Without a family, it borrows TiqTaqToe's own rules.
func sameTable(t testing.TB, family *game.Family, moves, objective string, options ...string) game.Stats {
	t.Helper()
	builtIn := solvertest.Open(t, tiqtaqtoe.Family(), moves, append(options, "objective", objective)...)
	if family == nil {
		family = new(familyOf(borrowed{builtIn.Game.Start()}))
	}
	own := solvertest.Open(t, *family, moves, "objective", objective)
	tuned := solvertest.NewSolver(t, builtIn.Game, game.SolverConfig{})
	general := solvertest.NewSolver(t, own.Game, game.SolverConfig{Memory: 768 << 20})
	openings := solvertest.Moves(t, builtIn.Root)
	if got := len(solvertest.Moves(t, own.Root)); got != len(openings) {
		t.Fatalf("got %d openings, want %d", got, len(openings))
	}
	for _, want := range openings {
		m, err := own.Root.Play(want.Name)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := solvertest.Value(t, general, m.Next), solvertest.Value(t, tuned, want.Next); !got.Equal(want) {
			t.Errorf("%s %q, %s: the general search gives %v, and the tuned one %v", objective, options, m.Name, got, want)
		}
	}
	return general.Stats()
}

func TestLevel2HasTheTunedSearchsWholeTable(t *testing.T) {
	testkit.Full(t)
	sameTable(t, new(familyOf(level2{})), "", "win", "level", "2")
}

func TestEachLevelAndObjectiveHasTheTunedSearchsTable(t *testing.T) {
	for _, objective := range []string{"win", "score", "guarantee"} {
		sameTable(t, new(familyOf(level2{})), "1 5 2-9", objective, "level", "2")
	}
	// These have √2 in their odds, and players who choose twice in a row.
	sameTable(t, nil, "", "guarantee", "level", "3", "board", "1x5", "line", "2")
	sameTable(t, nil, "", "score", "level", "4", "board", "2x2", "line", "2")
	sameTable(t, nil, "", "win", "level", "5", "board", "2x2", "line", "2")
}

// BenchmarkLevel2 includes the tuned search that checks the table.
func BenchmarkLevel2(b *testing.B) {
	for name, family := range map[string]*game.Family{"plain": new(familyOf(level2{})), "borrowed": nil} {
		b.Run(name, func(b *testing.B) {
			var stats game.Stats
			for b.Loop() {
				stats = sameTable(b, family, "", "win", "level", "2")
			}
			b.ReportMetric(float64(stats.Nodes), "nodes")
			b.ReportMetric(float64(stats.MemoBytes)/(1<<20), "memo-MiB")
		})
	}
}
