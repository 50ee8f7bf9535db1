package cluster

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// small is a game of about a hundred quick tasks at manyTasks.
var (
	small     = []string{"--level", "2", "--moves", "1-5"}
	manyTasks = []string{"--split-depth", "2"}
)

// rig is one broker's address, and a coordinator's state directory.
type rig struct {
	t       *testing.T
	address string
	state   string
	// broker is nil if the coordinator embeds it.
	broker *process
	conn   *nats.Conn
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	return &rig{t: t, address: testkit.FreeAddress(t), state: t.TempDir()}
}

func natsServer(t *testing.T, args ...string) *process {
	t.Helper()
	return launch(t, os.Args[0], append([]string{partVariable + "=nats-server"}, args...)...)
}

func (r *rig) brokerArgs() []string {
	return []string{"-a", "127.0.0.1", "-p", strings.TrimPrefix(r.address, "127.0.0.1:"), "-js", "-sd", r.t.TempDir()}
}

// standAlone starts a broker of its own, with nothing stored.
func (r *rig) standAlone() *rig {
	r.broker = natsServer(r.t, r.brokerArgs()...)
	return r
}

func (r *rig) coordinator(flags ...[]string) *process {
	r.t.Helper()
	way := "--listen"
	if r.broker != nil {
		way = "--nats"
	}
	return tiqtaq(r.t, slices.Concat([]string{"coordinator", "--json", "--lease", "3s", "--state", r.state, way, r.address}, slices.Concat(flags...))...)
}

func (r *rig) worker(name string, env ...string) *process {
	r.t.Helper()
	return tiqtaq(r.t, append(env, "worker", "--name", name, "--threads", "1", "--memory", "256MiB", "--state", r.t.TempDir(), "--nats", r.address)...)
}

func (r *rig) connect(options ...nats.Option) *nats.Conn {
	r.t.Helper()
	if r.conn == nil {
		testkit.Eventually(r.t, "the broker", func() bool {
			var err error
			r.conn, err = nats.Connect(r.address, append(options, nats.MaxReconnects(-1), nats.ReconnectWait(50*time.Millisecond))...)
			return err == nil
		})
		r.t.Cleanup(r.conn.Close)
	}
	return r.conn
}

// watch waits for a snapshot of which holds is true.
func (r *rig) watch(what string, holds func(wire.Snapshot) bool) (s wire.Snapshot) {
	r.t.Helper()
	testkit.Eventually(r.t, what, func() bool {
		s = wire.Snapshot{}
		reply, err := r.connect().Request(wire.StatusSubject, nil, time.Second)
		return err == nil && wire.Decode(reply.Data, &s) == nil && holds(s)
	})
	return s
}

func (r *rig) awaitBusy(name string) {
	r.t.Helper()
	r.watch(name+" to take a task", func(s wire.Snapshot) bool { return named(s, name).Busy > 0 })
}

func named(s wire.Snapshot, name string) wire.Worker {
	if i := slices.IndexFunc(s.Workers, func(w wire.Worker) bool { return w.Name == name }); i >= 0 {
		return s.Workers[i]
	}
	return wire.Worker{}
}

// stored describes the one solve in the state directory.
func (r *rig) stored() solves.Summary {
	r.t.Helper()
	listed, err := solves.List(r.state)
	if len(listed) == 0 && err == nil {
		return solves.Summary{}
	}
	if err != nil || listed[0].Damage != nil {
		r.t.Fatal(errors.Join(err, listed[0].Damage))
	}
	return listed[0]
}

// awaitTasks waits until the ledger holds that many more finished tasks.
func (r *rig) awaitTasks(more int) {
	r.t.Helper()
	want := r.stored().Tasks + more
	testkit.Eventually(r.t, "finished tasks", func() bool { return r.stored().Tasks >= want })
}

// resumes checks that a new run gives the right table, and takes over every task in the ledger.
func (r *rig) resumes(run func() *process, want answer) solves.Stats {
	r.t.Helper()
	before := r.stored()
	stats := run().agrees(want)
	if before.Finished || before.Tasks == 0 || stats.TasksResumed != before.Tasks || stats.Tasks <= before.Tasks {
		r.t.Fatalf("the ledger had %d tasks (finished: %v), and the next run gave %+v", before.Tasks, before.Finished, stats)
	}
	return stats
}
