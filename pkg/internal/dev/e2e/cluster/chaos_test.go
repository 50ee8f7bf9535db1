package cluster

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

var (
	chaosFaults = flag.Int("chaos.faults", 25, "how many faults TestChaos causes")
	chaosSeed   = flag.Uint64("chaos.seed", 1, "the seed of TestChaos")
)

var chaosGames = [][]string{layered, {"--level", "2"}, {"--level", "3", "--objective", "score"}, gameOf["goff"], {"--level", "4", "--moves", "1-5 2-9"}}

const roomEnough = "TIQTAQ_MIN_FREE_DISK=1MiB"

// storm is a cluster in which every client reaches the broker over a link of its own.
type storm struct {
	*rig
	dice    *rand.Rand
	workers []*process
	// links has one for each worker, and then the coordinator's.
	links []*link
	// disks likewise has their state directories, which can be filled if mounted.
	disks       []string
	mounted     bool
	coordinator *process
	counts      map[string]int
}

// TestChaos is scripts/chaos. The seed fixes the faults and the waits between them.
func TestChaos(t *testing.T) {
	testkit.Full(t)
	s := &storm{rig: newRig(t).standAlone(), dice: rand.New(rand.NewPCG(*chaosSeed, 0)), counts: map[string]int{}}
	const workers = 3
	for i := range workers + 1 {
		s.links = append(s.links, newLink(t, s.address, 0, 0))
		var disk string
		disk, s.mounted = smallDisk(t, "64m")
		if s.disks = append(s.disks, disk); i < workers {
			s.workers = append(s.workers, tiqtaq(t, asMain, roomEnough, pace(steady), "worker",
				"--threads", strconv.Itoa(1+i%2), "--memory", "256MiB", "--state", disk, "--memo-disk", "32MiB", "--nats", s.links[i].address))
		}
	}
	faults, solves := 0, 0
	for ; faults < *chaosFaults; solves++ {
		game, before := chaosGames[solves%len(chaosGames)], faults
		want := undisturbed(t, game...)
		must(t, os.RemoveAll(filepath.Join(s.disks[workers], "solves")))
		s.coordinator = tiqtaq(t, slices.Concat([]string{
			asMain, roomEnough, "coordinator", "--json", "--lease", "1s", "--split-depth", "2", "--state", s.disks[workers], "--nats", s.links[workers].address,
		}, game)...)
		for faults < *chaosFaults {
			if time.Sleep(time.Duration(s.dice.IntN(800)) * time.Millisecond); !s.coordinator.Running() {
				break
			}
			s.counts[s.strike()]++
			faults++
		}
		stats := s.coordinator.agrees(want)
		fmt.Printf("%v: the identical table after %d faults (%d tasks, %d of them resumed)\n", game, faults-before, stats.Tasks, stats.TasksResumed)
	}
	fmt.Printf("seed %d: %d solves, %d faults: %v\n", *chaosSeed, solves, faults, s.counts)
}

// strike causes one fault, and names it.
func (s *storm) strike() string {
	for _, w := range s.workers {
		if !w.Running() {
			s.t.Fatal("a worker has ended by itself")
		}
	}
	part, which := []string{"coordinator", "worker", "broker"}[s.dice.IntN(3)], s.dice.IntN(len(s.workers))
	victim, links, disk := s.broker, s.links, ""
	switch part {
	case "coordinator":
		victim, links, disk = s.coordinator, s.links[len(s.workers):], s.disks[len(s.workers)]
	case "worker":
		victim, links, disk = s.workers[which], s.links[which:which+1], s.disks[which]
	}
	name := "kill "
	switch roll := s.dice.IntN(5); {
	case roll == 0:
		for _, l := range links {
			l.cut()
		}
		return "cut " + part
	case roll == 1:
		victim.Signal(syscall.SIGSTOP)
		time.Sleep(time.Duration(s.dice.IntN(2000)) * time.Millisecond)
		victim.Signal(syscall.SIGCONT)
		return "pause " + part
	case roll == 2 && part == "broker":
		s.refuse()
		return "refusal by the broker"
	case roll == 2 && part == "worker":
		// A file that Badger makes meanwhile may be left.
		_ = os.RemoveAll(filepath.Join(disk, "memo"))
		return "delete memo"
	case roll == 3 && disk != "" && s.mounted:
		name = "fill disk of "
		free := fillDisk(s.t, disk, victim)
		// A worker that has no solve writes nothing, and so does not notice.
		for start := time.Now(); victim.Running() && time.Since(start) < 3*time.Second; {
			time.Sleep(10 * time.Millisecond)
		}
		victim.Kill()
		free()
	}
	switch victim.Kill(); {
	case victim.Cmd.ProcessState.Success(), victim.Cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL:
	case name == "kill ":
		s.t.Fatalf("the %s has failed by itself", part)
	default:
		victim.exits(1, "free some space")
	}
	switch part {
	case "coordinator":
		s.coordinator = victim.again("--split-depth", []string{"0", "2", "2", "3"}[s.dice.IntN(4)])
	case "worker":
		s.workers[which] = victim.again()
	default:
		s.standAlone()
	}
	return name + part
}

// refuse brings the broker back with a config that refuses everyone, and mends that once they have all said why.
func (s *storm) refuse() {
	refusal := []struct{ config, cause string }{
		{"max_payload: 512", "max_payload"},
		{"authorization { token: other }", "token or credentials"},
		{allowing(`"other.>"`), "publish and subscribe to"},
	}[s.dice.IntN(3)]
	s.broker.Kill()
	s.configured(refusal.config)
	for _, w := range s.workers {
		w.exits(1, refusal.cause)
	}
	testkit.Eventually(s.t, "the coordinator to end", func() bool { return !s.coordinator.Running() })
	if !s.coordinator.Cmd.ProcessState.Success() {
		s.coordinator.exits(1, refusal.cause)
	}
	s.broker.Kill()
	s.standAlone()
	s.coordinator = s.coordinator.again()
	for i, w := range s.workers {
		s.workers[i] = w.again()
	}
}
