package cluster

import (
	"flag"
	"fmt"
	"math/rand/v2"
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

var chaosGames = [][]string{{"--level", "2"}, {"--level", "3", "--objective", "score"}, gameOf["goff"], {"--level", "4", "--moves", "1-5 2-9"}}

// storm is a cluster in which every client reaches the broker over a link of its own.
type storm struct {
	*rig
	dice    *rand.Rand
	workers []*process
	// links has one for each worker, and then the coordinator's.
	links       []*link
	coordinator *process
	counts      map[string]int
}

// TestChaos is scripts/chaos. The seed fixes the faults and the waits between them.
func TestChaos(t *testing.T) {
	testkit.Full(t)
	s := &storm{rig: newRig(t).standAlone(), dice: rand.New(rand.NewPCG(*chaosSeed, 0)), counts: map[string]int{}}
	const workers = 3
	for i := range workers + 1 {
		s.links = append(s.links, newLink(t, s.address, 0))
		if i < workers {
			s.workers = append(s.workers, tiqtaq(t, pace(steady), "worker", "--threads", strconv.Itoa(1+i%2), "--memory", "256MiB", "--nats", s.links[i].address))
		}
	}
	faults, solves := 0, 0
	for ; faults < *chaosFaults; solves++ {
		game, before := chaosGames[solves%len(chaosGames)], faults
		want := undisturbed(t, game...)
		s.coordinator = tiqtaq(t, slices.Concat([]string{"coordinator", "--json", "--lease", "1s", "--split-depth", "2", "--nats", s.links[workers].address}, game)...)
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
	victim, links := s.broker, s.links
	switch part {
	case "coordinator":
		victim, links = s.coordinator, s.links[len(s.workers):]
	case "worker":
		victim, links = s.workers[which], s.links[which:which+1]
	}
	switch s.dice.IntN(3) {
	case 0:
		for _, l := range links {
			l.cut()
		}
		return "cut " + part
	case 1:
		victim.Signal(syscall.SIGSTOP)
		time.Sleep(time.Duration(s.dice.IntN(2000)) * time.Millisecond)
		victim.Signal(syscall.SIGCONT)
		return "pause " + part
	}
	// Exit code −1 is that of a signal.
	if victim.Kill(); victim.Cmd.ProcessState.ExitCode() > 0 {
		s.t.Fatalf("the %s has failed by itself", part)
	}
	switch part {
	case "coordinator":
		s.coordinator = victim.again("--split-depth", []string{"0", "2", "2", "3"}[s.dice.IntN(4)])
	case "worker":
		s.workers[which] = victim.again()
	default:
		s.standAlone()
	}
	return "kill " + part
}
