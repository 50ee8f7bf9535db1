package command

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/broker"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/shell"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/worker/memos"
)

// solveStatus is how a stored solve stands.
type solveStatus string

const (
	statusFinished solveStatus = "finished"
	// A valued solve has what --value-only asks for, and not the rest.
	statusValued     solveStatus = "valued"
	statusRunning    solveStatus = "running"
	statusUnfinished solveStatus = "unfinished"
	statusDamaged    solveStatus = "damaged"
	// A refuted solve has a result that verify has found to be wrong.
	statusRefuted solveStatus = "refuted"
	// An unreadable ledger may be sound: it is out of reach, out of place, or of a later format.
	statusUnreadable solveStatus = "unreadable"
	// An outdated solve is of a game, or a version of its rules, that this program lacks.
	statusOutdated solveStatus = "outdated"
)

// stateListing is the JSON output of status.
type stateListing struct {
	State     string        `json:"state"`
	Solves    []listedSolve `json:"solves"`
	MemoBytes int64         `json:"memo_bytes"`
}

type listedSolve struct {
	ID       string      `json:"id"`
	Title    string      `json:"title"`
	Spec     game.Spec   `json:"spec"`
	Status   solveStatus `json:"status"`
	Progress float64     `json:"progress"`
	Nodes    uint64      `json:"nodes"`
	Seconds  float64     `json:"seconds"`
	Tasks    int         `json:"tasks"`
	Bytes    int64       `json:"bytes"`
	Updated  time.Time   `json:"updated,omitzero"`
	Error    string      `json:"error,omitempty"`
	// Programs are the versions that made it.
	Programs []string `json:"programs,omitempty"`
	// Confirmed is set if the solve has its answer.
	Confirmed *verify.Confirmation `json:"confirmed,omitempty"`
	// Waiting says why a running solve is held up.
	Waiting string `json:"waiting,omitempty"`
	// Command resumes or prints the solve, or deletes one that is of no use. It is empty for an unreadable one.
	Command string `json:"command"`

	// next is a second command to offer: to solve it again, or to go on to the whole table.
	next string
}

func (a *App) statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status [ID]",
		Short: "List the stored solves, or show those running on a broker",
		Example: examples(
			"status", "the solves in the default state directory",
			"status --state /var/lib/tiqtaq --json", "another directory, for a script",
			"status --nats nats://127.0.0.1:4222", "the speed, workers and openings of a cluster's solve",
		),
		Args: optionalID,
	}
	run := addRunFlags(cmd, "state", "json", "quiet")
	var access broker.Access
	addAccessFlags(cmd, &access)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		prefix := strings.ToLower(strings.Join(args, ""))
		// A flag overrides the other's variable.
		switch state := cmd.Flags().Changed("state"); {
		case state && cmd.Flags().Changed("nats"):
			return game.BadInput("--state lists stored solves and --nats shows running ones: pass only one of them")
		case !state && access.URL != "":
			return a.printLive(cmd.Context(), access, run, prefix)
		}
		return a.printStored(run, prefix)
	}
	return cmd
}

// printStored lists the solves whose IDs start with prefix.
func (a *App) printStored(run *runFlags, prefix string) error {
	state, err := run.stateDir()
	if err != nil {
		return err
	}
	stored, err := solves.List(state)
	if err != nil {
		return err
	}
	listing := stateListing{State: state, Solves: []listedSolve{}, MemoBytes: memos.Bytes(state)}
	for _, s := range stored {
		if strings.HasPrefix(s.ID, prefix) {
			listing.Solves = append(listing.Solves, a.listSolve(state, s, run))
		}
	}
	if prefix != "" && len(listing.Solves) == 0 {
		return game.BadInput("no solve in %s has an ID that starts with %s: leave it out to see all", state, prefix)
	}
	return a.print(run, listing, listing.text)
}

func (a *App) listSolve(state string, s solves.Summary, run *runFlags) listedSolve {
	listed := listedSolve{
		ID: s.ID, Title: s.Title, Spec: s.Spec, Status: statusUnfinished, Progress: s.Progress,
		Nodes: s.Nodes, Seconds: s.Seconds, Tasks: s.Tasks, Bytes: s.DiskBytes, Updated: s.Updated, Waiting: s.Waiting,
		Programs: s.Programs,
	}
	problem, err := a.Games.Open(s.Spec)
	if s.Damage == nil && err == nil && problem.ID() == s.ID {
		solve := finishedSolve{state: state, problem: problem}
		if err := solve.read(solves.Open); err == nil {
			listed.Confirmed = new(verify.Confirmed(solve.toVerify()))
		} else if solve.stored == nil {
			s.Damage = err
		}
	}
	solveCommand := func(valueOnly bool) string {
		return shell.GameCommand(a.Games, "solve", s.Spec, run.solveArgs(valueOnly)...)
	}
	switch {
	case s.Damage != nil && !errors.Is(s.Damage, solves.ErrDamaged):
		listed.Status, listed.Error = statusUnreadable, s.Damage.Error()
		return listed
	case errors.As(s.Damage, new(*solves.RefutedError)):
		listed.Status, listed.Error, listed.next = statusRefuted, s.Damage.Error(), solveCommand(s.ValueOnly)
	case s.Damage != nil:
		listed.Status, listed.Error = statusDamaged, s.Damage.Error()
	case err != nil:
		listed.Status, listed.Error = statusOutdated, "this program cannot open it: "+err.Error()
	case problem.ID() != s.ID:
		listed.Status, listed.Error = statusOutdated, "it is of another version of the rules, and is not used"
		listed.next = solveCommand(s.ValueOnly)
	case s.Finished:
		listed.Status, listed.Command = statusFinished, solveCommand(false)
	case s.Valued && !s.Running:
		listed.Status, listed.Command = statusValued, solveCommand(true)
		listed.next = a.resumeCommand(state, s, run, false)
	default:
		listed.Command = a.resumeCommand(state, s, run, s.ValueOnly)
		if s.Running {
			listed.Status = statusRunning
		}
	}
	if listed.Error != "" {
		listed.Command = cleanCommandFor(s.ID, run)
	}
	return listed
}

func (l stateListing) text(style terminal.Style) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s in %s; the memo takes %s.\n",
		words.Count(len(l.Solves), "solve"), terminal.Escape(l.State), words.Bytes(l.MemoBytes))
	for _, s := range l.Solves {
		title := s.Title
		if objective := s.Spec.Options["objective"]; objective != "" {
			title += ", objective " + objective
		}
		title = words.After(title, strings.Join(s.Spec.Moves, " "))
		fmt.Fprintf(&out, "\n%s  %s\n", terminal.Escape(s.ID[:min(len(s.ID), shortID)]), style.Bold(terminal.Escape(title)))
		status, action := string(s.Status), "resume"
		switch s.Status {
		case statusUnreadable:
			fmt.Fprintf(&out, "  %s: %s\n", s.Status, terminal.Escape(s.Error))
			continue
		case statusDamaged, statusRefuted, statusOutdated:
			fmt.Fprintf(&out, "  %s: %s\n  delete: %s\n", s.Status, terminal.Escape(s.Error), s.Command)
			if s.next != "" {
				fmt.Fprintf(&out, "  solve again: %s\n", s.next)
			}
			continue
		case statusFinished:
			action = "print"
		case statusValued:
			status, action = "finished with --value-only", "print"
		default:
			status += fmt.Sprintf(", about %d%% done", int(100*s.Progress))
		}
		fmt.Fprintf(&out, "  %s: %s nodes, %s, %s on disk, %s\n  %s: %s\n", status, words.Large(float64(s.Nodes)),
			words.Duration(s.Seconds), words.Bytes(s.Bytes), humanize.Time(s.Updated), action, s.Command)
		if s.next != "" {
			fmt.Fprintf(&out, "  go on to the whole table: %s\n", s.next)
		}
		if len(s.Programs) > 0 {
			fmt.Fprintf(&out, "  made by version: %s\n", terminal.Escape(strings.Join(s.Programs, ", ")))
		}
		if s.Confirmed != nil {
			out.WriteString(terminal.Hanging("  ", terminal.Escape(s.Confirmed.String())))
		}
		if s.Waiting != "" {
			fmt.Fprintf(&out, "  held up: %s\n", terminal.Escape(s.Waiting))
		}
	}
	return out.String()
}
