package command

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/net/netutil"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/bot"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/protocol"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/referee"
)

const (
	botAddress = "127.0.0.1:8000"
	// botPolish keeps a cold answer under a second.
	botPolish = 800 * time.Millisecond
	// connectionBytes is the memory of a connection that is idle, or waits for its turn.
	connectionBytes = 32 << 10
)

// botStarts has, for each value of --as, whether the bot moves first in each game in turn.
var botStarts = map[string][]bool{"first": {true}, "second": {false}, "both": {true, false}}

// refereeFlags are those of bot that mean something only with --against.
type refereeFlags struct {
	url, side, opponent string
	config              referee.Config
	choice              *gameFlags
}

func (a *App) botCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bot",
		Short: "Play the online edition's tournament perfectly, or referee your own bot",
		Long: `Serve a perfect player for the tournament of TiqTaqToe's online edition, by
default on ` + botAddress + `. It answers POST /move and GET /health, takes the
settings from each request, and needs no solve beforehand.

With --against it is the referee instead. It plays seeded games against the bot
at that URL, and reports its score, its forfeits and its mistakes.`,
		Example: examples(
			"bot", "answer at http://"+botAddress+"/move",
			"bot --http 0.0.0.0:8000", "let other machines in",
			"bot --against http://"+botAddress+"/move", "test a bot in 100 games against random play",
			"bot --against http://"+botAddress+"/move --opponent perfect --quantumness 3",
			"against perfect play, under other rules",
		),
	}
	run := addRunFlags(cmd, "http", "memory", "quiet")
	f := refereeFlags{config: referee.Config{Games: 100}}
	cmd.Flags().StringVar(&f.url, "against", "", "referee the bot at this `URL`. The flags below go with it")
	cmd.Flags().Var(wholeNumber{&f.config.Games, 1, maxSelfPlayGames}, "games", "how many games to play")
	cmd.Flags().StringVar(&f.side, "as", "both", "the bot's `side`: first, second, or both in turn")
	offer(cmd, "as", "first", "second", "both")
	cmd.Flags().StringVar(&f.opponent, "opponent", "random", "the `player` that it meets: random or perfect")
	offer(cmd, "opponent", "random", "perfect")
	cmd.Flags().DurationVar(&f.config.MoveTime, "move-time", protocol.UsualMoveTime*time.Second,
		"the `time` after which it forfeits")
	cmd.Flags().Uint64Var(&f.config.Seed, "seed", 0, "repeat the same games with the same `number` (default: a new one)")
	f.choice = (&App{Games: game.Registry{online.Family()}}).addGameFlags(cmd)
	cmd.Flag("game").Hidden, cmd.Flag("moves").Hidden = true, true
	cmd.Flags().BoolVar(&run.json, "json", false, "write the report as JSON")
	fromEnv(cmd, "json")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		problem, err := f.choice.open()
		switch {
		case cmd.Flags().Changed("moves"):
			return game.BadInput("a tournament's games start from the empty board: leave out --moves")
		case cmd.Flags().Changed("against") && cmd.Flags().Changed("http"):
			return game.BadInput("--against referees a bot and --http serves one: run them as two commands")
		case cmd.Flags().Changed("against") && err == nil:
			return a.refereeBot(cmd, problem, &f, run)
		}
		refereeing := []string{"games", "as", "opponent", "move-time", "seed", "quantumness", "decoherence", "manual", "json"}
		for _, name := range refereeing {
			if cmd.Flags().Changed(name) && !cmd.Flags().Changed("against") {
				return game.BadInput("--%s goes with --against URL. "+
					"To serve a bot leave it out, since each request brings its own settings", name)
			}
		}
		if err != nil {
			return err
		}
		return a.serveBot(cmd, run)
	}
	return cmd
}

func (a *App) serveBot(cmd *cobra.Command, run *runFlags) error {
	// The bot is not closed: a search may outlive its connection, and the process ends here.
	shares := budget.Server.Split(run.memory)
	player, err := bot.New(bot.Config{
		Memory: shares.Search, RequestMemory: shares.Answers, Polish: botPolish, Log: newLogger(a.Stderr, run.quiet),
	})
	if err != nil {
		return budget.Server.Explain(err)
	}
	listener, err := listenHTTP(cmp.Or(run.http, botAddress))
	if err != nil {
		return err
	}
	// With every P searching, a deadline would wait for the scheduler.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), bot.MaxSearches+1))
	fmt.Fprintf(a.Stdout, "The bot is at %s/move (Ctrl-C stops it)\n", localURL(listener))
	server := newHTTPServer(nil, bot.MaxThinking)
	server.Handler = player // It reads each body itself, once it has the memory for it.
	// A bot keeps no values, so their share is for its connections.
	return serveUntilDone(cmd.Context(), netutil.LimitListener(listener, int(shares.Kept/connectionBytes)), server)
}

func (a *App) refereeBot(cmd *cobra.Command, problem game.Problem, f *refereeFlags, run *runFlags) (err error) {
	config := f.config
	config.Rules, config.Memory = online.RulesOf(problem.Game), budget.Query.Split(run.memory).Search
	config.Starts, config.Perfect = botStarts[strings.ToLower(f.side)], strings.EqualFold(f.opponent, "perfect")
	config.URL, err = referee.ParseURL(f.url)
	switch {
	case err != nil:
		return err
	case config.Starts == nil:
		return game.BadInput("--as %q is not known: choose from first, second, both", f.side)
	case !config.Perfect && !strings.EqualFold(f.opponent, "random"):
		return game.BadInput("--opponent %q is not known: choose from random, perfect", f.opponent)
	case config.MoveTime <= 0:
		return game.BadInput("--move-time %v is no time: give one such as 5s", config.MoveTime)
	}
	if !cmd.Flags().Changed("seed") {
		config.Seed = rand.Uint64N(1_000_000)
	}
	meter, start := progress.New(a.Stderr, run.quiet), time.Now()
	config.Played = func(games int) { meter.Show(progress.Of(games, config.Games, "games", start)) }
	report, err := referee.Run(cmd.Context(), config)
	meter.Clear()
	if err != nil && (cmd.Context().Err() == nil || report.Games == 0) {
		return budget.Query.Explain(err)
	} else if err != nil {
		err = interrupted("The report covers the first %s", words.Count(report.Games, "game"))
	}
	about := problem.Game.About()
	document := struct {
		Game  string         `json:"game"`
		Rules map[string]any `json:"rules"`
		*referee.Report
	}{problem.Spec.Game, about.Rules, report}
	text := func(style terminal.Style) string { return report.Text(style, about.Title) }
	return errors.Join(err, a.print(run, document, text))
}
