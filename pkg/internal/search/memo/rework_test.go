package memo

import "testing"

func TestReworkIsTheMeanTimesThatAKeyIsNoted(t *testing.T) {
	var r Rework
	const keys = 4 * mostFollowed << leastZeros // Enough for the sample to thin.
	for round := 1.0; round <= 3; round++ {
		for key := range uint64(keys) {
			r.Note(key)
		}
		if got := r.Mean(); got != round || len(r.counts) > mostFollowed {
			t.Errorf("after round %v the mean is %v, of %d keys", round, got, len(r.counts))
		}
	}
}
