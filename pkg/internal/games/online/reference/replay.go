package reference

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
)

// Replay returns the states that moves, given by their canonical names, can end in.
// There is one, unless the last move's outcome is not named.
func (r Rules) Replay(moves []string) ([]Outcome, error) {
	ends := []Outcome{{1, Start()}}
	for _, name := range moves {
		if strings.HasPrefix(name, "@") {
			at := slices.IndexFunc(ends, func(o Outcome) bool { return o.Token() == name })
			if at < 0 {
				return nil, fmt.Errorf("the reference solver has no outcome %q", name)
			}
			ends = []Outcome{{1, ends[at].State}}
			continue
		}
		legal := r.Moves(&ends[0].State)
		at := slices.IndexFunc(legal, func(m Move) bool { return m.String() == name })
		if _, over := ends[0].Result(); at < 0 || over || len(ends) > 1 {
			return nil, fmt.Errorf("the reference solver has no move %q", name)
		}
		ends = r.Play(&ends[0].State, legal[at])
	}
	return ends, nil
}

// Listed gives the moves that may follow some moves, each with its chance or 0.
func (r Rules) Listed(moves []string) (map[string]exact.Number, error) {
	ends, err := r.Replay(moves)
	if err != nil {
		return nil, err
	}
	listed := map[string]exact.Number{}
	if len(ends) > 1 {
		for _, o := range ends {
			listed[o.Token()] = exact.Ratio(int64(math.Round(o.Chance*grain)), grain)
		}
	} else if _, over := ends[0].Result(); !over {
		for _, m := range r.Moves(&ends[0].State) {
			listed[m.String()] = exact.Number{}
		}
	}
	return listed, nil
}
