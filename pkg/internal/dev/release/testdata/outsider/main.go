// Command outsider stands for someone else's program. It prints what the
// exported API gives it: the IDs of a game of its own, subjects and messages.
package main

import (
	"encoding/json"
	"log"
	"os"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// ownGame is as much of a game as an ID needs.
type ownGame struct{ game.Game }

func (ownGame) About() game.About    { return game.About{RulesVersion: 3} }
func (ownGame) Start() game.Position { return nil }

func main() {
	family := game.Family{
		Name:    "own",
		Options: []game.Option{{Name: "size", Default: "3"}, {Name: "edge", Default: "wall"}, {Name: "handicap"}},
		New:     func(map[string]string, int) (game.Game, error) { return ownGame{}, nil },
	}
	problem, err := game.Registry{family}.Open(game.Spec{Options: map[string]string{"size": "4"}})
	check(err)
	spec := problem.Spec
	spec.Moves = []string{"a", "b"}

	const queue = wire.Queue("Q")
	value := game.Value{Win: exact.Surd(10, -1, 14), Loss: exact.Ratio(1, 8)}
	stats := wire.WorkerStats{
		Name: "worker", HTTP: "127.0.0.1:9000", Threads: 4, Busy: 2, Idle: "why", Nodes: 5, Tasks: 6, CPUSeconds: 7.5,
		MemoLookups: 8, MemoHits: 9, MemoEvictions: 10, MemoEntries: 11, MemoCapacity: 12,
		EntriesSent: 13, EntriesReceived: 14, EntriesLoaded: 15, BadgerBytes: 16, Dropped: 17,
	}
	messages := map[string]json.RawMessage{}
	for name, message := range map[string]any{
		"announcement": wire.Announcement{
			Queue: queue, Run: "R", Title: "Own game", Spec: spec, RulesID: problem.RulesID(), RulesVersion: 3, Workers: 2, Eldest: "W", Ended: true,
		},
		"task":   wire.Task{Run: "R", ID: 1<<64 - 1, Moves: []string{"c"}, Key: "key", Goal: game.Goal{Enough: [2]*game.Value{nil, &value}}},
		"cancel": wire.Cancel{Tasks: []uint64{1, 2}},
		"report": wire.Report{
			Worker: "W", Run: "R", Role: wire.Serving, Stint: 3, Stats: stats, Holding: []uint64{1, 2}, Leads: map[uint64]string{1: "d"},
			Outcome: &wire.Outcome{Task: 4, Key: "key", Result: &game.Result{Value: value, Floor: true, For: game.Second, Nodes: 5}, Seconds: 0.5},
		},
		"report of a failure": wire.Report{Worker: "W", Run: "R", Role: wire.Leaving, Outcome: &wire.Outcome{Task: 4, Key: "key", Error: "why"}},
		"snapshot": wire.Snapshot{
			Solve: problem.ID(), Title: "Own game", Spec: spec, Finished: true, Seconds: 1, Progress: 0.5, SecondsLeft: 2, Nodes: 3, NodesPerSecond: 4,
			Tasks: wire.TaskCounts{Waiting: 5, Queued: 6, Running: 7, Done: 8, Resumed: 9, Cancelled: 10}, UnlistedNodes: 11, Redeliveries: 12, Dropped: 13,
			Openings: []wire.Opening{{Move: "c", Label: "centre", Progress: 1, Value: &game.Value{Score: exact.Ratio(-1, 2)}}},
			Workers:  []wire.Worker{{WorkerStats: stats, NodesPerSecond: 18, LastSeen: time.Unix(1e9, 0).UTC(), Alive: true, Left: true}},
		},
	} {
		messages[name], err = wire.Encode("sender", message)
		check(err)
	}
	check(json.NewEncoder(os.Stdout).Encode(map[string]any{
		"id": problem.ID(), "rules_id": problem.RulesID(), "messages": messages,
		"batch": wire.Batch(nil).Add([]byte("a"), []byte("one")).Add([]byte("b"), nil).Seal(problem.RulesID()),
		"subjects": []string{
			wire.AnnounceSubject, wire.HelloSubject, wire.StatusSubject, wire.Consumer,
			queue.Stream(), queue.Tasks(), queue.Reports(), queue.Memo(), queue.Cancels("W"), queue.CatchUp("W"),
		},
	}))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
