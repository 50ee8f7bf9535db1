package chance

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/objective"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/playout"
)

// The kinds of move.
const (
	moveKind    = "move"
	outcomeKind = "outcome"
)

// Family returns a game as the value name of --game. It has the given options as flags, and --objective.
//
// open makes the rules. It receives a value for every option, which it may
// rewrite to one spelling, and its error is shown to the user as bad input.
func Family[S any](
	name, summary string, options []game.Option, open func(options map[string]string) (Rules[S], error),
) game.Family {
	goal := objective.Option("The first player to win, the second to stop that")
	var surveyed sync.Map // By options, as the explorer opens the game for each request.
	return game.Family{
		Name:    name,
		Summary: summary,
		Options: append(slices.Clone(options), goal),
		New: func(options map[string]string, _ int) (_ game.Game, err error) {
			defer playout.Catch(&err, func() error { return fmt.Errorf("--game %s cannot be opened", name) })
			rules, err := open(options)
			if err != nil {
				return nil, err
			}
			id := fmt.Sprintf("%q", options)
			if g, ok := surveyed.Load(id); ok {
				return g.(game.Game), nil
			}
			g := &ownGame[S]{Objective: objective.Objective(options[goal.Name]), rules: rules}
			g.describe(name, summary, options)
			if err := g.survey(); err != nil {
				return nil, err
			}
			surveyed.Store(id, g)
			return g, nil
		},
	}
}

// ownGame implements game.Game.
type ownGame[S any] struct {
	objective.Objective
	rules Rules[S]
	about game.About
	start *position[S]
	// sizes are by the number of moves from the start.
	sizes []float64
}

func (g *ownGame[S]) About() game.About    { return g.about }
func (g *ownGame[S]) Start() game.Position { return g.start }

func (g *ownGame[S]) describe(name, summary string, options map[string]string) {
	own := g.rules.About()
	players := [2]string{cmp.Or(own.Players[0], "X"), cmp.Or(own.Players[1], "O")}
	g.about = game.About{
		Title:        cmp.Or(own.Title, name),
		Players:      players,
		Rules:        map[string]any{},
		RulesVersion: own.RulesVersion,
		Objective:    g.Sentence(players),
		Linear:       true,
		Guide:        []string{cmp.Or(own.Intro, summary)},
		MoveKinds: []game.MoveKind{
			{ID: moveKind, Name: "Move", Help: cmp.Or(own.MoveHelp, "The mover chooses."), Unordered: own.AnyOrder},
			{ID: outcomeKind, Name: "Outcome", Help: cmp.Or(own.ChanceHelp, "Chance decides.")},
		},
	}
	for option, value := range options {
		field := strings.ReplaceAll(option, "-", "_")
		g.about.Rules[field] = value
		if number, err := strconv.Atoi(value); err == nil {
			g.about.Rules[field] = number
		}
	}
}
