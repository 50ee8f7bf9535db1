package cli_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/referee"
)

func TestOnlineEditionIsSolvedAndConfirmed(t *testing.T) {
	_, flags := solved(t, "--game", "online", "--quantumness", "1", "--decoherence", "2", "--manual", "off")
	contains(t, succeed(t, "", with("solve", flags)...), "TiqTaqToe online, quantumness 1, decoherence 2", "X wins 75.00%, draw 12.50%, O wins 12.50%")
	contains(t, succeed(t, "", with("verify", flags, "--all")...), "confirmed in full")
	contains(t, succeed(t, "", with("report", flags)...), "Evert van Nieuwenburg", "Chris Chalkias")
	contains(t, succeed(t, "", with("analyze", flags, "--moves", "1-5", "--explain")...), "(|X₁⟩ - i|X₅⟩)/√2", "decoheres after 2 more moves")
	fail(t, 2, []string{"solve", "--game", "online", "--quantumness", "4"}, "can repeat a position")
}

func TestBotAgainstItsReferee(t *testing.T) {
	address := testkit.FreeAddress(t)
	bot := testkit.Start(t, testkit.Command(t, "bot", "--http", address))
	testkit.Eventually(t, "the bot to listen", func() bool { return strings.Contains(bot.Stdout.String(), address) })
	contains(t, testkit.Get(t, "http://"+address+"/health"), `"status":"ok"`)
	against := []string{"bot", "--against", "http://" + address + "/move", "--quantumness", "1", "--decoherence", "2", "--games", "10", "--move-time", "1min"}
	if r := decode[referee.Report](t, succeed(t, "", append(against, "--json", "--as", "second")...)); r.Second.Games != 10 || r.Forfeits != 0 || r.Mistakes != 0 {
		t.Errorf("got %+v", r)
	}
	contains(t, succeed(t, "", append(against, "--opponent", "perfect")...), "against a perfect player", "0 forfeits and 0 mistakes")
	bot.Signal(os.Interrupt)
	bot.Exits(130)

	fail(t, 1, against, "no bot answers")
	fail(t, 2, []string{"bot", "--against", address}, "not the URL of a bot")
	fail(t, 2, append(against, "--quantumness", "4"), "can repeat a position")
	fail(t, 2, append(against, "--http", address), "two commands")
	fail(t, 2, []string{"bot", "--games", "5"}, "--games goes with --against")
	fail(t, 2, []string{"bot", "--memory", "1MiB"}, "pass at least --memory")
}

func TestBotStaysWithinItsMemoryUnderManyRequests(t *testing.T) {
	testkit.Full(t)
	const limit = 192 << 20
	address := testkit.FreeAddress(t)
	bot := testkit.Start(t, testkit.Command(t, "bot", "--http", address, "--memory", "192MiB", "--quiet"))
	testkit.Eventually(t, "the bot to listen", func() bool { return strings.Contains(bot.Stdout.String(), address) })
	client, padding := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}, strings.Repeat(" ", 400<<10)
	var requests sync.WaitGroup
	for i := range 1024 {
		body := fmt.Sprintf(`{"player": "X", "quantumState": {"000000000": {"re": 1}}, "legalMoves": [[0], [1], [4]],
			"settings": {"quantumness": %d, "decoherence": %d, "noManualMeasurement": %t, "timerEnabled": true, "moveTime": 2}}`,
			i%4, i/4%4, i/16%2 == 0)
		if i%3 == 0 {
			body += padding
		}
		requests.Go(func() {
			answer, err := client.Post("http://"+address, "application/json", strings.NewReader(body))
			if err != nil {
				t.Error(err)
				return
			}
			defer answer.Body.Close()
			if answer.StatusCode != http.StatusOK {
				t.Errorf("request %d got %s", i, answer.Status)
			}
		})
	}
	requests.Wait()
	// The peak in the exit status would include this process's own, from before the exec.
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", bot.Cmd.Process.Pid))
	if err != nil {
		t.Skip("this system has no /proc")
	}
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kiB int
	if _, err := fmt.Sscan(peak, &kiB); err != nil || kiB<<10 > limit {
		t.Errorf("the bot took %d MiB (%v)", kiB>>10, err)
	}
	t.Logf("the bot took %d MiB", kiB>>10)
}
