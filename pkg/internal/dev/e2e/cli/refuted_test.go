package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// refusesEverywhere checks that no command gives the forged value of the late position's move 4.
func refusesEverywhere(t *testing.T, state, status, forged string, causes ...string) {
	t.Helper()
	flags := []string{"--state", state, "--moves", late}
	for _, verb := range []string{"solve", "report"} {
		fail(t, 1, with(verb, flags), causes...)
	}
	contains(t, succeed(t, "", "status", "--state", state), append(causes, status+":")...)
	if got := fail(t, 0, with("analyze", flags, "--json"), causes...).Stdout; strings.Contains(got, forged) {
		t.Errorf("analyze gave %s", got)
	}
}

func TestARefutedSolveIsServedNowhereUntilItIsSolvedAgain(t *testing.T) {
	t.Parallel()
	state, flags := splitAt(t, "1")
	want := document(t, with("solve", flags)...)
	forge(t, state, late+" 4", hopeless)

	server := testkit.Start(t, testkit.Command(t, "serve", "--http", "127.0.0.1:0", "--state", state))
	var url string
	testkit.Eventually(t, "the explorer's address", func() bool {
		url = regexp.MustCompile(`http://[0-9.:]+`).FindString(server.Stdout.String())
		return url != ""
	})
	url += "/api/v1/position?moves=" + strings.ReplaceAll(late, " ", ",")
	contains(t, testkit.Get(t, url), "1/1024")

	fail(t, 1, with("verify", flags, "--all"), "mismatch")
	fail(t, 1, with("verify", flags, "--afresh", "--budget", "1ns"), "is refuted")
	refusesEverywhere(t, state, "refuted", "1/1024", "is refuted", late+` 4"`)
	fail(t, 1, []string{"compare", "--state", state, "--moves", late, "--vary", "level=2,3"}, "is refuted")
	testkit.Eventually(t, "the explorer to notice", func() bool { return !strings.Contains(testkit.Get(t, url), "1/1024") })

	// The message has the two commands that solve it again.
	advice := strings.Split(strings.TrimSpace(testkit.Run(t, "", with("solve", flags)...).Stderr), "\n")
	inShell(t, advice[1])
	contains(t, inShell(t, advice[2]), want.Verdict)
	succeed(t, "", with("verify", flags, "--all")...)
}

func TestAFullConfirmationClearsARefutation(t *testing.T) {
	t.Parallel()
	state, flags := splitAt(t, "1")
	path := ledgerPath(t, state)
	sound, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	succeed(t, "", with("verify", flags, "--all")...)
	forge(t, state, late+" 4", hopeless)
	refusesEverywhere(t, state, "refuted", "1/1024", "is refuted", "the reference solver gave")
	fail(t, 1, with("verify", flags, "--afresh", "--budget", "1ns"), "is refuted")

	place(t, path, sound)
	marks, _ := filepath.Glob(filepath.Join(state, "refuted", "*"))
	place(t, marks[0], nil) // No damage to the mark clears it.
	fail(t, 1, with("solve", flags), "is refuted")
	contains(t, succeed(t, "", with("verify", flags, "--all")...), "confirmed in full")
	contains(t, succeed(t, "", with("solve", flags)...), "Answered from the store")
}

func TestTheMemoThatFedARefutedSolveIsSetAside(t *testing.T) {
	t.Parallel()
	state, flags := splitAt(t, "1")
	forge(t, state, late+" 4", hopeless)
	succeed(t, "", "solve", "--state", state, "--moves", "1 5")
	fail(t, 1, with("verify", flags, "--all"), "mismatch")
	succeed(t, "", with("clean", flags)...)
	fail(t, 0, with("solve", flags), "set aside", "refuted")
}

func TestAnImpossibleValueIsDamage(t *testing.T) {
	t.Parallel()
	state, _ := splitAt(t, "1")
	forge(t, state, late+" 4", game.Value{Win: exact.Ratio(9, 8)})
	refusesEverywhere(t, state, "damaged", "9/8", "win 9/8, loss 0 cannot be a result")
}
