package verify_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
)

// forge changes the ledger's results, under valid checksums.
func (r *rig) forge(change func(key string, result *game.Result)) {
	path := filepath.Join(r.state, "solves", r.problem.ID(), "ledger")
	testkit.EditLedger(r.t, path, func(line string) string {
		var entry struct{ Fact map[string]json.RawMessage }
		var key string
		var result game.Result
		must(r.t, json.Unmarshal([]byte(line), &entry))
		if entry.Fact == nil || string(entry.Fact["source"]) == `"split"` {
			return line
		}
		must(r.t, errors.Join(json.Unmarshal(entry.Fact["key"], &key), json.Unmarshal(entry.Fact["result"], &result)))
		change(key, &result)
		entry.Fact["result"], _ = json.Marshal(result) // It was JSON a moment ago.
		text, _ := json.Marshal(map[string]any{"fact": entry.Fact})
		return string(text)
	})
}

// forgeValue gives the position after one move from the root another value.
func (r *rig) forgeValue(move string) {
	m, err := r.problem.Root.Play(move)
	must(r.t, err)
	r.forge(func(key string, result *game.Result) {
		if key == m.Next.Key() {
			*result = game.Result{Value: hopeless}
		}
	})
}

func TestAStoppedCheckGoesOn(t *testing.T) {
	r := solved(t, nil, 3, late, "objective", "score")
	stop := errors.New("stopped")
	if _, err := verify.Check(t.Context(), r.solve(), r.queued(func() error { return stop })); !errors.Is(err, stop) {
		t.Fatal(err)
	}
	r.says("Confirmed only in part")
	covered := r.confirms(r.all())
	rest := r.tasks
	if again := r.confirms(r.all()); covered.Earlier == 0 || again.Earlier != 0 || rest >= r.tasks {
		t.Errorf("went on from %d results with %d tasks, and then began from %d with %d", covered.Earlier, rest, again.Earlier, r.tasks)
	}
}

func TestAWrongFloorIsFound(t *testing.T) {
	for _, objective := range []string{"win", "score"} {
		r := solved(t, nil, 2, late, "objective", objective)
		stored := r.solve().Stored
		bounded := map[string]bool{}
		for _, record := range stored.Records {
			bounded[record.Key] = bounded[record.Key] || !record.Result.Floor || record.Result.For == game.Second
		}
		r.forge(func(key string, result *game.Result) {
			// The ledger itself would contradict the floor of a position that also has its value, or the other player's floor.
			if result.Floor && !bounded[key] {
				result.Value = game.Value{Win: exact.Int(1)}
			}
		})
		r.refutes(r.all(), "gets at least")
	}
}

// overheard is a game that notes the positions that its reference solver is asked about.
type overheard struct {
	game.Game
	asked *sync.Map
}

func (g overheard) Reference(ctx context.Context, moves []string) (game.Value, error) {
	g.asked.Store(strings.Join(moves, " "), true)
	return g.Game.Reference(ctx, moves)
}

func TestAFalseBestMoveIsTriedAndChangesNothing(t *testing.T) {
	const root = "1 5 2-9"
	asked := new(sync.Map)
	r := solved(t, func(g game.Game) game.Game { return overheard{g, asked} }, 1, root, "objective", "score")
	judge := solvertest.NewSolver(t, r.problem.Game, game.SolverConfig{})
	var falseLines []string
	falseVia := map[string]string{}
	for _, record := range r.solve().Stored.Records {
		if record.Result.Via == "" {
			continue
		}
		p, _, err := game.Replay(r.problem.Root, record.Moves)
		must(t, err)
		moves, err := p.Moves()
		must(t, err)
		isWorse := func(m game.Move) bool { return !solvertest.Value(t, judge, m.Next).Equal(record.Result.Value) }
		if i := slices.IndexFunc(moves, isWorse); i >= 0 {
			falseVia[record.Key] = moves[i].Next.Key()
			falseLines = append(falseLines, root+" "+record.Moves[0]+" "+moves[i].Name)
		}
	}
	if len(falseLines) == 0 {
		t.Fatal("the ledger names no best move")
	}
	r.forge(func(key string, result *game.Result) { result.Via = cmp.Or(falseVia[key], "no key") })
	for _, config := range []verify.Config{r.all(), inProcess} {
		asked.Clear()
		r.confirms(config)
		for _, line := range falseLines {
			if _, tried := asked.Load(line); !tried {
				t.Errorf("%s was not tried", line)
			}
		}
	}
}

func TestTheRecordKeepsTheHigherOfTwoFloors(t *testing.T) {
	problem := solvertest.Open(t, tiqtaqtoe.Family(), late)
	low, high := game.Result{Value: hopeless, Floor: true}, game.Result{Value: game.Value{Win: exact.Int(1)}, Floor: true}
	for _, order := range [][]game.Result{{low, high}, {high, low}} {
		record := solves.NoChecks(problem)
		for _, floor := range order {
			record.Note(problem.Game, "4", floor)
		}
		if got, _ := record.Found("4", &low); !got.Equal(high.Value) {
			t.Errorf("after %v it has %v", order, got)
		}
	}
}

// misread is a game that is solved under other rules than its reference solver has.
type misread struct {
	game.Game
	meant game.Game
}

func (g misread) Reference(ctx context.Context, moves []string) (game.Value, error) {
	return g.meant.Reference(ctx, moves)
}

func TestAFaultInTheTunedRulesIsFound(t *testing.T) {
	for fault, rules := range map[string][2][]string{
		"no cancelling": {{"level", "3"}, {"level", "2"}},
		"other odds":    {{"level", "4"}, {"level", "4", "odds", "dice"}},
	} {
		t.Run(fault, func(t *testing.T) {
			board := []string{"board", "2x2", "line", "2"}
			meant := solvertest.Open(t, tiqtaqtoe.Family(), "", append(rules[0], board...)...).Game
			r := solved(t, func(g game.Game) game.Game { return misread{g, meant} }, 1, "", append(rules[1], board...)...)
			r.refutes(r.all(), "but the reference solver gives")
		})
	}
}

func TestAFaultInAggregationIsFoundWithNoSearch(t *testing.T) {
	noTime := inProcess
	noTime.Budget = 1
	r := solved(t, nil, 2, late)
	r.forgeValue("4")
	r.refutes(noTime, "does not follow from the results of its moves")
}

// strained is a game whose reference solver runs out of time near the root, and
// whose tuned search may be wrong far from it.
type strained struct {
	game.Game
	wrongAt func(game.Position) bool
}

func (g strained) Reference(ctx context.Context, moves []string) (game.Value, error) {
	if len(moves) < 8 {
		return game.Value{}, context.DeadlineExceeded
	}
	return g.Game.Reference(ctx, moves)
}

func (g strained) NewSolver(config game.SolverConfig) (game.Solver, error) {
	solver, err := g.Game.NewSolver(config)
	return faultySolver{solver, g.wrongAt}, err
}

type faultySolver struct {
	game.Solver
	wrongAt func(game.Position) bool
}

func (s faultySolver) Solve(ctx context.Context, p game.Position, goal game.Goal) (game.Result, error) {
	if s.wrongAt != nil && s.wrongAt(p) {
		return game.Result{Value: hopeless}, nil
	}
	return s.Solver.Solve(ctx, p, goal)
}

func TestBeyondTheReachOfTheReference(t *testing.T) {
	strain := func(wrongAt func(game.Position) bool) *rig {
		r := solved(t, nil, 1, late)
		r.problem.Game = strained{r.problem.Game, wrongAt}
		return r
	}
	c, err := verify.Check(t.Context(), strain(nil).solve(), inProcess)
	if err != nil || c.Complete() || c.ByReference != 0 || c.ByTuned != c.Results || c.Below == 0 {
		t.Errorf("a sound solve: %+v, %v", c, err)
	}
	strain(func(p game.Position) bool { return p.Kind() == game.Chance }).refutes(inProcess, "the tuned search gives")
	forged := strain(nil)
	forged.forgeValue("4")
	if at := forged.refutes(inProcess, "a new search"); at != late+" 4" {
		t.Errorf("a forged result: %v", at)
	}
}
