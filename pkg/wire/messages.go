package wire

import (
	"errors"
	"regexp"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Queue names one solve on a broker, and so its stream and its subjects.
type Queue string

var queuePattern = regexp.MustCompile(`^[0-9A-Za-z]{1,64}$`)

// Consumer starts the name of each worker's consumer of a Queue's stream. A dash and its ID follow.
const Consumer = "workers"

// Stream returns the name of the JetStream work queue.
func (q Queue) Stream() string { return "TIQTAQ_" + string(q) }

// Tasks returns the prefix of the subjects that feed the stream.
func (q Queue) Tasks() string { return "tiqtaq.solve." + string(q) + ".tasks" }

// TasksFor returns the subject of one worker's Tasks.
func (q Queue) TasksFor(worker string) string { return q.Tasks() + "." + worker }

// Reports returns the subject of Reports. An empty request there asks whether the coordinator lives,
// and any other for a page of its Table.
func (q Queue) Reports() string { return "tiqtaq.solve." + string(q) + ".reports" }

// Memo returns the subject of batches of memo entries.
func (q Queue) Memo() string { return "tiqtaq.solve." + string(q) + ".memo" }

// Hints returns the subject of batches of cheap entries, which are not written to disk.
func (q Queue) Hints() string { return "tiqtaq.solve." + string(q) + ".hints" }

// Cancels returns the subject of a worker's Cancels.
func (q Queue) Cancels(worker string) string {
	return "tiqtaq.solve." + string(q) + ".cancel." + worker
}

// CatchUp returns the subject at which a worker serves its memo. A request holds
// the last key received, and its reply is the next batch, empty at the end.
func (q Queue) CatchUp(worker string) string {
	return "tiqtaq.solve." + string(q) + ".catchup." + worker
}

// Announcement says that a solve wants workers, or has ended.
type Announcement struct {
	Queue Queue `json:"queue"`
	// Run differs each time that the solve is resumed.
	Run          string    `json:"run"`
	Title        string    `json:"title"`
	Spec         game.Spec `json:"spec"`
	RulesID      string    `json:"rules_id"`
	RulesVersion int       `json:"rules_version"`
	// Generation changes when a solve of these rules is refuted. A memo of another is not to be used.
	Generation string `json:"generation,omitempty"`
	// Check says that the tasks are those of a check, for the reference solver.
	Check bool `json:"check,omitempty"`
	// Workers counts those that serve it, and Eldest is the ID of the first to join.
	Workers int    `json:"workers"`
	Eldest  string `json:"eldest,omitempty"`
	// Table is the bytes of its Table.
	Table int `json:"table,omitempty"`
	// Rank orders the solves when workers are too few for all: the lowest is served.
	Rank uint64 `json:"rank,omitempty"`
	// Sated says that it has lately had no task for one of its workers.
	Sated bool `json:"sated,omitempty"`
	// Ended says that the solve is finished, or that its coordinator is stopping.
	Ended bool `json:"ended,omitempty"`
}

func (a *Announcement) check() error {
	if !queuePattern.MatchString(string(a.Queue)) || a.Run == "" || a.Eldest != "" && !queuePattern.MatchString(a.Eldest) {
		return errors.New("an announcement needs a queue and a run")
	}
	return nil
}

// Task asks for the value of a position, or a floor that meets a goal.
type Task struct {
	Run string `json:"run"`
	ID  uint64 `json:"id"`
	// Moves lead from the solve's root to the position, whose key is Key.
	Moves []string  `json:"moves"`
	Key   string    `json:"key"`
	Goal  game.Goal `json:"goal"`
	// Starts, if there are any, are asked for in the place of that position.
	Starts []string `json:"starts,omitempty"`
	// Table is how many bytes of the run's Table the worker must learn first.
	Table int `json:"table,omitempty"`
}

// Cancel tells a worker to drop Tasks.
type Cancel struct {
	Tasks []uint64 `json:"tasks"`
	// Ask lists running tasks that may be dropped next. The worker reports their lines.
	Ask []uint64 `json:"ask,omitempty"`
}

// Role is what a worker does for a solve.
type Role string

// The roles.
const (
	Preparing Role = "preparing" // It fills its memo, and takes no task yet.
	Serving   Role = "serving"
	Elsewhere Role = "elsewhere" // It serves another solve.
	Unable    Role = "unable"    // WorkerStats.Idle says why.
	Leaving   Role = "leaving"   // It is done with the solve, and hands its tasks back.
)

// MaxThreads is the most threads of one worker, and MaxName the most bytes in its name.
const (
	MaxThreads = 1024
	MaxName    = 128
)

// Report is a worker's whole state towards one run of a solve. It is sent in
// answer to each Announcement, and when a task is taken or ended.
type Report struct {
	// Worker is an ID that differs each time that a worker starts.
	Worker string `json:"worker"`
	Run    string `json:"run"`
	Role   Role   `json:"role"`
	// Term numbers the worker's terms of service: it rises each time that the worker
	// joins a run, and is 0 if it is not part of this one. Stats has the Nodes and
	// CPUSeconds of that term alone.
	Term  int         `json:"term,omitempty"`
	Stats WorkerStats `json:"stats"`
	// Holding lists the tasks being searched, and Queued those that wait for a
	// thread. That renews their leases.
	Holding []uint64 `json:"holding,omitempty"`
	Queued  []uint64 `json:"queued,omitempty"`
	// SearchStates says how far some running tasks have got. They are brief,
	// except for the task Answered, which a Cancel asked about.
	SearchStates map[uint64]game.SearchState `json:"search_states,omitempty"`
	Answered     uint64                      `json:"answered,omitempty"`
	Outcome      *Outcome                    `json:"outcome,omitempty"`
}

// Outcome is how a task ended: with a Result, with its starts Solved in so many Nodes, or with an Error.
type Outcome struct {
	Task    uint64        `json:"task"`
	Key     string        `json:"key"`
	Result  *game.Result  `json:"result,omitempty"`
	Solved  []game.Solved `json:"solved,omitempty"`
	Nodes   uint64        `json:"nodes,omitempty"`
	Error   string        `json:"error,omitempty"`
	Seconds float64       `json:"seconds"`
}

func (r *Report) check() error {
	o, s := r.Outcome, r.Stats
	switch {
	case !queuePattern.MatchString(r.Worker):
		return errors.New("a report needs a worker's ID")
	case !slices.Contains([]Role{Preparing, Serving, Elsewhere, Unable, Leaving}, r.Role):
		return errors.New("a report needs a role")
	case s.Threads < 0, s.Threads > MaxThreads, len(r.Holding) > MaxThreads, len(s.Name) > MaxName,
		s.CPUSeconds < 0, s.CPUSeconds > 1e12:
		return errors.New("a report is past its limits")
	case o != nil && (o.Result == nil && len(o.Solved) == 0) == (o.Error == ""),
		o != nil && o.Result != nil && o.Result.For > game.Second:
		return errors.New("an outcome needs a result or an error")
	}
	for _, step := range r.SearchStates[r.Answered].Line {
		for _, proved := range step.Proved {
			if proved.For > game.Second {
				return errors.New("a floor needs a player")
			}
		}
	}
	return nil
}
