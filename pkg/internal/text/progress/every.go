package progress

import (
	"context"
	"sync"
	"time"
)

// Every calls tick at each interval, on a goroutine of its own. Once stop has
// returned, no call is running or will follow.
func Every(interval time.Duration, tick func()) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var ticking sync.WaitGroup
	ticking.Go(func() {
		for ticks := time.Tick(interval); ; {
			select {
			case <-ticks:
				tick()
			case <-ctx.Done():
				return
			}
		}
	})
	return func() {
		cancel()
		ticking.Wait()
	}
}
