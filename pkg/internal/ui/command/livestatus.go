package command

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/broker"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/overview"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// statusWait is how long coordinators get to answer. Nobody knows how many there are.
const statusWait = time.Second

// liveListing is the JSON output of status --nats.
type liveListing struct {
	Broker string      `json:"broker"`
	Solves []liveSolve `json:"solves"`
}

type liveSolve struct {
	overview.Solve
	OwnReading string `json:"own_reading,omitempty"`
}

// printLive shows the solves that are running on a broker, and whose IDs start with prefix.
func (a *App) printLive(ctx context.Context, access broker.Access, run *runFlags, prefix string) error {
	address, err := access.Address()
	if err != nil {
		return err
	}
	conn, err := broker.Connect(ctx, access, 0, slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	defer conn.Close()
	snapshots, err := wire.Snapshots(ctx, conn, statusWait)
	if err != nil {
		return err
	}
	listing := liveListing{Broker: address, Solves: []liveSolve{}}
	for _, s := range snapshots {
		if !strings.HasPrefix(s.Solve, prefix) {
			continue
		}
		known := a.known(s)
		solve := liveSolve{Solve: overview.Of(known)}
		if known.Problem != nil {
			solve.OwnReading = known.Problem.Game.About().OwnReading
		}
		listing.Solves = append(listing.Solves, solve)
	}
	if prefix != "" && len(listing.Solves) == 0 {
		return game.BadInput("no solve on %s has an ID that starts with %s: leave it out to see all", address, prefix)
	}
	// The solves of a standing coordinator come by their places, and then those that have ended.
	place := func(s liveSolve) uint { return uint(s.Place - 1) }
	slices.SortStableFunc(listing.Solves, func(a, b liveSolve) int { return cmp.Compare(place(a), place(b)) })
	return a.print(run, listing, listing.text)
}

// known adds its problem to a snapshot that came over the network, if this program can open that.
func (a *App) known(s wire.Snapshot) coordinator.Solve {
	if problem, err := a.Games.Open(s.Spec); err == nil {
		return coordinator.Solve{Snapshot: s, Problem: &problem}
	}
	return coordinator.Solve{Snapshot: s}
}

func (l liveListing) text(style terminal.Style) string {
	var texts, details, readings []string
	for _, solve := range l.Solves {
		listed := solve.Place > 0 || solve.State == coordinator.Solved || solve.State == coordinator.Failed
		if listed {
			texts = append(texts, solve.Brief(style))
		}
		if !listed || solve.State == coordinator.Solving {
			details = append(details, solve.Text(style))
		}
		if note := terminal.Paragraph(solve.OwnReading); solve.OwnReading != "" && !slices.Contains(readings, note) {
			readings = append(readings, note)
		}
	}
	texts = slices.Concat(texts, details, readings)
	return cmp.Or(strings.Join(texts, "\n"), "No solve is running on "+terminal.Escape(l.Broker)+".\n")
}
