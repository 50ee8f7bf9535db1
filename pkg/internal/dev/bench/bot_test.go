package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/bot"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/referee"
)

var largeSettings = []reference.Rules{
	{Quantumness: 2, Manual: true}, {Quantumness: 2, Decoherence: 3, Manual: true},
	{Quantumness: 3, Manual: true}, {Quantumness: 3, Decoherence: 3, Manual: true},
}

func flagsOf(r reference.Rules) string {
	return fmt.Sprintf("--quantumness %d --decoherence %d", r.Quantumness, r.Decoherence)
}

// BenchmarkBot times a new bot's first answers, and lets one play 20,000 games on each side.
func BenchmarkBot(b *testing.B) {
	for _, rules := range largeSettings {
		rows(b, []string{"first answer " + flagsOf(rules)}, func(b *testing.B, _ string) { firstAnswers(b, rules) })
	}
	rows(b, []string{"--as first", "--as second"}, func(b *testing.B, side string) {
		server, url := serve(b, "bot")
		var report referee.Report
		run(b, &report, "bot --games 20000 --seed 1 --json "+side, "--against", url+"/move")
		b.ReportMetric(report.Score, "score")
		b.ReportMetric(report.Error, "score-error")
		b.ReportMetric(float64(report.Forfeits), "forfeits")
		b.ReportMetric(float64(report.Mistakes), "mistakes")
		b.ReportMetric(doubts(b, url), "doubts")
		stop(server)
	})
}

// firstAnswers asks about the start and the eleven openings, which have the largest searches.
func firstAnswers(b *testing.B, rules reference.Rules) {
	var slowest, mostCPU, doubted float64
	for _, moves := range []string{"", "1", "2", "5", "1-2", "1-3", "1-5", "1-6", "1-9", "2-4", "2-5", "2-8"} {
		ends, err := rules.Replay(strings.Fields(moves))
		must(b, err)
		body, err := json.Marshal(referee.NewRequest(rules, &ends[0].State, false))
		must(b, err)
		server, url := serve(b, "bot")
		start := time.Now()
		response, err := http.Post(url+"/move", "application/json", bytes.NewReader(body))
		must(b, err)
		slowest = max(slowest, time.Since(start).Seconds())
		must(b, response.Body.Close())
		if response.StatusCode != http.StatusOK {
			b.Fatalf("after %q the bot answers %s", moves, response.Status)
		}
		doubted += doubts(b, url)
		mostCPU = max(mostCPU, cpuSeconds(stop(server)))
	}
	b.ReportMetric(slowest, "slowest-s")
	b.ReportMetric(mostCPU, "most-cpu-s")
	b.ReportMetric(doubted, "doubts")
}

// doubts counts the answers that may not have been the very best.
func doubts(b *testing.B, url string) (sum float64) {
	var health bot.Health
	must(b, json.Unmarshal([]byte(testkit.Get(b, url+"/health")), &health))
	for _, count := range health.Doubts {
		sum += float64(count)
	}
	return sum
}
