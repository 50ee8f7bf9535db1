package census

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const (
	// A thread takes a batch of positions at a time. The first batches are short, as
	// the positions near the root are few and take the longest to search.
	longestBatch, batchGrowth = 256, 16
	// pieceBytes is how much a thread makes before it waits for its turn to write.
	pieceBytes = 128 << 10
)

// Entry is one position of a list.
type Entry struct {
	Position game.Position
	// Moves lead there from the root by a shortest way, and Depth is how many they are.
	Moves string
	Depth int
}

// Work appends to out what it makes of an entry.
type Work func(ctx context.Context, out []byte, e Entry) ([]byte, error)

// batch is some lines of the list, and the pieces that are made of them.
type batch struct {
	lines  []string
	pieces chan []byte
}

// visit works through the lines between two offsets of the file.
func (l *List) visit(ctx context.Context, from, to int64, work Work, write func([]byte) error) error {
	group, ctx := errgroup.WithContext(ctx)
	toWork, toWrite := make(chan batch), make(chan batch, 2*l.config.Threads)
	group.Go(func() error {
		defer close(toWork)
		defer close(toWrite)
		in := bufio.NewScanner(io.NewSectionReader(l.file, from, to-from))
		for count := l.Visited.Load(); ; {
			b := batch{pieces: make(chan []byte, 1)}
			for length := min(1+count/batchGrowth, longestBatch); int64(len(b.lines)) < length && in.Scan(); count++ {
				b.lines = append(b.lines, in.Text())
			}
			if len(b.lines) == 0 {
				return in.Err()
			}
			if !send(ctx, toWork, b) || !send(ctx, toWrite, b) {
				return ctx.Err()
			}
		}
	})
	for range l.config.Threads {
		group.Go(func() error {
			path := path{positions: []game.Position{l.root}}
			for b := range toWork {
				if err := b.make(ctx, &path, work); err != nil {
					return err
				}
			}
			return nil
		})
	}
	group.Go(func() error {
		for b := range toWrite {
			for piece := range b.pieces {
				if err := write(piece); err != nil {
					return err
				}
			}
			l.Visited.Add(int64(len(b.lines)))
		}
		return nil
	})
	return group.Wait()
}

func (b batch) make(ctx context.Context, path *path, work Work) error {
	defer close(b.pieces)
	var piece []byte
	for i, line := range b.lines {
		e, err := path.follow(line)
		if err == nil {
			piece, err = work(ctx, piece, e)
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil && line != "":
			return fmt.Errorf("after %s: %w", line, err)
		case err != nil:
			return err
		case len(piece) >= pieceBytes || i == len(b.lines)-1:
			if !send(ctx, b.pieces, piece) {
				return ctx.Err()
			}
			piece = nil
		}
	}
	return nil
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

// path is the way to the last position that a thread visited. The next is
// usually a close relative, so that only a move or two are played again.
type path struct {
	moves []string
	// positions[i] is reached by moves[:i].
	positions []game.Position
}

func (p *path) follow(line string) (Entry, error) {
	depth := 0
	for name := range strings.FieldsSeq(line) {
		if depth == len(p.moves) || p.moves[depth] != name {
			move, err := p.positions[depth].Play(name)
			if err != nil {
				return Entry{}, err
			}
			p.moves = append(p.moves[:depth], name)
			p.positions = append(p.positions[:depth+1], move.Next)
		}
		depth++
	}
	return Entry{p.positions[depth], line, depth}, nil
}
