// Package coordinator splits a solve into tasks, publishes them to NATS, keeps
// their results in a durable ledger and aggregates them. It knows no game's rules.
package coordinator

import (
	"log/slog"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// DefaultLease is how long a silent worker keeps its tasks.
const DefaultLease = 10 * time.Second

// Config describes one solve.
type Config struct {
	// Problem is what to solve. Required.
	Problem game.Problem
	// Conn leads to a broker with JetStream. Required.
	Conn *nats.Conn
	// State is the state directory, which is made if need be. Required.
	State string
	// Check, if set, is run in place of the solve, and Run then returns no solution. Its State must be
	// another than the solve's. Default: none.
	Check *solves.Check
	// ValueOnly asks for the value and one best move, and leaves the other moves
	// unvalued. A later run without it goes on from the same ledger.
	ValueOnly bool
	// SplitDepth is how many moves below the root tasks start. Default: chosen
	// as the solve goes, by the size of each task and the workers present.
	SplitDepth int
	// Lease is how long a silent worker keeps its tasks. Default: DefaultLease.
	Lease time.Duration
	// Patience is how long a task runs before it is split for an idle thread.
	// Default: 5 ms. A search that gives no line gets twenty times as long.
	Patience time.Duration
	// MinFreeDisk is the free bytes below which the solve stops. Default: disk.MinFree.
	MinFreeDisk int64
	// Command is the verb and the flags, beside the game's and the state's, that run
	// this solve. The ledger keeps it to be shown, so it must hold no secret. Default: none.
	Command []string
	// Program is the version of this program, which the ledger keeps. Default: none.
	Program string
	// Rank gives the wire.Announcement.Rank of a solve on a list, whose keeper then
	// answers wire.StatusSubject for it. It must be quick. Default: the solve stands alone.
	Rank func() uint64
	// Logger takes warnings, and news of workers. Default: none.
	Logger *slog.Logger
	// Monitor is kept up to date while the solve runs. Default: none.
	Monitor *Monitor
	// OnTask is told how long each finished task took. It must be quick. Default: none.
	OnTask func(time.Duration)
}
