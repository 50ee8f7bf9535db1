package verify_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/broker"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/worker"
)

// late is a position with little left to search.
const late = "1 5 2-9 e2-7"

var hopeless = game.Value{Win: exact.Ratio(1, 1024), Loss: exact.Ratio(1023, 1024)}

// rig is a solve in a state directory of its own.
type rig struct {
	t       *testing.T
	state   string
	family  game.Family
	problem game.Problem
	// tasks counts those of the latest check.
	tasks int
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// solved solves TiqTaqToe, as plant changes it, with tasks so many moves below the root.
func solved(t *testing.T, plant func(game.Game) game.Game, depth int, moves string, options ...string) *rig {
	t.Helper()
	r := &rig{t: t, state: t.TempDir(), family: tiqtaqtoe.Family()}
	if plant != nil {
		sound := r.family.New
		r.family.New = func(options map[string]string, played int) (game.Game, error) {
			g, err := sound(options, played)
			return plant(g), err
		}
	}
	r.problem = solvertest.Open(t, r.family, moves, options...)
	must(t, r.run(t.Context(), coordinator.Config{State: r.state, SplitDepth: depth}))
	return r
}

// run has a broker, a coordinator and a worker in this process.
func (r *rig) run(ctx context.Context, cfg coordinator.Config) error {
	embedded, err := broker.Start(r.t.TempDir(), broker.Listen{}, slog.New(slog.DiscardHandler))
	must(r.t, err)
	defer embedded.Close()
	local := worker.Config{
		Games: game.Registry{r.family}, NewChecker: verify.NewChecker, State: r.t.TempDir(), Threads: 2, Memory: 256 << 20,
	}
	local.Conn, err = embedded.Connect()
	must(r.t, err)
	defer local.Conn.Close()
	cfg.Conn, err = embedded.Connect()
	must(r.t, err)
	defer cfg.Conn.Close()

	ctx, stop := context.WithCancel(ctx)
	worked := make(chan error)
	go func() { worked <- worker.Run(ctx, local) }()
	cfg.Problem = r.problem
	_, err = coordinator.Run(ctx, cfg)
	stop()
	return errors.Join(err, <-worked)
}

func (r *rig) solve() verify.Solve {
	r.t.Helper()
	stored, err := solves.OpenToCheck(r.state, r.problem)
	must(r.t, err)
	answer, err := stored.Answer(r.problem, false)
	must(r.t, err)
	return verify.Solve{State: r.state, Problem: r.problem, Stored: stored, Answer: answer}
}

var inProcess = verify.Config{Budget: 10 * time.Minute, Threads: 2, Memory: 128 << 20, Meter: progress.New(nil, true)}

// queued is the config of --all. Its run fails once accept does.
func (r *rig) queued(accept func() error) verify.Config {
	config := inProcess
	r.tasks = 0
	config.Queue = func(ctx context.Context, job verify.Job) error {
		check := job.Check
		check.Accept = func(solved game.Solved) error {
			r.tasks++
			return errors.Join(job.Accept(solved), accept())
		}
		return r.run(ctx, coordinator.Config{State: job.State, Check: &check})
	}
	return config
}

func (r *rig) all() verify.Config { return r.queued(func() error { return nil }) }

func (r *rig) confirms(config verify.Config) verify.Coverage {
	r.t.Helper()
	covered, err := verify.Check(r.t.Context(), r.solve(), config)
	if err != nil || !covered.Complete() {
		r.t.Fatalf("got %+v, %v", covered, err)
	}
	r.says("Confirmed in full")
	return covered
}

func (r *rig) refutes(config verify.Config, reason string) (position string) {
	r.t.Helper()
	covered, err := verify.Check(r.t.Context(), r.solve(), config)
	mismatch, found := errors.AsType[*verify.Mismatch](err)
	if !found || covered.Complete() || !strings.Contains(mismatch.Reason, reason) {
		r.t.Fatalf("got %+v, %v; want a mismatch with %q", covered, err, reason)
	}
	if _, err := solves.Open(r.state, r.problem); !errors.Is(err, solves.ErrWrong) {
		r.t.Fatalf("the refuted solve opens with %v", err)
	}
	return mismatch.Position
}

func (r *rig) says(want string) {
	r.t.Helper()
	if got := verify.Confirmed(r.solve()).String(); !strings.HasPrefix(got, want) {
		r.t.Fatalf("got %q, want %q", got, want)
	}
}
