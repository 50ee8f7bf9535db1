// Command measure times the tiqtaq binary, as a whole process, for
// scripts/bench and scripts/results.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/search/guess"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/process"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

var (
	binary = flag.String("binary", "", "the tiqtaq to measure")
	state  = flag.String("state", "", "the state directory in which results keeps its solves, and bench its large ones")
	runs   = flag.Int("runs", 5, "how often bench repeats each short solve")
	budget = flag.Duration("budget", 10*time.Second, "the time that verify gets for each solve that is not confirmed in full")
	large  = flag.Bool("large", false, "let results run the solves that take minutes")

	matches    = flag.Int("games", 20, "how many games the chess opponent plays against each rival")
	thinkNodes = flag.Uint64("think-nodes", guess.Usual.Nodes, "its limit for a turn")
)

func main() {
	flag.Parse()
	var err error
	switch flag.Arg(0) {
	case "bench":
		err = bench(flag.Args()[1:])
	case "results":
		err = results(flag.Arg(1))
	default:
		err = fmt.Errorf("run this through scripts/bench or scripts/results")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "measure:", err)
		os.Exit(1)
	}
}

// usage is what one process took.
type usage struct {
	seconds, cpuSeconds float64
	peakBytes           int64
}

// tiqtaq runs the binary with --json and reads its output into out.
func tiqtaq(out any, stateDir, arguments string) (usage, error) {
	cmd := exec.Command(*binary, append(strings.Fields(arguments), "--json", "--state", stateDir)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	start := time.Now()
	stdout, err := cmd.Output()
	if failed(err) {
		return usage{}, fmt.Errorf("tiqtaq %s: %w\n%s", arguments, err, &stderr)
	}
	return usage{time.Since(start).Seconds(), (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), peakBytes(cmd)}, json.Unmarshal(stdout, out)
}

// failed allows a verify that has run out of its budget.
func failed(err error) bool {
	exit, exited := errors.AsType[*exec.ExitError](err)
	return err != nil && (!exited || exit.ExitCode() != process.ExitUnconfirmed)
}

// peakBytes is the most that a process which has ended had resident.
func peakBytes(cmd *exec.Cmd) int64 {
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return peak
}

func solve(stateDir, flags string) (doc report.Document, used usage, err error) {
	used, err = tiqtaq(&doc, stateDir, "solve "+flags)
	return doc, used, err
}

func tableRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func tableHead(titles ...string) string {
	return tableRow(titles...) + strings.Repeat("|---", len(titles)) + "|\n"
}

func code(text string) string { return "`" + strings.ReplaceAll(text, "|", `\|`) + "`" }
