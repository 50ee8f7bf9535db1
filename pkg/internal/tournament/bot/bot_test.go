package bot_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/bot"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/protocol"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/referee"
)

func newBot(t testing.TB, polish time.Duration, log *bytes.Buffer) *bot.Bot {
	t.Helper()
	config := bot.Config{Memory: 256 << 20, RequestMemory: 64 << 20, Polish: polish, Log: slog.New(slog.DiscardHandler)}
	if log != nil {
		config.Log = slog.New(slog.NewTextHandler(log, nil))
	}
	b, err := bot.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

func send(b *bot.Bot, method, path string, body []byte) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	b.ServeHTTP(w, httptest.NewRequest(method, path, bytes.NewReader(body)))
	return w
}

// request is what the referee sends after the moves, with all the time that the bot will take.
func request(t testing.TB, quantumness, decoherence int, moves string) *protocol.Request {
	t.Helper()
	r := reference.Rules{Quantumness: quantumness, Decoherence: decoherence, Manual: true}
	ends, err := r.Replay(strings.Fields(moves))
	if err != nil || len(ends) != 1 {
		t.Fatalf("%q ends in %d ways (%v)", moves, len(ends), err)
	}
	request := referee.NewRequest(r, &ends[0].State, false)
	request.GameID, request.Settings.MoveTime = "game", 60
	return request
}

func encode(t testing.TB, request *protocol.Request) []byte {
	t.Helper()
	body, err := json.Marshal(request)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

// ask returns the move that the bot answers with, and the doubt that it counts.
func ask(t testing.TB, b *bot.Bot, body []byte) (move string, doubt bot.Doubt) {
	t.Helper()
	before := b.Health()
	var answer protocol.Answer
	if w := send(b, http.MethodPost, "/move", body); w.Code != http.StatusOK || json.Unmarshal(w.Body.Bytes(), &answer) != nil {
		t.Fatalf("got %d %s for %s", w.Code, w.Body, body)
	}
	for name, count := range b.Health().Doubts {
		if count > before.Doubts[name] {
			doubt = name
		}
	}
	return string(answer.Move), doubt
}

// example is a request as the tournament writes it.
const example = `{"gameId":"demo","roundId":"round-1","player":"O","currentTurn":"O",
 "board":["X","O","X","X","O","O","half-x1","half-x2",null],
 "probabilities":[[0,1,0],[0,0,1],[0,1,0],[0,1,0],[0,0,1],[0,0,1],[0.5,0.5,0],[0.5,0.5,0],[1,0,0]],
 "measuredSquares":[true,true,true,true,true,true,false,false,false],
 "emptySquares":[false,false,false,false,false,false,false,false,true],
 "quantumState":{"XOXXOO0X0":{"real":0.5,"imaginary":-0.5},"XOXXOOX00":{"real":0.5,"imaginary":0.5}},
 "pairs":[[6,7],null,null,null],"squareToPair":{"6":0,"7":0},
 "settings":{"quantumness":1,"decoherence":0,"timerEnabled":true,"moveTime":5},
 "legalMoves":[[8],[6,"M"],[7,"M"]]}`

func TestTheRefereeWritesTheExample(t *testing.T) {
	want, _ := protocol.ReadRequest([]byte(example))
	got := request(t, 1, 0, "1 2 3 5 4 6 7-8")
	got.GameID, got.RoundID, got.Settings.MoveTime = "demo", "round-1", 5
	if !bytes.Equal(encode(t, got), encode(t, want)) {
		t.Errorf("got  %s\nwant %s", encode(t, got), encode(t, want))
	}
}

func TestRoutes(t *testing.T) {
	b := newBot(t, time.Minute, nil)
	for _, c := range []struct {
		method, path, body string
		status             int
		want               string
	}{
		// Filling the board would leave X the last square, and a line with it.
		{"POST", "/move", example, 200, `{"move":[6,"M"]}`},
		{"POST", "/", example, 200, `{"move":[6,"M"]}`},
		{"GET", "/health", "", 200, `"status":"ok","answers":2`},
		{"OPTIONS", "/move", "", 204, ""},
		{"GET", "/move", "", 405, "POST /move"},
		{"GET", "/", "", 404, "POST /move"},
		{"POST", "/move", `{"legalMoves":[]}`, 400, "lists no move"},
		{"POST", "/move", `{"legalMoves":[null]}`, 400, "lists no move"},
		{"POST", "/move", `{"legalMoves":[[4]]`, 400, "not JSON"},
		{"POST", "/move", example + strings.Repeat(" ", bot.MaxBody), 413, fmt.Sprint(bot.MaxBody)},
	} {
		w := send(b, c.method, c.path, []byte(c.body))
		if w.Code != c.status || !strings.Contains(w.Body.String(), c.want) || w.Header().Get("Access-Control-Allow-Origin") != "*" {
			t.Errorf("%s %s: got %d %s with %v, want %d %s", c.method, c.path, w.Code, w.Body, w.Header(), c.status, c.want)
		}
	}
	allowed := send(b, http.MethodOptions, "/move", nil).Header()
	if !strings.Contains(allowed.Get("Access-Control-Allow-Methods"), "POST") || allowed.Get("Access-Control-Allow-Headers") != "Content-Type" {
		t.Errorf("a browser is allowed only %v", allowed)
	}
}

func TestInDoubtItStillTakesTheWin(t *testing.T) {
	// X has two measured marks and a live one in the top row.
	const moves, win = "1 m1 2 m2 3 5", `[2,"M"]`
	for name, c := range map[string]struct {
		change func(*protocol.Request)
		doubt  bot.Doubt
	}{
		"nothing": {func(*protocol.Request) {}, bot.NoDoubt},
		"quantumness 4": {func(r *protocol.Request) {
			r.Settings.Quantumness, r.LegalMoves = 4, append(r.LegalMoves, []byte("[2,4]"))
		}, bot.DoubtSettings},
		"decoherence 9": {func(r *protocol.Request) { r.Settings.Decoherence = 9 }, bot.DoubtSettings},
		"uneven branches": {func(r *protocol.Request) {
			r.QuantumState = map[string]protocol.Amplitude{"XXX0O0000": {Real: 0.8}, "XXX00O000": {Imaginary: 0.6}}
		}, bot.DoubtState},
		"no amplitudes":  {func(r *protocol.Request) { r.QuantumState = nil }, bot.DoubtState},
		"a missing move": {func(r *protocol.Request) { r.LegalMoves = r.LegalMoves[1:] }, bot.DoubtMoves},
		"an unknown move": {func(r *protocol.Request) {
			r.LegalMoves = slices.Insert(r.LegalMoves, 0, []byte(`"pass"`))
		}, bot.DoubtMoves},
		"no time": {func(r *protocol.Request) { r.Settings.MoveTime = 1e-9 }, bot.DoubtDeadline},
	} {
		t.Run(name, func(t *testing.T) {
			var log bytes.Buffer
			r := request(t, 2, 0, moves)
			c.change(r)
			move, doubt := ask(t, newBot(t, time.Minute, &log), encode(t, r))
			if doubt != c.doubt || strings.Contains(log.String(), "doubt="+string(c.doubt)) != (c.doubt != bot.NoDoubt) {
				t.Errorf("got the doubt %q and the log %q, want %q", doubt, &log, c.doubt)
			}
			if move != win {
				t.Errorf("got %s, want %s", move, win)
			}
		})
	}
}

func TestAnswersWithWhatIsListed(t *testing.T) {
	b := newBot(t, time.Minute, nil)
	for body, want := range map[string]string{
		`{"legalMoves":[null,{"square":4}]}`:                                    `{"square":4}`,
		`{"gameId":7,"player":[],"settings":"none","legalMoves":[[9],[8,  3]]}`: `[8,3]`,
	} {
		if move, doubt := ask(t, b, []byte(body)); move != want || doubt == bot.NoDoubt {
			t.Errorf("%s: got %s with the doubt %q, want %s with one", body, move, doubt, want)
		}
	}
}

func TestCountersThatNeedNoHistory(t *testing.T) {
	for _, c := range []struct {
		decoherence int
		moves       string
		want        bot.Doubt
	}{
		{3, "5", bot.NoDoubt},
		{2, "1 m1 2 m2 5 9", bot.NoDoubt},
		{3, "1 m1 2 m2 5-6 5-9", bot.NoDoubt},
		// Either of O's marks may be the older.
		{3, "1 5 m1 9", bot.DoubtCounters},
	} {
		if _, doubt := ask(t, newBot(t, 0, nil), encode(t, request(t, 3, c.decoherence, c.moves))); doubt != c.want && (c.want != bot.NoDoubt || doubt != bot.DoubtTieBreak) {
			t.Errorf("after %q: got the doubt %q, want %q", c.moves, doubt, c.want)
		}
	}
}

// FuzzRequest checks that the bot answers with a listed move whenever there is one.
func FuzzRequest(f *testing.F) {
	f.Add([]byte(example))
	for _, r := range []*protocol.Request{request(f, 3, 3, "1-2 1-5 9 2-3"), request(f, 2, 2, "1 1-5"), request(f, 0, 1, "1 5 9")} {
		f.Add(encode(f, r))
		r.MeasuredSquares, r.Player = [9]bool{true, true, true, true, true, true, true, true, true}, "Z"
		f.Add(encode(f, r))
	}
	for _, odd := range []string{
		``, `null`, `[]`, `{"legalMoves":[[1e300],[0.5],[-1,"M"],[3,3],[4,"M"]]}`,
		`{"player":"X","quantumState":{"XXXXXXXXX":{"real":1},"é0000000":{"real":1e308,"imaginary":1e308}},"legalMoves":[[0],[1,2]]}`,
		`{"player":"O","quantumState":{"XOXOXO000":{"real":1}},"settings":{"decoherence":3,"quantumness":-1,"moveTime":1e300},"legalMoves":[[8],[0,8]]}`,
	} {
		f.Add([]byte(odd))
	}
	b := newBot(f, 0, nil)
	f.Fuzz(func(t *testing.T, body []byte) {
		r, err := protocol.ReadRequest(body)
		if err != nil || len(body) > bot.MaxBody {
			if w := send(b, http.MethodPost, "/move", body); w.Code != http.StatusBadRequest && w.Code != http.StatusRequestEntityTooLarge {
				t.Fatalf("got %d %s", w.Code, w.Body)
			}
			return
		}
		move, _ := ask(t, b, body)
		if !slices.ContainsFunc(r.LegalMoves, func(listed json.RawMessage) bool {
			compact, _ := json.Marshal(listed)
			return string(compact) == move
		}) {
			t.Fatalf("%s is not listed", move)
		}
	})
}

func TestAmplitudesInEitherSpellingOrNeither(t *testing.T) {
	b := newBot(t, time.Minute, nil)
	for _, moves := range []string{"1 4 2 5", "1 4 2-9 5", "1-5 2-9 3 4"} {
		r := request(t, 2, 0, moves)
		r.Probabilities = [9][3]float64{} // The bot would fall back on them.
		body := string(encode(t, r))
		want, _ := ask(t, b, []byte(body))
		for _, c := range []struct {
			real, imaginary string
			doubt           bot.Doubt
		}{{`"re"`, `"im"`, bot.NoDoubt}, {`"x"`, `"y"`, bot.DoubtState}} {
			respelled := strings.NewReplacer(`"real"`, c.real, `"imaginary"`, c.imaginary).Replace(body)
			if move, doubt := ask(t, b, []byte(respelled)); move != want || doubt != c.doubt {
				t.Errorf("after %s, with %s: got %s with the doubt %q, want %s", moves, c.real, move, doubt, want)
			}
		}
	}
}
