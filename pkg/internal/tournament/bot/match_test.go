package bot_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/bot"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/referee"
)

// playMatches referees several runs at once over HTTP, and wants no forfeit or mistake in them.
func playMatches(t *testing.T, handler http.Handler, s rules.Settings, runs, games int) {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	address, _ := url.Parse(server.URL + "/move")
	var matches sync.WaitGroup
	for run := range runs {
		matches.Go(func() {
			report, err := referee.Run(t.Context(), referee.Config{
				URL: address, Rules: rules.New(s), Games: games, Seed: uint64(run), Starts: []bool{true, false},
				Perfect: run%2 == 1, MoveTime: time.Minute, Memory: 64 << 20,
			})
			if err != nil || report.Games != games || report.Answers < 2*games || report.Forfeits != 0 || report.Mistakes != 0 {
				t.Errorf("got %+v (%v)", report, err)
			}
		})
	}
	matches.Wait()
}

func TestBotIsPerfectBeforeTheReferee(t *testing.T) {
	for i := range 32 {
		s := rules.Settings{Quantumness: i / 8, Decoherence: i / 2 % 4, Manual: i%2 == 1}
		t.Run(fmt.Sprint(s), func(t *testing.T) {
			if size := rules.New(s).Start().Size(); size > 5e4 {
				testkit.Full(t)
			}
			b := newBot(t, 0, nil)
			playMatches(t, b, s, 2, 18)
			for doubt, count := range b.Health().Doubts {
				if count > 0 && doubt != bot.DoubtTieBreak {
					t.Errorf("the bot had the doubt %q %d times", doubt, count)
				}
			}
		})
	}
}

func TestCountersSurviveIdentifiersThatRecur(t *testing.T) {
	b, ids := newBot(t, time.Minute, nil), regexp.MustCompile(`"(gameId|roundId)":"[^"]*"`)
	playMatches(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(ids.ReplaceAll(body, []byte(`"$1":"same"`))))
		b.ServeHTTP(w, r)
	}), rules.Settings{Quantumness: 1, Decoherence: 3, Manual: true}, 3, 40)
}
