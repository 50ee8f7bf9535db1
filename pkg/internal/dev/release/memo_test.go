package release

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/command"
	"github.com/tiqtaq/tiqtaq/worker/memos"
)

type options = map[string]string

// memoSolves has the solve that left each Badger directory in testdata/4504b1d/memos.
var memoSolves = map[string]game.Spec{
	"tiqtaqtoe":         {Game: "tiqtaqtoe", Moves: []string{"1-5", "2-9", "3"}},
	"tiqtaqtoe-score":   {Game: "tiqtaqtoe", Options: options{"objective": "score"}, Moves: []string{"1-5", "2-9", "3"}},
	"tiqtaqtoe-level-4": {Game: "tiqtaqtoe", Options: options{"level": "4"}, Moves: []string{"1-5", "2-9", "e2-7", "3", "4"}},
	"goff":              {Game: "goff", Moves: []string{"1-2", "4-5"}},
	"quantum-chess":     {Game: "quantum-chess", Options: options{"fen": "k2/3/3/K1R w", "turns": "11"}},
	"quantum-tictactoe": {Game: "quantum-tictactoe", Options: options{"board": "2x4"}},
	"quantum-nim":       {Game: "quantum-nim", Options: options{"heaps": "2,3,4"}},
}

func solveArgs(spec game.Spec, state string) []string {
	args := []string{"solve", "--json", "--threads", "1", "--split-depth", "1", "--state", state, "--game", spec.Game, "--moves", strings.Join(spec.Moves, " ")}
	for name, value := range spec.Options {
		args = append(args, "--"+name, value)
	}
	return args
}

func TestWorkerLoadsAndUsesMemo(t *testing.T) {
	t.Parallel()
	for name, spec := range memoSolves {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			state := t.TempDir()
			unzip(t, fixture("4504b1d", "memos", name+".zip"), filepath.Join(state, "memo"))
			releasedID := filepath.Base(filepath.Dir(only(t, state, "memo", "0", "*", "MANIFEST")))

			var stored entryCounter
			if memos.Warm(t.Context(), state, releasedID, &stored); stored.entries == 0 {
				t.Fatal("no entry of the memo can be read")
			}
			problem, err := games.Builtin().Open(spec)
			must(t, err)
			// A game that has raised its MemoVersion or corrected its rules must leave the released memo alone.
			var want int64
			if problem.Game.About().MemoVersion == 0 && !corrected(spec, releasedID) {
				want = stored.entries
				if problem.MemoID() != releasedID {
					t.Fatalf("the memo %s is now looked for as %s", releasedID, problem.MemoID())
				}
			}
			cold := output(t, "", solveArgs(spec, t.TempDir())...)
			warm, loaded := solveAfterLoading(t, spec, state, want)
			if loaded != want {
				t.Errorf("the worker loaded %d entries, want %d", loaded, want)
			}
			if with, without := statsOf(t, warm).Nodes, statsOf(t, cold).Nodes; want > 0 && with > without*3/4 {
				t.Errorf("the solve took %d nodes with the memo, and %d without", with, without)
			}
			for _, loss := range losses("", blank(parse(t, cold), costs, false), blank(parse(t, warm), costs, false)) {
				t.Errorf("the memo changes the table: %s", loss)
			}
		})
	}
}

type entryCounter struct {
	game.Solver
	entries int64
}

func (c *entryCounter) Absorb(_, _ []byte) error {
	c.entries++
	return nil
}

// solveAfterLoading holds the searches back until the worker has loaded that
// many entries. Left alone, it would wait for them only a short time.
func solveAfterLoading(t *testing.T, spec game.Spec, state string, entries int64) (answer string, loaded int64) {
	gate := &loadingGate{t: t, wanted: entries, open: make(chan struct{})}
	if entries == 0 {
		close(gate.open)
	}
	registry := games.Builtin()
	for i, family := range registry {
		registry[i].New = func(options options, played int) (game.Game, error) {
			g, err := family.New(options, played)
			return gatedGame{g, gate}, err
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	var stdout, stderr testkit.Buffer
	app := command.App{Games: registry, Stdout: &stdout, Stderr: &stderr}
	commandLine.Lock()
	defer commandLine.Unlock()
	if code := app.Run(ctx, solveArgs(spec, state)); code != 0 {
		t.Fatalf("exit code %d after loading %d of %d entries: %s", code, gate.loaded.Load(), entries, stderr.String())
	}
	return stdout.String(), gate.loaded.Load()
}

// commandLine guards the globals of the library that parses it.
var commandLine sync.Mutex

type loadingGate struct {
	t      *testing.T
	wanted int64
	loaded atomic.Int64
	open   chan struct{}
}

type gatedGame struct {
	game.Game
	gate *loadingGate
}

func (g gatedGame) NewSolver(config game.SolverConfig) (game.Solver, error) {
	solver, err := g.Game.NewSolver(config)
	return gatedSolver{solver, g.gate}, err
}

type gatedSolver struct {
	game.Solver
	*loadingGate
}

func (s gatedSolver) Absorb(key, value []byte) error {
	err := s.Solver.Absorb(key, value)
	if err != nil {
		s.t.Errorf("the entry %x is refused: %v. A new layout needs a new MemoVersion", key, err)
	}
	if s.loaded.Add(1) == s.wanted {
		close(s.open)
	}
	return err
}

func (s gatedSolver) Solve(ctx context.Context, p game.Position, goal game.Goal) (game.Result, error) {
	select {
	case <-s.open:
		return s.Solver.Solve(ctx, p, goal)
	case <-ctx.Done():
		return game.Result{}, ctx.Err()
	}
}
