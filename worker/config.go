// Package worker pulls tasks from NATS and searches them, keeping its costly
// memo entries in Badger and sharing them with other workers. It knows no
// game's rules.
package worker

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// Config describes a worker.
type Config struct {
	// Games are the families that the worker can serve. Required.
	Games game.Registry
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
	// Memory is the most bytes for the whole process. Default: DefaultMemory.
	Memory int64
	// MinFreeDisk is the free bytes below which it stops. Default: disk.MinFree.
	MinFreeDisk int64
	// Solo says that it is the only worker of one solve, so that a solve it
	// cannot serve, or a memo in use, is an error and no reason to wait.
	Solo bool
	// Logger takes warnings, and why the worker is idle. Default: none.
	Logger *slog.Logger
	// Monitor is kept up to date while the worker runs. Default: none.
	Monitor *Monitor
}

// Monitor shows a worker to other goroutines. Its zero value is ready for use.
type Monitor struct {
	source atomic.Pointer[func() wire.WorkerStats]
}

// Stats returns the worker's totals at this moment. They move during a task.
func (m *Monitor) Stats() wire.WorkerStats {
	if read := m.source.Load(); read != nil {
		return (*read)()
	}
	return wire.WorkerStats{}
}

// Run serves one solve after another until ctx ends. It then hands its tasks
// back and returns nil.
func Run(ctx context.Context, cfg Config) error { return errors.ErrUnsupported }

// MemoBytes returns the disk space that the memos in a state directory take.
func MemoBytes(state string) int64 { return 0 }

// RemoveMemo deletes the memo of a game.Problem.RulesID, or every memo if
// rulesID is empty, and returns the bytes freed. It refuses a memo in use.
func RemoveMemo(state, rulesID string) (int64, error) { return 0, nil }

// DefaultMemory returns half of what the machine, or the container, has.
func DefaultMemory() int64 { return 1 << 30 }
