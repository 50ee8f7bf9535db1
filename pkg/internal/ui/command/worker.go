package command

import (
	"cmp"
	"log/slog"
	"net"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/broker"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/worker"
)

const defaultBroker = "127.0.0.1:4222"

func (a *App) workerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Search for any coordinator on a broker, until stopped",
		Long: "Take tasks from a broker, for one solve after another, until stopped.\n" +
			"It may start before the broker does. Without --nats it uses " + defaultBroker + ".",
		Example: examples(
			"worker", "serve a coordinator on this machine",
			"worker --nats nats://host:4222 --token-file token --memory 16GiB", "serve one on another machine",
		),
	}
	var access broker.Access
	addAccessFlags(cmd, &access)
	name := cmd.Flags().String("name", "", "the `name` that coordinators show (default: host name and process ID)")
	fromEnv(cmd, "name")
	run := addRunFlags(cmd, "state", "threads", "memory", "min-free-disk", "memo-disk", "http", "quiet")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		state, err := run.stateDir()
		if err != nil {
			return err
		}
		access.URL = cmp.Or(access.URL, defaultBroker)
		cfg := run.workerConfig(a.Games, state, newLogger(a.Stderr, run.quiet), new(worker.Monitor))
		cfg.Name = *name
		var listener net.Listener
		if run.http != "" {
			if listener, err = listenHTTP(run.http); err != nil {
				return err
			}
			defer monitorWorker(listener, cfg)()
		}
		if err := cfg.Check(); err != nil {
			return err
		}
		fitProcess(run)
		if cfg.Conn, err = broker.Connect(cmd.Context(), access, broker.Forever, cfg.Logger); err != nil {
			return err
		}
		defer cfg.Conn.Close()
		if listener != nil {
			cfg.HTTP = advertised(listener, cfg.Conn, cfg.Logger)
		}
		if err := worker.Run(cmd.Context(), cfg); err != nil {
			return err
		}
		return interrupted("The worker has handed its tasks back")
	}
	return cmd
}

// addAccessFlags adds --nats and the flags that go with it, each with its variable.
func addAccessFlags(cmd *cobra.Command, access *broker.Access) {
	flags := cmd.Flags()
	flags.StringVar(&access.URL, "nats", "",
		"the broker's `URL`, such as nats://host:4222; several may be joined by commas")
	flags.StringVar(&access.TokenFile, "token-file", "",
		"`file` that holds the broker's token (default: $"+broker.TokenVariable+")")
	flags.StringVar(&access.Credentials, "creds", "", "NATS credentials `file`")
	flags.StringVar(&access.TLSCA, "tls-ca", "", "PEM `file` of the authority that signed the other side's certificate")
	flags.StringVar(&access.TLSCert, "tls-cert", "", "PEM `file` of this side's certificate")
	flags.StringVar(&access.TLSKey, "tls-key", "", "PEM `file` of the key of --tls-cert")
	fromEnv(cmd, "nats", "token-file", "creds", "tls-ca", "tls-cert", "tls-key")
}

func (r *runFlags) workerConfig(
	games game.Registry, state string, log *slog.Logger, monitor *worker.Monitor,
) worker.Config {
	return worker.Config{
		Games: games, NewChecker: verify.NewChecker, State: state, Threads: r.threads, Memory: r.memory,
		MinFreeDisk: r.minFreeDisk, MemoDisk: r.memoDisk, Logger: log, Monitor: monitor,
	}
}

// fitProcess sets the Go runtime for a process that searches.
func fitProcess(run *runFlags) {
	// With a search on every P, each message would wait for one to be preempted.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), run.threads+2))
}
