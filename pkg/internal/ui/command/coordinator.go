package command

import (
	"context"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/broker"
)

const (
	// brokerWait lets a coordinator start beside its broker, and still fail on a wrong address.
	brokerWait = 30 * time.Second
	// A lease must outlast a few lost heartbeats.
	shortestLease = time.Second
)

// clusterFlags say where a coordinator's broker is.
type clusterFlags struct {
	broker.Listen
	lease time.Duration
	// command is a coordinator.Config.Command.
	command []string
}

func (a *App) coordinatorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "coordinator [ID]",
		Short: "Solve a game on a cluster of workers",
		Long: "Split a solve into tasks for workers, and print the exact value of every move.\n" +
			"The same command resumes a solve that was stopped, and prints one that is finished.\n" +
			"The ID that status shows may stand for the game flags.\n" +
			"With --stay it keeps a list of solves, which submit adds to, and runs until it is stopped.",
		Example: examples(
			"coordinator --level 3 --listen 127.0.0.1:4222", "with its own broker, for workers on this machine",
			"coordinator --level 5 --listen 0.0.0.0:4222 --token-file token", "for workers on other machines",
			"coordinator --level 5 --nats nats://a:4222,nats://b:4222", "on an existing NATS cluster",
			"coordinator --stay --http 127.0.0.1:8080", "a standing cluster, with a dashboard of all its solves",
		),
		Args: optionalID,
	}
	games := a.addGameFlags(cmd)
	stay := cmd.Flags().Bool("stay", false, "keep running, and work through a list of solves; game flags add one to it")
	fromEnv(cmd, "stay")
	cluster := addClusterFlags(cmd, " (default without --nats: "+defaultBroker+")")
	run := addRunFlags(cmd, "state", "value-only", "split-depth", "min-free-disk", "http", "json", "quiet")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		problem, err := openToSolve(games, run, args)
		if err != nil {
			return err
		}
		if err := cluster.check(cmd); err != nil {
			return err
		}
		cluster.command = []string{cmd.Name()}
		cmd.Flags().Visit(func(flag *pflag.Flag) {
			// The flags that say how to run are those that have a variable.
			leftOut := []string{"state", "stay", "value-only", "json", "quiet"}
			if flag.Annotations[envAnnotation] == nil || slices.Contains(leftOut, flag.Name) {
				return
			}
			value := flag.Value.String()
			if flag.NoOptDefVal == "" {
				cluster.command = append(cluster.command, "--"+flag.Name, value)
			} else if value == flag.NoOptDefVal {
				cluster.command = append(cluster.command, "--"+flag.Name)
			}
		})
		if !*stay {
			return a.runSolve(cmd, run, problem, cluster.coordinate)
		}
		cluster.command = slices.Insert(cluster.command, 1, "--stay")
		if len(args) == 0 && !games.given() && !cmd.Flags().Changed("value-only") {
			problem = game.Problem{}
		}
		return a.stand(cmd.Context(), run, cluster, problem)
	}
	return cmd
}

func addClusterFlags(cmd *cobra.Command, listenHint string) *clusterFlags {
	cluster := new(clusterFlags)
	flags := cmd.Flags()
	flags.StringVar(&cluster.Address, "listen", "", "run a broker on `HOST:PORT`"+listenHint)
	flags.BoolVar(&cluster.NoAuth, "no-auth", false, "let --listen go beyond loopback without a token")
	addAccessFlags(cmd, &cluster.Access)
	flags.DurationVar(&cluster.lease, "lease", coordinator.DefaultLease, "how long a silent worker keeps its tasks")
	fromEnv(cmd, "listen", "no-auth", "lease")
	return cluster
}

func (c *clusterFlags) check(cmd *cobra.Command) error {
	// A flag overrides the variable of the other way to reach a broker.
	if listen, nats := cmd.Flags().Changed("listen"), cmd.Flags().Changed("nats"); listen && !nats {
		c.Access.URL = ""
	} else if nats && !listen {
		c.Address = ""
	}
	switch {
	case c.Address != "" && c.Access.URL != "":
		return game.BadInput("--listen runs a broker and --nats uses an existing one: pass only one of them")
	case c.lease < shortestLease:
		return game.BadInput("--lease %v is too short: give at least %v", c.lease, shortestLease)
	case c.Address == "" && c.Access.URL == "":
		c.Address = defaultBroker
	}
	return nil
}

func (c *clusterFlags) coordinate(ctx context.Context, job *solveJob) (solves.Solution, error) {
	cfg := job.config
	cfg.Logger = newLogger(job.meter, job.run.quiet)
	disconnect, err := c.connect(ctx, &cfg, job.brokerDir())
	if err != nil {
		return solves.Solution{}, err
	}
	defer disconnect()
	return coordinator.Run(ctx, cfg)
}

// connect starts or joins the broker, and completes cfg, which has its Logger.
func (c *clusterFlags) connect(
	ctx context.Context, cfg *coordinator.Config, brokerDir string,
) (disconnect func(), err error) {
	cfg.Lease, cfg.Command = c.lease, c.command
	if c.Address == "" {
		cfg.Conn, err = broker.Connect(ctx, c.Access, brokerWait, cfg.Logger)
		return cfg.Conn.Close, err
	}
	embedded, err := broker.Start(brokerDir, c.Listen, cfg.Logger)
	if err != nil {
		return nil, err
	}
	cfg.Logger.Info("listening for workers", "url", embedded.URL())
	if cfg.Conn, err = embedded.Connect(); err != nil {
		embedded.Close()
		return nil, err
	}
	return func() {
		cfg.Conn.Close()
		embedded.Close()
	}, nil
}
