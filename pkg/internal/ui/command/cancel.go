package command

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/broker"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/overview"
)

func (a *App) cancelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cancel ID",
		Short: "Take a solve off a standing cluster's list",
		Long: "Stop a solve and take it off the list. Its ledger is kept, so submit goes on from there.\n" +
			"The ID is one that submit or status --nats shows. Without --nats it uses " + defaultBroker + ".",
		Example: examples(
			"cancel 3f2a9c1e", "on a cluster on this machine",
			"cancel 3f2a9c1e --nats nats://host:4222 --token-file token", "on another",
		),
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || optionalID(cmd, args) != nil {
				return fmt.Errorf("cancel needs the ID of one solve, or its first %d characters: status --nats lists them", leastID)
			}
			return nil
		},
	}
	var access broker.Access
	addAccessFlags(cmd, &access)
	run := addRunFlags(cmd, "json", "quiet")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		client, err := reachStanding(cmd.Context(), access)
		if err != nil {
			return err
		}
		defer client.Conn.Close()
		snapshot, err := client.Cancel(cmd.Context(), args[0])
		if err != nil || run.quiet && !run.json {
			return err
		}
		solve := overview.Of(a.known(snapshot))
		return a.print(run, map[string]any{"id": solve.ID, "heading": solve.Heading}, func(terminal.Style) string {
			return "Took " + terminal.Escape(solve.Heading) + " off the list. Its ledger is kept.\n"
		})
	}
	return cmd
}
