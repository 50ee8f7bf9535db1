package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
	"github.com/tiqtaq/tiqtaq/worker"
	"github.com/tiqtaq/tiqtaq/worker/memos"
)

// checkQueue returns a verify.Config.Queue, which runs on the cluster if there is one, and else in this process.
func (a *App) checkQueue(
	run *runFlags, cluster *clusterFlags, meter *progress.Meter,
) func(context.Context, verify.Job) error {
	return func(ctx context.Context, check verify.Job) error {
		job := &solveJob{run: run, meter: meter, worker: new(worker.Monitor), config: coordinator.Config{
			Problem: check.Problem, State: check.State, Check: &check.Check,
			MinFreeDisk: run.minFreeDisk, Monitor: new(coordinator.Monitor),
		}}
		solve := a.solveLocally
		if cluster != nil {
			solve = cluster.coordinate
		}
		start := time.Now()
		defer progress.Every(progress.Interval, func() {
			if s := job.config.Monitor.Snapshot(); s.Solve != "" {
				meter.Show(checkState(s, time.Since(start)))
			}
		})()
		_, err := solve(ctx, job)
		return err
	}
}

// checkState counts the positions of every layer. It has no time left, as they differ too much in size.
func checkState(s wire.Snapshot, elapsed time.Duration) progress.State {
	state := progress.State{Unit: "positions", Fraction: s.Progress, NodesPerSecond: s.NodesPerSecond, Elapsed: elapsed}
	for _, layer := range s.Layers {
		state.Done += layer.Done
		state.Total += layer.Starts
	}
	return state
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
		_, err = disk.Remove(dir, checkFiles)
	}
	return err
}
