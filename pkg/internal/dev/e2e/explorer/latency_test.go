package explorer

import (
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

// BenchmarkAPILatency solves Levels 2 and 3, starts a server on their state, and
// has 20 clients ask about random positions without a pause. Nothing is warmed.
func BenchmarkAPILatency(b *testing.B) {
	const clients = 20
	state, levels := b.TempDir(), []string{"2", "3"}
	for _, level := range levels {
		solve(b, "solve", "--level", level, "--state", state)
	}
	random := rand.New(rand.NewPCG(7, 8))
	queries := make([]string, b.N)
	for i := range queries {
		queries[i] = randomPosition(b, random, levels[i%len(levels)])
	}
	s := serve(b, "--state", state)
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}

	latencies := make([]time.Duration, b.N)
	var taken atomic.Int64
	var running sync.WaitGroup
	b.ResetTimer()
	for range clients {
		running.Go(func() {
			for i := int(taken.Add(1)) - 1; i < b.N; i = int(taken.Add(1)) - 1 {
				start := time.Now()
				if p, err := s.position(client, queries[i]); p.Value == nil {
					b.Errorf("%s has no value: %+v, %v", queries[i], p, err)
				}
				latencies[i] = time.Since(start)
			}
		})
	}
	running.Wait()
	slices.Sort(latencies)
	for unit, percentile := range map[string]int{"p50-ms": 50, "p95-ms": 95, "p99-ms": 99, "max-ms": 100} {
		b.ReportMetric(latencies[(b.N-1)*percentile/100].Seconds()*1000, unit)
	}
}

// randomPosition is any moment before the end of a game of random moves.
func randomPosition(b *testing.B, random *rand.Rand, level string) string {
	problem, err := games.Builtin().Open(game.Spec{Options: map[string]string{"level": level}})
	if err != nil {
		b.Fatal(err)
	}
	var line []string
	for p := problem.Root; p.Kind() != game.End; {
		moves, err := p.Moves()
		if err != nil {
			b.Fatal(err)
		}
		move := moves[random.IntN(len(moves))]
		line, p = append(line, move.Name), move.Next
	}
	return url.Values{"level": {level}, "moves": {strings.Join(line[:random.IntN(len(line))], " ")}}.Encode()
}
