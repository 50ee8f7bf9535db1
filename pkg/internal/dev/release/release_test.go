// Package release tests that what the user docs showed at the latest release keeps working, and
// that the stored data of every release keeps opening. The files in testdata were made by the pinned
// commit, except those in the folder of an earlier one.
//
// Never edit a fixture to make a test pass. To pin one more case, add it to its
// test and let the pinned commit make the fixtures again:
//
//	go test ./pkg/internal/dev/release -remake
package release

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

const pinnedCommit = "ba41360"

var remake = flag.Bool("remake", false, "build the pinned commit, and write the fixtures with it")

// TestRemake is the only test that is not parallel, so it ends before any other starts.
func TestRemake(t *testing.T) {
	if !*remake {
		t.Skip("pass -remake to write the fixtures again")
	}
	source, archive := sourceDir(t), filepath.Join(t.TempDir(), "source.tar")
	must(t, os.RemoveAll(source))
	must(t, os.MkdirAll(source, 0o750))
	runIn(t, testkit.Root(t), "git", "archive", "--output", archive, pinnedCommit)
	runIn(t, source, "tar", "-xf", archive)
	runIn(t, source, "go", "build", "-buildvcs=false", "-pgo=off", "-o", "tiqtaq", ".")
	for _, dir := range []string{pinnedCommit, "programs", "json"} {
		must(t, os.RemoveAll(fixture(dir)))
	}
	remakeLedgers(t)
	remakeState(t)
	remakePrograms(t)
}

// sourceDir holds the code under test: today's, or with -remake that of the pinned commit.
func sourceDir(t *testing.T) string {
	if *remake {
		return filepath.Join(testkit.Root(t), ".build", "release")
	}
	return testkit.Root(t)
}

// start runs the binary of sourceDir with the words of a line, and then more arguments.
func start(t *testing.T, line string, more ...string) *testkit.Process {
	t.Helper()
	return testkit.Start(t, prepare(t, line, more...))
}

func prepare(t *testing.T, line string, more ...string) *exec.Cmd {
	t.Helper()
	binary := filepath.Join(sourceDir(t), "tiqtaq")
	if !*remake {
		binary = testkit.Binary(t)
	}
	cmd := exec.Command(binary, append(strings.Fields(line), more...)...)
	cmd.Env = []string{"HOME=" + t.TempDir()}
	return cmd
}

// output is the standard output of a run that must succeed.
func output(t *testing.T, line string, more ...string) string {
	t.Helper()
	p := start(t, line, more...)
	p.Exits(0)
	return p.Stdout.String()
}

func runIn(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, stderr.String())
	}
	return string(out)
}

func fixture(path ...string) string { return filepath.Join("testdata", filepath.Join(path...)) }

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o750))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

// only returns the one path that matches a pattern.
func only(t *testing.T, pattern ...string) string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(pattern...))
	if err != nil || len(paths) != 1 {
		t.Fatalf("%s matches %v (%v), want one path", filepath.Join(pattern...), paths, err)
	}
	return paths[0]
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
