package cluster

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// process is a child that is killed when its test ends.
type process struct {
	*testkit.Process
	t *testing.T
}

// launch starts a program. Leading words such as NAME=value are its environment, as in a shell.
func launch(t *testing.T, program string, words ...string) *process {
	t.Helper()
	env := []string{"HOME=" + t.TempDir()}
	for len(words) > 0 && strings.Contains(words[0], "=") {
		env, words = append(env, words[0]), words[1:]
	}
	cmd := exec.Command(program, words...)
	cmd.Env = env
	return start(t, cmd)
}

func start(t *testing.T, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{t: t}
	// Under -race the children have the detector too, but most are killed before
	// their exit code could tell of a race. This runs after the kill.
	t.Cleanup(func() {
		if p.Process == nil {
			return
		}
		if _, report, found := strings.Cut(p.Stderr.String(), "WARNING: DATA RACE"); found {
			t.Errorf("%q has a data race:%.6000s", cmd.Args[1:], report)
		}
	})
	p.Process = testkit.Start(t, cmd)
	return p
}

func tiqtaq(t *testing.T, words ...string) *process {
	t.Helper()
	return launch(t, os.Args[0], append([]string{partVariable + "=tiqtaq"}, words...)...)
}

// again runs the same command again.
func (p *process) again(moreArgs ...string) *process {
	p.t.Helper()
	cmd := exec.Command(p.Cmd.Path, append(p.Cmd.Args[1:len(p.Cmd.Args):len(p.Cmd.Args)], moreArgs...)...)
	cmd.Env = p.Cmd.Env
	return start(p.t, cmd)
}

// exits checks the exit code, and that the log has each of the texts and no stack trace.
func (p *process) exits(code int, texts ...string) {
	p.t.Helper()
	p.Exits(code)
	if strings.Contains(p.Stderr.String(), "goroutine ") {
		p.t.Fatalf("%q wrote a stack trace", p.Cmd.Args[1:])
	}
	p.says(texts...)
}

// says waits until the log has each of the texts.
func (p *process) says(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.Logs(regexp.QuoteMeta(text))
	}
}

func (p *process) cpuSeconds() float64 {
	p.Wait()
	return (p.Cmd.ProcessState.UserTime() + p.Cmd.ProcessState.SystemTime()).Seconds()
}

// answer is the output of --json.
type answer struct {
	Value json.RawMessage `json:"value"`
	Moves json.RawMessage `json:"moves"`
	Stats solves.Stats    `json:"stats"`
}

func (p *process) answer() answer {
	p.t.Helper()
	p.exits(0)
	var a answer
	if err := json.Unmarshal([]byte(p.Stdout.String()), &a); err != nil || len(a.Moves) < len(`[{}]`) {
		p.t.Fatalf("no table in the output (%v): %s", err, p.Stdout.String())
	}
	return a
}

// agrees waits for the answer, and checks that its table is that of want.
func (p *process) agrees(want answer) solves.Stats {
	p.t.Helper()
	got := p.answer()
	if !bytes.Equal(got.Value, want.Value) || !bytes.Equal(got.Moves, want.Moves) {
		p.t.Fatalf("%q gave another table:\n%s\nwant:\n%s", p.Cmd.Args[1:], got.Moves, want.Moves)
	}
	return got.Stats
}

var undisturbedAnswers = struct {
	sync.Mutex
	byGame map[string]answer
}{byGame: map[string]answer{}}

// undisturbed returns the answer of a plain solve with one thread.
func undisturbed(t *testing.T, gameFlags ...string) answer {
	t.Helper()
	undisturbedAnswers.Lock()
	defer undisturbedAnswers.Unlock()
	key := strings.Join(gameFlags, " ")
	if _, ok := undisturbedAnswers.byGame[key]; !ok {
		undisturbedAnswers.byGame[key] = tiqtaq(t, append([]string{"solve", "--json", "--threads", "1"}, gameFlags...)...).answer()
	}
	return undisturbedAnswers.byGame[key]
}
