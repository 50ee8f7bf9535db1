package command

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// leastToVerify holds the program, a queue and the smallest memo of a reference solver.
const leastToVerify = 64 << 20

var errUnconfirmed = errors.New("the check is not finished: a larger --budget covers more, and --all everything")

// verification is the JSON output of verify.
type verification struct {
	Game     string           `json:"game"`
	Rules    map[string]any   `json:"rules"`
	Position string           `json:"position"`
	OK       bool             `json:"ok"`
	Complete bool             `json:"complete"`
	Coverage verify.Coverage  `json:"coverage"`
	Shared   string           `json:"shared,omitempty"`
	Seed     uint64           `json:"seed"`
	Seconds  float64          `json:"seconds"`
	Error    string           `json:"error,omitempty"`
	Mismatch *verify.Mismatch `json:"mismatch,omitempty"`
}

func (a *App) verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [ID]",
		Short: "Check a stored solve with the reference solver",
		Long: `Derive a stored answer again from its ledger, and solve its positions again with
the reference solver, which shares no search with the solve. It says how much it
covered, and exits with 0 only if that is everything, and otherwise with 3. On a
mismatch it names the position and exits with 1, and no command uses the solve.
The next run goes on with an unfinished check, and makes a finished one again.`,
		Example: examples(
			"verify --level 3 --all", "every stored result",
			"verify --level 5 --all --listen 127.0.0.1:4222", "the same, on the workers of a cluster",
			"verify --board 3x4 --objective score --budget 5m", "as much as five minutes allow",
		),
		Args: optionalID,
	}
	var config verify.Config
	cmd.Flags().DurationVar(&config.Budget, "budget", 10*time.Second,
		"the `time` to spend on the sample, such as 30s or 5m")
	cmd.Flags().Uint64Var(&config.Seed, "seed", 1, "the `number` that chooses the sample")
	all := cmd.Flags().Bool("all", false, "check every stored result with the reference solver, however long it takes")
	cmd.Flags().BoolVar(&config.Afresh, "afresh", false, "forget what earlier runs have confirmed")
	choice := a.addGameFlags(cmd)
	cluster := addClusterFlags(cmd, ", for the workers of --all")
	// A variable that is set for other commands must not send a check away.
	withoutEnv(cmd, "listen", "nats")
	run := addRunFlags(cmd, "state", "threads", "memory", "min-free-disk", "memo-disk", "json", "quiet")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch flags := cmd.Flags(); {
		case config.Budget <= 0:
			return game.BadInput("--budget %v leaves no time: give one such as 30s, or --all for no limit", config.Budget)
		case *all && flags.Changed("budget"):
			return game.BadInput("--all takes as long as it must: leave out --budget or --all")
		case !*all && (flags.Changed("listen") || flags.Changed("nats")):
			return game.BadInput("only --all runs on a cluster: add it, or leave out --listen and --nats")
		case run.memory < leastToVerify:
			return game.BadInput("--memory %s is too small: pass at least --memory %dMiB",
				words.Bytes(run.memory), leastToVerify>>20)
		case !flags.Changed("listen") && !flags.Changed("nats"):
			cluster = nil
		default:
			if err := cluster.check(cmd); err != nil {
				return err
			}
		}
		solve, err := a.loadAnswered(choice, run, args, solves.OpenToCheck)
		// A damaged ledger is a finding, which goes into the JSON too.
		if solve.problem.Game == nil || errors.As(err, new(*game.InputError)) {
			return err
		}
		if config.Afresh {
			if err := tidyChecks(solve.state, solve.problem.ID(), false); err != nil {
				return err
			}
		}
		config.Threads, config.Memory, config.Meter = run.threads, run.memory, progress.New(a.Stderr, run.quiet)
		if *all {
			config.Queue = a.checkQueue(run, cluster, config.Meter)
		}
		start, about := time.Now(), solve.problem.Game.About()
		var covered verify.Coverage
		if err == nil {
			covered, err = verify.Check(cmd.Context(), solve.toVerify(), config)
		}
		if covered.Complete() && covered.Recorded {
			err = errors.Join(err, tidyChecks(solve.state, solve.problem.ID(), false))
		}
		v := verification{
			Game: solve.problem.Spec.Game, Rules: about.Rules, Position: strings.Join(solve.problem.Spec.Moves, " "),
			OK: err == nil, Complete: err == nil && covered.Complete(), Coverage: covered,
			Seed: config.Seed, Seconds: time.Since(start).Seconds(),
		}
		if sharer, ok := solve.problem.Game.(crosscheck.Sharer); ok {
			v.Shared = sharer.Shared()
		}
		switch {
		case cmd.Context().Err() != nil && errors.Is(err, context.Canceled):
			return interrupted("The reference solver has confirmed %v. The same command goes on from there", covered.Tally)
		case err != nil && (!run.json || errors.As(err, new(*game.InputError))):
			return err
		case err != nil:
			v.Error = err.Error()
			v.Mismatch, _ = errors.AsType[*verify.Mismatch](err)
		}
		err = errors.Join(err, a.print(run, v, func(style terminal.Style) string { return v.text(style, about.Title) }))
		if err == nil && !v.Complete {
			return errUnconfirmed
		}
		return err
	}
	return cmd
}

func (f finishedSolve) toVerify() verify.Solve {
	return verify.Solve{State: f.state, Problem: f.problem, Stored: f.stored, Answer: f.solution}
}

func (v verification) text(style terminal.Style, title string) string {
	c := v.Coverage
	verdict := "confirmed in full."
	resultsLeft := c.ByReference < c.Results
	if resultsLeft {
		verdict = fmt.Sprintf("only %s of %s confirmed.", words.Whole(c.ByReference), words.Count(c.Results, "stored result"))
	} else if !v.Complete {
		verdict = "not confirmed in full."
	}
	lines := []string{style.Bold(words.After(title, v.Position)) + ": " + verdict}
	if c.ByReference > 0 {
		lines = append(lines, "The reference solver has confirmed "+c.Tally.String()+".")
	}
	if c.Earlier > 0 {
		lines = append(lines, fmt.Sprintf("Earlier runs had solved %s of those; --afresh solves them again.",
			words.Whole(c.Earlier)))
	}
	lines = append(lines, "The answer follows from the ledger's tasks, and no mismatch was found.")
	if v.Shared != "" {
		lines = append(lines, "The reference solver is a plain search that shares only "+v.Shared+" with the solve. "+
			"So this checks the search and what is stored, and cannot show that the rules are those that were meant.")
	}
	if resultsLeft {
		lines = append(lines,
			fmt.Sprintf("Of the other results, %s came out the same in a new run of the tuned search, "+
				"which checks the store but not the search, and %s were not checked.",
				words.Whole(c.ByTuned), words.Whole(c.Results-c.ByReference-c.ByTuned)))
		if c.Below > 0 {
			lines = append(lines, fmt.Sprintf(
				"The two solvers agree on %s below them, reached by random play, the earliest after %s. "+
					"That checks the search but not the store.",
				words.Count(c.Below, "smaller position"), words.Count(c.BelowEarliest, "move")))
		}
	}
	if !c.Recorded {
		lines = append(lines, "This is not recorded, as the state directory cannot be written.")
	}
	lines = append(lines, style.Faint(fmt.Sprintf("Seed %d, %s.", v.Seed, words.Duration(v.Seconds))))
	for i, line := range lines {
		lines[i] = terminal.Paragraph(line)
	}
	return strings.Join(lines, "")
}
