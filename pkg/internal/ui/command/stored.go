package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/coordinator/standing"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/shell"
)

// shortID is how much of a solve's ID is shown, and leastID how little is accepted.
const shortID, leastID = 8, 4

// optionalID lets a command take a solve's ID in place of the game flags.
func optionalID(cmd *cobra.Command, args []string) error {
	if len(args) == 1 && len(args[0]) >= leastID && strings.Trim(args[0], "0123456789abcdefABCDEF") == "" {
		return nil
	}
	if err := noArguments(cmd, args); err != nil {
		return fmt.Errorf("%w\nAn ID is at least %d characters of one that status shows", err, leastID)
	}
	return nil
}

// findSolve returns the one stored solve whose ID starts with prefix.
func findSolve(state, prefix string, choice *gameFlags) (solves.Summary, error) {
	if choice.given() {
		return solves.Summary{}, game.BadInput("name the solve by its ID or by the game flags, not both")
	}
	stored, err := solves.List(state)
	if err != nil {
		return solves.Summary{}, err
	}
	var found []solves.Summary
	for _, s := range stored {
		if strings.HasPrefix(s.ID, strings.ToLower(prefix)) {
			found = append(found, s)
		}
	}
	if len(found) != 1 {
		return solves.Summary{}, game.BadInput("%d solves in %s have an ID that starts with %s: status lists them",
			len(found), state, prefix)
	}
	return found[0], nil
}

// resumeCommand goes on with a stored solve in the way that it was last run.
func (a *App) resumeCommand(state string, s solves.Summary, run *runFlags, valueOnly bool) string {
	stays := slices.Contains(s.Command, "--stay")
	switch {
	case len(s.Command) == 0 || s.Command[0] != "coordinator":
		s.Command = []string{"solve"}
	case !stays && standing.Lists(state, s.ID):
		s.Command = slices.Insert(s.Command, 1, "--stay")
	}
	return shell.GameCommand(a.Games, s.Command[0], s.Spec, slices.Concat(s.Command[1:], run.solveArgs(valueOnly))...)
}

// finishedSolve is a stored solve that has its answer.
type finishedSolve struct {
	state    string
	problem  game.Problem
	stored   *solves.Stored
	solution solves.Solution
}

// openNamed opens the stored solve whose ID is in args, or else what the game flags name.
func openNamed(choice *gameFlags, run *runFlags, args []string) (game.Problem, solves.Summary, error) {
	if len(args) == 0 {
		problem, err := choice.open()
		return problem, solves.Summary{}, err
	}
	state, err := run.stateDir()
	if err != nil {
		return game.Problem{}, solves.Summary{}, err
	}
	named, err := findSolve(state, args[0], choice)
	if err != nil {
		return game.Problem{}, named, err
	}
	// Whoever opens a refuted solve finds that out again.
	if named.Damage != nil && !errors.As(named.Damage, new(*solves.RefutedError)) {
		return game.Problem{}, named, named.Damage
	}
	problem, err := choice.games.Open(named.Spec)
	return problem, named, err
}

// openToSolve is openNamed for a command that goes on with the solve, which it does as that was begun.
func openToSolve(choice *gameFlags, run *runFlags, args []string) (game.Problem, error) {
	problem, named, err := openNamed(choice, run, args)
	if err == nil && named.ValueOnly && (!named.Valued || named.ID != problem.ID()) {
		run.valueOnly = true
	}
	return problem, err
}

// solveOpener is solves.Open or solves.OpenToCheck.
type solveOpener func(state string, p game.Problem) (*solves.Stored, error)

// read takes the whole table if that is stored, and else the value and one best move.
func (f *finishedSolve) read(open solveOpener) (err error) {
	if f.stored, err = open(f.state, f.problem); err == nil {
		f.solution, err = f.stored.Answer(f.problem, !f.stored.Finished)
	}
	return err
}

// loadAnswered reads the solve that an ID in args, or else the game flags, name.
func (a *App) loadAnswered(
	choice *gameFlags, run *runFlags, args []string, open solveOpener,
) (f finishedSolve, err error) {
	if f.state, err = run.stateDir(); err != nil {
		return f, err
	}
	var named solves.Summary
	if f.problem, named, err = openNamed(choice, run, args); err != nil {
		return f, err
	}
	solve := shell.GameCommand(a.Games, "solve", f.problem.Spec, run.stateArgs()...)
	if len(args) > 0 && named.ID != f.problem.ID() {
		return f, game.BadInput("solve %s is of another version of the rules. Solve it anew: %s", args[0], solve)
	}
	err = f.read(open)
	switch title := f.problem.Game.About().Title; {
	case errors.Is(err, solves.ErrNotStored):
		return f, game.BadInput("%s holds no solve of %s with these flags (status lists what it holds). "+
			"Solve it first: %s", f.state, title, solve)
	case errors.Is(err, solves.ErrUnfinished):
		resume := a.resumeCommand(f.state, f.stored.Summary, run, f.stored.ValueOnly)
		return f, game.BadInput("the solve of %s is not finished. Finish it first: %s", title, resume)
	}
	return f, a.withRemedy(err, f.problem, run)
}

// withRemedy adds to the error of a refuted solve the commands that solve it again.
func (a *App) withRemedy(err error, p game.Problem, run *runFlags) error {
	if !errors.As(err, new(*solves.RefutedError)) {
		return err
	}
	solve := shell.GameCommand(a.Games, "solve", p.Spec, run.solveArgs(run.valueOnly)...)
	return fmt.Errorf("%w:\n  %s\n  %s", err, cleanCommandFor(p.ID(), run), solve)
}

func cleanCommandFor(id string, run *runFlags) string {
	return shell.Command(append([]string{"clean", id}, run.stateArgs()...)...)
}
