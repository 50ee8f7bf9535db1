package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Solve is a stored solve that has its answer.
type Solve struct {
	// State is its state directory.
	State   string
	Problem game.Problem
	Stored  *solves.Stored
	Answer  solves.Solution
}

// Mismatch is a position on which two sources disagree.
type Mismatch struct {
	// Position is its moves from the start of the game.
	Position string `json:"position"`
	Reason   string `json:"reason"`
}

func (m *Mismatch) Error() string {
	return fmt.Sprintf("mismatch at --moves %q: %s", m.Position, m.Reason)
}

// mismatch takes the moves from the root.
func (s Solve) mismatch(moves []string, format string, args ...any) *Mismatch {
	return &Mismatch{strings.Join(s.fromStart(moves), " "), fmt.Sprintf(format, args...)}
}

func (s Solve) fromStart(moves []string) []string {
	if len(moves) > 0 && moves[0] == toStart {
		return moves[1:]
	}
	return slices.Concat(s.Problem.Spec.Moves, moves)
}

// claim is something that the ledger or the table of rounds says of one position.
type claim struct {
	moves   []string // From the root.
	key     string
	result  game.Result
	opening bool
	// position is set by replay.
	position game.Position
}

func (c *claim) path() string { return strings.Join(c.moves, " ") }

// best returns the name of the move that the result goes by, if it names one.
func (c *claim) best() string {
	if c.result.Via == "" {
		return ""
	}
	moves, _ := c.position.Moves() // With none, there is no hint.
	for _, m := range moves {
		if m.Next.Key() == c.result.Via {
			return m.Name
		}
	}
	return ""
}

// implies takes another claim of the same position.
func (c *claim) implies(g game.Game, other *claim) bool {
	sameSide := !c.result.Floor || c.result.For == other.result.For
	return other.result.Floor && sameSide && other.result.Allows(g, c.result.Value)
}

// claims lists what they say, each thing once.
func (s Solve) claims() ([]*claim, error) {
	var claims []*claim
	seen := map[string]*claim{}
	add := func(c claim) {
		id := fmt.Sprint(c.key, " ", c.result.Floor, c.result.Floor && c.result.For == game.Second, c.result.Value)
		if first := seen[id]; first != nil {
			first.result.Via = cmp.Or(first.result.Via, c.result.Via)
			return
		}
		seen[id] = &c
		claims = append(claims, &c)
	}
	add(claim{key: s.Problem.Root.Key(), result: game.Result{Value: s.Answer.Value}})
	for _, m := range s.Answer.Moves {
		add(claim{moves: []string{m.Name}, key: m.Next.Key(), result: game.Result{Value: m.Value}, opening: true})
	}
	for _, r := range s.Stored.Records {
		add(claim{moves: r.Moves, key: r.Key, result: r.Result})
	}
	table, err := s.Stored.OwnTable(s.Problem)
	for _, round := range table {
		moves := []string{toStart, round.Start}
		add(claim{moves: moves, key: roundPath(round.Start), result: game.Result{Value: round.Value}})
	}
	return claims, err
}

// replay gives each claim its position, which must have the key that the ledger has.
func (s Solve) replay(claims []*claim) (err error) {
	for _, c := range claims {
		from, moves := s.Problem.Root, c.moves
		if c.isRound() {
			from, moves = s.Problem.Game.Start(), moves[1:]
		}
		if c.position, _, err = game.Replay(from, moves); err != nil {
			return s.mismatch(c.moves, "the ledger has a result for it, but %v", err)
		}
		if key := c.position.Key(); key != c.key && !c.isRound() {
			return s.mismatch(c.moves, "the ledger has it under the key %q, not %q", c.key, key)
		}
	}
	return nil
}

// compare holds a claim against the position's exact value. Its error is a *Mismatch.
func (s Solve) compare(c *claim, value game.Value, source string) error {
	g, stored := s.Problem.Game, c.result
	switch {
	case stored.Allows(g, value):
		return nil
	case stored.Floor:
		const reason = "the store says that %s gets at least %v, but %s gives %v"
		return s.mismatch(c.moves, reason, g.About().Players[stored.For], stored.Value, source, value)
	}
	return s.mismatch(c.moves, "the store says %v, but %s gives %v", stored.Value, source, value)
}
