package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// readRow is a row as a program reads it back.
type readRow struct {
	Key, Moves, Mover, Kind string
	Win, Draw, Loss, Score  float64
	Lead                    *float64
	Best                    []string
	Depth                   int
	WinExact                exact.Number `json:"win_exact"`
	LossExact               exact.Number `json:"loss_exact"`
}

func (r readRow) value() game.Value {
	return game.Value{Win: r.WinExact, Loss: r.LossExact, Score: exact.Ratio(int64(2*r.Score), 2)}
}

// newJob takes flags as "game=goff moves=1-9,1-3". Its memory for keys is so small that most go to disk.
func newJob(t *testing.T, flags string) Job {
	t.Helper()
	options := map[string]string{}
	for flag := range strings.FieldsSeq(flags) {
		name, value, _ := strings.Cut(flag, "=")
		options[name] = strings.ReplaceAll(value, "_", " ")
	}
	spec := game.Spec{Game: options["game"], Moves: game.SplitMoves(options["moves"]), Options: options}
	delete(options, "game")
	delete(options, "moves")
	problem, err := games.Builtin().Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	solver, err := problem.Game.NewSolver(game.SolverConfig{Memory: 64 << 20, Threads: 3, Size: problem.Root.Size()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(solver.Close)
	return Job{
		Problem: problem, Evaluator: evaluate.New(problem.Game, solver, 3), Format: JSONL, Depth: game.MaxMoves,
		KeyMemory: 16 << 10, Scratch: t.TempDir(), Check: func() error { return nil }, Meter: progress.New(io.Discard, true), Notices: io.Discard,
	}
}

// run returns the rows by their keys.
func run(t *testing.T, j Job) map[string]readRow {
	t.Helper()
	var out bytes.Buffer
	summary, err := j.Run(t.Context(), &out)
	if err != nil {
		t.Fatal(err)
	}
	rows, depth := map[string]readRow{}, 0
	for line := range bytes.Lines(out.Bytes()) {
		var r readRow
		if err := json.Unmarshal(line, &r); err != nil || r.Depth < depth {
			t.Fatalf("after depth %d: %s (%v)", depth, line, err)
		}
		rows[r.Key], depth = r, r.Depth
	}
	if int(summary.Rows) != len(rows) {
		t.Fatalf("%d rows have %d keys", summary.Rows, len(rows))
	}
	return rows
}

func position(t *testing.T, j Job, r readRow) game.Position {
	t.Helper()
	p, _, err := game.Replay(j.Problem.Game.Start(), game.SplitMoves(r.Moves))
	if err != nil || p.Key() != r.Key {
		t.Fatalf("the moves of %+v do not lead to its key (%v)", r, err)
	}
	return p
}

// valueIn takes a position's value from the rows, unless the game is over there.
func valueIn(t *testing.T, rows map[string]readRow, p game.Position) game.Value {
	t.Helper()
	if p.Kind() == game.End {
		return p.Outcome()
	}
	r, ok := rows[p.Key()]
	if !ok {
		t.Fatalf("no row for %+v", p.Board())
	}
	return r.value()
}

func TestEveryRowSatisfiesTheEquationOfItsMoves(t *testing.T) {
	for _, flags := range []string{
		"level=2 board=2x3", "level=2 moves=1,5,2-9,e2-7", "level=3 board=2x2 line=2 objective=score", "level=4 board=2x2 line=2 odds=dice",
		"level=5 board=2x2 line=2", "game=goff moves=1-9,1-3,1-3,@1,5-7,5-7", "game=quantum-nim heaps=1,2",
		"game=quantum-tictactoe board=2x2 line=2", "game=quantum-chess fen=3/3/KQk_w turns=3",
	} {
		j := newJob(t, flags)
		g, rows := j.Problem.Game, run(t, j)
		valueIn(t, rows, j.Problem.Root)
		for _, r := range rows {
			p := position(t, j, r)
			var want game.Value
			var best []string
			for i, m := range solvertest.Moves(t, p) {
				v := valueIn(t, rows, m.Next)
				switch order := g.Compare(p.Mover(), v, want); {
				case p.Kind() == game.Chance:
					want = want.AddWeighted(m.Chance, v)
				case i == 0 || order > 0:
					want, best = v, []string{m.Name}
				case order == 0:
					best = append(best, m.Name)
				}
			}
			shares := [2]float64{want.Win.Float(), want.Loss.Float()}
			if sign := float64(want.Score.Sign()); sign != 0 {
				shares = [2]float64{max(sign, 0), max(-sign, 0)}
			}
			if !r.value().Equal(want) || [2]float64{r.Win, r.Loss} != shares || !slices.Equal(slices.Sorted(slices.Values(r.Best)), slices.Sorted(slices.Values(best))) {
				t.Fatalf("%s: %+v, but its moves give %v by %q", flags, r, want, best)
			}
		}
	}
}

func TestDepthAndBestPlayChooseTheirPositions(t *testing.T) {
	j := newJob(t, "level=2 board=2x3")
	all := run(t, j)
	for _, c := range []struct {
		depth int
		side  *game.Player
	}{{0, nil}, {5, nil}, {game.MaxMoves, new(game.First)}, {4, new(game.Second)}} {
		want := map[string]int{j.Problem.Root.Key(): 0}
		for queue := []game.Position{j.Problem.Root}; len(queue) > 0; queue = queue[1:] {
			p := queue[0]
			for _, m := range solvertest.Moves(t, p) {
				_, seen := want[m.Next.Key()]
				worse := c.side != nil && p.Kind() == game.Decision && p.Mover() == *c.side && !valueIn(t, all, m.Next).Equal(valueIn(t, all, p))
				if !seen && !worse && m.Next.Kind() != game.End && want[p.Key()] < c.depth {
					want[m.Next.Key()], queue = want[p.Key()]+1, append(queue, m.Next)
				}
			}
		}
		j.Depth, j.BestFor = c.depth, c.side
		rows := run(t, j)
		for key, depth := range want {
			if r, ok := rows[key]; !ok || r.Depth != depth || len(rows) != len(want) || len(rows) == len(all) {
				t.Fatalf("%+v: %d rows of %d, want %d; at depth %d, %+v", c, len(rows), len(all), len(want), depth, r)
			}
		}
	}
}

func TestAMarginKeepsThePuzzles(t *testing.T) {
	margin := exact.Ratio(1, 4)
	// Each objective's figure for X and for O, of which more is better.
	for flags, figures := range map[string]func(game.Value) [2]exact.Number{
		"moves=1,5,2-9,e2-7 objective=win":       func(v game.Value) [2]exact.Number { return [2]exact.Number{v.Win, v.Loss} },
		"moves=1,5,2-9,e2-7 objective=guarantee": func(v game.Value) [2]exact.Number { return [2]exact.Number{v.Win, v.Win.Neg()} },
		"moves=1,5,2-9,e2-7 objective=score":     func(v game.Value) [2]exact.Number { return [2]exact.Number{v.Win.Sub(v.Loss), v.Loss.Sub(v.Win)} },
		"game=goff moves=1-9,1-3,1-3,@1,5-7,5-7": func(v game.Value) [2]exact.Number { return [2]exact.Number{v.Score, v.Score.Neg()} },
	} {
		j := newJob(t, flags)
		all := run(t, j)
		j.Margin = &margin
		puzzles := run(t, j)
		for key, r := range all {
			p, lead := position(t, j, r), exact.Number{}
			if classes, _ := game.Classes(p); p.Kind() == game.Decision && len(classes) > 1 {
				var worth []exact.Number
				for _, class := range classes {
					worth = append(worth, figures(valueIn(t, all, class.Next))[p.Mover()])
				}
				slices.SortFunc(worth, exact.Number.Cmp)
				lead = worth[len(worth)-1].Sub(worth[len(worth)-2])
			}
			if puzzle, kept := puzzles[key]; kept != (lead.Cmp(margin) >= 0) || kept && *puzzle.Lead != lead.Float() || len(puzzles) == 0 {
				t.Fatalf("%s: %+v leads by %v, and is among the %d puzzles: %t", flags, r, lead, len(puzzles), kept)
			}
		}
	}
}

type fullDisk struct{ room int }

var errFull = errors.New("no space")

func (d *fullDisk) Write(text []byte) (int, error) {
	if d.room -= len(text); d.room < 0 {
		return 0, errFull
	}
	return len(text), nil
}

func TestAFailureEndsTheExportWithItsCause(t *testing.T) {
	if _, err := newJob(t, "board=2x3").Run(t.Context(), &fullDisk{5000}); !errors.Is(err, errFull) {
		t.Errorf("a failed write gave %v", err)
	}
	endless := newJob(t, "level=3")
	endless.KeyMemory, endless.Check = 8<<20, func() error { return errFull }
	if _, err := endless.Run(t.Context(), io.Discard); !errors.Is(err, errFull) {
		t.Errorf("a failed check gave %v", err)
	}
}
