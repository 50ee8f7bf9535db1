// Package command holds the commands of the tiqtaq binary, one to a file, and
// the flags that they share.
package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/shell"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/process"
)

// App is what the commands get from the process.
type App struct {
	Games game.Registry
	Stdin io.Reader
	// Stdout takes results. Stderr takes progress, logs and errors.
	Stdout, Stderr io.Writer

	// resume is how to go on after a signal, for a command that is too slow to say so itself.
	resume atomic.Value
}

// commands lists every command in the order of the help.
func (a *App) commands() []*cobra.Command {
	return []*cobra.Command{
		// Solving.
		a.solveCommand(),
		a.compareCommand(),
		a.coordinatorCommand(),
		a.workerCommand(),
		a.submitCommand(),
		a.cancelCommand(),

		// Exploring.
		a.analyzeCommand(),
		a.playCommand(),
		a.serveCommand(),
		a.botCommand(),
		a.exportCommand(),

		// Stored solves.
		a.statusCommand(),
		a.reportCommand(),
		a.verifyCommand(),
		a.cleanCommand(),

		// The program.
		a.versionCommand(),
	}
}

// Main runs one command line as the whole process, and exits.
func (a *App) Main(args []string) {
	process.Main(shell.Program(), func(ctx context.Context) int { return a.Run(ctx, args) }, func() string {
		advice, _ := a.resume.Load().(string)
		return terminal.EscapeLines(strings.TrimSpace("interrupted. " + advice))
	})
}

// Run runs one command line until it ends or ctx does, and returns the exit code.
func (a *App) Run(ctx context.Context, args []string) int {
	root := a.root()
	// Whatever fails before a command starts is a fault in the command line.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := applyEnv(cmd.Flags())
		started = err == nil && cmd.Parent() == root
		if started {
			a.adoptSolves(cmd)
		}
		return err
	}
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra would read os.Args.
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return process.ExitOK
	}
	if errors.Is(err, syscall.EPIPE) && errors.As(err, new(*fs.PathError)) {
		return process.ExitUnread // The reader of the result, such as head, has had all that it wants.
	}
	if !started {
		err = game.BadInput("%w\nRun '%s --help' for usage", err, cmd.CommandPath())
	}
	code, message := explain(ctx, err)
	fmt.Fprintf(a.Stderr, "%s: %s\n", root.Name(), terminal.EscapeLines(message))
	return code
}

func (a *App) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   shell.Program(),
		Short: "An exact, distributed solver for quantum board games",
		Example: examples(
			"solve", "solve TiqTaqToe Level 2 and print every opening",
			`analyze --moves "1 5"`, "value every move of one position",
			"play --level 3", "play against perfect play",
			"serve", "explore in a browser",
		),
		Version:       Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	for _, cmd := range a.commands() {
		if cmd.Args == nil {
			cmd.Args = noArguments
		}
		cmd.Flags().SortFlags = false
		tolerate(cmd.Flags())
		root.AddCommand(cmd)
	}
	root.InitDefaultCompletionCmd()
	// Left alone, it answers an unknown shell with its help, which would be saved as the script.
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Args = cobra.ArbitraryArgs
		completion.RunE = func(*cobra.Command, []string) error {
			return game.BadInput("completion needs one of these shells: bash, zsh, fish, powershell")
		}
	}
	return root
}

// print writes a command's result: document with --json, and else text.
func (a *App) print(run *runFlags, document any, text func(terminal.Style) string) error {
	if run.json {
		return jsonout.Write(a.Stdout, document)
	}
	_, err := io.WriteString(a.Stdout, text(terminal.StyleFor(a.Stdout)))
	return err
}

// warn names a fault that the command goes on in spite of.
func (a *App) warn(fault error) {
	progress.New(a.Stderr, true).Warn(terminal.Escape(fault.Error()))
}

// examples lays out pairs of arguments and what they do, for a command's help.
func examples(pairs ...string) string {
	var lines []string
	for pair := range slices.Chunk(pairs, 2) {
		lines = append(lines, fmt.Sprintf("  # %s\n  %s %s", pair[1], shell.Program(), pair[0]))
	}
	return strings.Join(lines, "\n")
}

var errInterrupted = errors.New("interrupted")

// interrupted is what a command returns when a signal stops it and it has
// advice on how to go on. Any other error after a signal is shown without any.
func interrupted(format string, args ...any) error {
	return fmt.Errorf("%w. %s", errInterrupted, fmt.Sprintf(format, args...))
}

func explain(ctx context.Context, err error) (code int, message string) {
	switch {
	case errors.Is(err, errInterrupted):
		return process.ExitInterrupted, err.Error()
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		return process.ExitInterrupted, "interrupted"
	case ctx.Err() != nil:
		return process.ExitInterrupted, "interrupted: " + err.Error()
	case errors.Is(err, errUnconfirmed):
		return process.ExitUnconfirmed, err.Error()
	case errors.As(err, new(*game.InputError)):
		return process.ExitBadInput, err.Error()
	case errors.As(err, new(*game.MemoryError)):
		return process.ExitBadInput, err.Error() + ": raise --memory"
	default:
		return process.ExitFailure, err.Error()
	}
}
