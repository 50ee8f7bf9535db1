package cluster

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator"
)

// deadline is generous: no test asserts a speed.
var deadline = 2 * time.Minute

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > deadline {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

type syncBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *syncBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(data)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

// process is a child that is killed when its test ends.
type process struct {
	t              *testing.T
	cmd            *exec.Cmd
	stdout, stderr syncBuffer
	ended          chan struct{}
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
	p := &process{t: t, cmd: cmd, ended: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.stdout, &p.stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = cmd.Wait() // The exit code is in ProcessState.
		close(p.ended)
	}()
	t.Cleanup(func() {
		if p.kill(); t.Failed() && p.stderr.String() != "" {
			log := p.stderr.String()
			t.Logf("%q wrote:\n%s", cmd.Args[1:], log[max(0, len(log)-3000):])
		}
	})
	return p
}

func tiqtaq(t *testing.T, words ...string) *process {
	t.Helper()
	return launch(t, os.Args[0], append([]string{partVariable + "=tiqtaq"}, words...)...)
}

// again runs the same command again.
func (p *process) again(moreArgs ...string) *process {
	p.t.Helper()
	cmd := exec.Command(p.cmd.Path, append(p.cmd.Args[1:len(p.cmd.Args):len(p.cmd.Args)], moreArgs...)...)
	cmd.Env = p.cmd.Env
	return start(p.t, cmd)
}

// signal does nothing to a process that has ended.
func (p *process) signal(s syscall.Signal) { _ = p.cmd.Process.Signal(s) }

func (p *process) kill() {
	p.signal(syscall.SIGKILL)
	<-p.ended
}

func (p *process) running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

// exits checks the exit code, and that the log has each of the texts and no stack trace.
func (p *process) exits(code int, texts ...string) {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(deadline):
		p.t.Fatalf("%q has not ended", p.cmd.Args[1:])
	}
	if got := p.cmd.ProcessState.ExitCode(); got != code || strings.Contains(p.stderr.String(), "goroutine ") {
		p.t.Fatalf("%q ended with %d, want %d and no stack trace", p.cmd.Args[1:], got, code)
	}
	p.says(texts...)
}

// says waits until the log has each of the texts.
func (p *process) says(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		eventually(p.t, fmt.Sprintf("%q to say %q", p.cmd.Args[1:], text), func() bool {
			running := p.running()
			said := strings.Contains(p.stderr.String(), text)
			if !said && !running {
				p.t.Fatalf("%q ended without saying %q", p.cmd.Args[1:], text)
			}
			return said
		})
	}
}

func (p *process) cpuSeconds() float64 {
	<-p.ended
	return (p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()).Seconds()
}

// answer is the output of --json.
type answer struct {
	Value json.RawMessage   `json:"value"`
	Moves json.RawMessage   `json:"moves"`
	Stats coordinator.Stats `json:"stats"`
}

func (p *process) answer() answer {
	p.t.Helper()
	p.exits(0)
	var a answer
	if err := json.Unmarshal([]byte(p.stdout.String()), &a); err != nil || len(a.Moves) < len(`[{}]`) {
		p.t.Fatalf("no table in the output (%v): %s", err, p.stdout.String())
	}
	return a
}

// agrees waits for the answer, and checks that its table is that of want.
func (p *process) agrees(want answer) coordinator.Stats {
	p.t.Helper()
	got := p.answer()
	if !bytes.Equal(got.Value, want.Value) || !bytes.Equal(got.Moves, want.Moves) {
		p.t.Fatalf("%q gave another table:\n%s\nwant:\n%s", p.cmd.Args[1:], got.Moves, want.Moves)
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

var portsTried atomic.Int32

// freeAddress picks a port below those that the system hands out, so that it
// stays free while the process that listens there is down.
func freeAddress(t *testing.T) string {
	t.Helper()
	for range 1000 {
		address := fmt.Sprintf("127.0.0.1:%d", 20000+(os.Getpid()*200+int(portsTried.Add(1)))%10000)
		if listener, err := net.Listen("tcp", address); err == nil && listener.Close() == nil {
			return address
		}
	}
	t.Fatal("no port is free")
	return ""
}
