// Package worker pulls tasks from NATS and searches them, keeping its costly
// memo entries in Badger and sharing them with other workers. It knows no
// game's rules.
package worker

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"sync/atomic"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
	"github.com/tiqtaq/tiqtaq/worker/internal/store"
)

// DefaultMemoDisk is the cap on one worker's memos on disk.
const DefaultMemoDisk = 16 << 30

// leastSolverMemory is too little for most solves, but not for all.
const leastSolverMemory = 4 << 20

// Config describes a worker.
type Config struct {
	// Games are the families that the worker can serve. Required.
	Games game.Registry
	// NewChecker opens the solver for a check of a solve. Default: it serves no check.
	NewChecker func(game.Game, game.SolverConfig) (game.StartSolver, error)
	// Conn leads to the broker. Required.
	Conn *nats.Conn
	// State is the state directory, which is made if need be. Required.
	State string
	// Name is what coordinators call the worker. Default: host name and process ID.
	Name string
	// HTTP is the HOST:PORT at which others reach its metrics. Default: none.
	HTTP string
	// Threads is how many tasks it searches at once. Default: one for each CPU.
	Threads int
	// Memory is the most bytes for the whole process. Default: budget.Default.
	Memory int64
	// MinFreeDisk is the free bytes below which it stops. Default: disk.MinFree.
	MinFreeDisk int64
	// MemoDisk is the most bytes for its memos on disk. Default: DefaultMemoDisk.
	MemoDisk int64
	// Solo says that it is the only worker of one solve, so that a solve it
	// cannot serve, or a memo in use, is an error and no reason to wait.
	Solo bool
	// Logger takes warnings, and why the worker is idle. Default: none.
	Logger *slog.Logger
	// Monitor is kept up to date while the worker runs. Default: none.
	Monitor *Monitor
}

// Check finds what is wrong with c even before it has a Conn. It makes the state directory.
func (c Config) Check() error {
	switch {
	case c.State == "" || len(c.Games) == 0:
		return errors.New("worker.Config needs Games and State")
	case c.Threads < 0 || c.Threads > wire.MaxThreads:
		return game.BadInput("--threads %d is not from 1 to %d", c.Threads, wire.MaxThreads)
	case len(c.Name) > wire.MaxName:
		return game.BadInput("--name is %d bytes long, over the limit of %d", len(c.Name), wire.MaxName)
	case !c.Solo && c.Memory != 0 && budget.Worker.Split(c.Memory).Search < leastSolverMemory:
		return budget.Worker.Explain(&game.MemoryError{Minimum: leastSolverMemory})
	}
	return disk.MakeDir(store.Root(c.State))
}

func (c *Config) complete() error {
	if c.Conn == nil {
		return errors.New("worker.Config needs a Conn")
	}
	if err := c.Check(); err != nil {
		return err
	}
	if c.Name == "" {
		host, _ := os.Hostname() // The process ID alone will do.
		c.Name = fmt.Sprintf("%.100s-%d", host, os.Getpid())
	}
	if c.Memory == 0 {
		c.Memory = budget.Default()
	}
	c.Threads = cmp.Or(c.Threads, min(runtime.GOMAXPROCS(0), wire.MaxThreads))
	c.MinFreeDisk = cmp.Or(c.MinFreeDisk, disk.MinFree)
	c.MemoDisk = cmp.Or(c.MemoDisk, DefaultMemoDisk)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	c.Monitor = cmp.Or(c.Monitor, new(Monitor))
	return nil
}

// Monitor shows a worker to other goroutines. Its zero value is ready for use.
type Monitor struct {
	// latest is the reporter of the present solve, or of the last.
	latest atomic.Pointer[reporter]
}

// Stats returns the worker's totals at this moment. They move during a task.
func (m *Monitor) Stats() wire.WorkerStats {
	if r := m.latest.Load(); r != nil {
		return r.stats()
	}
	return wire.WorkerStats{Fault: "it has not reached the broker"}
}
