package explorer

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/quantum"
)

// endless is a game whose start seems to be of the given size, and whose
// searches run until they are cancelled.
type endless struct {
	game.Game
	size float64
	// running counts its searches.
	running *atomic.Int64
}

type sized struct {
	game.Position
	size float64
}

type endlessSolver struct {
	game.Solver
	running *atomic.Int64
}

func (p sized) Size() float64 { return p.size }

func (g endless) Start() game.Position { return sized{g.Game.Start(), g.size} }

func (g endless) NewSolver(config game.SolverConfig) (game.Solver, error) {
	config.Size = 1
	solver, err := g.Game.NewSolver(config)
	return endlessSolver{solver, g.running}, err
}

func (s endlessSolver) Solve(ctx context.Context, _ game.Position, _ game.Goal) (game.Result, error) {
	s.running.Add(1)
	defer s.running.Add(-1)
	<-ctx.Done()
	return game.Result{}, ctx.Err()
}

// withEndless adds the family "endless" to the built-in ones.
func withEndless(size float64) (game.Registry, *atomic.Int64) {
	games, running := games.Builtin(), new(atomic.Int64)
	return append(games, game.Family{Name: "endless", New: func(map[string]string, int) (game.Game, error) {
		problem, err := games.Open(game.Spec{})
		return endless{problem.Game, size, running}, err
	}}), running
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came true that %s", what)
		}
	}
}

func TestPositionsWithoutValuesStayPlayableAndNameTheSolve(t *testing.T) {
	games, _ := withEndless(1)
	handler := newHandler(t, games, 100*time.Millisecond)
	for query, want := range map[string]unsolvedBody{
		"board=4x4&line=4&moves=1": {Reason: tooBig, Command: "tiqtaq solve --board 4x4 --line 4 --moves 1 --state 'my solves'"},
		"level=1&search=false":     {Reason: notSearched, Command: "tiqtaq solve --level 1 --state 'my solves'"},
		"game=endless":             {Reason: timedOut, Command: "tiqtaq solve --game endless --state 'my solves'"},
		"game=quantum-chess":       {Reason: unsolvable},
	} {
		a := getPosition(t, handler, query)
		if a.Unsolved == nil || a.Unsolved.Reason != want.Reason || a.Unsolved.Command != want.Command {
			t.Errorf("%s: %+v, want %+v", query, a.Unsolved, want)
		}
		if len(a.Moves) == 0 || a.Moves[0].Value != nil || a.Value != nil {
			t.Errorf("%s: want moves and no values, got %+v", query, a.positionBody)
		}
	}
}

func TestLargeSearchesAreBoundedAndEndWhenTheirClientsLeave(t *testing.T) {
	games, running := withEndless(2 * largeSize)
	handler := newHandler(t, games, time.Hour)
	server := httptest.NewServer(handler)
	defer server.Close()

	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	var clients sync.WaitGroup
	var answered atomic.Int64
	for range maxLargeSearches + 1 {
		clients.Go(func() {
			request, _ := http.NewRequestWithContext(ctx, http.MethodGet, server.URL+"/api/v1/position?game=endless", nil)
			if response, err := server.Client().Do(request); err == nil {
				response.Body.Close()
				answered.Add(1)
			}
		})
	}
	eventually(t, "one client is turned away while the others search", func() bool { return answered.Load() == 1 && running.Load() > 0 })
	if a := getPosition(t, handler, "game=endless"); a.Unsolved == nil || a.Unsolved.Reason != busy {
		t.Errorf("one more large search got %+v, want busy", a.Unsolved)
	}
	if a := getPosition(t, handler, "moves="+publishedLine); a.Value == nil {
		t.Errorf("a cheap request got %+v meanwhile", a.Unsolved)
	}
	leave()
	clients.Wait()
	eventually(t, "the searches stop", func() bool { return running.Load() == 0 })
}

func TestAFullServerAsksClientsToComeBack(t *testing.T) {
	full := &server{requests: semaphore.NewWeighted(0), room: newRoom(Config{Games: games.Builtin()})}
	if a := getPosition(t, full.serve(route{}), ""); a.status != http.StatusServiceUnavailable {
		t.Errorf("status %d, want 503", a.status)
	}
}

func TestAPositionWithTooManyWorldsOffersTheMovesThatCanBeTyped(t *testing.T) {
	var moves []string
	for _, file := range "abcdef" {
		moves = append(moves, fmt.Sprintf("%[1]c2%[1]c3|%[1]c2%[1]c4", file), fmt.Sprintf("%[1]c7%[1]c6|%[1]c7%[1]c5", file))
	}
	a := getPosition(t, newHandler(t, games.Builtin(), time.Minute), "game=quantum-chess&moves="+strings.Join(moves, "+"))
	if a.Board.WorldCount != quantum.MaxWorlds || a.Unsolved == nil || a.Unsolved.Reason != refused || len(a.Moves) <= 2*len(moves) {
		t.Errorf("%d worlds, %d moves, %+v, %q", a.Board.WorldCount, len(a.Moves), a.Unsolved, a.Error)
	}
	// Each of these is possible in half of the worlds.
	if !slices.ContainsFunc(a.Moves, func(m moveBody) bool { return m.Move == "a3a4|b3b4" }) {
		t.Error("a3a4|b3b4 is not listed")
	}
}
