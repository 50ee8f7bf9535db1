// Package goff is Allan Goff's quantum tic-tac-toe.
package goff

import (
	"context"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/goff/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/zerosum"
)

const (
	rulesVersion    = 2
	bothLinesOption = "both-lines"
)

// The kinds of move.
const (
	quantumKind   = "quantum"
	collapseKind  = "collapse"
	classicalKind = "classical"
)

var players = [2]string{"X", "O"}

// Family is --game goff.
func Family() game.Family {
	return game.Family{
		Name:    "goff",
		Title:   "Goff's quantum tic-tac-toe",
		Summary: "Allan Goff's quantum tic-tac-toe",
		Options: []game.Option{{
			Name:    bothLinesOption,
			Usage:   "who wins when both players have a line",
			Default: "earlier",
			Choices: []string{"earlier", "draw"},
			Title:   "If both have a line",
			Named: []game.NamedValue{
				{Value: "earlier", Title: "The earlier line wins"}, {Value: "draw", Title: "It is a draw"},
			},
		}},
		New: func(options map[string]string, _ int) (game.Game, error) {
			return rules{bothDraw: options[bothLinesOption] == "draw"}, nil
		},
	}
}

type rules struct {
	zerosum.Order
	bothDraw bool
}

func (r rules) About() game.About {
	option, title, both := "earlier", "Goff's quantum tic-tac-toe", "when both have one, the earlier line wins by 1/2"
	if r.bothDraw {
		option, title, both = "draw", title+", both lines a draw", "when both have one, it is a draw"
	}
	return game.About{
		Title:        title,
		Players:      players,
		Rules:        map[string]any{"both_lines": option},
		RulesVersion: rulesVersion,
		Objective:    "X plays for the highest margin of points and O for the lowest: a line is a point, and " + both + ".",
		Scored:       true,
		Scores:       margins,
		Guide:        r.guide(),
		Interludes:   []string{collapseKind},
		MoveKinds: []game.MoveKind{
			{
				ID: quantumKind, Name: "Quantum move", Example: "1-9", Unordered: true,
				Help: "Put a small mark with the move's number on each of two squares that hold no classical mark. " +
					"One of the two will become real.",
				Click: "Click two squares, to put a small mark on each.",
			},
			{
				ID: collapseKind, Name: "Collapse", Example: "@9",
				Help: "When a move closes a cycle of small marks, " +
					"the other player picks the square on which it becomes classical. " +
					"That pushes every small mark there to its other square, and so on. The same player then moves.",
				Click: "Click the square on which the last mark becomes real.",
			},
			{
				ID: classicalKind, Name: "Last square", Example: "5",
				Help:  "When one square is left, X puts a classical mark on it.",
				Click: "Click it.",
			},
		},
	}
}

func (r rules) guide() []string {
	both := "One collapse can give both players a line. " +
		"Then the line whose last mark has the lower number is the earlier, and earns 1 point. " +
		"The other earns 1/2, so the owner of the earlier line wins by 1/2 (the setting “both lines earlier”)."
	if r.bothDraw {
		both = "One collapse can give both players a line, and that is a draw (the setting “both lines draw”)."
	}
	return []string{
		"Allan Goff's game is a kind of tic-tac-toe in which each move marks two squares, " +
			"and only later turns out to be on one of them. " +
			"X and O take turns, X first, and three in a row win. There is no chance.",
		"Squares are numbered from 1, row by row, and each mark bears the number of its move: x1, o2, x3. " +
			"Such small marks can share a square. " +
			"They form a cycle when they lead from square to square back to the start, as 1-2, 2-3 and 1-3 do. " +
			"The cycle then collapses, and each of its moves becomes one classical mark, written X1 or O2. " +
			"Only classical marks make lines.",
		"A line is worth 1 point, and a result is X's points less O's. " +
			"A second line of X's earns 1/2, or 1 if move 9 is on the square that the two share. " + both,
	}
}

func (r rules) Start() game.Position { return &position{state: emptyState(), bothDraw: r.bothDraw} }

func (r rules) NewSolver(config game.SolverConfig) (game.Solver, error) {
	return zerosum.NewSolver(zerosum.Design{
		Scores:       margins,
		LongestKey:   keyBytes,
		BytesPerNode: 8,
		ThreadBytes:  16 << 10,
		NewSearch:    func(t *zerosum.Thread) zerosum.Search { return &search{Thread: t, bothDraw: r.bothDraw} },
	}, r.Start(), config)
}

func (r rules) Reference(ctx context.Context, moves []string) (game.Value, error) {
	return crosscheck.Value(ctx, reference.New(r.bothDraw, 256<<20), moves)
}

func (r rules) NewReference(config game.SolverConfig) (crosscheck.Solver, error) {
	return reference.New(r.bothDraw, config.Memory), nil
}
