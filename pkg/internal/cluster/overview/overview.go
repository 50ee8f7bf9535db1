// Package overview turns a coordinator's snapshot into the one picture of a
// running solve that the dashboard, the metrics and `status --nats` all give.
package overview

import (
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// State says how a solve is doing.
type State string

// The states of a solve.
const (
	Starting State = "starting"
	Waiting  State = "waiting" // Nothing can be searched.
	Solving  State = "solving"
	Solved   State = "solved"
	Stopped  State = "stopped" // The coordinator is ending without an answer.
)

// Solve is a solve at one moment. Counts are of this run; Progress is of all runs.
type Solve struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Position string `json:"position"`
	State    State  `json:"state"`
	// Reason explains the state Waiting. It is untrusted text.
	Reason   string  `json:"reason,omitempty"`
	Seconds  float64 `json:"seconds"`
	Progress float64 `json:"progress"`
	// SecondsLeft is nil while there is no estimate.
	SecondsLeft    *float64        `json:"seconds_left"`
	Nodes          uint64          `json:"nodes"`
	NodesPerSecond float64         `json:"nodes_per_second"`
	Tasks          wire.TaskCounts `json:"tasks"`
	Redeliveries   uint64          `json:"redeliveries"`
	// MemoHitRate and MemoFill are over the workers alive, and nil if unknown.
	MemoHitRate  *float64  `json:"memo_hit_rate"`
	MemoFill     *float64  `json:"memo_fill"`
	WorkersAlive int       `json:"workers_alive"`
	Workers      []Worker  `json:"workers"`
	Openings     []Opening `json:"openings"`
}

// Opening is one class of the first moves.
type Opening struct {
	Move     string  `json:"move"`
	Label    string  `json:"label,omitempty"`
	Progress float64 `json:"progress"`
	// Verdict is empty until the opening is solved. Value is nil also for a game
	// that this program does not know.
	Verdict string         `json:"verdict,omitempty"`
	Value   *jsonout.Value `json:"value,omitempty"`
	// Best is set only once every opening is solved.
	Best bool `json:"best,omitempty"`
}

// Of pictures a snapshot. problem is what it solves, or nil if that is unknown here.
func Of(s wire.Snapshot, problem *game.Problem) Solve {
	o := Solve{
		ID: s.Solve, Title: s.Title, Position: strings.Join(s.Spec.Moves, " "),
		Seconds: s.Seconds, Progress: s.Progress, Nodes: s.Nodes, NodesPerSecond: s.NodesPerSecond,
		Tasks: s.Tasks, Redeliveries: s.Redeliveries,
		Workers: Workers(s), Openings: openings(s.Openings, problem),
	}
	var hits, lookups, entries, capacity uint64
	for _, w := range s.Workers {
		if w.Alive {
			o.WorkersAlive++
			hits, lookups = hits+w.MemoHits, lookups+w.MemoLookups
			entries, capacity = entries+w.MemoEntries, capacity+w.MemoCapacity
		}
	}
	o.MemoHitRate, o.MemoFill = ratio(hits, lookups), ratio(entries, capacity)
	switch {
	case s.Finished:
		o.State = Solved
	case s.Solve == "":
		o.State = Starting
	case o.WorkersAlive == 0 && s.Fault == "":
		o.State, o.Reason = Waiting, NoWorker
	case s.Waiting != "":
		o.State, o.Reason = Waiting, "Held up: "+s.Waiting
	default:
		o.State = Solving
		if s.SecondsLeft > 0 {
			o.SecondsLeft = &s.SecondsLeft
		}
	}
	return o
}

func ratio(part, whole uint64) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

func openings(from []wire.Opening, problem *game.Problem) []Opening {
	list := make([]Opening, len(from))
	for i, o := range from {
		list[i] = Opening{Move: o.Move, Label: o.Label, Progress: o.Progress}
		switch {
		case o.Value == nil:
		case problem == nil:
			list[i].Verdict = o.Value.String()
		default:
			about := problem.Game.About()
			list[i].Verdict, list[i].Value = words.Verdict(about, *o.Value), new(jsonout.NewValue(*o.Value, about.Scored))
		}
	}
	unsolved := func(o wire.Opening) bool { return o.Value == nil }
	if problem == nil || problem.Root.Kind() != game.Decision || len(from) == 0 || slices.ContainsFunc(from, unsolved) {
		return list
	}
	ranked := slices.Clone(from)
	best := game.Rank(problem.Game, problem.Root.Mover(), ranked, func(o wire.Opening) game.Value { return *o.Value })
	for i, o := range from {
		list[i].Best = slices.Contains(ranked[:best], o)
	}
	return list
}
