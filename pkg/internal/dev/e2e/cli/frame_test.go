package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

func TestBadInputNamesTheCauseAndTheFix(t *testing.T) {
	for _, c := range []struct {
		args  []string
		wants []string
	}{
		{[]string{"slove"}, []string{"unknown command", "solve"}},
		{[]string{"solve", "--levle", "3"}, []string{"--levle", "solve --help"}},
		{[]string{"solve", "--level", "6"}, []string{"--level", "1, 2, 3, 4, 5"}},
		{[]string{"solve", "--line", "4"}, []string{"--line"}},
		{[]string{"solve", "--game", "go"}, []string{"--game", "tiqtaqtoe, online, goff"}},
		{[]string{"solve", "--game", "goff", "--level", "2"}, []string{"goff has no --level"}},
		{[]string{"solve", "--threads", "0"}, []string{"--threads", "from 1 to"}},
		{[]string{"solve", "--memory", "1,5GiB"}, []string{"--memory", "1.5GiB"}},
		{[]string{"solve", "--moves", "1 5 5"}, []string{"move 3", `"5"`, "not open", "Legal moves include"}},
		{[]string{"solve", "--moves", "1", "5"}, []string{"one pair of straight quotes"}},
		{[]string{"analyze", "--moves", "\x1b[2J"}, []string{`\x1b`}},
		{[]string{"analyze", "--memory", "1KiB"}, []string{"--memory", "at least"}},
		{[]string{"analyze", "--batch", "missing.txt"}, []string{"missing.txt"}},
		{[]string{"play", "--as", "white"}, []string{"--as", "X (or first)"}},
		{[]string{"report", "--format", "pdf"}, []string{"--format", "markdown"}},
		{[]string{"report", "--level", "3"}, []string{"tiqtaq solve --level 3"}},
		{[]string{"verify", "--budget", "0s"}, []string{"--budget", "--all"}},
		{[]string{"clean", "--all", "--level", "3"}, []string{"--all"}},
		{[]string{"completion", "tcsh"}, []string{"bash"}},
	} {
		if out := fail(t, 2, c.args, c.wants...); out.Stdout != "" || strings.Contains(out.Stderr, "\x1b") {
			t.Errorf("tiqtaq %q wrote %q and %q", c.args, out.Stdout, out.Stderr)
		}
	}
}

func TestVariablesStandInForFlags(t *testing.T) {
	run := func(variable string, args ...string) string {
		cmd := testkit.Command(t, args...)
		cmd.Env = append(cmd.Env, variable)
		out, _ := cmd.CombinedOutput() // What it says shows how it ended.
		return string(out)
	}
	contains(t, run("TIQTAQ_STATE=from-variable", "status"), "in from-variable")
	contains(t, run("TIQTAQ_STATE=from-variable", "status", "--state", "from-flag"), "in from-flag")
	contains(t, run("TIQTAQ_JSON=true", "status"), `"solves": []`)
	contains(t, run("TIQTAQ_SPLIT_DEPTH=deep", "solve"), "TIQTAQ_SPLIT_DEPTH", "whole number")
}

func TestHelpVersionAndCompletion(t *testing.T) {
	for _, verb := range []string{"solve", "coordinator", "worker", "status", "report", "analyze", "play", "serve", "verify", "clean"} {
		contains(t, succeed(t, "", verb, "--help"), "Examples:", "tiqtaq "+verb)
	}
	contains(t, succeed(t, "", "version"), "tiqtaq ", " go1.")
	contains(t, succeed(t, "", "completion", "bash"), "complete -o default")
	contains(t, succeed(t, "", "__complete", "solve", "--objective", ""), "win score guarantee")
}

func TestInstalledBinaryNeedsOnlyHome(t *testing.T) {
	testkit.Full(t)
	bin, home := t.TempDir(), t.TempDir()
	install := exec.Command("go", "install", ".")
	install.Dir, install.Env = testkit.Root(t), append(os.Environ(), "GOBIN="+bin)
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatalf("go install: %v\n%s", err, out)
	}
	for _, args := range [][]string{{"solve"}, {"report", "--format", "html"}} {
		cmd := exec.Command(filepath.Join(bin, "tiqtaq"), args...)
		cmd.Dir, cmd.Env = "/", []string{"HOME=" + home}
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", args, err, out)
		}
		contains(t, string(out), "59.38%")
	}
}
