package wire

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Snapshot is a running solve at one moment. Its counts are of this run unless
// they say otherwise.
type Snapshot struct {
	// Solve is the game.Problem.ID. It is empty before the solve has started.
	Solve    string    `json:"solve"`
	Title    string    `json:"title"`
	Spec     game.Spec `json:"spec"`
	Finished bool      `json:"finished"`
	Seconds  float64   `json:"seconds"`
	// ValueOnly says that the solve asks for the value and one best move.
	ValueOnly bool `json:"value_only,omitempty"`
	// TotalSeconds, for which the solve has had a worker, and TotalNodes are over all runs.
	TotalSeconds float64 `json:"total_seconds,omitempty"`
	TotalNodes   uint64  `json:"total_nodes,omitempty"`
	// Place counts from 1 among the unfinished solves of a standing coordinator, in the order in which they get workers.
	Place int `json:"place,omitempty"`
	// Queued says that it waits only for other solves to make room.
	Queued bool `json:"queued,omitempty"`
	// Value and Best, which names some best moves, are set once the answer is stored.
	Value *game.Value `json:"value,omitempty"`
	Best  []string    `json:"best,omitempty"`
	// Layers are those on which the solve rests. They are solved in this order, before any opening.
	Layers   []Layer   `json:"layers,omitempty"`
	Openings []Opening `json:"openings"`
	Activity
}

// Activity is how the work goes, for one solve or for all those of a coordinator.
type Activity struct {
	// Stopped says that the work has ended without an answer, and Failure why, unless it was told to.
	Stopped bool   `json:"stopped,omitempty"`
	Failure string `json:"failure,omitempty"`
	// Waiting says why nothing is being searched, or is empty. Fault is set too if
	// the cause lies between the coordinator and its broker.
	Waiting string `json:"waiting,omitempty"`
	Fault   string `json:"fault,omitempty"`
	// Refused says that no worker serves, and that some cannot.
	Refused bool `json:"refused,omitempty"`
	// Progress estimates the share of the work done, from 0 to 1, over all runs.
	Progress float64 `json:"progress"`
	// SecondsLeft is an estimate, or 0 while there is none.
	SecondsLeft    float64    `json:"seconds_left"`
	Nodes          uint64     `json:"nodes"`
	NodesPerSecond float64    `json:"nodes_per_second"`
	Tasks          TaskCounts `json:"tasks"`
	// UnlistedNodes is the part of Nodes from workers with no HTTP address,
	// which have no metrics of their own to count them.
	UnlistedNodes uint64 `json:"unlisted_nodes"`
	// Redeliveries counts tasks that were lost, failed or handed back.
	Redeliveries uint64 `json:"redeliveries"`
	// Dropped counts malformed and oversized messages.
	Dropped uint64   `json:"dropped"`
	Workers []Worker `json:"workers"`
}

// TaskCounts counts tasks by state.
type TaskCounts struct {
	// Waiting tasks are known but not yet published. A split adds to them.
	Waiting int `json:"waiting"`
	// Queued is the depth of the queue: published and not yet taken.
	Queued  int `json:"queued"`
	Running int `json:"running"`
	// Done includes Resumed, the tasks that earlier runs finished.
	Done    int `json:"done"`
	Resumed int `json:"resumed"`
	// Cancelled tasks were split further, or could no longer change the answer.
	Cancelled int `json:"cancelled"`
}

// Layer is how far one game.Layer has got.
type Layer struct {
	Name   string `json:"name"`
	Starts int    `json:"starts"`
	Done   int    `json:"done"`
}

// Opening is one class of the root's moves, in the order of game.Classes until there is an answer,
// and then in that one's.
type Opening struct {
	Move     string  `json:"move"`
	Label    string  `json:"label,omitempty"`
	Progress float64 `json:"progress"`
	// Value is nil until the opening is solved.
	Value *game.Value `json:"value,omitempty"`
	// Best is set with the Snapshot's Value.
	Best bool `json:"best,omitempty"`
}

// Worker is a worker as a coordinator sees it.
type Worker struct {
	// WorkerStats is the worker's last report, with Nodes, Tasks and CPUSeconds
	// counting only what it did for this run.
	WorkerStats
	NodesPerSecond float64   `json:"nodes_per_second"`
	LastSeen       time.Time `json:"last_seen"`
	// Alive is false once the worker has stopped or its lease has run out.
	Alive bool `json:"alive"`
	// Left says that it stopped in good order.
	Left bool `json:"left,omitempty"`
	// Slow says that it lags far behind the other workers of its solve.
	Slow bool `json:"slow,omitempty"`
}

// WorkerStats is a worker's state, and its totals over every solve it has served.
type WorkerStats struct {
	// Name is chosen by the worker's user: treat it as untrusted text.
	Name string `json:"name"`
	// HTTP is the HOST:PORT of the worker's metrics, or empty.
	HTTP    string `json:"http,omitempty"`
	Threads int    `json:"threads"`
	// Busy is how many threads hold a task.
	Busy int `json:"busy"`
	// Idle says why no thread does, or is empty.
	Idle string `json:"idle,omitempty"`
	// Fault says why it could not work if there were work, or is empty.
	Fault      string  `json:"fault,omitempty"`
	Nodes      uint64  `json:"nodes"`
	Tasks      int     `json:"tasks"`
	CPUSeconds float64 `json:"cpu_seconds"`

	MemoLookups   uint64 `json:"memo_lookups"`
	MemoHits      uint64 `json:"memo_hits"`
	MemoEvictions uint64 `json:"memo_evictions"`
	// MemoEntries and MemoCapacity are those of the present solve.
	MemoEntries  uint64 `json:"memo_entries"`
	MemoCapacity uint64 `json:"memo_capacity"`

	// EntriesSent and EntriesReceived count memo entries shared with other workers.
	EntriesSent     uint64 `json:"entries_sent"`
	EntriesReceived uint64 `json:"entries_received"`
	// EntriesLoaded counts those read back from Badger at the start of a solve.
	EntriesLoaded uint64 `json:"entries_loaded"`
	// BadgerBytes is the disk space that the latest solve's memo takes.
	BadgerBytes int64 `json:"badger_bytes"`
	// BatchesDropped counts batches of memo entries that were not written to disk.
	BatchesDropped uint64 `json:"batches_dropped,omitempty"`
	// Dropped counts malformed and oversized messages.
	Dropped uint64 `json:"dropped"`
}

// Answer replies to a request on StatusSubject. It leaves out openings and
// workers if that is what it takes to fit a message. The reply may be lost, as any may.
func (s Snapshot) Answer(conn *nats.Conn, reply string) {
	for reply != "" {
		data, err := Encode("coordinator", s)
		if err == nil {
			err = conn.Publish(reply, data)
		}
		switch {
		case err == nil || len(s.Openings)+len(s.Workers) == 0:
			return
		case len(s.Openings) > len(s.Workers):
			s.Openings = s.Openings[:len(s.Openings)/2]
		default:
			s.Workers = s.Workers[:len(s.Workers)/2]
		}
	}
}

// Snapshots asks every coordinator on a broker for its Snapshot, and returns
// those that arrive within wait, ordered by Solve.
func Snapshots(ctx context.Context, conn *nats.Conn, wait time.Duration) ([]Snapshot, error) {
	replies, err := conn.SubscribeSync(conn.NewInbox())
	if err != nil {
		return nil, fmt.Errorf("ask the broker for its solves: %w", err)
	}
	defer replies.Unsubscribe() //nolint:errcheck // It fails only on a closed connection.
	if err := conn.PublishRequest(StatusSubject, replies.Subject, nil); err != nil {
		return nil, fmt.Errorf("ask the broker for its solves: %w", err)
	}
	waiting, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	var found []Snapshot
	for {
		msg, err := replies.NextMsgWithContext(waiting)
		if errors.Is(err, nats.ErrNoResponders) || waiting.Err() != nil {
			slices.SortStableFunc(found, func(a, b Snapshot) int { return strings.Compare(a.Solve, b.Solve) })
			// A broker that may not pass the question on leaves it unanswered.
			if last := conn.LastError(); last != nil && len(found) == 0 && ctx.Err() == nil {
				fix := cmp.Or(classify(conn, last).fix, "try again")
				return nil, fmt.Errorf("ask the broker for its solves (%w): %s", last, fix)
			}
			return found, ctx.Err()
		}
		if err != nil {
			return nil, fmt.Errorf("ask the broker for its solves: %w", err)
		}
		var s Snapshot
		if err := Decode(msg.Data, &s); err != nil {
			return nil, fmt.Errorf("read a coordinator's status: %w", err)
		}
		found = append(found, s)
	}
}
