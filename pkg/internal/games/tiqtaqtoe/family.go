// Package tiqtaqtoe joins the dice game's rules and its two solvers to the engine.
package tiqtaqtoe

import (
	"context"
	"fmt"
	"iter"
	"strconv"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/grid"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/objective"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/tuned"
)

// Family is --game tiqtaqtoe.
func Family() game.Family {
	return game.Family{
		Name:    "tiqtaqtoe",
		Title:   "TiqTaqToe, with dice",
		Summary: "TiqTaqToe, the quantum tic-tac-toe played with dice",
		Options: append([]game.Option{
			{
				Name: "level", Usage: "which moves and observations are allowed",
				Default: "2", Choices: []string{"1", "2", "3", "4", "5"},
				Title: "Level", Named: []game.NamedValue{
					{Value: "1", Title: "1: superposition"}, {Value: "2", Title: "2: entangling"},
					{Value: "3", Title: "3: cancelling"}, {Value: "4", Title: "4: two ways to read"},
					{Value: "5", Title: "5: reading in turns"},
				},
			},
			{Name: "board", Usage: "rows x columns, up to 16 squares", Default: "3x3", Title: "Board", SetsUp: true},
			{Name: "line", Usage: "how many in a row win", Default: "3", Title: "In a row"},
			objective.Option("X to win, O to stop X"),
			{
				Name: "odds", Usage: "a half-cancel's odds, from physics or as rolled (Level 3 up)",
				Default: "born", Choices: []string{"born", "dice"},
				Title: "Odds of a half-cancel",
				Named: []game.NamedValue{{Value: "born", Title: "From physics"}, {Value: "dice", Title: "As the dice roll"}},
				Needs: map[string][]string{"level": {"3", "4", "5"}}, Reading: true,
			},
			{
				Name: "observer", Usage: "who chooses first in an observation (Levels 4 and 5)",
				Default: "next", Choices: []string{"next", "last"},
				Title: "Who reads first",
				Named: []game.NamedValue{{Value: "next", Title: "Who moves next"}, {Value: "last", Title: "Who moved last"}},
				Needs: map[string][]string{"level": {"4", "5"}}, Reading: true,
			},
		}, houseOptions()...),
		New: newGame,
	}
}

// variant implements game.Game.
type variant struct {
	*rules.Rules

	// The reference solver keeps its memo between calls.
	reference  func() *reference.Solver
	plainRules reference.Rules
}

func newGame(options map[string]string, _ int) (game.Game, error) {
	rows, cols, err := parseBoard(options["board"])
	if err != nil {
		return nil, err
	}
	longest := max(rows, cols)
	line, err := strconv.Atoi(options["line"])
	if err != nil || line < 2 {
		return nil, fmt.Errorf("--line %q is not a whole number from 2 to %d", options["line"], longest)
	}
	if line > longest {
		return nil, fmt.Errorf("a line of %d does not fit on %dx%d: pass --line %d, or a larger --board",
			line, rows, cols, longest)
	}
	level, err := strconv.Atoi(options["level"])
	if err != nil {
		return nil, fmt.Errorf("--level: %w", err)
	}
	house, err := readHouse(options, level, rows*cols)
	if err != nil {
		return nil, err
	}
	options["board"], options["line"] = fmt.Sprintf("%dx%d", rows, cols), strconv.Itoa(line)
	v := &variant{
		Rules: rules.New(rules.Options{
			Level: level, Rows: rows, Cols: cols, Line: line, Objective: rules.Objective(options["objective"]),
			Dice: options["odds"] == "dice", LastObserves: options["observer"] == "last", House: house,
		}),
		plainRules: reference.Rules{
			Level: level, Rows: rows, Cols: cols, Line: line,
			Objective: options["objective"], Odds: options["odds"], Observer: options["observer"],
			BothLines: options["both-lines"], EarlyWin: options["early-win"],
			Observed: options["observed"], Choose: options["choose"],
		},
	}
	v.reference = sync.OnceValue(func() *reference.Solver { return reference.New(v.plainRules) })
	return v, nil
}

func parseBoard(text string) (rows, cols int, err error) {
	shape := grid.ReadShape(text)
	rows, cols = shape.Rows, shape.Cols
	switch {
	case rows < 1 || cols < 1:
		return 0, 0, fmt.Errorf("--board %q is not rows x columns: write it like 3x4", text)
	case max(rows, cols) > rules.MaxSquares || rows*cols > rules.MaxSquares || rows*cols < 2:
		return 0, 0, fmt.Errorf("--board %dx%d is outside the limits: choose one of 2 to %d squares, such as 3x4 or 4x4",
			rows, cols, rules.MaxSquares)
	}
	return rows, cols, nil
}

func (v *variant) Start() game.Position { return v.Rules.Start() }

func (v *variant) NewSolver(config game.SolverConfig) (game.Solver, error) {
	solver, err := tuned.New(v.Rules, config)
	if err != nil {
		return nil, err
	}
	return solver, nil
}

// NeedOfLayers is as game.Layered describes. From Level 3 on, the search of a large round
// meets nearly every twin, unless it is past its first move.
func (v *variant) NeedOfLayers(position game.Position) game.LayerNeed {
	const leastForStored, leastForAll = 8, 10 // Squares in the round.
	if v.Level < rules.CancelLevel || v.All.Count() < leastForAll {
		return game.NoLayers
	}
	p := position.(*rules.Position)
	size := (v.All &^ p.Known.Taken()).Count()
	early := p.Stage == rules.Moving && (len(p.Pieces) == 0 || len(p.Pieces) == 1 && p.Turn != p.Pieces[0].Owner)
	switch {
	case p.Stage == rules.Over:
		return game.NoLayers
	case early && size >= leastForAll:
		return game.AllLayers
	case size+len(p.Items) >= leastForStored:
		return game.StoredLayers
	default:
		return game.NoLayers
	}
}

func (v *variant) Layers(ctx context.Context, p game.Position) ([]game.Layer, error) {
	return tuned.Layers(ctx, v.Rules, p.(*rules.Position))
}

func (v *variant) Starts(p game.Position) iter.Seq[string] {
	return tuned.Starts(v.Rules, p.(*rules.Position))
}

func (v *variant) SizeOnLayers(p game.Position) float64 { return p.(*rules.Position).SizeOnLayers() }
