// Command measure writes the page of results from runs of the tiqtaq binary, for scripts/results.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/process"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

var (
	binary = flag.String("binary", "", "the tiqtaq to measure")
	state  = flag.String("state", "", "the state directory in which results keeps its solves")
	budget = flag.Duration("budget", 10*time.Second, "the time that verify gets for each solve that is not confirmed in full")
	large  = flag.Bool("large", false, "let results run the solves that take minutes")
)

func main() {
	flag.Parse()
	if err := results(flag.Arg(1)); err != nil {
		fmt.Fprintln(os.Stderr, "measure:", err)
		os.Exit(1)
	}
}

// tiqtaq runs the binary with --json and reads its output into out.
func tiqtaq(out any, stateDir, arguments string) (*os.ProcessState, error) {
	cmd := exec.Command(*binary, append(strings.Fields(arguments), "--json", "--state", stateDir)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if failed(err) {
		return nil, fmt.Errorf("tiqtaq %s: %w\n%s", arguments, err, &stderr)
	}
	return cmd.ProcessState, json.Unmarshal(stdout, out)
}

// failed allows a verify that has run out of its budget.
func failed(err error) bool {
	exit, exited := errors.AsType[*exec.ExitError](err)
	return err != nil && (!exited || exit.ExitCode() != process.ExitUnconfirmed)
}

func solve(stateDir, flags string) (doc report.Document, used *os.ProcessState, err error) {
	used, err = tiqtaq(&doc, stateDir, "solve "+flags)
	return doc, used, err
}

func tableRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func tableHead(titles ...string) string {
	return tableRow(titles...) + strings.Repeat("|---", len(titles)) + "|\n"
}

func code(text string) string { return "`" + strings.ReplaceAll(text, "|", `\|`) + "`" }
