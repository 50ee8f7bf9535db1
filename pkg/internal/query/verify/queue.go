package verify

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/second"
)

// Batch is a problem for a coordinator with SplitDepth, and for workers WithChecklists.
type Batch struct {
	Problem game.Problem
	// State is the state directory for both.
	State string
	// Done of the Total positions were valued before this batch.
	Done, Total int
	// Seconds is roughly how long one core takes for the whole check, or 0 if that is not known.
	Seconds float64
}

// throughQueue has every claim's position valued by workers, the smallest first.
func (c *checker) throughQueue(ctx context.Context) error {
	batch := Batch{State: c.dir, Total: len(paths(c.claims))}
	if g, ok := c.Problem.Game.(second.Game); ok {
		batch.Seconds = g.ReferenceSeconds(c.Problem.Root.Size())
	}
	layers, err := c.layers(ctx)
	if err != nil {
		return err
	}
	for len(c.rest) > 0 {
		before := len(c.rest)
		batch.Done = batch.Total - len(paths(c.rest))
		if batch.Problem, err = newChecklist(c.Problem, c.leaves(), layers); err != nil {
			return err
		}
		if err := solves.BeginTable(c.dir, batch.Problem, c.foundRounds()); err != nil {
			return err
		}
		failure := c.Queue(ctx, batch)
		if err := cmp.Or(c.collect(), c.takeStock(), failure); err != nil {
			return err
		}
		if len(c.rest) == before {
			return errors.New("the workers valued none of the positions that they were given")
		}
	}
	return nil
}

// leaves returns the rest of the claims that no layer holds, or else the smallest, as a checklist needs one.
func (c *checker) leaves() []*claim {
	if leaves := slices.DeleteFunc(slices.Clone(c.rest), (*claim).isRound); len(leaves) > 0 {
		return leaves
	}
	return slices.DeleteFunc(slices.Clone(c.claims), (*claim).isRound)[:1]
}

// collect moves the values in the queue's ledger and table to the record. That of a killed run is still there.
func (c *checker) collect() error {
	gate := game.Gate(c.Problem.Game)
	checklist := asChecklist(c.Problem, nil)
	for _, round := range solves.Table(c.dir, checklist) {
		c.note(roundPath(round.Start), round.Value)
	}
	ledgers, err := solves.List(c.dir)
	for _, l := range ledgers {
		// The loss of a damaged one costs only time.
		if stored, err := solves.Load(c.dir, l.ID); err == nil && l.ID == checklist.ID() {
			for _, r := range stored.Records {
				last := len(r.Moves) - 1
				if last >= 0 && r.Moves[last] == leafMove && !r.Aggregated && !r.Result.Floor && gate(r.Result) == nil {
					c.note(strings.Join(r.Moves[:last], " "), r.Result.Value)
				}
			}
		}
		if err := c.record.Write(c.dir); err != nil {
			return err
		}
		if _, err := solves.Remove(c.dir, l.ID); err != nil {
			return err
		}
	}
	_, _ = solves.Remove(c.dir, checklist.ID()) // A table that no ledger followed, if there is one.
	return err
}
