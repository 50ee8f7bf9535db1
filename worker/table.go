package worker

import (
	"context"
	"sync/atomic"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// table follows the coordinator's wire.Table.
type table struct {
	learnt atomic.Pointer[tablePlace]
	// fetching is held by the one goroutine that asks for a page.
	fetching chan struct{}
	// grew has a value once an announcement has come.
	grew chan struct{}
}

// tablePlace is so many bytes into one run's table.
type tablePlace struct {
	run   string
	bytes int
}

func (t *table) bytesOf(run string) int {
	if at := t.learnt.Load(); at != nil && at.run == run {
		return at.bytes
	}
	return 0
}

// followTable learns starts as they are solved, so that little is left to fetch when a layer ends.
func (s *session) followTable(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.table.grew:
			a := s.offer.Load()
			// A task that needs the page asks again, and reports a lasting failure.
			for fetched := true; fetched && s.table.bytesOf(a.Run) < a.Table; {
				fetched, _ = s.fetchPage(ctx, tablePlace{a.Run, a.Table})
			}
		}
	}
}

// learnTable returns once the solver has that much of the table.
func (s *session) learnTable(ctx context.Context, wanted tablePlace) error {
	for s.table.bytesOf(wanted.run) < wanted.bytes {
		fetched, err := s.fetchPage(ctx, wanted)
		if err != nil {
			return err
		}
		if !fetched {
			pause(ctx, retryInterval)
		}
	}
	return nil
}

// fetchPage reports whether it got nearer to what is wanted. A message that is lost is no error.
func (s *session) fetchPage(ctx context.Context, wanted tablePlace) (_ bool, err error) {
	defer catchPanic(&err)
	solver, layered := s.solver.(game.StartSolver)
	if !layered {
		return false, wire.ErrNoLayers
	}
	select {
	case s.table.fetching <- struct{}{}:
		defer func() { <-s.table.fetching }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	from := s.table.bytesOf(wanted.run)
	if from >= wanted.bytes {
		return true, nil
	}
	request, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	reply, err := s.Conn.RequestWithContext(request, s.queue.Reports(), wire.PageRequest(from))
	if err != nil {
		return false, ctx.Err()
	}
	solved, bytes, err := wire.ReadPage(wanted.run, reply.Data)
	if err != nil || bytes == 0 {
		return false, nil // Another run has answered, and its announcement will drop the task.
	}
	if err := game.Teach(solver, solved); err != nil {
		return false, err
	}
	s.table.learnt.Store(&tablePlace{wanted.run, from + bytes})
	return true, nil
}
