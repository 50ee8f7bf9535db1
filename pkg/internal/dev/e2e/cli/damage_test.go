package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// storedKind is a kind of file, or a directory of files, in the state directory of one solve.
type storedKind struct {
	name, glob string
	// sealed says that its lines have checksums, and so can be edited.
	sealed  bool
	readers []reader
}

var storedKinds = []storedKind{
	{"ledger", "solves/*/ledger", true, []reader{prints, reports, analyzes, verifies, compares, lists, stands}},
	{"record", "verified/*/record.json", true, []reader{prints, reports, verifies, lists}},
	{"list", "standing/list.json", true, []reader{lists, stands}},
	{"memo", "memo/0/*", false, []reader{searchesWarm, exports, solvesAgain}},
	{"memo table", "memo/0/*/*.sst", false, []reader{searchesWarm, exports, solvesAgain}},
}

// A harm spoils a file. The twin is the same file of a solve under other rules.
type harm func(t *testing.T, random *rand.Rand, path, twin string)

var harms = map[string]harm{
	"a bit changed": func(t *testing.T, random *rand.Rand, path, _ string) {
		data := contents(t, path)
		data[random.IntN(len(data))] ^= 1 << random.IntN(8)
		place(t, path, data)
	},
	"cut short": func(t *testing.T, random *rand.Rand, path, _ string) {
		data := contents(t, path)
		place(t, path, data[:random.IntN(len(data))])
	},
	"swapped": func(t *testing.T, _ *rand.Rand, path, twin string) { place(t, path, contents(t, twin)) },
}

// edit puts what cannot be in place of a value or a game, under a right checksum.
func edit(t *testing.T, random *rand.Rand, path, _ string) {
	field := regexp.MustCompile(`("(?:win|loss|game)":)"[^"]+"`)
	left := random.IntN(len(field.FindAll(contents(t, path), -1)))
	impossible := []string{`$1"9/8"`, `$1"-1/8"`}[random.IntN(2)]
	testkit.EditLedger(t, path, func(line string) string {
		return field.ReplaceAllStringFunc(line, func(found string) string {
			if left--; left == -1 {
				return field.ReplaceAllString(found, impossible)
			}
			return found
		})
	})
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// A reader runs a command on a state directory. Its output has only what must never change.
type reader func(t *testing.T, state string) testkit.Output

// spoiled is large enough to leave a memo, and for a search to load it.
const spoiled = "1 5"

// jsonReader keeps some fields of a command's JSON.
func jsonReader(fields string, args ...string) reader {
	return func(t *testing.T, state string) testkit.Output {
		out := testkit.Run(t, "", slices.Concat(args, []string{"--json", "--state", state})...)
		if out.Code == 0 {
			all := decode[map[string]json.RawMessage](t, out.Stdout)
			out.Stdout = args[0] + " gave"
			for field := range strings.FieldsSeq(fields) {
				out.Stdout += " " + string(all[field])
			}
		}
		return out
	}
}

var (
	prints   = jsonReader("value moves", "solve", "--moves", spoiled)
	reports  = jsonReader("value moves", "report", "--no-line", "--moves", spoiled)
	analyzes = jsonReader("value moves", "analyze", "--moves", spoiled)
	verifies = jsonReader("ok complete", "verify", "--all", "--moves", spoiled)
	compares = jsonReader("variants", "compare", "--vary", "objective=win,score", "--games", "0", "--moves", spoiled)
	lists    = jsonReader("", "status")
	// These search, with the memo, positions that the ledger lacks.
	searchesWarm = jsonReader("value moves", "analyze", "--moves", "1")
	solvesAgain  = jsonReader("value moves", "solve", "--moves", "1")
)

func exports(t *testing.T, state string) testkit.Output {
	return testkit.Run(t, "", "export", "--output", "-", "--format", "csv",
		"--depth", "1", "--threads", "1", "--moves", spoiled, "--state", state)
}

// stands starts a standing coordinator, and asks it for the solve.
func stands(t *testing.T, state string) testkit.Output {
	return standsFor(t, state, "--moves", spoiled)
}

func standsFor(t *testing.T, state string, game ...string) testkit.Output {
	address := testkit.FreeAddress(t)
	coordinator := testkit.Start(t, testkit.Command(t, "coordinator", "--stay", "--listen", address, "--state", state))
	testkit.Eventually(t, "the coordinator to start or stop", func() bool {
		return !coordinator.Running() || strings.Contains(coordinator.Stderr.String(), "taking solves")
	})
	if !coordinator.Running() {
		return testkit.Output{Stderr: coordinator.Stderr.String(), Code: coordinator.Cmd.ProcessState.ExitCode()}
	}
	worker := testkit.Start(t, testkit.Command(t, "worker", "--threads", "1", "--nats", address))
	defer func() {
		worker.Kill()
		coordinator.Signal(syscall.SIGTERM)
		coordinator.Wait()
	}()
	submits := jsonReader("value moves", with("submit", game, "--wait", "--nats", address)...)
	return submits(t, t.TempDir())
}

// fullState has a file of every kind.
func fullState(t *testing.T, objective string) string {
	game := []string{"--moves", spoiled, "--objective", objective}
	state, flags := solved(t, game...)
	succeed(t, "", with("verify", flags, "--all")...)
	standsFor(t, state, game...)
	return state
}

func copyOf(t *testing.T, state string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(state)); err != nil {
		t.Fatal(err)
	}
	return dir
}

// files returns the files of a kind that hold something, in the same order for any solve.
func (k storedKind) files(t *testing.T, state string) []string {
	files, _ := filepath.Glob(filepath.Join(state, k.glob))
	if inside, _ := filepath.Glob(filepath.Join(state, k.glob, "*")); inside != nil {
		files = inside
	}
	files = slices.DeleteFunc(files, func(path string) bool { return len(bytes.Trim(contents(t, path), "\x00")) == 0 })
	if len(files) == 0 {
		t.Fatalf("%s has no %s", state, k.name)
	}
	return files
}

var namesTheCause = regexp.MustCompile(`damaged|is refuted|wrong directory|has format|is not finished`)

func TestSpoiledFilesGiveTheRightValueOrTheCause(t *testing.T) {
	t.Parallel()
	seeds := uint64(1)
	if testkit.IsFull() {
		seeds = 3
	}
	sound, other := fullState(t, "win"), fullState(t, "guarantee")
	for _, kind := range storedKinds {
		var wants []string
		for _, read := range kind.readers {
			want := read(t, copyOf(t, sound))
			if want.Code != 0 {
				t.Fatalf("with a sound %s: %+v", kind.name, want)
			}
			wants = append(wants, want.Stdout)
		}
		all := maps.Clone(harms)
		if kind.sealed {
			all["edited"] = edit
		}
		for name, spoil := range all {
			for seed := range seeds {
				t.Run(fmt.Sprint(kind.name, " ", name, " ", seed), func(t *testing.T) {
					t.Parallel()
					state, random := copyOf(t, sound), rand.New(rand.NewPCG(seed, 21))
					twins := kind.files(t, other)
					for i, path := range kind.files(t, state) {
						spoil(t, random, path, twins[i%len(twins)])
					}
					for i, read := range kind.readers {
						got := read(t, copyOf(t, state))
						right := got.Code == 0 && got.Stdout == wants[i]
						explained := (got.Code == 1 || got.Code == 2) && namesTheCause.MatchString(got.Stderr)
						if !right && !explained {
							t.Errorf("got %.600s\nwant %.600s", fmt.Sprintf("%+v", got), wants[i])
						}
					}
				})
			}
		}
	}
}
