package command

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/coordinator/standing"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/worker/memos"
)

// mostUnasked is the most CPU time whose results clean deletes without asking.
const mostUnasked = 10 * time.Minute

func (a *App) cleanCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "clean [ID]",
		Short: "Free a solve's stored state, or the memo",
		Long: `Delete one stored solve, named by the flags that solved it or by the ID that
status shows. Its memo goes too, unless another solve has the same rules.
It asks before it deletes solves that took over 10 minutes of CPU time.
Nothing is deleted that a running process uses, or that tiqtaq did not make.`,
		Example: examples(
			"clean --level 3", "one solve",
			"clean --memo", "every memo, but no result",
			"clean --all --yes", "every solve and every memo, from a script",
		),
		Args: optionalID,
	}
	memoOnly := cmd.Flags().Bool("memo", false, "delete only the memo: that of the solve named, or else all")
	all := cmd.Flags().Bool("all", false, "delete every solve and every memo")
	yes := cmd.Flags().Bool("yes", false, "do not ask, however long the solves took")
	choice := a.addGameFlags(cmd)
	run := addRunFlags(cmd, "state", "quiet")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		state, err := run.stateDir()
		if err != nil {
			return err
		}
		if run.quiet {
			a.Stdout = io.Discard
		}
		c := cleaner{a, state, *yes}
		switch named := len(args) > 0 || choice.given(); {
		case *all && named:
			return game.BadInput("--all deletes every solve: leave it out to delete only the one named")
		case *memoOnly && !named:
			return c.removeShared("", "every memo")
		case *all:
			return c.removeAll()
		case !named:
			return game.BadInput("name what to delete: game flags, an ID that status shows, --memo or --all")
		}
		target, err := cleanTarget(state, choice, args)
		if err != nil {
			return err
		}
		if !*memoOnly {
			return c.removeOne(target)
		}
		if target.RulesID == "" {
			return fmt.Errorf("the solve does not say which memo is its own: %w", target.Damage)
		}
		return c.removeShared(target.RulesID, "the memo of "+solveName(target))
	}
	return cmd
}

func cleanTarget(state string, choice *gameFlags, args []string) (solves.Summary, error) {
	if len(args) > 0 {
		return findSolve(state, args[0], choice)
	}
	problem, err := choice.open()
	if err != nil {
		return solves.Summary{}, err
	}
	title := problem.Game.About().Title
	return solves.Summary{ID: problem.ID(), RulesID: problem.RulesID(), Title: title, Spec: problem.Spec}, nil
}

// cleaner is one run of clean.
type cleaner struct {
	*App
	state string
	yes   bool
}

func (c cleaner) removeOne(target solves.Summary) error {
	stored, err := solves.List(c.state)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(stored, func(s solves.Summary) bool { return s.ID == target.ID })
	if i < 0 {
		fmt.Fprintf(c.Stdout, "No solve of %s is stored with these flags: status lists what is.\n", solveName(target))
	} else if err := c.confirm(stored[i]); err != nil {
		return err
	} else if err := c.removeSolve(stored[i]); err != nil {
		return err
	}
	shared := slices.ContainsFunc(stored, func(s solves.Summary) bool {
		return s.ID != target.ID && s.RulesID == target.RulesID
	})
	if shared || target.RulesID == "" {
		return nil
	}
	return c.removeShared(target.RulesID, "its memo")
}

func (c cleaner) removeAll() error {
	stored, err := solves.List(c.state)
	if err != nil {
		return err
	}
	if err := c.confirm(stored...); err != nil {
		return err
	}
	if err := standing.RemoveList(c.state); err != nil {
		return err
	}
	for _, s := range stored {
		err = errors.Join(err, c.removeSolve(s))
	}
	return errors.Join(err, c.removeShared("", "every memo"))
}

// confirm fails unless the solves were cheap, or the user agrees to lose them.
func (c cleaner) confirm(doomed ...solves.Summary) error {
	var seconds float64
	for _, s := range doomed {
		seconds += s.CPUSeconds
	}
	if c.yes || seconds <= mostUnasked.Seconds() {
		return nil
	}
	what := words.Count(len(doomed), "solve")
	if len(doomed) == 1 {
		what = solveName(doomed[0])
	}
	what += ", which took " + words.Duration(seconds) + " of CPU time"
	if file, ok := c.Stdin.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return game.BadInput("this would delete %s: pass --yes to do so", what)
	}
	fmt.Fprintf(c.Stderr, "Delete %s? [y/N] ", what)
	answer, _ := bufio.NewReader(c.Stdin).ReadString('\n') // No answer is a no.
	if !slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer))) {
		return errors.New("nothing was deleted")
	}
	return nil
}

func (c cleaner) removeSolve(s solves.Summary) error {
	if problem, err := c.Games.Open(s.Spec); s.Damage == nil && err == nil && problem.ID() == s.ID {
		_, s.Damage = solves.Open(c.state, problem)
	}
	// The memos that fed it must stay out of use when it is gone.
	if errors.Is(s.Damage, solves.ErrWrong) {
		if err := solves.Refute(c.state, s, s.Damage); err != nil {
			return err
		}
	}
	if err := tidyChecks(c.state, s.ID, true); err != nil {
		return err
	}
	freed, err := solves.Remove(c.state, s.ID)
	if errors.Is(err, solves.ErrNotStored) {
		fmt.Fprintf(c.Stdout, "Left %s alone, as tiqtaq did not put it there.\n", terminal.Escape("solves/"+s.ID))
		return nil
	} else if err == nil {
		fmt.Fprintf(c.Stdout, "Deleted %s (%s).\n", solveName(s), words.Bytes(freed))
	}
	return err
}

// removeShared deletes what the solves of some rules share, or with no rulesID those of any rules.
func (c cleaner) removeShared(rulesID, name string) error {
	freed, err := memos.Remove(c.state, rulesID)
	switch {
	case freed > 0:
		fmt.Fprintf(c.Stdout, "Deleted %s (%s).\n", name, words.Bytes(freed))
	case err == nil:
		fmt.Fprintln(c.Stdout, "There is no memo to delete.")
	}
	return err
}

func solveName(s solves.Summary) string {
	if s.Title == "" {
		return "solve " + terminal.Escape(s.ID)
	}
	return terminal.Escape(s.Title)
}
