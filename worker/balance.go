package worker

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// offers are the solves that a worker may choose from. Each worker decides alone,
// from the same announcements, so that together they spread over the solves.
type offers []*offer

// neediest returns the open solve with the fewest workers, among those that can
// use one if any can. Ties go to the lower rank, and then to the first heard of.
func (all offers) neediest() (best *offer) {
	for _, o := range all {
		if o.open() && (best == nil || best.Sated && !o.Sated ||
			best.Sated == o.Sated && cmp.Or(o.Workers-best.Workers, cmp.Compare(o.Rank, best.Rank)) < 0) {
			best = o
		}
	}
	return best
}

// shouldLeave reports whether another solve needs this worker more than the present one, which may be nil.
func (all offers) shouldLeave(present *offer, busy bool) bool {
	neediest := all.neediest()
	switch {
	case present == nil:
		return true
	case neediest == nil || neediest == present:
		return false
	case !present.open():
		return true
	case neediest.Sated:
		return false
	case present.Sated && !busy:
		return true
	case present.Workers > neediest.Workers+1:
		// Every worker sees the same imbalance, so each moves only by chance.
		return rand.IntN(4*present.Workers) == 0
	case neediest.Workers > 0 || neediest.Rank >= present.Rank:
		return false
	}
	// A move costs the memo, so it is for a worker that can be spared, or that of the
	// last solve. The others follow in time, as that one may be unable to.
	const patience = 200
	return rand.IntN(patience) == 0 || !slices.ContainsFunc(all, func(o *offer) bool {
		return o.silent <= quietTicks && (o.Workers > 1 || o.Workers == 1 && o.Rank > present.Rank)
	})
}
