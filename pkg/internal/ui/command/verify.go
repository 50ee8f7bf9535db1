package command

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// verification is the JSON output of verify.
type verification struct {
	Game     string           `json:"game"`
	Rules    map[string]any   `json:"rules"`
	Position string           `json:"position"`
	OK       bool             `json:"ok"`
	Complete bool             `json:"complete"`
	Coverage verify.Coverage  `json:"coverage"`
	Seed     uint64           `json:"seed"`
	Seconds  float64          `json:"seconds"`
	Error    string           `json:"error,omitempty"`
	Mismatch *verify.Mismatch `json:"mismatch,omitempty"`
}

func (a *App) verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [ID]",
		Short: "Check a stored solve with the reference solver",
		Long: `Derive a stored answer again from its ledger, and solve a seeded sample of its
positions with the plain reference solver. It says how much it covered, and on
a mismatch names the position and exits with 1.`,
		Example: examples(
			"verify", "TiqTaqToe Level 2",
			"verify --level 3 --budget 5m --seed 7", "a larger sample, and another",
			"verify --game goff --all", "every stored result",
		),
		Args: optionalID,
	}
	var config verify.Config
	cmd.Flags().DurationVar(&config.Budget, "budget", 10*time.Second, "the `time` to spend on the sample, such as 30s or 5m")
	cmd.Flags().Uint64Var(&config.Seed, "seed", 1, "the `number` that chooses the sample")
	all := cmd.Flags().Bool("all", false, "check every stored result with the reference solver, however long it takes")
	choice := a.addGameFlags(cmd)
	run := addRunFlags(cmd, "state", "threads", "memory", "json", "quiet")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case config.Budget <= 0:
			return game.BadInput("--budget %v leaves no time: give one such as 30s, or --all for no limit", config.Budget)
		case *all && cmd.Flags().Changed("budget"):
			return game.BadInput("--all takes as long as it must: leave out --budget or --all")
		case *all:
			config.Budget = 0
		}
		solve, err := a.loadFinished(choice, run, args, true)
		// A damaged ledger is a finding, which goes into the JSON too.
		if solve.problem.Game == nil || errors.As(err, new(*game.InputError)) {
			return err
		}
		config.Threads, config.Memory, config.Meter = run.threads, run.memory, progress.New(a.Stderr, run.quiet)
		start, about := time.Now(), solve.problem.Game.About()
		var covered verify.Coverage
		if err == nil {
			covered, err = verify.Check(cmd.Context(), solve.problem, solve.stored, solve.solution, config)
		}
		v := verification{
			Game: solve.problem.Spec.Game, Rules: about.Rules, Position: strings.Join(solve.problem.Spec.Moves, " "),
			OK: err == nil, Complete: covered.Complete(), Coverage: covered, Seed: config.Seed, Seconds: time.Since(start).Seconds(),
		}
		switch {
		case cmd.Context().Err() != nil:
			return interrupted("The reference solver had confirmed %d of %s, with no mismatch", covered.ByReference, words.Count(covered.Results, "stored result"))
		case err != nil && !run.json:
			return err
		case err != nil:
			v.Error = err.Error()
			v.Mismatch, _ = errors.AsType[*verify.Mismatch](err)
		}
		return errors.Join(err, a.print(run, v, func(style terminal.Style) string { return v.text(style, about.Title) }))
	}
	return cmd
}

func (v verification) text(style terminal.Style, title string) string {
	c := v.Coverage
	lines := []string{
		style.Bold(words.After(title, v.Position)) + ": no mismatch.",
		"The answer follows from the ledger's tasks.",
		fmt.Sprintf("The reference solver confirmed %d of %s (%d%%), among them %d of the %s in the table.",
			c.ByReference, words.Count(c.Results, "stored result"), 100*c.ByReference/c.Results, c.MovesByReference, words.Count(c.Moves, "move")),
	}
	if !v.Complete {
		lines = append(lines,
			fmt.Sprintf("Of the rest, %s came out the same in a new run of the tuned search, which checks the store but not the search, and %s were not checked.",
				words.Whole(c.ByTuned), words.Whole(c.Results-c.ByReference-c.ByTuned)))
		if c.Below > 0 {
			lines = append(lines, fmt.Sprintf(
				"The two solvers agree on %s below them, reached by random play, the earliest after %s. That checks the search but not the store.",
				words.Count(c.Below, "smaller position"), words.Count(c.BelowEarliest, "move")))
		}
		lines = append(lines, "A larger --budget covers more, and --all everything.")
	}
	lines = append(lines, style.Faint(fmt.Sprintf("Seed %d, %s.", v.Seed, words.Duration(v.Seconds))))
	for i, line := range lines {
		lines[i] = terminal.Paragraph(line)
	}
	return strings.Join(lines, "")
}
