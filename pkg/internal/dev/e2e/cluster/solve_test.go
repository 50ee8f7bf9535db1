package cluster

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// solve runs the small game in one process. Variables go first in words.
func (r *rig) solve(words ...string) *process {
	r.t.Helper()
	flags := slices.IndexFunc(words, func(w string) bool { return !strings.Contains(w, "=") })
	if flags < 0 {
		flags = len(words)
	}
	return tiqtaq(r.t, slices.Concat(words[:flags], []string{"solve", "--json", "--state", r.state}, small, words[flags:])...)
}

func (r *rig) files(pattern string) []string {
	r.t.Helper()
	files, err := filepath.Glob(filepath.Join(r.state, pattern))
	if err != nil || len(files) == 0 {
		r.t.Fatalf("no file matches %s (%v)", pattern, err)
	}
	return files
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func flipByte(t *testing.T, file string, where func(size int) int) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	must(t, err)
	data[where(len(data))] ^= 0x55
	must(t, os.WriteFile(file, data, 0o600))
	return data
}

func middle(size int) int { return size / 2 }

func TestAnswerDoesNotDependOnHowItIsRun(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"--objective win", "--objective score", "--objective guarantee", "--level 4 --moves 1-5,2-9,e2-7"} {
		want := undisturbed(t, strings.Fields(game)...)
		for _, way := range []string{"--threads 7", "--threads 3 --split-depth 3", "--threads 2 --split-depth 2 --memory 100MiB"} {
			tiqtaq(t, strings.Fields("solve --json "+game+" "+way)...).agrees(want)
		}
	}
}

func TestRootThatIsAChanceOrAnEnd(t *testing.T) {
	t.Parallel()
	chance := []string{"--moves", "1-2 3-4 5-6 7-8 9"}
	tiqtaq(t, append([]string{"solve", "--json", "--split-depth", "3"}, chance...)...).agrees(undisturbed(t, chance...))
	end := tiqtaq(t, "solve", "--json", "--moves", "start:xxx/oo./...:o")
	if end.exits(0); !strings.Contains(end.Stdout.String(), `"win": 1`) {
		t.Errorf("a won game gave %s", end.Stdout.String())
	}
}

func TestFinishedSolveComesFromTheStore(t *testing.T) {
	r := newRig(t)
	first := r.solve().answer()
	if s := first.Stats; s.Nodes == 0 || s.TasksResumed != 0 || len(s.Workers) != 1 || s.Workers[0].Nodes != s.Nodes || s.Workers[0].Tasks != s.Tasks {
		t.Errorf("the first run cost %+v", s)
	}
	if s := r.solve(fault("panic")).agrees(first); s.Nodes != 0 || s.TasksResumed != first.Stats.Tasks {
		t.Errorf("the second run cost %+v", s)
	}
}

func TestStoppedSolveResumes(t *testing.T) {
	for name, c := range map[string]struct {
		signal syscall.Signal
		flags  []string
	}{
		"Ctrl-C":          {syscall.SIGINT, manyTasks},
		"kill":            {syscall.SIGKILL, manyTasks},
		"kill, shallower": {syscall.SIGKILL, []string{"--split-depth", "1", "--threads", "3"}},
		"kill, deeper":    {syscall.SIGKILL, []string{"--split-depth", "3", "--threads", "1"}},
		"kill, automatic": {syscall.SIGKILL, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			first := r.solve(pace(50*time.Millisecond), "--split-depth", "2", "--threads", "2")
			r.awaitTasks(10)
			if first.Signal(c.signal); c.signal == syscall.SIGINT {
				first.exits(130, "To resume", "solve --moves 1-5 --state "+r.state)
			}
			first.Wait()
			r.resumes(func() *process { return r.solve(c.flags...) }, undisturbed(t, small...))
		})
	}
}

func TestInterruptedTaskRestartsFromBadger(t *testing.T) {
	r := newRig(t)
	// One thread searches the same tasks in the same order each time.
	inOrder := []string{"--threads", "1", "--split-depth", "1"}
	// The first search ends and its entries are stored, but its result is never sent.
	first := r.solve(append([]string{fault("hang")}, inOrder...)...)
	entries := first.Logs(`with (\d+) entries in Badger`)
	interrupted := ok(strconv.ParseUint(first.Logs(`hanging after (\d+) nodes`), 10, 64))
	first.Kill()
	want := undisturbed(t, slices.Concat(small, inOrder)...)
	// Left alone, a worker waits only a short time for Badger before it searches.
	s := r.solve(append([]string{entriesVariable + "=" + entries}, inOrder...)...).agrees(want)
	again := ok(solves.Load(r.state, r.stored().ID)).Records[0].Result.Nodes
	if s.TasksResumed != 0 || again > interrupted/2 {
		t.Errorf("the interrupted task took %d nodes, and %d again in a run of %+v", interrupted, again, s)
	}
}

func TestStateDirectoryInUse(t *testing.T) {
	r := newRig(t)
	first := r.solve(pace(time.Hour))
	testkit.Eventually(t, "the first solve", func() bool { return r.stored().Running && len(r.files("*")) == 3 })
	r.solve().exits(1, "in use by another process", "--state")
	r.solve("--objective", "score").exits(1, "in use by another process", "--state")
	if solves := r.files("solves/*"); len(solves) != 1 || !first.Running() {
		t.Errorf("the refused solves left %v", solves)
	}
	if runtime.GOOS != "linux" {
		return
	}
	descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", first.Cmd.Process.Pid))
	for _, descriptor := range descriptors {
		if target, _ := os.Readlink(descriptor); strings.HasPrefix(target, "socket:") {
			t.Errorf("solve has a socket open: %s", descriptor)
		}
	}
}

func TestUnwritableStateDirectory(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	for _, command := range [][]string{{"solve"}, {"coordinator", "--listen", "127.0.0.1:0"}, {"worker", "--nats", testkit.FreeAddress(t)}} {
		tiqtaq(t, append(command, "--state", file)...).exits(2, "state directory cannot be written", "--state")
	}
}

func TestTooLittleMemoryIsRefusedWithTheMinimum(t *testing.T) {
	r := newRig(t)
	refused := r.solve("--memory", "1MiB")
	refused.exits(2, "too small")
	minimum := regexp.MustCompile(`at least --memory (\S+)`).FindStringSubmatch(refused.Stderr.String())
	if minimum == nil || r.stored().ID != "" {
		t.Fatalf("no minimum in the message, or a solve is left: %+v", r.stored())
	}
	r.solve("--memory", minimum[1]).agrees(undisturbed(t, small...))
}

func TestDamagedLedgerIsNeitherTrustedNorErased(t *testing.T) {
	r := newRig(t)
	r.solve().answer()
	ledger := r.files("solves/*/ledger")[0]
	damaged := flipByte(t, ledger, middle)
	r.solve().exits(1, ledger, "is damaged")
	if now, err := os.ReadFile(ledger); err != nil || !bytes.Equal(now, damaged) {
		t.Errorf("the ledger was changed (%v)", err)
	}
}

func TestDamagedMemoIsSetAside(t *testing.T) {
	for name, c := range map[string]struct {
		file  string
		where func(int) int
	}{
		"entries":  {"*.sst", middle},
		"footer":   {"*.sst", func(size int) int { return size - 4 }},
		"manifest": {"MANIFEST", func(size int) int { return size - 1 }},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			// On a slow machine a solve may end before Badger has written a table.
			testkit.Eventually(t, "a table", func() bool {
				r.solve().answer()
				must(t, os.RemoveAll(r.files("solves")[0]))
				logs := ok(filepath.Glob(filepath.Join(r.state, "memo/0/*/*.mem")))
				return len(logs) == 0 && len(ok(filepath.Glob(filepath.Join(r.state, "memo/0/*/*.sst")))) > 0
			})
			flipByte(t, r.files("memo/0/*/" + c.file)[0], c.where)
			again := r.solve()
			again.agrees(undisturbed(t, small...))
			again.says("memo is damaged")
			r.files("memo/0/*.damaged/" + c.file)
		})
	}
}

func TestNearlyFullDiskStopsTheSolve(t *testing.T) {
	r := newRig(t)
	first := r.solve(pace(50*time.Millisecond), "--split-depth", "2")
	r.awaitTasks(3)
	first.Kill()
	r.solve("--min-free-disk", "1EiB").exits(1, "nearly full", "to resume")
	r.resumes(func() *process { return r.solve() }, undisturbed(t, small...))
}

func TestBoundedWithManyTasks(t *testing.T) {
	testkit.Full(t)
	r := newRig(t)
	game := []string{"--level", "2", "--board", "3x4", "--objective", "score", "--moves", "6-7"}
	c := r.coordinator(game, []string{"--split-depth", "5"})
	tiqtaq(t, "worker", "--threads", "16", "--nats", r.address)
	var ledgerBytes int64
	queued := 0
	for tasks := 0; tasks < 100_000; time.Sleep(time.Second) {
		tasks = r.watch("more tasks", func(s wire.Snapshot) bool { return s.Tasks.Done > tasks }).Tasks.Done
		ledgerBytes, queued = max(ledgerBytes, ok(os.Stat(r.files("solves/*/ledger")[0])).Size()), max(queued, r.queueDepth())
	}
	c.Kill()
	resident := c.Cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "linux" {
		resident <<= 10
	}
	t.Logf("at most %d tasks queued, a ledger of %d MiB and %d MiB resident, in %.0f s of CPU", queued, ledgerBytes>>20, resident>>20, c.cpuSeconds())
	// Each of the 16 threads has one task, and at most 8 more that wait for it.
	if queued == 0 || queued > 16*9 || ledgerBytes > 10<<20 || resident > 250<<20 {
		t.Error("not bounded")
	}
	r.resumes(func() *process { return c.again("--split-depth", "0") }, undisturbed(t, game...))
	tiqtaq(t, append([]string{"verify", "--state", r.state, "--budget", "1ns"}, game...)...).exits(3)
}

// queueDepth asks the broker itself how many messages its streams hold.
func (r *rig) queueDepth() (messages int) {
	js, err := jetstream.New(r.connect())
	must(r.t, err)
	for stream := range js.ListStreams(r.t.Context()).Info() {
		messages += int(stream.State.Msgs)
	}
	return messages
}
