package testkit

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// Patience bounds every wait. It is generous: no test asserts a speed.
var Patience = 2 * time.Minute

// Eventually polls until holds is true.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > Patience {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Answer returns the status and the body at a URL.
func Answer(t testing.TB, url string) (status int, body string) {
	t.Helper()
	response, err := (&http.Client{Timeout: Patience}).Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatalf("GET %s: %v", url, err)
	}
	return response.StatusCode, string(data)
}

// Get returns the body at a URL, and fails the test on any status but 200.
func Get(t testing.TB, url string) string {
	t.Helper()
	status, body := Answer(t, url)
	if status != http.StatusOK {
		t.Fatalf("GET %s: %d: %s", url, status, body)
	}
	return body
}

var portsTried atomic.Int32

// FreeAddress picks a port below those that the system hands out, so that it
// stays free while the process that listens there is down.
func FreeAddress(t testing.TB) string {
	t.Helper()
	// A child that is forked during the probe would hold the port until it execs.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	for range 1000 {
		address := fmt.Sprintf("127.0.0.1:%d", 20000+(os.Getpid()*200+int(portsTried.Add(1)))%10000)
		if listener, err := net.Listen("tcp", address); err == nil && listener.Close() == nil {
			return address
		}
	}
	t.Fatal("no port is free")
	return ""
}

// Buffer is output that may be read while it is written.
type Buffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *Buffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(data)
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

// Process is a child that runs beside a test.
type Process struct {
	Cmd            *exec.Cmd
	Stdout, Stderr Buffer

	t     testing.TB
	ended chan struct{}
}

// Start starts cmd. When the test ends the process is killed, and the end of
// its log is shown if the test failed.
func Start(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{Cmd: cmd, t: t, ended: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.Stdout, &p.Stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = cmd.Wait() // The exit code is in ProcessState.
		close(p.ended)
	}()
	t.Cleanup(func() {
		p.Kill()
		if t.Failed() {
			log := p.Stderr.String()
			t.Logf("%q wrote:\n%s", cmd.Args[1:], log[max(0, len(log)-3000):])
		}
	})
	return p
}

// Signal does nothing to a process that has ended.
func (p *Process) Signal(s os.Signal) { _ = p.Cmd.Process.Signal(s) }

// Kill ends the process at once, and waits for that.
func (p *Process) Kill() {
	p.Signal(os.Kill)
	p.Wait()
}

// Wait waits for the process to end, for however long.
func (p *Process) Wait() { <-p.ended }

// Running reports whether the process has yet to end.
func (p *Process) Running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

// Exits waits for the process to end, and checks its exit code.
func (p *Process) Exits(code int) {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(Patience):
		p.t.Fatalf("%q has not ended", p.Cmd.Args[1:])
	}
	if got := p.Cmd.ProcessState.ExitCode(); got != code {
		p.t.Fatalf("%q ended with %d, want %d", p.Cmd.Args[1:], got, code)
	}
}

// Logs waits until standard error matches a regular expression, and returns
// the last group of the match, or all of it if there is none.
func (p *Process) Logs(pattern string) string {
	p.t.Helper()
	expression := regexp.MustCompile(pattern)
	var match []string
	Eventually(p.t, fmt.Sprintf("%q to say %q", p.Cmd.Args[1:], pattern), func() bool {
		running := p.Running()
		match = expression.FindStringSubmatch(p.Stderr.String())
		if match == nil && !running {
			p.t.Fatalf("%q ended without saying %q", p.Cmd.Args[1:], pattern)
		}
		return match != nil
	})
	return match[len(match)-1]
}

// HTTP waits for tiqtaq to say where its --http is, and returns http://HOST:PORT.
func (p *Process) HTTP() string {
	p.t.Helper()
	return p.Logs(`(http://[0-9.:]+)/`)
}

// Broker waits for a coordinator with --listen, or a nats-server, to say where
// it listens, and returns nats://HOST:PORT.
func (p *Process) Broker() string {
	p.t.Helper()
	return "nats://" + p.Logs(`(?:url=nats://|client connections on )([0-9.:]+)\n`)
}
