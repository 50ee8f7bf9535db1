package cluster

import (
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func TestALostLogStopsNoWork(t *testing.T) {
	r := newRig(t)
	reader, unread, err := os.Pipe()
	must(t, err)
	must(t, reader.Close())
	defer unread.Close()
	args := slices.Concat([]string{"coordinator", "--state", r.state, "--listen", r.address}, small)
	c := exec.CommandContext(t.Context(), os.Args[0], args...)
	c.Env, c.Stdout, c.Stderr = []string{asMain}, unread, unread
	r.worker("w")
	// The exit code says that the result was not read either.
	if err := c.Run(); c.ProcessState.ExitCode() != 141 || !r.stored().Finished {
		t.Errorf("it ended with %v, and the solve is %+v", err, r.stored())
	}
}

func TestHangUpIsAnOrderlyStopUnlessUnderNohup(t *testing.T) {
	r := newRig(t)
	r.coordinator(small, manyTasks)
	worker := []string{os.Args[0], "worker", "--threads", "1", "--state", t.TempDir(), "--nats", r.address, "--name"}
	plain := launch(t, "env", slices.Concat([]string{asMain, pace(time.Hour)}, worker, []string{"plain"})...)
	lasting := launch(t, "nohup", slices.Concat([]string{asMain, pace(10 * steady)}, worker, []string{"lasting"})...)
	r.awaitBusy("plain")
	r.awaitBusy("lasting")
	lasting.Signal(syscall.SIGHUP)
	plain.Signal(syscall.SIGHUP)
	plain.Exits(130)
	r.watch("its tasks to be handed back", func(s wire.Snapshot) bool { return named(s, "plain").Left })
	r.awaitTasks(5)
}
