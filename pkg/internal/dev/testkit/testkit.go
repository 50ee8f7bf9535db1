// Package testkit holds what tests of several packages need.
package testkit

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

const fullVariable = "TIQTAQ_FULL_TESTS"

// IsFull reports whether the slow tests run too, as they do in CI.
func IsFull() bool { return os.Getenv(fullVariable) == "1" }

// Full skips a slow test unless TIQTAQ_FULL_TESTS=1.
func Full(t testing.TB) {
	t.Helper()
	if !IsFull() {
		t.Skipf("slow, or needs an outside program: set %s=1 to run it", fullVariable)
	}
}

// Program returns the path of an outside program. The test is skipped unless
// TIQTAQ_FULL_TESTS=1, and then fails if the program is missing.
func Program(t testing.TB, name string) string {
	t.Helper()
	Full(t)
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatalf("%s=1 needs %s on the PATH: %v", fullVariable, name, err)
	}
	return path
}

// Root returns the directory that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatalf("no go.mod above the working directory (%v)", err)
	return ""
}

var built struct {
	sync.Once
	path string
	err  error
}

// Binary returns the path of the tiqtaq binary. The tests of all packages share
// one file in .build/, which Go links again only when the sources have changed.
func Binary(t testing.TB) string {
	t.Helper()
	root := Root(t)
	built.Do(func() { built.path, built.err = build(root) })
	if built.err != nil {
		t.Fatalf("building tiqtaq: %v", built.err)
	}
	return built.path
}

func build(root string) (string, error) {
	dir := filepath.Join(root, ".build")
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	// Unlike go build, go install leaves a binary alone that is up to date.
	cmd := exec.Command("go", "install", "-buildvcs=false", ".")
	cmd.Dir, cmd.Env = root, append(os.Environ(), "GOBIN="+dir)
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", errors.Join(err, errors.New(string(out)))
	}
	return filepath.Join(dir, "tiqtaq"), nil
}

// Command prepares a run of the binary that sees only a new, empty HOME. The
// process is killed when the test ends.
func Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), Binary(t), args...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"HOME=" + cmd.Dir}
	return cmd
}

// Output is what a finished run gave.
type Output struct {
	Stdout, Stderr string
	Code           int
}

// Run runs the binary to its end with the given standard input.
func Run(t testing.TB, stdin string, args ...string) Output {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := Command(t, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatalf("tiqtaq %q: %v", args, err)
	}
	return Output{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}
