package bench

import (
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

// watch asks for the dashboard's event and the metrics each second, and returns how often it got both.
// The browser's own work is left out, as that of another machine.
func watch(url string, goesOn func() bool) (times int) {
	for ticks := time.Tick(time.Second); goesOn(); <-ticks {
		if fetch(url+"/events", time.Minute) == nil && fetch(url+"/metrics", time.Minute) == nil {
			times++
		}
	}
	return times
}

func BenchmarkOverhead(b *testing.B) {
	rows(b, []string{"plain", "watched"}, func(b *testing.B, mode string) {
		var doc report.Document
		if mode == "plain" {
			run(b, &doc, "solve --json "+wideScore)
		} else {
			solve, url := serve(b, "solve --json "+wideScore)
			if watch(url, solve.Running) == 0 {
				b.Fatal("the solve ended before it could be watched")
			}
			finish(b, solve, &doc)
		}
		b.ReportMetric(float64(doc.Stats.Nodes)/doc.Stats.Seconds, "nodes/s")
		b.ReportMetric(0, "ns/op") // It would count the wait for the last tick.
	})
}

// Solves differ by more than watching costs. This has that cost by itself: a watched coordinator with no worker.
func BenchmarkIdle(b *testing.B) {
	const span = 20 * time.Second
	coordinator, url := serve(b, "coordinator --listen 127.0.0.1:0 "+wideScore)
	coordinator.Broker()
	used := func() float64 {
		sample := regexp.MustCompile(`(?m)^process_cpu_seconds_total (\S+)$`)
		seconds, err := strconv.ParseFloat(sample.FindStringSubmatch(testkit.Get(b, url+"/metrics"))[1], 64)
		must(b, err)
		return seconds
	}
	for b.Loop() {
		start, before := time.Now(), used()
		watch(url, func() bool { return time.Since(start) < span })
		b.ReportMetric(100*(used()-before)/time.Since(start).Seconds(), "%core")
	}
}
