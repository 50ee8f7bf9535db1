// Package bench has the benchmarks behind scripts/bench. Most time the tiqtaq binary as a whole process.
package bench

import (
	"encoding/json"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/process"
)

func TestMain(m *testing.M) {
	testkit.Patience = 24 * time.Hour
	os.Exit(m.Run())
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// command prepares a run from an empty state, unless more says where that is.
func command(b *testing.B, line string, more ...string) *exec.Cmd {
	return testkit.Command(b, append(strings.Fields(line), more...)...)
}

// rows has a benchmark for each of some lines, with the binary built beforehand.
func rows(b *testing.B, lines []string, once func(b *testing.B, line string)) {
	testkit.Binary(b)
	for _, line := range lines {
		b.Run(line, func(b *testing.B) {
			for b.Loop() {
				once(b, line)
			}
		})
	}
}

// finish waits for a process to succeed, and reads its JSON into out unless that is nil.
func finish(b *testing.B, p *testkit.Process, out any) *testkit.Process {
	b.Helper()
	p.Wait()
	if p.Cmd.ProcessState.ExitCode() != process.ExitUnconfirmed { // A verify may run out of its budget.
		p.Exits(0)
	}
	if out != nil {
		must(b, json.Unmarshal([]byte(p.Stdout.String()), out))
	}
	return p
}

func run(b *testing.B, out any, line string, more ...string) *testkit.Process {
	b.Helper()
	return finish(b, testkit.Start(b, command(b, line, more...)), out)
}

// serve starts a server on a free port, and returns its URL.
func serve(b *testing.B, line string) (server *testkit.Process, url string) {
	server = testkit.Start(b, command(b, line, "--http", "127.0.0.1:0"))
	testkit.Eventually(b, "the server's address", func() bool {
		url = regexp.MustCompile(`http://[\d.]+:\d+`).FindString(server.Stdout.String() + server.Stderr.String())
		return url != "" || !server.Running()
	})
	return server, url
}

// stop ends a process that runs until it is interrupted.
func stop(p *testkit.Process) *testkit.Process {
	p.Signal(os.Interrupt)
	p.Wait()
	return p
}

func cpuSeconds(ended *testkit.Process) float64 {
	return (ended.Cmd.ProcessState.UserTime() + ended.Cmd.ProcessState.SystemTime()).Seconds()
}

// peakMiB is the most that a process had resident.
func peakMiB(ended *testkit.Process) float64 {
	peak := float64(ended.Cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak / (1 << 20)
	}
	return peak / (1 << 10)
}

func reportUsage(b *testing.B, ended *testkit.Process) {
	b.ReportMetric(cpuSeconds(ended), "cpu-s")
	b.ReportMetric(peakMiB(ended), "peak-MiB")
}
