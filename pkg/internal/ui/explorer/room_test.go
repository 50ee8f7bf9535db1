package explorer

import (
	"context"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

func TestLargeAnswersTakeTurnsAndLeaveWithTheirClients(t *testing.T) {
	const queens = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w"
	wide := game.Spec{Game: "quantum-chess", Options: map[string]string{"turns": "1", "fen": queens}}
	m := newRoom(Config{Games: games.Builtin(), Threads: 2, AnswerBytes: 64 << 20})
	release, err := m.reserve(t.Context(), wide, false)
	if err != nil {
		t.Fatal(err)
	}
	ctx, leave := context.WithCancel(t.Context())
	second := make(chan error)
	go func() {
		_, err := m.reserve(ctx, wide, false)
		second <- err
	}()
	// A semaphore with a waiter refuses even nothing.
	eventually(t, "a second large answer waits", func() bool { return !m.large.TryAcquire(0) })
	if _, err := m.reserve(t.Context(), game.Spec{Moves: []string{"1", "5"}}, false); err != nil {
		t.Errorf("a small answer got %v meanwhile", err)
	}
	if leave(); <-second == nil {
		t.Error("the second did not leave with its client")
	}
	if release(); !m.large.TryAcquire(m.largeBytes) {
		t.Error("some of the room was not given back")
	}
	m = newRoom(Config{Games: games.Builtin(), AnswerBytes: 16 << 20})
	if _, err := m.reserve(t.Context(), wide, false); err == nil || !strings.Contains(err.Error(), "larger --memory") {
		t.Errorf("an answer that can never fit got %v", err)
	}
}
