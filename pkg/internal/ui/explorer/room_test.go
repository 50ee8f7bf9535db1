package explorer

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

func TestLargeAnswersTakeTurnsAndLeaveWithTheirClients(t *testing.T) {
	wide := url.Values{"game": {"quantum-chess"}, "turns": {"1"}, "fen": {"R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w"}}
	m := newRoom(Config{Games: games.Builtin(), Threads: 2, AnswerBytes: 64 << 20})
	release, err := m.reserve(t.Context(), wide)
	if err != nil {
		t.Fatal(err)
	}
	ctx, leave := context.WithCancel(t.Context())
	second := make(chan error)
	go func() {
		_, err := m.reserve(ctx, wide)
		second <- err
	}()
	// A semaphore with a waiter refuses even nothing.
	eventually(t, "a second large answer waits", func() bool { return !m.large.TryAcquire(0) })
	if _, err := m.reserve(t.Context(), url.Values{"moves": {"1 5"}}); err != nil {
		t.Errorf("a small answer got %v meanwhile", err)
	}
	if leave(); !errors.Is(<-second, context.Canceled) {
		t.Error("the second did not leave with its client")
	}
	if release(); !m.large.TryAcquire(m.largeBytes) {
		t.Error("some of the room was not given back")
	}
	m = newRoom(Config{Games: games.Builtin(), AnswerBytes: 16 << 20})
	if _, err := m.reserve(t.Context(), wide); err == nil || !strings.Contains(err.Error(), "larger --memory") {
		t.Errorf("an answer that can never fit got %v", err)
	}
}
