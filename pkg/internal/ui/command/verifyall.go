package command

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
	"github.com/tiqtaq/tiqtaq/worker"
	"github.com/tiqtaq/tiqtaq/worker/memos"
)

// checkQueue returns a verify.Config.Queue, which solves on the cluster if there is one, and else in this process.
func (a *App) checkQueue(run *runFlags, cluster *clusterFlags, meter *progress.Meter) func(context.Context, verify.Batch) error {
	start, announced := time.Now(), run.quiet
	return func(ctx context.Context, batch verify.Batch) error {
		job := &solveJob{run: run, meter: meter, worker: new(worker.Monitor), config: coordinator.Config{
			Problem: batch.Problem, State: batch.State, SplitDepth: verify.SplitDepth, MinFreeDisk: run.minFreeDisk, Monitor: new(coordinator.Monitor),
		}}
		solve, threads := a.solveLocally, run.threads
		if cluster != nil {
			solve, threads = cluster.coordinate, 1
		}
		if !announced {
			fmt.Fprintln(meter, forecast(batch, threads))
			announced = true
		}
		defer progress.Every(progress.Interval, func() {
			s := job.config.Monitor.Snapshot()
			if s.Solve != "" {
				meter.Show(checkState(batch, s, time.Since(start)))
			}
		})()
		_, err := solve(ctx, job)
		return err
	}
}

// checkState counts rounds until they are done, and then positions. It has no time left,
// as the coordinator's forecast is fitted to the tuned search.
func checkState(batch verify.Batch, s wire.Snapshot, elapsed time.Duration) progress.State {
	state := solveState(s, elapsed)
	tasksLeft := state.Total - state.Done
	state.Done, state.Total, state.Unit, state.Left = 0, 0, "rounds", 0
	for _, layer := range s.Layers {
		state.Done += layer.Done
		state.Total += layer.Starts
	}
	if len(s.Layers) == 0 {
		state.Done, state.Total, state.Unit = batch.Done+s.Tasks.Done, batch.Total, "positions"
	} else if state.Done == state.Total {
		state.Done, state.Total, state.Unit = max(batch.Total-tasksLeft, batch.Done), batch.Total, "positions"
	}
	state.Fraction = float64(state.Done) / float64(state.Total)
	return state
}

func forecast(batch verify.Batch, threads int) string {
	text := "The reference solver has " + words.Count(batch.Total-batch.Done, "position") + " to value. "
	if batch.Seconds == 0 {
		return text + "In this game it may take thousands of times as long as the solve did."
	}
	return text + fmt.Sprintf("The whole check takes roughly %s on %s.",
		words.Duration(math.Ceil(batch.Seconds/float64(threads))), words.Count(threads, "thread"))
}

var checkFiles = disk.Own(solves.ChecksName)

// tidyChecks deletes what the checks of a solve have stored, other than their record, and with all that too.
func tidyChecks(state, id string, all bool) error {
	dir := solves.ChecksDir(state, id)
	if _, err := os.Stat(dir); err != nil {
		return nil
	}
	release, err := disk.Lock(dir)
	if errors.Is(err, disk.ErrInUse) {
		return fmt.Errorf("%w: stop that verify first", err)
	} else if err != nil {
		return err
	}
	defer release()
	ledgers, err := solves.List(dir)
	for _, l := range ledgers {
		_, failure := solves.Remove(dir, l.ID)
		err = errors.Join(err, failure)
	}
	_, failure := memos.Remove(dir, "")
	err = errors.Join(err, failure)
	for _, emptied := range []string{"memo/0", "memo", "solves", "broker"} {
		_, _ = disk.Remove(filepath.Join(dir, emptied), checkFiles) // What stays takes no room.
	}
	if all && err == nil {
		renewals := solves.RemoveRenewals(dir)
		_, err = disk.Remove(dir, checkFiles)
		err = errors.Join(renewals, err)
	}
	return err
}
