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
	"strings"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/crosscheck"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// Config says how much to check.
type Config struct {
	// Afresh forgets what earlier runs have confirmed.
	Afresh bool
	// Queue, if set, runs a job, and every result is then checked by the
	// reference solver, however long that takes.
	Queue func(context.Context, Job) error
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
func (c Coverage) Complete() bool { return c.Aggregated && c.complete() }

type checker struct {
	Solve
	Config
	covered Coverage
	random  *rand.Rand
	start   time.Time

	dir    string
	record *solves.Checks
	// The rest of the claims are those that the record says nothing of.
	claims, rest []*claim
}

// Check goes on with an unfinished check of a solve, or else begins one, and returns what is covered when
// it stops. A disagreement about one position is a *Mismatch, and refutes the solve.
func Check(ctx context.Context, s Solve, config Config) (_ Coverage, err error) {
	c := checker{
		Solve: s, Config: config, random: rand.New(rand.NewPCG(config.Seed, 1)),
		dir: solves.ChecksDir(s.State, s.Problem.ID()),
	}
	if c.claims, err = s.claims(); err != nil {
		return c.covered, err
	}
	defer c.Meter.Clear()
	release, err := disk.Lock(c.dir)
	if errors.Is(err, disk.ErrInUse) {
		return c.covered, fmt.Errorf("%w, which checks the same solve: wait for it", err)
	}
	if c.covered.Recorded = err == nil; c.covered.Recorded {
		defer release()
	}
	refuted := s.Stored.Damage
	if refuted != nil && c.covered.Recorded {
		// The record may be all that says so, and is about to change.
		if err := solves.Refute(s.State, s.Stored.Summary, refuted); err != nil {
			return c.covered, err
		}
	}
	if c.Afresh {
		c.record = solves.NoChecks(s.Problem)
	} else if c.record, err = solves.ReadChecks(s.State, s.Problem); err != nil {
		return c.covered, err
	}
	if !c.covered.Recorded {
		if c.dir, err = os.MkdirTemp("", "tiqtaq-verify"); err != nil {
			return c.covered, err
		}
		defer os.RemoveAll(c.dir)
	}

	err = c.check(ctx)
	switch {
	case errors.As(err, new(*Mismatch)):
		if failure := solves.Refute(s.State, s.Stored.Summary, err); failure != nil {
			err = fmt.Errorf("%w. Other commands will still use this solve, as %v", err, failure)
		}
	case err == nil && refuted != nil && c.covered.Complete():
		err = solves.Clear(s.State, s.Stored.Summary)
	case err == nil:
		err = refuted
	}
	return c.covered, cmp.Or(err, c.record.Write(c.dir))
}

func (c *checker) check(ctx context.Context) error {
	c.covered.Results, c.covered.Moves = len(c.claims), len(c.Answer.Moves)
	if err := cmp.Or(c.replay(c.claims), c.reaggregate()); err != nil {
		return err
	}
	c.covered.Aggregated = true
	c.order()
	c.chooseRepeats()
	if err := cmp.Or(c.compareOpenings(), c.collect(), c.takeStock()); err != nil {
		return err
	}
	c.covered.Earlier, c.start = c.covered.ByReference, time.Now()
	if err := c.search(ctx); err != nil || len(c.rest) > 0 || c.covered.Rounds == 0 {
		return err
	}
	if c.Queue != nil {
		return c.checkTwins(ctx)
	}
	limited, cancel := context.WithDeadline(ctx, c.start.Add(c.Budget))
	defer cancel()
	if err := c.checkTwins(limited); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return ctx.Err()
}

func (c *checker) search(ctx context.Context) error {
	switch {
	case len(c.rest) == 0:
		return nil
	case c.Queue != nil:
		return c.throughQueue(ctx)
	default:
		return c.sample(ctx)
	}
}

// chooseRepeats keeps a verdict from resting on the record alone. A check that was finished is made
// again, and so is the search that contradicted the ledger.
func (c *checker) chooseRepeats() {
	tally, _, wrong := c.tally(c.claims, c.record)
	tally.TwinsByReference = c.record.Twins
	for _, contradicted := range wrong {
		c.record.Again[contradicted.path()] = true
	}
	if tally.complete() {
		for name := range c.record.Values {
			c.record.Again[name] = true
		}
	}
}

// takeStock holds the claims against the record as it is now.
func (c *checker) takeStock() error {
	var wrong []*claim
	c.covered.Tally, c.rest, wrong = c.tally(c.claims, c.record)
	return c.firstMismatch(wrong, c.record)
}

// findings returns what the reference solver has found, each as the claim of a task.
func (c *checker) findings() (found []task) {
	for path, result := range c.record.All {
		found = append(found, task{Path: path, Moves: c.fromStart(strings.Fields(path)), Claim: &result})
	}
	return found
}

// teach gives a reference solver the findings.
func (c *checker) teach(solver crosscheck.Solver) error {
	for _, t := range c.findings() {
		if err := solver.Learn(t.Moves, *t.Claim); err != nil {
			return err
		}
	}
	return nil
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
	lister, ok := c.Problem.Game.(crosscheck.Lister)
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
	slices.SortStableFunc(c.claims, func(a, b *claim) int {
		return cmp.Or(magnitude(a)-magnitude(b), len(b.moves)-len(a.moves))
	})
}
