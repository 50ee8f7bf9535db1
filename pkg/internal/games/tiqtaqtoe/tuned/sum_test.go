package tuned

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

func randomWorlds(rng *rand.Rand, count int) (starts []uint16, list []world, by shift) {
	starts, list = make([]uint16, 1<<12+1), make([]world, count)
	for i := range starts {
		starts[i] = uint16(rng.IntN(129)<<8 | rng.IntN(129) + 1)
	}
	for i := range list {
		list[i] = world{1024 + rng.Int32N(1024), rng.Uint32() >> 16}
	}
	return starts, list, shift{rng.Int32N(1024), rng.Int32N(2048) - 1024, rng.Uint32N(16)}
}

func TestVectorSumEqualsPortableSum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for round := range 260 {
		starts, list, by := randomWorlds(rng, 1<<(round%13))
		wantKnown := round%2 == 0
		if !wantKnown {
			starts[by.apply(list[rng.IntN(len(list))])] = 0
		}
		all, wins, known := sumWorlds(starts, list, by)
		plainAll, plainWins, plainKnown := sumPortably(starts, list, by)
		if all != plainAll || wins != plainWins || known != wantKnown || plainKnown != wantKnown {
			t.Fatalf("%d worlds: %d %d %v, portably %d %d %v", len(list), all, wins, known, plainAll, plainWins, plainKnown)
		}
	}
}

func TestVectorShiftEqualsPortableShift(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for round := range 130 {
		_, list, by := randomWorlds(rng, 1<<(round%13))
		more := rules.Square(rng.IntN(rules.MaxSquares)).Set()
		for i := range list {
			list[i].present &^= uint32(more)
		}
		got, want := make([]world, len(list)+1), make([]world, len(list)+1)
		shiftWorlds(got, list, by, more)
		shiftPortably(want, list, by, more)
		if !slices.Equal(got, want) {
			t.Fatalf("%d worlds by %+v: %v, portably %v", len(list), by, got, want)
		}
	}
}

func BenchmarkSum(b *testing.B) {
	for _, count := range []int{8, 32, 128} {
		starts, list, by := randomWorlds(rand.New(rand.NewPCG(1, 1)), count)
		for name, sum := range map[string]func([]uint16, []world, shift) (uint32, uint32, bool){"chosen": sumWorlds, "portable": sumPortably} {
			b.Run(fmt.Sprint(count, "/", name), func(b *testing.B) {
				for b.Loop() {
					sum(starts, list, by)
				}
			})
		}
	}
}
