package wire

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
)

// Memo entries share a worker's link with its tasks and reports, and the link may carry far less than the
// budget of an Outbox. So only a little of them is ever on its way, and what does not fit is dropped.
const (
	// MaxInFlight is the bytes of entries that a worker sends before it waits for the broker to have them.
	// They take half a second at 2 Mbit/s.
	MaxInFlight = 128 << 10
	// A worker asks for the batches that its link has lately carried in windowTime, and at least for leastWindow.
	windowTime  = 500 * time.Millisecond
	leastWindow = 4
	// windowLife ends a window whose last batches have been lost.
	windowLife = 10 * time.Second
)

// Uplink sends batches of memo entries. It is safe for concurrent use.
type Uplink struct {
	Conn     *nats.Conn
	inFlight atomic.Int64
}

// Send reports whether the link had room for a sealed batch.
func (u *Uplink) Send(subject string, data []byte) bool {
	if u.inFlight.Load() >= MaxInFlight || u.Conn.Publish(subject, data) != nil {
		return false
	}
	u.inFlight.Add(int64(len(data)))
	go func() {
		_ = u.Conn.Flush() // If it fails, the batch is lost, and so is no longer on its way either.
		u.inFlight.Add(-int64(len(data)))
	}()
	return true
}

// Receive handles the sealed batches of a subject that the link has room for, until ctx ends or conn is closed.
func Receive(ctx context.Context, conn *nats.Conn, subject string, handle func(data []byte)) error {
	for window := leastWindow; ctx.Err() == nil && !conn.IsClosed(); {
		start := time.Now()
		received, err := receiveWindow(ctx, conn, subject, window, handle)
		if err != nil && !errors.Is(err, nats.ErrConnectionClosed) {
			return fmt.Errorf("subscribe to %s: %w", subject, err)
		}
		carried := int(time.Duration(received) * windowTime / max(time.Since(start), 1))
		window = max(leastWindow, min(carried, 2*window))
	}
	return nil
}

// receiveWindow has the broker send so many batches and no more, however quickly they come to it.
func receiveWindow(ctx context.Context, conn *nats.Conn, subject string, window int, handle func([]byte)) (int, error) {
	sub, err := conn.SubscribeSync(subject)
	if err != nil {
		return 0, err
	}
	defer sub.Unsubscribe() //nolint:errcheck // It fails only if the subscription has ended.
	if err := sub.AutoUnsubscribe(window); err != nil {
		return 0, err
	}
	ctx, cancel := context.WithTimeout(ctx, windowLife)
	defer cancel()
	for received := range window {
		msg, err := sub.NextMsgWithContext(ctx)
		if err != nil {
			<-ctx.Done() // The broker may have refused the subscription, which a Fault then reports.
			return received, nil
		}
		handle(msg.Data)
	}
	return window, nil
}
