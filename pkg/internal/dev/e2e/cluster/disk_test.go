package cluster

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// smallDisk mounts a tmpfs until the test ends. It reports false where that is not allowed.
func smallDisk(t *testing.T, size string) (dir string, mounted bool) {
	dir = t.TempDir()
	if out, err := exec.Command("mount", "-t", "tmpfs", "-o", "size="+size, "tmpfs", dir).CombinedOutput(); err != nil {
		t.Logf("no tmpfs can be mounted here (%v): %s", err, out)
		return dir, false
	}
	t.Cleanup(func() { must(t, exec.Command("umount", "--lazy", dir).Run()) })
	return dir, true
}

// fillDisk takes every free block of a smallDisk, while p is paused.
func fillDisk(t *testing.T, dir string, p *process) (free func()) {
	p.Signal(syscall.SIGSTOP)
	defer p.Signal(syscall.SIGCONT)
	file := ok(os.CreateTemp(dir, "filler"))
	defer file.Close()
	var err error
	for block := make([]byte, 1<<20); err == nil; {
		_, err = file.Write(block)
	}
	if !errors.Is(err, syscall.ENOSPC) {
		t.Fatal(err)
	}
	return func() { must(t, os.Remove(file.Name())) }
}

func TestFullDiskIsNoCrash(t *testing.T) {
	testkit.Full(t)
	r := newRig(t).standAlone()
	workerDisk, mounted := smallDisk(t, "130m")
	if !mounted {
		t.SkipNow()
	}
	r.state, _ = smallDisk(t, "8m")
	c := r.coordinator(small, manyTasks, []string{"--min-free-disk", "1"})
	w := tiqtaq(t, asMain, pace(10*steady), "worker", "--threads", "1", "--state", workerDisk, "--nats", r.address)
	r.awaitTasks(2)
	stopsOnFull := func(disk string, p *process) {
		free := fillDisk(t, disk, p)
		p.exits(1, "free some space")
		p.again().exits(1, "free some space")
		free()
	}
	// The worker goes first: without a coordinator it is idle, and does not look at its disk.
	stopsOnFull(workerDisk, w)
	stopsOnFull(r.state, c)
	tiqtaq(t, "worker", "--state", workerDisk, "--nats", r.address)
	r.resumes(func() *process { return c.again() }, undisturbed(t, small...))
}

func TestWorkerGoesOnWithoutADeletedMemo(t *testing.T) {
	testkit.Full(t)
	r := newRig(t).standAlone()
	state := t.TempDir()
	w := tiqtaq(t, pace(steady), "worker", "--threads", "1", "--state", state, "--http", "127.0.0.1:0", "--nats", r.address)
	c := r.coordinator(small, manyTasks)
	hasMemo := func() bool { return len(ok(filepath.Glob(filepath.Join(state, "memo/0/*/*.vlog")))) > 0 }
	testkit.Eventually(t, "the memo", hasMemo)
	testkit.Eventually(t, "it to go", func() bool { return os.RemoveAll(filepath.Join(state, "memo")) == nil })
	c.agrees(undisturbed(t, small...))
	w.says("goes on without it")

	// The next solve has a memo again, and locks it.
	r.state = t.TempDir()
	r.coordinator(gameOf["goff"], manyTasks)
	r.awaitTasks(1)
	testkit.Eventually(t, "a new memo", hasMemo)
	tiqtaq(t, "clean", "--memo", "--state", state).exits(1, "in use")
	if strings.Contains(testkit.Get(t, w.HTTP()+"/metrics"), "\ntiqtaq_memo_dropped_batches_total 0\n") {
		t.Error("no batch is counted as dropped")
	}
}

func TestDeletedLedgerStopsTheSolve(t *testing.T) {
	r := newRig(t)
	p := r.solve(pace(time.Hour))
	testkit.Eventually(t, "the ledger", func() bool { return r.stored().ID != "" })
	must(t, os.Remove(r.files("solves/*/ledger")[0]))
	p.exits(1, "deleted or replaced during the solve")
}

func TestTooFewFilesIsNoDamage(t *testing.T) {
	testkit.Full(t)
	r := newRig(t)
	want := r.solve().answer()
	manifest := ok(os.Stat(r.files("memo/0/*/MANIFEST")[0]))
	for _, files := range []string{"8", "10", "12", "14", "16"} {
		must(t, os.RemoveAll(filepath.Join(r.state, "solves")))
		p := launch(t, "/bin/sh", slices.Concat([]string{asMain, "-c", `ulimit -n "$0" && exec "$@"`, files, os.Args[0], "solve", "--json", "--state", r.state}, small)...)
		if p.Wait(); p.Cmd.ProcessState.Success() {
			p.agrees(want)
		} else {
			p.exits(1, "too many open files")
		}
		if strings.Contains(p.Stderr.String(), "damaged") || !os.SameFile(manifest, ok(os.Stat(r.files("memo/0/*/MANIFEST")[0]))) {
			t.Fatalf("with %s files, the memo was set aside", files)
		}
	}
}

func TestStatusOffersTheCommandThatWasUsed(t *testing.T) {
	r := newRig(t)
	c := r.coordinator(small, manyTasks)
	r.watch("the solve", func(s wire.Snapshot) bool { return s.Solve != "" })
	c.Kill()
	status := tiqtaq(t, "status", "--state", r.state)
	if status.exits(0); !strings.Contains(status.Stdout.String(), "tiqtaq coordinator --moves 1-5 --lease 3s --listen "+r.address+" --split-depth 2 --state "+r.state) {
		t.Errorf("status gave %s", &status.Stdout)
	}
}
