package cluster

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/overview"
)

// vast games take far longer than any test, and the first is the smaller.
var vast, vaster = []string{"--board", "3x4"}, []string{"--board", "2x7"}

func (r *rig) stand(flags ...[]string) *process {
	r.t.Helper()
	p := r.coordinator(append(flags, []string{"--stay"})...)
	p.says("taking solves")
	return p
}

// tell starts a command that goes to the broker.
func (r *rig) tell(verb string, flags ...[]string) *process {
	r.t.Helper()
	return tiqtaq(r.t, slices.Concat([]string{verb, "--nats", r.address}, slices.Concat(flags...))...)
}

func (r *rig) submit(flags ...[]string) (id string) {
	r.t.Helper()
	p := r.tell("submit", flags...)
	p.exits(0)
	return strings.TrimSpace(p.Stdout.String())
}

var wait = []string{"--wait", "--json"}

// list returns what status shows.
func (r *rig) list() []overview.Solve {
	r.t.Helper()
	p := r.tell("status", []string{"--json"})
	p.exits(0)
	var listing struct{ Solves []overview.Solve }
	if err := json.Unmarshal([]byte(p.Stdout.String()), &listing); err != nil {
		r.t.Fatal(err)
	}
	return listing.Solves
}

// awaitBusyWorkers waits until the first solves of the list have just that many.
func (r *rig) awaitBusyWorkers(want ...int) {
	r.t.Helper()
	testkit.Eventually(r.t, "the workers to move", func() bool {
		var busy []int
		for _, s := range r.list() {
			busy = append(busy, len(slices.DeleteFunc(s.Workers, func(w overview.Worker) bool { return w.BusyThreads == 0 })))
		}
		return slices.Equal(busy[:min(len(busy), len(want))], want)
	})
}

func TestStandingListSurvivesAKill(t *testing.T) {
	r := newRig(t)
	coordinator := r.stand(manyTasks)
	games := [][]string{small, {"--level", "2", "--moves", "2-8"}, {"--level", "3", "--moves", "1-5 2"}}
	var ids []string
	for _, flags := range games {
		ids = append(ids, r.submit(flags))
	}
	if again := r.submit(small, []string{"--value-only"}); again != ids[0] || len(r.list()) != 3 {
		t.Fatalf("a second submission is %s, of %v, and the list is %+v", again, ids, r.list())
	}
	waiter := r.tell("submit", games[2], wait)
	waiter.says("on the list already")
	slow := r.worker("slow", pace(100*time.Millisecond))
	testkit.Eventually(t, "finished tasks", func() bool {
		return slices.ContainsFunc(r.list(), func(s overview.Solve) bool { return s.Tasks.Done > 0 })
	})
	coordinator.Kill()
	slow.Kill()
	waiter.says("the broker is gone")

	coordinator = coordinator.again()
	coordinator.says("listed=3")
	r.worker("quick")
	waiter.agrees(undisturbed(t, games[2]...))
	testkit.Eventually(t, "all three, with no new submission", func() bool { return strings.Count(coordinator.Stderr.String(), "msg=solved") == 3 })
	resumed := 0
	for _, s := range r.list() {
		if resumed += s.Tasks.Resumed; s.State != "solved" || s.Value == nil || len(s.BestMoves) == 0 {
			t.Errorf("status shows %+v", s)
		}
	}
	if resumed == 0 {
		t.Error("the tasks from before the kill were done again")
	}
	for _, flags := range games[:2] {
		r.tell("submit", flags, wait).agrees(undisturbed(t, flags...))
	}

	// A finished solve that has been cleaned away does not start again.
	coordinator.Signal(os.Interrupt)
	coordinator.exits(130, "run the same command")
	tiqtaq(t, "clean", ids[0], "--state", r.state).exits(0)
	coordinator.again().says("listed=2")
	tiqtaq(t, "clean", "--all", "--state", r.state).exits(1, "stop that standing coordinator")
}

func TestWorkersRebalanceOverAStandingList(t *testing.T) {
	r := newRig(t)
	r.stand()
	r.submit(vaster)
	r.worker("a")
	r.awaitBusyWorkers(1)

	// The only worker leaves a larger solve for a smaller one, and comes back.
	r.tell("submit", small, wait).agrees(undisturbed(t, small...))
	r.awaitBusyWorkers(1)
	id := r.submit(vast)
	r.awaitBusyWorkers(1, 0)
	if list := r.list(); list[0].ID != id || list[0].Place != 1 || list[1].State != "queued" || list[1].Place != 2 {
		t.Errorf("the list is %+v", list)
	}

	r.worker("b")
	r.awaitBusyWorkers(1, 1)
	r.tell("cancel", []string{strings.ToUpper(id[:8])}).exits(0)
	r.awaitBusyWorkers(2)
	if _, err := os.Stat(filepath.Join(r.state, "solves", id, "ledger")); err != nil {
		t.Errorf("cancel did not keep the ledger: %v", err)
	}
	r.submit(vast)
	r.awaitBusyWorkers(1, 1)
}

func TestAWorkerWithNoTaskMovesToAnotherSolve(t *testing.T) {
	r := newRig(t)
	r.stand([]string{"--split-depth", "1"})
	// This has two openings, and so two tasks, which never end.
	r.submit([]string{"--level", "1", "--board", "1x3"}, []string{"--moves", "2"})
	r.submit(vast)
	for _, name := range []string{"a", "b", "c", "d", "e", "f"} {
		r.worker(name, pace(time.Hour))
	}
	r.awaitBusyWorkers(2, 4)
}

func TestAFailedOrUnservableSolveStopsNoOther(t *testing.T) {
	r := newRig(t)
	r.stand()
	broken := r.worker("broken", fault("panic"))
	r.tell("submit", small, wait).exits(1, "the solve has failed", "the search is broken")
	broken.Kill()

	// These come first and fill every running place, but the worker lacks their game.
	r.worker("goff only", fault("no-game"))
	for _, move := range []string{"1", "2", "5", "1-2"} {
		r.submit([]string{"--moves", move})
	}
	goff := []string{"--game", "goff", "--moves", "1-9"}
	r.tell("submit", goff, wait).agrees(undisturbed(t, goff...))
	if !slices.ContainsFunc(r.list(), func(s overview.Solve) bool {
		return s.State == "failed" && strings.Contains(s.Reason, "the search is broken")
	}) {
		t.Errorf("the list hides the failure: %+v", r.list())
	}
	r.worker("sound")
	r.tell("submit", small, wait).agrees(undisturbed(t, small...))
}

func TestTheListNeedsTheTokenAndOneKeeper(t *testing.T) {
	r := newRig(t)
	const token = "TIQTAQ_TOKEN=secret"
	tiqtaq(t, token, "coordinator", "--stay", "--listen", r.address, "--state", r.state).says("taking solves")
	r.tell("submit").exits(1, "token")
	r.tell("cancel", []string{"abcd"}).exits(1, "token")
	tiqtaq(t, token, "cancel", "abcd", "--nats", r.address).exits(2, "0 solves on the list")
	tiqtaq(t, token, fault("rules"), "submit", "--nats", r.address).exits(1, "another version")
	tiqtaq(t, token, "submit", "--nats", r.address, "--game", "quantum-chess").exits(2, "--turns")
	tiqtaq(t, token, "coordinator", "--stay", "--nats", r.address).exits(1, "has a standing coordinator already")
	tiqtaq(t, "coordinator", "--stay", "--listen", testkit.FreeAddress(t), "--state", r.state).exits(1, "a standing coordinator too")

	oneShot := &rig{t: t, address: testkit.FreeAddress(t), state: t.TempDir()}
	oneShot.coordinator().says("listening")
	oneShot.tell("submit").exits(1, "coordinator --stay")
}

func TestAStandingCoordinatorGivesWayToAnEarlierOne(t *testing.T) {
	r := newRig(t).standAlone()
	first := r.stand()
	first.Signal(syscall.SIGSTOP)
	second := first.again("--state", t.TempDir())
	second.says("taking solves")
	first.Signal(syscall.SIGCONT)
	second.exits(1, "has a standing coordinator already")
	r.submit(small)
}

func TestAStandingCoordinatorMakesDoWithTheQueuesThatItGets(t *testing.T) {
	for memory, works := range map[string]bool{"40MB": true, "16MB": false} {
		t.Run(memory, func(t *testing.T) {
			r := newRig(t)
			config := filepath.Join(t.TempDir(), "nats.conf")
			must(t, os.WriteFile(config, []byte("jetstream { max_mem: "+memory+" }"), 0o600))
			r.broker = natsServer(t, append(r.brokerArgs(), "-c", config)...)
			coordinator := r.stand()
			r.submit([]string{"--level", "1"})
			r.submit(small)
			if !works {
				coordinator.exits(1, "max_mem")
				return
			}
			coordinator.says("fewer solves run at once")
			r.worker("only")
			testkit.Eventually(t, "both solves", func() bool { return strings.Count(coordinator.Stderr.String(), "msg=solved") == 2 })
		})
	}
}

func TestCompareOnAStandingClusterEqualsCompareHere(t *testing.T) {
	r := newRig(t)
	coordinator := r.stand()
	r.worker("only")
	flags := []string{"--vary", "level=1,2", "--vary", "objective=win,score,guarantee", "--moves", "1-5", "--games", "10", "--json"}
	here, there := tiqtaq(t, append([]string{"compare"}, flags...)...), r.tell("compare", flags)
	here.exits(0)
	there.exits(0)
	if got, want := there.Stdout.String(), here.Stdout.String(); got != want || !strings.Contains(got, "best_moves") {
		t.Errorf("the cluster gives:\n%s\nwant:\n%s", got, want)
	}
	testkit.Eventually(t, "six solves in the log", func() bool { return strings.Count(coordinator.Stderr.String(), "msg=solved") == 6 })
}

func TestACopyOfARunningSolvesLedgerGoesOnElsewhere(t *testing.T) {
	r := newRig(t)
	r.stand(manyTasks)
	id := r.submit(small)
	r.worker("slow", pace(100*time.Millisecond))
	r.awaitTasks(3)
	archive, other := filepath.Join(t.TempDir(), "solve.tar"), t.TempDir()
	// tar ends with 1 if the file grew while it was read.
	launch(t, "tar", "-cf", archive, "-C", r.state, "solves/"+id+"/ledger").Wait()
	launch(t, "tar", "-xf", archive, "-C", other).exits(0)
	if stats := tiqtaq(t, "solve", id[:8], "--json", "--state", other).agrees(undisturbed(t, small...)); stats.TasksResumed < 3 {
		t.Errorf("the copy resumed with %+v", stats)
	}
}

func TestTheShortIDNamesASolveToEveryCommand(t *testing.T) {
	r := newRig(t)
	coordinator := r.stand([]string{"--http", "127.0.0.1:0"})
	id := r.submit(small)
	short := []string{id[:8]}
	testkit.Eventually(t, "its ledger", func() bool { return r.stored().Command != nil })
	stored := tiqtaq(t, "status", short[0], "--state", r.state)
	if stored.exits(0); !strings.Contains(stored.Stdout.String(), "coordinator --moves 1-5 --stay") {
		t.Errorf("status offers no standing coordinator: %s", stored.Stdout.String())
	}
	live := r.tell("status", short)
	if live.exits(0); !strings.Contains(strings.Join(strings.Fields(live.Stdout.String()), " "), "own reading") {
		t.Errorf("status has no note on the rules: %s", live.Stdout.String())
	}
	r.tell("cancel", short).exits(0)
	r.tell("submit", []string{"0000"}).exits(2, "0 solves")

	r.worker("w")
	r.tell("submit", short, wait).agrees(undisturbed(t, small...))
	testkit.Get(t, coordinator.HTTP()+"/report?solve="+short[0])
	r.coordinator(short).agrees(undisturbed(t, small...))
}

func TestARefutationReachesTheListAndTheWorkersMemos(t *testing.T) {
	r := newRig(t)
	flags := []string{"--moves", "1 5 2-9"}
	r.stand([]string{"--split-depth", "1"})
	worker := r.worker("w")
	want := r.tell("submit", flags, wait).answer()
	id := r.stored().ID
	testkit.EditLedger(t, filepath.Join(r.state, "solves", id, "ledger"), strings.NewReplacer(`"19/32"`, `"18/32"`).Replace)
	tiqtaq(t, "verify", id, "--all", "--state", r.state).exits(1, "mismatch")
	testkit.Eventually(t, "the list to show it", func() bool {
		s := r.list()[0]
		return s.State == "failed" && s.Value == nil
	})
	r.tell("submit", flags, wait).exits(1, "is refuted")

	tiqtaq(t, "clean", id, "--state", r.state).exits(0)
	r.tell("submit", flags, wait).agrees(want)
	worker.says("set aside")
}

func TestSubmitWaitsForATableLargerThanAMessage(t *testing.T) {
	testkit.Full(t)
	r := newRig(t)
	r.stand()
	r.worker("w")
	// White has 218 moves of chess, and so 23,653 quantum moves.
	wide := []string{"--game", "quantum-chess", "--fen", "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w", "--turns", "1"}
	r.tell("submit", wide, wait).agrees(undisturbed(t, wide...))
}
