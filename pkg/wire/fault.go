package wire

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	// A fault is logged once it has lasted for quietTime, and again at most every logGap if its cause changes.
	quietTime, logGap = time.Second, 10 * time.Second
	// longestStep is the most that one attempt counts towards a refusal's patience,
	// which a pause or an outage between two attempts must not use up.
	longestStep = time.Second
)

// Fault follows the attempts at one thing that needs the broker, and tells a
// passing fault from a lasting one. Every retry goes through one. It is safe for concurrent use.
type Fault struct {
	// Conn is nil while the first connection is being tried.
	Conn *nats.Conn
	Log  *slog.Logger

	mu                     sync.Mutex
	cause, logged          string
	began, noted, loggedAt time.Time
	refusing               bool
	refused                time.Duration
}

// Note takes the error of the latest attempt, or nil if that worked. It returns
// an error, with the cause and the fix, once waiting is of no more use.
func (f *Fault) Note(err error) error {
	var r refusal
	if err != nil {
		r = classify(f.Conn, err)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.refusing = r.fix != ""
	if err == nil {
		f.cause, f.logged, f.refused = "", "", 0
		return nil
	}
	now := time.Now()
	if f.cause == "" {
		f.began, f.noted = now, now
	}
	if f.refusing {
		err = fmt.Errorf("%w: %s", err, r.fix)
		f.refused += min(now.Sub(f.noted), longestStep)
		if f.refused >= r.patience {
			f.cause = err.Error()
			return err
		}
	}
	f.cause, f.noted = fmt.Sprintf("%.500s", err), now
	if f.cause != f.logged && now.Sub(f.began) >= quietTime && (f.logged == "" || now.Sub(f.loggedAt) >= logGap) {
		f.Log.Warn("held up; trying again", "cause", f.cause)
		f.logged, f.loggedAt = f.cause, now
	}
	return nil
}

// Check is Note for the connection itself, with what the broker has refused on
// it. advice says what to do if the broker has gone.
func (f *Fault) Check(advice string) error {
	last := f.Conn.LastError()
	refused := last != nil && classify(f.Conn, last).fix != ""
	servers := strings.Join(slices.Sorted(slices.Values(f.Conn.Servers())), ",")
	switch {
	case refused || f.Conn.IsClosed():
		return f.Note(fmt.Errorf("the broker refuses this process (%w)", cmp.Or(last, nats.ErrConnectionClosed)))
	case !f.Conn.IsConnected():
		return f.Note(errors.New("the broker at " + servers + " is gone or does not answer: " + advice))
	case f.Conn.MaxPayload() < MaxMessage:
		return f.Note(fmt.Errorf("the broker's max_payload is %d bytes", f.Conn.MaxPayload()))
	}
	return f.Note(nil)
}

// Refusing reports whether the latest attempt met a refusal that may yet pass.
func (f *Fault) Refusing() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.refusing
}

// Cause returns what is wrong, or nothing if the latest attempt worked.
func (f *Fault) Cause() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.cause
}
