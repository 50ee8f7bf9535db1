// Package explorer tests tiqtaq serve as a process, over HTTP and in browsers.
package explorer

import (
	"bufio"
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

type server struct {
	url string
	cmd *exec.Cmd
}

func serve(t testing.TB, args ...string) server {
	t.Helper()
	cmd := testkit.Command(t, append([]string{"serve", "--http", "127.0.0.1:0"}, args...)...)
	cmd.Stderr = t.Output()
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // It was killed.
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("serve printed no address: %v", err)
	}
	return server{regexp.MustCompile(`http://\S+`).FindString(line), cmd}
}

type position struct {
	Value     *struct{ Win float64 }
	Confirmed bool
	Unsolved  struct{ Reason, Command string }
}

func (s server) position(client *http.Client, query string) (p position, err error) {
	response, err := client.Get(s.url + "api/v1/position?" + query)
	if err != nil {
		return p, err
	}
	defer response.Body.Close()
	return p, json.NewDecoder(response.Body).Decode(&p)
}

func solve(t testing.TB, args ...string) {
	t.Helper()
	if out := testkit.Run(t, "", args...); out.Code != 0 {
		t.Fatalf("tiqtaq %q: %s", args, out.Stderr)
	}
}

func TestTheNamedSolveGivesARunningServerItsValues(t *testing.T) {
	s := serve(t, "--state", t.TempDir(), "--search-time", "1ns")
	before, err := s.position(http.DefaultClient, "level=1")
	if err != nil || before.Unsolved.Reason != "too_big" {
		t.Fatalf("before the solve: %+v, %v", before, err)
	}
	solve(t, strings.Fields(before.Unsolved.Command)[1:]...)
	var after position
	look := func() position {
		after, err = s.position(http.DefaultClient, "level=1")
		if err != nil {
			t.Fatal(err)
		}
		return after
	}
	testkit.Eventually(t, "the stored value", func() bool { return look().Value != nil })
	if after.Value.Win != 1 || after.Confirmed {
		t.Errorf("after the solve: %+v; want a sure win that is not confirmed", after)
	}
	solve(t, append([]string{"verify", "--all"}, strings.Fields(before.Unsolved.Command)[2:]...)...)
	testkit.Eventually(t, "the value is confirmed", func() bool { return look().Confirmed })
}

func TestBadFlagsAndAPortInUseAreBadInput(t *testing.T) {
	taken, _ := url.Parse(serve(t).url)
	for want, args := range map[string][]string{
		"already in use": {"--http", taken.Host},
		"HOST:PORT":      {"--http", "8080"},
		"--search-time":  {"--http", "127.0.0.1:0", "--search-time", "0s"},
		"not legal":      {"--http", "127.0.0.1:0", "--moves", "1 1"},
	} {
		if out := testkit.Run(t, "", append([]string{"serve"}, args...)...); out.Code != 2 || !strings.Contains(out.Stderr, want) {
			t.Errorf("serve %v: exit %d, %q; want 2 and %q", args, out.Code, out.Stderr, want)
		}
	}
}

func TestCtrlCStopsTheServer(t *testing.T) {
	s := serve(t)
	if err := s.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := s.cmd.Wait(); s.cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("serve ended with %v, want exit 130", err)
	}
}
