package cluster

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

func TestCrashIsNotBadInput(t *testing.T) {
	for name, cause := range map[string]string{"crash": "the program is broken", "fatal": "unlock of unlocked mutex"} {
		t.Run(name, func(t *testing.T) {
			p := newRig(t).solve(asMain, fault(name))
			p.says(cause)
			p.Wait()
			if status := p.Cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGABRT {
				t.Errorf("it ended with %v", p.Cmd.ProcessState)
			}
		})
	}
}

func TestUnderTheImagesFirstProcess(t *testing.T) {
	testkit.Full(t)
	r := newRig(t)
	contain := []string{"--pid", "--fork", "--kill-child", testkit.Program(t, "tini"), "--", os.Args[0], "solve", "--state", r.state, "--level", "1"}
	if err := exec.Command("unshare", "--pid", "--fork", "true").Run(); err != nil {
		t.Skipf("no PID namespace can be made here: %v", err)
	}
	contained := func(words ...string) *process {
		return launch(t, "unshare", append(append(words, asMain), contain...)...)
	}
	contained(fault("crash")).Exits(134)
	contained("TIQTAQ_THREADS=none").exits(2, "TIQTAQ_THREADS")
	contained().exits(0)
}

func TestBusErrorIsAFailureWithAMessage(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has the handler")
	}
	newRig(t).solve(asMain, fault("bus")).exits(1, "is full or has failed", "to resume")
}

func TestSignalEndsACommandThatDoesNotListen(t *testing.T) {
	p := newRig(t).solve(asMain, fault("deaf"))
	p.says("not listening")
	p.Signal(syscall.SIGINT)
	p.Exits(130)
}

func TestDeepSplitLeavesTheSearchToTheWorkers(t *testing.T) {
	t.Parallel()
	game := []string{"--game", "quantum-chess", "--turns", "3"}
	want := undisturbed(t, append(game, "--split-depth", "1")...)
	stats := tiqtaq(t, append([]string{"solve", "--json", "--split-depth", "3"}, game...)...).agrees(want)
	if stats.Tasks != want.Stats.Tasks {
		t.Errorf("the workers had %d tasks, and %d at a depth of 1", stats.Tasks, want.Stats.Tasks)
	}
}
