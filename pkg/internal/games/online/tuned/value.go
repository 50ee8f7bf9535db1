package tuned

import (
	"sort"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
)

// value is a game.Value as one number: for X, scoreStep for each unit of wins minus
// losses, less 1 for each unit of draws. For O it is the negative. So values compare as
// the objective says, and chance takes their plain mean.
type value int32

const (
	// whole is a chance of 1, in units. Each of at most nine marks adds at most one toss
	// of a coin, so every chance of winning or losing is a whole number of units.
	whole = 1 << rules.SquareCount
	// scoreStep is more than any number of draws.
	scoreStep = 2 * whole
	won       = value(whole * scoreStep)
)

// parts splits X's value into units of score and of draws.
func (v value) parts() (score, draws value) {
	score = (v+won+scoreStep-1)/scoreStep - whole
	return score, score*scoreStep - v
}

// public converts X's value. It keeps the order of all numbers, even those that no position has.
func (v value) public() game.Value {
	score, draws := v.parts()
	return game.Value{
		Win: exact.Ratio(int64(whole-draws+score), 2*whole), Loss: exact.Ratio(int64(whole-draws-score), 2*whole),
	}
}

// seenBy turns X's value into p's, and back.
func (v value) seenBy(p game.Player) value {
	if p == rules.O {
		return -v
	}
	return v
}

// floorFor makes a result of a proof that p gets at least v. A bound that came
// through chance may hold more draws than its score leaves room for, and is then
// raised to the next that does not.
func (v value) floorFor(p game.Player) game.Result {
	v = v.seenBy(p)
	score, draws := v.parts()
	if room := whole - max(score, -score); draws > room && p == rules.X {
		v += draws - room
	} else if draws > room {
		v = (score - 1) * scoreStep
	}
	return game.Result{Value: v.public(), Floor: true, For: p}
}

// enough returns the least value of p's own that meets a goal, or more than won if none does.
func enough(r *rules.Rules, p game.Player, goal game.Goal) value {
	atLeast, above := goal.Enough[p], goal.Above[p]
	if atLeast == nil && above == nil {
		return won + 1
	}
	return value(sort.Search(int(2*won+1), func(i int) bool {
		v := (value(i) - won).seenBy(p).public()
		return atLeast != nil && r.Compare(p, v, *atLeast) >= 0 || above != nil && r.Compare(p, v, *above) > 0
	})) - won
}
