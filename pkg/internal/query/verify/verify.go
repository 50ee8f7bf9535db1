// Package verify checks a stored solve: its arithmetic from the ledger, and its
// values against the game's reference solver.
package verify

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
)

// The shares of the budget by which the first two searches must end. The third
// has the rest.
const referenceShare, tunedShare = 0.5, 0.7

// Config says how much to check.
type Config struct {
	// Budget bounds the time spent searching. With 0, every result is checked
	// by the reference solver, however long that takes.
	Budget  time.Duration
	Seed    uint64
	Threads int
	// Memory is for the tuned search.
	Memory int64
	Meter  *progress.Meter
}

// Coverage is what was checked and found right.
type Coverage struct {
	// Aggregated says that the answer was derived again from the tasks' results.
	Aggregated bool `json:"aggregated"`
	// Results counts the values and bounds that the ledger holds.
	Results int `json:"results"`
	// ByReference of them were confirmed by the reference solver.
	ByReference int `json:"by_reference"`
	// ByTuned more were only found again by the tuned search, with an empty memo.
	ByTuned int `json:"by_tuned"`
	// Moves counts the classes of the root's moves, whose values are results too.
	Moves            int `json:"moves"`
	MovesByReference int `json:"moves_by_reference"`
	// Below counts positions that are not stored, on which the tuned search and
	// the reference solver agree.
	Below int `json:"below"`
	// BelowEarliest is the fewest moves from the start that any of them has.
	BelowEarliest int `json:"below_earliest"`
}

// Complete reports whether the reference solver confirmed every stored result.
func (c Coverage) Complete() bool { return c.Aggregated && c.ByReference == c.Results }

// Mismatch is a position on which two sources disagree.
type Mismatch struct {
	// Position is its moves from the start of the game.
	Position string `json:"position"`
	Reason   string `json:"reason"`
}

func (m *Mismatch) Error() string {
	return fmt.Sprintf("mismatch at --moves %q: %s", m.Position, m.Reason)
}

func mismatch(moves []string, format string, args ...any) error {
	return &Mismatch{strings.Join(moves, " "), fmt.Sprintf(format, args...)}
}

// claim is something that the ledger says of one position.
type claim struct {
	moves    []string // From the start of the game.
	position game.Position
	result   game.Result
	rootMove bool
	// confirmed is set by the one goroutine that checks the claim.
	confirmed bool
}

type checker struct {
	Config
	problem game.Problem
	random  *rand.Rand
	start   time.Time
	tuned   game.Solver // Made only if the reference solver leaves something over.
}

// Check checks a solve and its answer, and returns what it had covered when it
// stopped. A disagreement about one position is a *Mismatch.
func Check(ctx context.Context, problem game.Problem, stored *solves.Stored, answer solves.Solution, config Config) (Coverage, error) {
	c := checker{Config: config, problem: problem, random: rand.New(rand.NewPCG(config.Seed, 1))}
	defer c.Meter.Clear()
	var covered Coverage
	claims, err := c.claims(stored.Records, answer)
	if err != nil {
		return covered, err
	}
	covered.Results, covered.Moves = len(claims), len(answer.Moves)
	if err := c.reaggregate(stored, answer); err != nil {
		return covered, err
	}
	covered.Aggregated = true

	c.start = time.Now()
	covered.ByReference, err = c.confirm(ctx, referenceShare, claims, "results", c.byReference)
	for _, claim := range claims {
		if claim.rootMove && claim.confirmed {
			covered.MovesByReference++
		}
	}
	rest := slices.DeleteFunc(claims, func(claim *claim) bool { return claim.confirmed })
	if err != nil || len(rest) == 0 {
		return covered, err
	}

	c.tuned, err = problem.Game.NewSolver(game.SolverConfig{Memory: c.Memory, Threads: c.Threads, Size: min(problem.Root.Size(), largestSearch)})
	if err != nil {
		return covered, err
	}
	defer c.tuned.Close()
	if covered.ByTuned, err = c.confirm(ctx, tunedShare, rest, "results, tuned", c.byTuned); err != nil {
		return covered, err
	}
	covered.Below, covered.BelowEarliest, err = c.sampleBelow(ctx, rest)
	return covered, err
}

// largestSearch keeps the memo in proportion to what a budget of seconds can search.
const largestSearch = 1 << 26

func (c *checker) fromStart(moves ...string) []string {
	return slices.Concat(c.problem.Spec.Moves, moves)
}

func (c *checker) reaggregate(stored *solves.Stored, answer solves.Solution) error {
	again, err := stored.Reaggregate(c.problem)
	if err != nil {
		return err
	}
	const reason = "the stored answer is %v, but the ledger's tasks give %v"
	for _, m := range again.Moves {
		i := slices.IndexFunc(answer.Moves, func(other solves.SolvedMove) bool { return other.Name == m.Name })
		if i < 0 {
			return mismatch(c.fromStart(m.Name), "the stored answer lacks this move")
		}
		if !answer.Moves[i].Value.Equal(m.Value) {
			return mismatch(c.fromStart(m.Name), reason, answer.Moves[i].Value, m.Value)
		}
	}
	if !answer.Value.Equal(again.Value) {
		return mismatch(c.fromStart(), reason, answer.Value, again.Value)
	}
	return nil
}

// claims lists what the ledger says, each thing once. The small positions come
// first, and those within a factor of two in the order that the seed gives.
func (c *checker) claims(records []solves.Record, answer solves.Solution) ([]*claim, error) {
	var claims []*claim
	seen := map[string]bool{}
	add := func(key string, moves []string, p game.Position, result game.Result, rootMove bool) {
		id := fmt.Sprint(key, " ", result.Floor, result.Floor && result.For == game.Second, result.Value)
		if !seen[id] {
			seen[id] = true
			claims = append(claims, &claim{moves: c.fromStart(moves...), position: p, result: result, rootMove: rootMove})
		}
	}
	for _, m := range answer.Moves {
		add(m.Next.Key(), []string{m.Name}, m.Next, game.Result{Value: m.Value}, true)
	}
	add(c.problem.Root.Key(), nil, c.problem.Root, game.Result{Value: answer.Value}, false)
	for _, record := range records {
		p, moves, err := game.Replay(c.problem.Root, record.Moves)
		if err != nil {
			return nil, mismatch(c.fromStart(record.Moves...), "the ledger has a result for it, but %v", err)
		}
		if p.Key() != record.Key {
			return nil, mismatch(c.fromStart(moves...), "the ledger has it under the key %q, not %q", record.Key, p.Key())
		}
		add(record.Key, moves, p, record.Result, false)
	}
	// The order in which tasks finished must not change the sample.
	slices.SortFunc(claims, func(a, b *claim) int { return slices.Compare(a.moves, b.moves) })
	c.random.Shuffle(len(claims), func(i, j int) { claims[i], claims[j] = claims[j], claims[i] })
	magnitude := func(claim *claim) int { return math.Ilogb(max(claim.position.Size(), 1)) }
	slices.SortStableFunc(claims, func(a, b *claim) int { return magnitude(a) - magnitude(b) })
	return claims, nil
}
