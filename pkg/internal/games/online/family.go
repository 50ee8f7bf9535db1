// Package online joins the rules and the two solvers of TiqTaqToe's online edition to the engine.
package online

import (
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/tuned"
)

// Family is --game online.
func Family() game.Family {
	return game.Family{
		Name:  "online",
		Title: "TiqTaqToe, online edition",
		Summary: "TiqTaqToe as it is played on the web and in its tournament. " +
			"Chris Chalkias published a solution of quantumness 1 and 2",
		Options: []game.Option{
			{
				Name: "quantumness", Usage: "which moves are allowed", Default: "2", Choices: []string{"0", "1", "2", "3"},
				Refused: map[string]string{
					"4": "is not solved, because its phase moves can repeat a position for ever and break the board's symmetry",
				},
				Title: "Quantumness", Named: []game.NamedValue{
					{Value: "0", Title: "0: classical"}, {Value: "1", Title: "1: splits"},
					{Value: "2", Title: "2: entangling"}, {Value: "3", Title: "3: entangling with splits"},
				},
			},
			{
				Name: "decoherence", Usage: "after how many moves a mark is measured, or 0 for never",
				Default: "0", Choices: []string{"0", "1", "2", "3"},
				Title: "Decoherence", Named: []game.NamedValue{
					{Value: "0", Title: "Off"}, {Value: "1", Title: "After 1 move"},
					{Value: "2", Title: "After 2 moves"}, {Value: "3", Title: "After 3 moves"},
				},
			},
			{
				Name: "manual", Usage: "whether a player may measure as a move", Default: "on", Choices: []string{"on", "off"},
				Title: "Manual measurement", Named: []game.NamedValue{{Value: "on", Title: "On"}, {Value: "off", Title: "Off"}},
			},
		},
		New: newGame,
	}
}

// variant implements game.Game.
type variant struct {
	*rules.Rules

	// The reference solver keeps its memo between calls.
	reference *reference.Solver
}

func newGame(options map[string]string, _ int) (game.Game, error) {
	digit := func(name string) int { return int(options[name][0] - '0') } // Each is one of its Choices.
	settings := rules.Settings{
		Quantumness: digit("quantumness"), Decoherence: digit("decoherence"), Manual: options["manual"] == "on",
	}
	plain := reference.NewSolver(reference.Rules(settings), crosscheck.LeastMemory)
	return &variant{Rules: rules.New(settings), reference: plain}, nil
}

// RulesOf returns the rules of a game of this family.
func RulesOf(g game.Game) *rules.Rules { return g.(*variant).Rules }

func (v *variant) Start() game.Position { return v.Rules.Start() }

func (v *variant) NewSolver(config game.SolverConfig) (game.Solver, error) {
	solver, err := tuned.New(v.Rules, config)
	if err != nil {
		return nil, err
	}
	return solver, nil
}
