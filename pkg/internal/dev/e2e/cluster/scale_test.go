package cluster

import (
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

var (
	scaleGame    = flag.String("scale.game", "", "the game flags for TestScale, which is skipped without them")
	scaleWorkers = flag.String("scale.workers", "1 2 8 16", "the sizes of cluster for TestScale; the first is the baseline")
	scaleDelays  = flag.String("scale.delays", "0ms", "the one-way delays between each worker and the broker")
	scaleMemory  = flag.String("scale.memory", "1GiB", "each worker's --memory")
)

// TestScale is the measurement behind scripts/scale. It fails only on a wrong table.
func TestScale(t *testing.T) {
	if *scaleGame == "" {
		t.Skip("a measurement: run scripts/scale")
	}
	testkit.Patience = 24 * time.Hour
	fmt.Printf("%s, one thread for each worker\n\n", *scaleGame)
	fmt.Println("| Delay | Workers | Seconds | Speed-up | Nodes | Nodes ÷ one worker's | Projected speed-up | Tasks | Coordinator and broker CPU |")
	fmt.Println("|---|---|---|---|---|---|---|---|---|")
	var first answer
	for text := range strings.FieldsSeq(*scaleDelays) {
		delay, err := time.ParseDuration(text)
		if err != nil {
			t.Fatal(err)
		}
		var base answer
		for text := range strings.FieldsSeq(*scaleWorkers) {
			workers, err := strconv.Atoi(text)
			if err != nil {
				t.Fatal(err)
			}
			coordinator, workersCPU := runAtScale(t, workers, delay)
			if base.Moves == nil {
				base = coordinator.answer()
			}
			if first.Moves == nil {
				first = base
			}
			stats := coordinator.agrees(first)
			var busiest uint64
			for _, w := range stats.Workers {
				busiest = max(busiest, w.Nodes)
			}
			fmt.Printf("| %v | %d | %.1f | %.2f | %.1f M | %.2f | %.1f | %d | %.1f%% |\n", delay, workers,
				stats.Seconds, base.Stats.Seconds/stats.Seconds, float64(stats.Nodes)/1e6, float64(stats.Nodes)/float64(base.Stats.Nodes),
				float64(base.Stats.Nodes)/float64(busiest), stats.Tasks, 100*coordinator.cpuSeconds()/(coordinator.cpuSeconds()+workersCPU))
		}
	}
	fmt.Println("\nThe projected speed-up is one worker's nodes ÷ the busiest worker's: a projection to a core for each worker.")
}

func runAtScale(t *testing.T, count int, delay time.Duration) (coordinator *process, workersCPU float64) {
	binary, broker := testkit.Binary(t), testkit.FreeAddress(t)
	address := broker
	if delay > 0 {
		address = newLink(t, broker, delay, 0).address
	}
	workers := make([]*process, count)
	for i := range workers {
		workers[i] = launch(t, binary, "worker", "--nats", address, "--threads", "1", "--memory", *scaleMemory)
		workers[i].says("waiting for the broker")
	}
	coordinator = launch(t, binary, append([]string{"coordinator", "--json", "--listen", broker}, strings.Fields(*scaleGame)...)...)
	coordinator.exits(0)
	for _, w := range workers {
		w.Kill()
		workersCPU += w.cpuSeconds()
	}
	return coordinator, workersCPU
}
