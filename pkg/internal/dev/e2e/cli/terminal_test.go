package cli_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
)

// endless is a search that no test will see the end of.
var endless = []string{"--board", "4x4", "--line", "4", "--memory", "400MiB", "--threads", "1"}

func onTerminal(t *testing.T, cmd *exec.Cmd) *os.File {
	t.Helper()
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { tty.Close() })
	return tty
}

// readUntil returns what r gives up to the phrase.
func readUntil(t *testing.T, r io.Reader, phrase string) string {
	t.Helper()
	var seen strings.Builder
	for bytes := bufio.NewReader(r); !strings.HasSuffix(seen.String(), phrase); {
		b, err := bytes.ReadByte()
		if err != nil {
			t.Fatalf("no %q before the end (%v) of:\n%s", phrase, err, seen.String())
		}
		seen.WriteByte(b)
	}
	return seen.String()
}

// finish returns the rest of the output of a process that must exit with the code.
func finish(t *testing.T, cmd *exec.Cmd, r io.Reader, code int) string {
	t.Helper()
	rest, _ := io.ReadAll(r) // A terminal reports its end as an error.
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != code {
		t.Errorf("got %v, want exit code %d:\n%s", err, code, rest)
	}
	return string(rest)
}

func TestTheTableFitsATerminalAndRespectsNoColor(t *testing.T) {
	for _, colour := range []bool{true, false} {
		cmd := testkit.Command(t, "solve", "--quiet")
		if !colour {
			cmd.Env = append(cmd.Env, "NO_COLOR=1")
		}
		screen := finish(t, cmd, onTerminal(t, cmd), 0)
		contains(t, screen, "59.38%", "19/32")
		if strings.Contains(screen, "\x1b") != colour {
			t.Errorf("with colour %v: %q", colour, screen)
		}
		for line := range strings.SplitSeq(screen, "\r\n") {
			if terminal.Width(line) >= 80 {
				t.Errorf("too wide: %q", line)
			}
		}
	}
}

func TestCtrlCUnderTheBarSaysHowToGoOn(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	cmd := testkit.Command(t, with("solve", endless, "--state", state)...)
	tty := onTerminal(t, cmd)
	contains(t, readUntil(t, tty, "nodes/s"), "░", "tasks")
	contains(t, succeed(t, "", "status", "--state", state), "running")
	if out := testkit.Run(t, "", "clean", "--all", "--state", state); out.Code != 1 {
		t.Errorf("clean did not refuse a running solve: %+v", out)
	}
	if _, err := tty.WriteString("\x03"); err != nil {
		t.Fatal(err)
	}
	contains(t, finish(t, cmd, tty, 130), "interrupted", "tiqtaq solve", "--board 4x4")
	contains(t, succeed(t, "", "status", "--state", state), "unfinished", "resume: tiqtaq solve --board 4x4 --line 4 --state")
	fail(t, 2, with("report", endless, "--state", state), "not finished")
}

func TestALongAnalysisWritesPlainLinesAndStops(t *testing.T) {
	t.Parallel()
	cmd := testkit.Command(t, with("analyze", endless)...)
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	if lines := readUntil(t, stderr, " moves"); strings.ContainsAny(lines, "\r\x1b") {
		t.Errorf("not plain lines of progress: %q", lines)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	contains(t, finish(t, cmd, stderr, 130), "tiqtaq solve --board 4x4")
}

func TestCtrlCAtThePromptKeepsTheGame(t *testing.T) {
	cmd := testkit.Command(t, "play", "--as", "both", "--moves", "1 5")
	tty := onTerminal(t, cmd)
	readUntil(t, tty, "> ")
	if _, err := tty.WriteString("\x03"); err != nil {
		t.Fatal(err)
	}
	contains(t, finish(t, cmd, tty, 130), "tiqtaq play --moves '1 5' --as both")
}
