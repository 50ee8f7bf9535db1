package command

import (
	"cmp"
	"context"
	"log/slog"
	"strings"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/broker"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/overview"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// statusWait is how long coordinators get to answer. Nobody knows how many there are.
const statusWait = time.Second

// liveListing is the JSON output of status --nats.
type liveListing struct {
	Broker string           `json:"broker"`
	Solves []overview.Solve `json:"solves"`
}

// printLive shows the solves that are running on a broker.
func (a *App) printLive(ctx context.Context, access broker.Access, run *runFlags) error {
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
	listing := liveListing{Broker: address, Solves: []overview.Solve{}}
	for _, s := range snapshots {
		var known *game.Problem
		if problem, err := a.Games.Open(s.Spec); err == nil {
			known = &problem
		}
		listing.Solves = append(listing.Solves, overview.Of(s, known))
	}
	return a.print(run, listing, listing.text)
}

func (l liveListing) text(style terminal.Style) string {
	var texts []string
	for _, solve := range l.Solves {
		texts = append(texts, solve.Text(style))
	}
	return cmp.Or(strings.Join(texts, "\n"), "No solve is running on "+terminal.Escape(l.Broker)+".\n")
}
