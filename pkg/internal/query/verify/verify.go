// Package verify checks a stored solve: its arithmetic from the ledger, and its
// values against the game's reference solver. It records what it has confirmed.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/second"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// Config says how much to check.
type Config struct {
	// Queue, if set, solves a batch, and every result is then checked by the
	// reference solver, however long that takes.
	Queue func(context.Context, Batch) error
	// Without a Queue, the searches run in this process, within these limits.
	Budget  time.Duration
	Threads int
	Memory  int64 // For the whole process.
	Seed    uint64
	Meter   *progress.Meter
}

// Coverage is what was checked and found right.
type Coverage struct {
	// Aggregated says that the answer was derived again from the tasks' results.
	Aggregated bool `json:"aggregated"`
	Tally
	// Earlier of the ByReference were confirmed by earlier runs.
	Earlier int `json:"earlier"`
	// ByTuned more were only found again by the tuned search, with an empty memo.
	ByTuned int `json:"by_tuned"`
	// Below counts positions that are not stored, on which the tuned search and
	// the reference solver agree.
	Below int `json:"below"`
	// BelowEarliest is the fewest moves from the start that any of them has.
	BelowEarliest int `json:"below_earliest"`
	// Recorded is false if the state directory cannot be written.
	Recorded bool `json:"recorded"`
}

// Complete reports whether the reference solver confirmed every stored result.
func (c Coverage) Complete() bool { return c.Aggregated && c.ByReference == c.Results }

type checker struct {
	Solve
	Config
	covered Coverage
	random  *rand.Rand
	start   time.Time

	dir    string
	record *record
	// The rest of the claims are those that the record says nothing of.
	claims, rest []*claim
}

// Check goes on from a solve's record, and returns what is covered when it
// stops. A disagreement about one position is a *Mismatch.
func Check(ctx context.Context, s Solve, config Config) (_ Coverage, err error) {
	c := checker{Solve: s, Config: config, random: rand.New(rand.NewPCG(config.Seed, 1)), dir: Dir(s.State, s.Problem.ID()), claims: s.claims()}
	defer c.Meter.Clear()
	release, err := disk.Lock(c.dir)
	if errors.Is(err, disk.ErrInUse) {
		return c.covered, fmt.Errorf("%w, which checks the same solve: wait for it", err)
	}
	if c.covered.Recorded = err == nil; c.covered.Recorded {
		defer release()
	}
	if c.record, err = readRecord(c.dir, s.Problem.ID()); err != nil {
		return c.covered, err
	}
	if !c.covered.Recorded {
		if c.dir, err = os.MkdirTemp("", "tiqtaq-verify"); err != nil {
			return c.covered, err
		}
		defer os.RemoveAll(c.dir)
	}

	err = c.check(ctx)
	if found, ok := errors.AsType[*Mismatch](err); ok || err == nil && c.covered.Complete() {
		c.record.Finding = found
	} else if err == nil && c.record.Finding != nil {
		err = fmt.Errorf("an earlier run found a %w. That stands until verify --all confirms every result", c.record.Finding)
	}
	return c.covered, cmp.Or(err, c.record.write(c.dir))
}

func (c *checker) check(ctx context.Context) error {
	c.covered.Results, c.covered.Moves = len(c.claims), len(c.Answer.Moves)
	if err := cmp.Or(c.replay(c.claims), c.reaggregate()); err != nil {
		return err
	}
	c.covered.Aggregated = true
	c.order()
	if err := cmp.Or(c.compareOpenings(), c.collect(), c.takeStock()); err != nil {
		return err
	}
	switch c.covered.Earlier = c.covered.ByReference; {
	case len(c.rest) == 0:
		return nil
	case c.Queue != nil:
		return c.throughQueue(ctx)
	default:
		return c.sample(ctx)
	}
}

// takeStock holds the claims against the record as it is now.
func (c *checker) takeStock() error {
	var wrong *Mismatch
	c.covered.Tally, c.rest, wrong = c.tally(c.claims, c.record)
	return wrong.orNil()
}

func (c *checker) reaggregate() error {
	again, err := c.Stored.Reaggregate(c.Problem)
	if err != nil {
		return c.mismatch(nil, "%v", err)
	}
	const reason = "the stored answer is %v, but the ledger's tasks give %v"
	for i, m := range again.Moves {
		if !c.Answer.Moves[i].Value.Equal(m.Value) {
			return c.mismatch([]string{m.Name}, reason, c.Answer.Moves[i].Value, m.Value)
		}
	}
	if !c.Answer.Value.Equal(again.Value) {
		return c.mismatch(nil, reason, c.Answer.Value, again.Value)
	}
	return nil
}

// compareOpenings finds a move that the table lacks, which no value need show.
func (c *checker) compareOpenings() error {
	lister, ok := c.Problem.Game.(second.Lister)
	if !ok {
		return nil
	}
	want, err := lister.ReferenceMoves(c.Problem.Spec.Moves)
	if err != nil {
		return c.mismatch(nil, "%v", err)
	}
	moves, err := c.Problem.Root.Moves()
	for _, m := range moves {
		if chance, ok := want[m.Name]; !ok {
			return c.mismatch(nil, "the reference solver has no move %s", m.Name)
		} else if !chance.Equal(m.Chance) {
			return c.mismatch(nil, "%s has the chance %v, but the reference solver gives %v", m.Name, m.Chance, chance)
		}
		delete(want, m.Name)
	}
	if err == nil && len(want) > 0 {
		return c.mismatch(nil, "the reference solver also has the move %s", slices.Sorted(maps.Keys(want))[0])
	}
	return err
}

// order puts the small positions first, and those within a factor of two as the seed says.
func (c *checker) order() {
	// The order in which tasks finished must not change the sample.
	slices.SortFunc(c.claims, func(a, b *claim) int { return slices.Compare(a.moves, b.moves) })
	c.random.Shuffle(len(c.claims), func(i, j int) { c.claims[i], c.claims[j] = c.claims[j], c.claims[i] })
	magnitude := func(claim *claim) int { return math.Ilogb(max(claim.position.Size(), 1)) }
	slices.SortStableFunc(c.claims, func(a, b *claim) int { return cmp.Or(magnitude(a)-magnitude(b), len(b.moves)-len(a.moves)) })
}
