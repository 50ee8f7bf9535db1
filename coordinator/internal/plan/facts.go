package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Source says where a Fact comes from.
type Source string

const (
	// Searched is a task's result.
	Searched Source = "searched"
	// Reported is what a search had proved of a position when its task was split.
	Reported Source = "reported"
	// Aggregated is an exact value derived from facts about the position's moves.
	Aggregated Source = "aggregated"
	// Carried is a result kept through a compaction, perhaps without its grounds.
	Carried Source = "carried"
	// Split has no result: it says that the position's moves are tasks of their own.
	Split Source = "split"
)

// Fact is one thing learnt about a position. Facts are all that a Plan needs to resume.
type Fact struct {
	Source Source `json:"source"`
	// Moves lead to the position from the root.
	Moves  []string    `json:"moves,omitempty"`
	Key    string      `json:"key"`
	Result game.Result `json:"result,omitzero"`
}

// ConflictError says that two results for one position cannot both be true.
type ConflictError struct {
	// Moves lead to the position from the root.
	Moves []string
	// Start, if not empty, names the position in their place.
	Start string
	A, B  game.Result
}

// FromStart makes a conflict in err name its position as --moves would.
func FromStart(p game.Problem, err error) error {
	if conflict := new(ConflictError); errors.As(err, &conflict) && conflict.Start == "" {
		return &ConflictError{Moves: slices.Concat(p.Spec.Moves, conflict.Moves), A: conflict.A, B: conflict.B}
	}
	return err
}

func (e *ConflictError) Error() string {
	where := Where(e.Moves)
	if e.Start != "" {
		where = Where([]string{e.Start})
	}
	return fmt.Sprintf("two results disagree %s: one is %s, the other %s", where, describe(e.A), describe(e.B))
}

// Where names a position by the moves that lead to it.
func Where(moves []string) string {
	if len(moves) == 0 {
		return "at the start"
	}
	return fmt.Sprintf("at the position %q", strings.Join(moves, " "))
}

func describe(r game.Result) string {
	if r.Floor {
		return fmt.Sprintf("for the %s player no worse than %v", [2]string{"first", "second"}[r.For], r.Value)
	}
	return r.Value.String()
}

// knowledge is what is proved of one position.
type knowledge struct {
	exact *game.Value
	// floor[p] is the least that p gets. Both equal exact once that is known.
	floor [2]*game.Value
	// via is the latest game.Result's Via, which a compaction keeps.
	via string
	// version rises with each change.
	version int
}

// learn adds r, or returns the conflict with what is known and changes nothing.
func (k *knowledge) learn(g game.Game, r game.Result) *ConflictError {
	if known, ok := k.contradiction(g, r); ok {
		r.Nodes = 0
		return &ConflictError{A: known, B: r}
	}
	switch {
	case k.implies(g, r):
		return nil
	case r.Floor:
		k.floor[r.For] = &r.Value
	default:
		k.exact, k.floor = &r.Value, [2]*game.Value{&r.Value, &r.Value}
	}
	k.via = cmp.Or(r.Via, k.via)
	k.version++
	return nil
}

func (k *knowledge) contradiction(g game.Game, r game.Result) (game.Result, bool) {
	if k.exact != nil {
		return game.Result{Value: *k.exact}, !k.implies(g, r)
	}
	for _, known := range k.results() {
		p := known.For
		// A floor that refutes p's floor pins the value to p's floor, which must then meet it too.
		pinned := r.Floor && r.For != p && g.Compare(r.For, r.Value, g.Refutation(p, known.Value)) >= 0
		if pinned && g.Compare(r.For, known.Value, r.Value) < 0 || !r.Floor && g.Compare(p, r.Value, known.Value) < 0 {
			return known, true
		}
	}
	return game.Result{}, false
}

func (k *knowledge) implies(g game.Game, r game.Result) bool {
	if r.Floor {
		return k.reaches(g, r.For, &r.Value)
	}
	return k.exact != nil && k.exact.Equal(r.Value)
}

// reaches reports whether p is known to get at least least, which may be nil for never.
func (k *knowledge) reaches(g game.Game, p game.Player, least *game.Value) bool {
	return least != nil && k.floor[p] != nil && g.Compare(p, *k.floor[p], *least) >= 0
}

// satisfies reports whether p's floor meets the goal.
func (k *knowledge) satisfies(g game.Game, p game.Player, goal game.Goal) bool {
	return enoughFor(g, p, k.floor[p], goal)
}

func (k *knowledge) meets(g game.Game, goal game.Goal) bool {
	return k.exact != nil || k.satisfies(g, game.First, goal) || k.satisfies(g, game.Second, goal)
}

// results lists what is known.
func (k *knowledge) results() []game.Result {
	if k.exact != nil {
		return []game.Result{{Value: *k.exact}}
	}
	var floors []game.Result
	for _, p := range []game.Player{game.First, game.Second} {
		if k.floor[p] != nil {
			floors = append(floors, game.Result{Value: *k.floor[p], Floor: true, For: p})
		}
	}
	return floors
}

// Meets reports whether r answers a task with that goal.
func Meets(g game.Game, r game.Result, goal game.Goal) bool {
	var k knowledge
	return k.learn(g, r) == nil && k.meets(g, goal)
}
