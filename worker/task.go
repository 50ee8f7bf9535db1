package worker

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

const (
	requestTimeout = 2 * time.Second
	retryInterval  = 100 * time.Millisecond
	// leadDelay spares short tasks, which are never split, the reports of their best moves.
	leadDelay = 10 * time.Millisecond
)

// pull is one thread. It asks for one task at a time, so that none waits
// behind a long search while another worker is idle.
func (s *session) pull(ctx context.Context) {
	var consumer jetstream.Consumer
	for ctx.Err() == nil {
		var (
			msg jetstream.Msg
			err error
		)
		// A broker that restarts forgets the request, so it is renewed often.
		request, cancel := context.WithTimeout(ctx, requestTimeout)
		if consumer == nil {
			consumer, err = s.js.Consumer(request, s.queue.Stream(), wire.Consumer)
		}
		if err == nil {
			msg, err = consumer.Next(jetstream.FetchContext(request))
		}
		cancel()
		switch {
		case err == nil:
			// From here on the coordinator's lease guards the task. If this is lost,
			// the queue hands it out again and the coordinator cancels the copy.
			_ = msg.Ack()
			s.perform(ctx, msg.Data())
		case !errors.Is(err, nats.ErrTimeout):
			pause(ctx, retryInterval)
		}
	}
}

func (s *session) perform(ctx context.Context, data []byte) {
	var task wire.Task
	if err := wire.Decode(data, &task); err != nil {
		s.drop(err)
		return
	}
	// A restarted coordinator's first task may overtake its announcement.
	for waited := 0; task.Run != s.offer.Load().Run && waited < 10; waited++ {
		pause(ctx, retryInterval/10)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if !s.reporter.take(task, cancel) {
		return
	}
	start := time.Now()
	task.Goal.Watcher = leadWatcher{s.reporter, task.ID, start}
	result, err := s.solve(ctx, task)
	outcome := &wire.Outcome{Task: task.ID, Key: task.Key, Seconds: time.Since(start).Seconds()}
	switch {
	case err == nil:
		outcome.Result = &result
	case ctx.Err() != nil:
		outcome = nil
	default:
		outcome.Error = fmt.Sprintf("%.2000s", err)
		if !s.Solo {
			s.Logger.Warn("a task failed", "moves", task.Moves, "cause", outcome.Error)
		}
	}
	// The next task may go to another worker, and want what this one learnt.
	s.exchange.flush()

	s.reporter.release(task.ID, outcome)
}

// leadWatcher passes a task's best move so far on to the coordinator.
type leadWatcher struct {
	*reporter
	task  uint64
	start time.Time
}

func (l leadWatcher) Lead(move string) { l.lead(l.task, move, time.Since(l.start) >= leadDelay) }

func (s *session) solve(ctx context.Context, task wire.Task) (_ game.Result, err error) {
	defer catchPanic(&err)
	position, _, err := game.Replay(s.problem.Root, task.Moves)
	if err != nil {
		return game.Result{}, err
	}
	if position.Key() != task.Key {
		return game.Result{}, errors.New("the worker and the coordinator disagree on the position: run the same release of tiqtaq on both")
	}
	return s.solver.Solve(ctx, position, task.Goal)
}

// catchPanic, when deferred, keeps a fault in one game from ending the worker.
func catchPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the game's code panicked: %v", cause)
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
