package worker

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// job is a task that the worker holds. It is its search's game.Watcher.
type job struct {
	wire.Task
	ctx      context.Context
	cancel   context.CancelFunc
	reporter *reporter
	// asked says that the coordinator waits for the search's line, and stale that its state is old.
	asked, stale atomic.Bool
	// followed says that the search looks at those. For any other, the worker answers.
	followed    atomic.Bool
	searchState atomic.Pointer[game.SearchState]
}

func (j *job) Asking() bool {
	if !j.followed.Load() {
		j.followed.Store(true)
	}
	return j.asked.Load() || j.stale.Load()
}

func (j *job) answer(s game.SearchState) wire.Report {
	return wire.Report{SearchStates: map[uint64]game.SearchState{j.ID: s}, Answered: j.ID}
}

func (j *job) Follow(s game.SearchState) {
	j.stale.Store(false)
	if j.asked.Swap(false) {
		j.reporter.answer(j, s)
	}
	j.searchState.Store(new(s.Brief()))
}

// work is one thread. It searches a task, and then those that have come meanwhile.
func (s *session) work(j *job) {
	for j != nil {
		start := time.Now()
		outcome := &wire.Outcome{Task: j.ID, Key: j.Key}
		err := s.solve(j, outcome)
		outcome.Seconds = time.Since(start).Seconds()
		switch {
		case err == nil:
		case j.ctx.Err() != nil:
			outcome = nil
		default:
			outcome.Error = fmt.Sprintf("%.2000s", err)
			if !s.Solo {
				s.Logger.Warn("a task failed", "moves", j.Moves, "cause", outcome.Error)
			}
		}
		j = s.reporter.release(j, outcome)
	}
}

// solve fills in the outcome of a task, unless it fails.
func (s *session) solve(j *job, outcome *wire.Outcome) (err error) {
	defer catchPanic(&err)
	err = s.learnTable(j.ctx, tablePlace{j.Run, j.Table})
	if err == nil {
		err = j.Do(j.ctx, s.problem.Root, s.solver, j, outcome)
	}
	return budget.Worker.Explain(err)
}

// catchPanic, when deferred, keeps a fault in one game from ending the worker.
func catchPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the game's code panicked: %v", cause)
	}
}
