package bench

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/verify"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/export"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

var keptState = flag.String("state", "", "the state directory that keeps the large solves (default: none does)")

const wideScore = "--board 3x4 --objective score"

var levels = []string{"--level 1", "--level 2", "--level 3", "--level 4", "--level 5"}

func BenchmarkStartup(b *testing.B) { solves(b, "", "--level 1 --board 1x2 --line 2") }

func BenchmarkLevels(b *testing.B) { solves(b, "", append(levels, wideScore)...) }

func BenchmarkGames(b *testing.B) {
	solves(b, "", "--game goff", "--game quantum-tictactoe", "--game quantum-chess --turns 7")
}

func BenchmarkOnline(b *testing.B) {
	solves(b, "", "--game online", "--game online --quantumness 3", "--game online --quantumness 3 --decoherence 3")
}

func BenchmarkThreads(b *testing.B) {
	solves(b, "", "--level 5 --threads 1", "--level 5 --threads 2", wideScore+" --threads 1", wideScore+" --threads 2")
}

// These leave the memo a quarter and a tenth of what it takes when it may.
func BenchmarkMemory(b *testing.B) {
	solves(b, "", wideScore, wideScore+" --memory 168MiB", wideScore+" --memory 118MiB")
}

// This has each level's defaults, and then each house rule that the level allows.
func BenchmarkHouse(b *testing.B) {
	for level := 2; level <= 5; level++ {
		solves(b, "", fmt.Sprint("--level ", level))
		for _, h := range rules.HouseRules {
			if h.FirstLevel <= level && level <= h.LastLevel {
				solves(b, "", fmt.Sprintf("--level %d --%s %s", level, h.Flag, h.Other.Value))
			}
		}
	}
}

func BenchmarkLarge(b *testing.B) {
	solves(b, *keptState, "--level 1 --board 4x4 --line 4 --objective score", "--board 3x4", "--level 3 "+wideScore)
}

func BenchmarkRounds(b *testing.B) {
	solves(b, *keptState, "--level 4 "+wideScore+" --memory 2GiB --value-only")
}

func Benchmark4x4(b *testing.B) {
	solves(b, *keptState, "--board 4x4 --line 4 --objective score --moves 6-11 --value-only")
}

// solves fails if rows that differ only in how they run give different tables.
func solves(b *testing.B, state string, flags ...string) {
	tables := map[string]report.Document{}
	rows(b, flags, func(b *testing.B, flags string) {
		var doc report.Document
		start := time.Now()
		reportUsage(b, run(b, &doc, "solve --json "+flags, "--state", state))
		b.ReportMetric(float64(doc.Stats.Nodes), "nodes")
		b.ReportMetric(float64(doc.Stats.Nodes)/time.Since(start).Seconds(), "nodes/s")
		if doc.Stats.TasksResumed > 0 {
			b.Fatalf("it was not solved from an empty state: clean %s", state)
		}
		rules := fmt.Sprint(doc.Game, doc.Rules)
		if earlier, ok := tables[rules]; ok && !reflect.DeepEqual(earlier.Moves, doc.Moves) {
			b.Fatal("it gives another table than an earlier row")
		}
		tables[rules] = doc
	})
}

func BenchmarkVerify(b *testing.B) {
	rows(b, levels, func(b *testing.B, flags string) {
		b.StopTimer()
		state := b.TempDir()
		solve := run(b, nil, "solve "+flags, "--state", state)
		b.StartTimer()
		var out struct{ Coverage verify.Coverage }
		check := run(b, &out, "verify --all --json "+flags, "--state", state)
		if !out.Coverage.Complete() {
			b.Fatalf("it confirmed only %+v", out.Coverage)
		}
		reportUsage(b, check)
		b.ReportMetric(cpuSeconds(check)/cpuSeconds(solve), "cpu/solve-cpu")
	})
}

func BenchmarkExport(b *testing.B) {
	// The published method meets this many states of Level 2, up to symmetry.
	const positions = 545_827
	rows(b, []string{"csv", "jsonl.gz"}, func(b *testing.B, extension string) {
		var summary export.Summary
		path := filepath.Join(b.TempDir(), "level2."+extension)
		reportUsage(b, run(b, &summary, "export --json --output", path))
		if summary.Rows != positions {
			b.Fatalf("it has %d rows, not %d", summary.Rows, positions)
		}
		file, err := os.Stat(path)
		must(b, err)
		b.ReportMetric(float64(file.Size())/(1<<20), "file-MiB")
	})
}

func BenchmarkCompare(b *testing.B) {
	rows(b, []string{"--vary level=1,2,3,4,5 --vary objective=win,score,guarantee"}, func(b *testing.B, flags string) {
		reportUsage(b, run(b, nil, "compare "+flags))
	})
}
