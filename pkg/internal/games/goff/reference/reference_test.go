package reference

import (
	"slices"
	"testing"
)

func TestOneOfEachSymmetricOpeningIsSearched(t *testing.T) {
	got := slices.DeleteFunc(position{}.choices(), choice.mirrorsAnEarlier)
	if want := []choice{{1, 2}, {1, 3}, {1, 5}, {1, 6}, {1, 9}, {2, 4}, {2, 5}, {2, 8}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
