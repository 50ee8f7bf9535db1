package quantum

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/zerosum"
	"github.com/tiqtaq/tiqtaq/pkg/quantum/internal/reference"
)

const (
	turnsOption = "turns"
	// constructionVersion is to this package what About.RulesVersion is to a base game.
	constructionVersion = 1
)

// The kinds of move.
const (
	quantumKind  = "quantum"
	singleKind   = "single"
	collapseKind = "collapse"
)

// Family returns the quantum version of a base game, as the value name of
// --game. It has the given options as flags, and --turns.
//
// open makes the base game. It receives a value for every option, which it may
// rewrite to one spelling, and its error is shown to the user as bad input.
func Family[S any](
	name, summary string, options []game.Option, open func(options map[string]string) (Base[S], error),
) game.Family {
	return game.Family{
		Name:    name,
		Title:   strings.ReplaceAll(name, "-", " "),
		Summary: summary,
		Options: append(slices.Clone(options), game.Option{
			Name: turnsOption, Usage: "ask who forces a win within this many `turns` after --moves", Title: "Turns to search",
		}),
		New: func(options map[string]string, played int) (game.Game, error) {
			base, err := open(options)
			if err != nil {
				return nil, err
			}
			q := &quantumGame[S]{base: base, about: base.About(), options: options, played: played}
			if symmetric, ok := base.(Symmetric[S]); ok {
				q.symmetries = symmetric.Symmetries()
			}
			if text := options[turnsOption]; text != "" {
				if q.turns, err = strconv.Atoi(text); err != nil || q.turns < 1 || q.turns > MaxTurns {
					return nil, fmt.Errorf("--turns %q is not a whole number from 1 to %d", text, MaxTurns)
				}
				options[turnsOption] = strconv.Itoa(q.turns)
			}
			return q, nil
		},
	}
}

type quantumGame[S any] struct {
	zerosum.Order
	base       Base[S]
	about      About
	symmetries []func(S) S
	options    map[string]string
	// The horizon lies turns after the first played moves, unless turns is 0.
	played, turns int
}

func (q *quantumGame[S]) About() game.About {
	objective := "Each player plays to win in every world, and failing that for a draw."
	if q.turns > 0 {
		objective = "Each player plays to win in every world within the turns given, counting both players' turns; " +
			"0 means drawn or undecided."
	}
	return game.About{
		Title:        "Quantum " + q.about.Title,
		Players:      q.about.Players,
		Rules:        q.rules(),
		RulesVersion: 1000*constructionVersion + q.about.RulesVersion,
		Objective:    objective,
		OwnReading: `The two kinds of turn are from xigoi's "Quantum Games"; ` +
			"the rest of the construction is this project's own.",
		Scored:     true,
		Scores:     scores,
		Horizon:    q.turns,
		Unsolvable: q.unsolvable(),
		Guide:      q.guide(),
		MoveKinds:  q.moveKinds(),
	}
}

var scores = []exact.Number{exact.Int(-1), {}, exact.Int(1)}

func (q *quantumGame[S]) guide() []string {
	return []string{
		fmt.Sprintf("This is an ordinary game (%s) in which a turn plays two moves at once. "+
			"That splits the game into worlds, each of them an ordinary game, "+
			"and to win you must win in every world. %s moves first, and there is no chance.",
			q.about.Title, q.about.Players[game.First]),
		"The two moves of a turn are its options, and are written with a bar between them. " +
			"In place of moving, a player may collapse an earlier turn, " +
			"which keeps only the worlds of one of its options. " +
			"A score is +1 if " + q.about.Players[game.First] + " wins, -1 if " +
			q.about.Players[game.Second] + " wins, and otherwise 0.",
	}
}

// rules gives the options that are set, whole numbers as numbers.
func (q *quantumGame[S]) rules() map[string]any {
	rules := map[string]any{}
	for name, value := range q.options {
		if n, err := strconv.Atoi(value); err == nil {
			rules[name] = n
		} else if value != "" {
			rules[name] = value
		}
	}
	return rules
}

func (q *quantumGame[S]) unsolvable() error {
	if q.about.Endless && q.turns == 0 {
		return game.BadInput("play can go on for ever in this game, so solving it needs --turns: " +
			"pass --turns 3, say, to ask who forces a win within 3 turns")
	}
	return nil
}

func (q *quantumGame[S]) moveKinds() []game.MoveKind {
	examples := []string{"a", "b"}
	if start := q.base.Start(); q.base.Result(start) == Unfinished {
		moves := q.base.AppendMoves(nil, start, game.First)
		slices.Sort(moves)
		for i, m := range moves[max(0, len(moves)-2):] {
			examples[i] = q.name(m)
		}
	}
	return []game.MoveKind{
		{
			ID: quantumKind, Name: "Quantum move", Example: strings.Join(examples, "|"), Unordered: true,
			Help: strings.TrimSpace("Play two different moves at once. " +
				"Each world splits into one for each of the two that it allows, " +
				"and disappears if it allows neither. You win when you have won in every world. " + q.about.Help),
			OwnReading: "A finished world stays as it is, and survives the collapse of any later move.",
		},
		{
			ID: collapseKind, Name: "Collapse", Example: "@1:" + examples[0],
			Help: "Pick an earlier quantum move of either player, by its turn, and keep one of its two options. " +
				"The worlds of the other disappear.",
		},
		{
			ID: singleKind, Name: "Only move", Example: examples[0],
			Help: "When the unfinished worlds offer only one move between them, it is played alone.",
		},
	}
}

func (q *quantumGame[S]) name(m Move) string { return q.base.Notation(m).Name }

func (q *quantumGame[S]) NewSolver(config game.SolverConfig) (game.Solver, error) {
	if err := q.unsolvable(); err != nil {
		return nil, err
	}
	return zerosum.NewSolver(zerosum.Design{
		Scores:       scores,
		LongestKey:   zerosum.MaxKey,
		BytesPerNode: 64,
		ThreadBytes:  searchBytes[S](),
		NewSearch:    q.newSearch,
	}, q.Start(), config)
}

func (q *quantumGame[S]) Reference(ctx context.Context, moves []string) (game.Value, error) {
	solver, err := crosscheck.New(q, game.SolverConfig{})
	if err != nil {
		return game.Value{}, err
	}
	return crosscheck.Value(ctx, solver, moves)
}

func (q *quantumGame[S]) NewReference(config game.SolverConfig) (crosscheck.Solver, error) {
	if err := q.unsolvable(); err != nil {
		return nil, err
	}
	rules := reference.Rules[S, Move]{
		Start: q.base.Start(),
		Moves: func(s S, player int) []Move { return q.base.AppendMoves(nil, s, game.Player(player)) },
		Play:  func(s S, player int, m Move) S { return q.base.Play(s, game.Player(player), m) },
		Score: func(s S) (int, bool) {
			r := q.base.Result(s)
			return [...]int{FirstWins: 1, SecondWins: -1, Draw: 0}[r], r != Unfinished
		},
		Key:  func(s S) []byte { return q.base.AppendKey(nil, s) },
		Name: q.name,
	}
	if q.turns > 0 {
		rules.LastTurn = q.played + q.turns
	}
	return reference.New(rules, config.Memory), nil
}
