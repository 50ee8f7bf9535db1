package bench

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

var twoLevels = []string{"--level 3", "--level 5"}

// peaks has a row for each command that takes --memory, which is less than the larger size would like.
var peaks = []struct {
	command string
	mib     float64
	// sizes are the usual one and about ten times it.
	sizes []string
	// run runs a line, which has the command and its limits, to its end at one of the sizes.
	run func(b *testing.B, line, size string) *testkit.Process
}{
	{"solve", 144, twoLevels, withFlags},
	{"solve --estimate", 64, twoLevels, withFlags},
	{"worker", 144, twoLevels, forCoordinator},
	{"compare --games 20", 160, []string{"--vary level=2,3", "--vary level=4,5"}, withFlags},
	{"analyze", 112, twoLevels, withFlags},
	{"analyze --level 3 --batch -", 64, []string{"1000 positions", "10000 positions"}, onPositions},
	{"play --level 3", 64, []string{"--games 200", "--games 2000"}, withFlags},
	{"report --format html", 112, twoLevels, afterSolve},
	{"export --output /dev/null --format csv", 72, []string{"--depth 4", "--level 2"}, withFlags},
	{"verify", 112, twoLevels, afterSolve},
	{"verify --all", 64, []string{"--level 1", "--level 2"}, afterSolve},
	{"serve", 256, []string{"64 requests", "640 requests"}, underRequests},
	{"bot", 192, []string{"4 games", "40 games"}, underMatches},
}

// BenchmarkPeaks fails if a peak is over --memory.
func BenchmarkPeaks(b *testing.B) {
	for _, p := range peaks {
		line := fmt.Sprintf("%s --memory %vMiB", p.command, p.mib)
		b.Run(line, func(b *testing.B) {
			if p.command != "bot" { // It has no such flag.
				line += " --threads 2"
			}
			rows(b, p.sizes, func(b *testing.B, size string) {
				peak := peakMiB(p.run(b, line, size))
				b.ReportMetric(peak, "peak-MiB")
				if peak > p.mib {
					b.Errorf("%.0f MiB is over --memory", peak)
				}
			})
		})
	}
}

func withFlags(b *testing.B, line, flags string) *testkit.Process { return run(b, nil, line+" "+flags) }

func afterSolve(b *testing.B, line, flags string) *testkit.Process {
	state := b.TempDir()
	run(b, nil, "solve "+flags, "--state", state)
	return run(b, nil, line+" "+flags, "--state", state)
}

// count reads the number that a size starts with.
func count(b *testing.B, size string) int {
	n, err := strconv.Atoi(strings.Fields(size)[0])
	must(b, err)
	return n
}

// onPositions feeds a command positions from seeded random games of Level 3.
func onPositions(b *testing.B, line, size string) *testkit.Process {
	problem, err := games.Builtin().Open(game.Spec{Options: map[string]string{"level": "3"}})
	must(b, err)
	var batch bytes.Buffer
	random := rand.New(rand.NewPCG(1, 1))
	for range count(b, size) {
		p := problem.Root
		for left := 4 + random.IntN(5); left > 0 && p.Kind() != game.End; left-- {
			moves, err := p.Moves()
			must(b, err)
			move := moves[random.IntN(len(moves))]
			batch.WriteString(move.Name + " ")
			p = move.Next
		}
		batch.WriteString("\n")
	}
	// Its output is not kept: a child's peak is never less than the size of its parent.
	cmd := command(b, line)
	cmd.Stdin = &batch
	must(b, cmd.Run())
	return &testkit.Process{Cmd: cmd}
}

func forCoordinator(b *testing.B, line, flags string) *testkit.Process {
	coordinator := testkit.Start(b, command(b, "coordinator --listen 127.0.0.1:0 "+flags))
	worker := testkit.Start(b, command(b, line, "--nats", coordinator.Broker()))
	finish(b, coordinator, nil)
	return stop(worker)
}

// underMatches has a bot play so many games in each of the large settings.
func underMatches(b *testing.B, line, size string) *testkit.Process {
	server, address := serve(b, line)
	for _, rules := range largeSettings {
		run(b, nil, fmt.Sprintf("bot --against %s/move --games %d --seed 1 %s", address, count(b, size), flagsOf(rules)))
	}
	return stop(server)
}

// underRequests asks a server in waves of 64 clients, which hang up after 3 s. Most ask about the
// chess position with the most moves, whose answer lists 23,653 turns, and the rest start long searches.
func underRequests(b *testing.B, line, size string) *testkit.Process {
	const wave, patience = 64, 3 * time.Second
	queries := []string{
		"level=5", "level=4", "board=3x4&objective=score", "game=quantum-chess&turns=7",
		"game=quantum-chess&turns=1&fen=" + url.QueryEscape("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w"),
	}
	server, address := serve(b, line)
	for range count(b, size) / wave {
		var clients sync.WaitGroup
		for i := range wave {
			// An answer and giving up are both expected.
			clients.Go(func() { _ = fetch(address+"/api/v1/position?"+queries[min(i, len(queries)-1)], patience) })
		}
		clients.Wait()
	}
	// The work of those that left must not stand in the way of the next.
	must(b, fetch(address+"/api/v1/position?"+queries[len(queries)-1], time.Minute))
	return stop(server)
}

func fetch(address string, patience time.Duration) error {
	response, err := (&http.Client{Timeout: patience}).Get(address)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode == http.StatusOK {
		return err
	}
	return fmt.Errorf("%s: %s", address, response.Status)
}
