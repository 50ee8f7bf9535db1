package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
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
		return solves.Summary{}, game.BadInput("%d solves in %s have an ID that starts with %s: status lists them", len(found), state, prefix)
	}
	return found[0], nil
}

// resumeCommand goes on with a stored solve in the way that it was last run.
func (a *App) resumeCommand(s solves.Summary, run *runFlags, valueOnly bool) string {
	if len(s.Command) == 0 || s.Command[0] != "coordinator" {
		s.Command = []string{"solve"}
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

// loadFinished reads the solve that an ID in args, or else the game flags, name.
// With valueOnly, one that has only its value and a best move will do.
func (a *App) loadFinished(choice *gameFlags, run *runFlags, args []string, valueOnly bool) (f finishedSolve, err error) {
	if f.state, err = run.stateDir(); err != nil {
		return f, err
	}
	spec := choice.spec()
	var named solves.Summary
	if len(args) > 0 {
		if named, err = findSolve(f.state, args[0], choice); err != nil {
			return f, err
		}
		if named.Damage != nil {
			return f, named.Damage
		}
		spec = named.Spec
	}
	if f.problem, err = a.Games.Open(spec); err != nil {
		return f, err
	}
	solve := shell.GameCommand(a.Games, "solve", f.problem.Spec, run.stateArgs()...)
	if len(args) > 0 && named.ID != f.problem.ID() {
		return f, game.BadInput("solve %s is of another version of the rules. Solve it anew: %s", args[0], solve)
	}
	if f.stored, err = solves.Open(f.state, f.problem); err == nil {
		f.solution, err = f.stored.Answer(f.problem, valueOnly && !f.stored.Finished)
	}
	switch title := f.problem.Game.About().Title; {
	case errors.Is(err, solves.ErrNotStored):
		return f, game.BadInput("%s holds no solve of %s with these flags (status lists what it holds). Solve it first: %s", f.state, title, solve)
	case errors.Is(err, solves.ErrUnfinished):
		return f, game.BadInput("the solve of %s is not finished. Finish it first: %s", title, a.resumeCommand(f.stored.Summary, run, false))
	}
	return f, err
}
