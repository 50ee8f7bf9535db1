// Package cli_test tries the commands as a person at a terminal does.
package cli_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/report"
)

// publishedLine leads to the first observation of the published Level 2 game.
const publishedLine = "1 5 2-9 e2-7 e5-6 3 4-8"

// succeed runs tiqtaq and returns its standard output.
func succeed(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	out := testkit.Run(t, stdin, args...)
	if out.Code != 0 {
		t.Fatalf("tiqtaq %q exited with %d:\n%s%s", args, out.Code, out.Stdout, out.Stderr)
	}
	return out.Stdout
}

// fail runs tiqtaq, which must exit with the code and say each thing on standard error.
func fail(t *testing.T, code int, args []string, wants ...string) testkit.Output {
	t.Helper()
	out := testkit.Run(t, "", args...)
	if out.Code != code || strings.Contains(out.Stderr, "goroutine ") {
		t.Errorf("tiqtaq %q exited with %d, want %d:\n%s", args, out.Code, code, out.Stderr)
	}
	contains(t, out.Stderr, wants...)
	return out
}

// contains looks for each phrase, however lines are broken and columns padded.
func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func decode[T any](t *testing.T, text string) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return v
}

func document(t *testing.T, args ...string) report.Document {
	t.Helper()
	return decode[report.Document](t, succeed(t, "", append(args, "--json")...))
}

// solved solves in a new state directory, and returns it and the flags that name the solve in it.
func solved(t *testing.T, gameFlags ...string) (state string, flags []string) {
	t.Helper()
	state = t.TempDir()
	flags = append([]string{"--state", state}, gameFlags...)
	succeed(t, "", with("solve", flags)...)
	return state, flags
}

func with(verb string, flags []string, more ...string) []string {
	return append(append([]string{verb}, flags...), more...)
}
