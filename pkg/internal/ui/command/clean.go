package command

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/standing"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/worker/memos"
)

func (a *App) cleanCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "clean [ID]",
		Short: "Free a solve's stored state, or the memo",
		Long: `Delete one stored solve, named by the flags that solved it or by the ID that
status shows. Its memo goes too, unless another solve has the same rules.
Nothing is deleted that a running process uses, or that tiqtaq did not make.`,
		Example: examples(
			"clean --level 3", "one solve",
			"clean --memo", "every memo, but no result",
			"clean --all", "every solve and every memo",
		),
		Args: optionalID,
	}
	memoOnly := cmd.Flags().Bool("memo", false, "delete only the memo: that of the solve named, or else all")
	all := cmd.Flags().Bool("all", false, "delete every solve and every memo")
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
		switch named := len(args) > 0 || choice.given(); {
		case *all && named:
			return game.BadInput("--all deletes every solve: leave it out to delete only the one named")
		case *memoOnly && !named:
			return a.removeMemo(state, "", "every memo")
		case *all:
			return a.removeAll(state)
		}
		target, err := cleanTarget(state, choice, args)
		if err != nil {
			return err
		}
		if *memoOnly {
			if target.RulesID == "" {
				return fmt.Errorf("the solve does not say which memo is its own: %w", target.Damage)
			}
			return a.removeMemo(state, target.RulesID, "the memo of "+solveName(target))
		}
		return a.removeOne(state, target)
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
	return solves.Summary{ID: problem.ID(), RulesID: problem.RulesID(), Title: problem.Game.About().Title, Spec: problem.Spec}, nil
}

func (a *App) removeOne(state string, target solves.Summary) error {
	stored, err := solves.List(state)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(stored, func(s solves.Summary) bool { return s.ID == target.ID }) {
		if err := a.removeSolve(state, target); err != nil {
			return err
		}
	} else {
		fmt.Fprintf(a.Stdout, "No solve of %s is stored with these flags: status lists what is.\n", solveName(target))
	}
	shared := slices.ContainsFunc(stored, func(s solves.Summary) bool { return s.ID != target.ID && s.RulesID == target.RulesID })
	if shared || target.RulesID == "" {
		return nil
	}
	return a.removeMemo(state, target.RulesID, "its memo")
}

func (a *App) removeAll(state string) error {
	if err := standing.RemoveList(state); err != nil {
		return err
	}
	stored, err := solves.List(state)
	for _, s := range stored {
		err = errors.Join(err, a.removeSolve(state, s))
	}
	return errors.Join(err, a.removeMemo(state, "", "every memo"))
}

func (a *App) removeSolve(state string, s solves.Summary) error {
	if err := tidyChecks(state, s.ID, true); err != nil {
		return err
	}
	freed, err := solves.Remove(state, s.ID)
	if errors.Is(err, solves.ErrNotStored) {
		fmt.Fprintf(a.Stdout, "Left %s alone, as tiqtaq did not put it there.\n", terminal.Escape("solves/"+s.ID))
		return nil
	} else if err == nil {
		fmt.Fprintf(a.Stdout, "Deleted %s (%s).\n", solveName(s), words.Bytes(freed))
	}
	return err
}

func (a *App) removeMemo(state, rulesID, name string) error {
	freed, err := memos.Remove(state, rulesID)
	switch {
	case freed > 0:
		fmt.Fprintf(a.Stdout, "Deleted %s (%s).\n", name, words.Bytes(freed))
	case err == nil:
		fmt.Fprintln(a.Stdout, "There is no memo to delete.")
	}
	return err
}

func solveName(s solves.Summary) string {
	if s.Title == "" {
		return "solve " + terminal.Escape(s.ID)
	}
	return terminal.Escape(s.Title)
}
