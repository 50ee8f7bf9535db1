// Package referee plays seeded games of TiqTaqToe's online edition against a bot, by
// the tournament's protocol, and judges each of the bot's moves by the solution.
package referee

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/tuned"
)

// roundsInMatch are started by X and O in turn.
const roundsInMatch = 3

// Config says which games to play.
type Config struct {
	URL   *url.URL
	Rules *rules.Rules
	Games int
	Seed  uint64
	// Starts has whether the bot moves first, for each game in turn. It is repeated.
	Starts []bool
	// Perfect makes the bot's opponent pick at random from its best moves, not from all.
	Perfect  bool
	MoveTime time.Duration
	Memory   int64
	// Played, if set, is told how many games are over.
	Played func(games int)
}

type referee struct {
	Config
	plain  reference.Rules
	player tuned.Player
	client *client
	report *Report
}

// Run plays the games, one at a time. With an error, the report has those that were finished.
func Run(ctx context.Context, config Config) (*Report, error) {
	r := referee{
		Config: config, plain: reference.Rules(config.Rules.Settings),
		client: &client{url: config.URL, moveTime: config.MoveTime}, report: newReport(config),
	}
	defer r.client.transport.CloseIdleConnections()
	var err error
	if r.player, err = tuned.NewPlayer(config.Rules, game.SolverConfig{Memory: config.Memory}); err != nil {
		return r.report, err
	}
	defer r.player.Close()
	for index := range config.Games {
		g := round{
			referee: &r, number: index + 1, random: rand.New(rand.NewPCG(config.Seed, uint64(index))),
			state: reference.Start(), position: config.Rules.Start(),
		}
		if !config.Starts[index%len(config.Starts)] {
			g.bot = rules.O
		}
		if err := g.play(ctx); err != nil {
			return r.report, err
		}
		r.report.add(&g)
		if config.Played != nil {
			config.Played(g.number)
		}
	}
	return r.report, nil
}

// round is one game, which X starts. The amplitudes decide it, and the position is for the search.
type round struct {
	*referee
	number   int
	random   *rand.Rand
	bot      game.Player
	state    reference.State
	position *rules.Position
	moves    []string

	answers  int
	slowest  time.Duration
	mistakes []Mistake
	forfeit  *Forfeit
}

func (g *round) play(ctx context.Context) (err error) {
	for _, over := g.state.Result(); !over; _, over = g.state.Result() {
		var m reference.Move
		if g.position.Turn == g.bot {
			m, err = g.botsMove(ctx)
		} else {
			m, err = g.opponentsMove(ctx)
		}
		if err != nil || g.forfeit != nil {
			return err
		}
		if err := g.make(ctx, m); err != nil {
			return err
		}
	}
	return nil
}

func (g *round) botsMove(ctx context.Context) (reference.Move, error) {
	match, inMatch := (g.number-1)/roundsInMatch+1, (g.number-1)%roundsInMatch+1
	request := NewRequest(g.plain, &g.state, inMatch%2 == 0)
	request.GameID, request.RoundID = fmt.Sprintf("tiqtaq-%d-%d", g.Seed, match), fmt.Sprint("round-", inMatch)
	start := time.Now()
	m, err := g.client.ask(ctx, request)
	isFirst := g.number == 1 && g.answers == 0 && ctx.Err() == nil
	if dial, ok := errors.AsType[*net.OpError](err); isFirst && ok && dial.Op == "dial" && !dial.Timeout() {
		return reference.Move{}, fmt.Errorf("no bot answers at %s (%w): start it first, or correct --against",
			g.URL.Redacted(), dial.Err)
	}
	if err != nil {
		g.forfeit = &Forfeit{g.place(), err.Error()}
	} else {
		g.answers, g.slowest = g.answers+1, max(g.slowest, time.Since(start))
	}
	return reference.Move(m), ctx.Err()
}

func (g *round) opponentsMove(ctx context.Context) (_ reference.Move, err error) {
	moves := g.Rules.Listed(&g.position.State)
	if g.Perfect {
		if moves, err = g.player.Best(ctx, &g.position.State, moves); err != nil {
			return reference.Move{}, err
		}
	}
	m := moves[g.random.IntN(len(moves))]
	return reference.Move{A: int(min(m.A, m.B)), B: int(max(m.A, m.B)), Measure: m.Kind == rules.Measure}, nil
}

// make plays a legal move and draws its outcome.
func (g *round) make(ctx context.Context, m reference.Move) error {
	before := g.position
	if err := g.follow(m.String()); err != nil {
		return err
	}
	if before.Turn == g.bot {
		if err := g.judge(ctx, before); err != nil {
			return err
		}
	}
	ends, roll := g.plain.Play(&g.state, m), g.random.Float64()
	for _, end := range ends {
		g.state = end.State
		roll -= end.Chance
		if roll < 0 {
			break
		}
	}
	if len(ends) == 1 {
		return nil
	}
	return g.follow(g.state.Token())
}

func (g *round) follow(name string) error {
	move, err := g.position.Play(name)
	if err != nil {
		return fmt.Errorf("the two sets of rules disagree on %s after %q: %w", name, strings.Join(g.moves, " "), err)
	}
	g.position = move.Next.(*rules.Position)
	g.moves = append(g.moves, name)
	return nil
}

// judge notes the bot's last move if it gave up any points.
func (g *round) judge(ctx context.Context, before *rules.Position) error {
	had, err := g.player.Points(ctx, &before.State, g.bot)
	if err != nil {
		return err
	}
	has, err := g.player.Points(ctx, &g.position.State, g.bot)
	if err != nil || has.Equal(had) {
		return err
	}
	best, err := g.player.Best(ctx, &before.State, g.Rules.Listed(&before.State))
	if err != nil {
		return err
	}
	last := len(g.moves) - 1
	g.mistakes = append(g.mistakes, Mistake{
		Place: Place{g.number, strings.Join(g.moves[:last], " ")}, Played: g.moves[last], Best: best[0].String(),
		Cost: had.Sub(has).Float(), ExactCost: had.Sub(has).String(),
	})
	return nil
}

func (g *round) place() Place { return Place{g.number, strings.Join(g.moves, " ")} }
