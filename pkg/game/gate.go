package game

import (
	"fmt"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
)

// Gate returns the check that every result from outside a running search must pass, whether it was
// stored or sent. The check fails if no position of g can have that value, or that floor.
func Gate(g Game) func(Result) error {
	about := g.About()
	ends := []Value{{Win: exact.Int(1)}, {}, {Loss: exact.Int(1)}}
	if about.Scored {
		ends = nil
		for _, score := range about.Scores {
			ends = append(ends, Value{Score: score})
		}
	}
	possible := func(r Result) bool {
		v := r.Value
		switch {
		case r.For > Second, !about.Scored && !v.Score.IsZero(), about.Scored && !(v.Win.IsZero() && v.Loss.IsZero()):
			return false
		case ends == nil:
			return true
		case r.Floor:
			// A floor need not be a value itself, but some end of the game must reach it.
			return slices.ContainsFunc(ends, func(end Value) bool { return r.Allows(g, end) })
		case about.Scored:
			return slices.ContainsFunc(ends, v.Equal)
		}
		return v.Win.Sign() >= 0 && v.Loss.Sign() >= 0 && v.Draw().Sign() >= 0
	}
	return func(r Result) error {
		if !possible(r) {
			return fmt.Errorf("%v cannot be a result of this game", r.Value)
		}
		return nil
	}
}

// Allows reports whether r is true of a position whose exact value is v.
func (r Result) Allows(g Game, v Value) bool {
	if r.Floor {
		return g.Compare(r.For, v, r.Value) >= 0
	}
	return v.Equal(r.Value)
}
