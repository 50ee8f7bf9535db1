package plan_test

import (
	"fmt"
	"testing"

	"github.com/tiqtaq/tiqtaq/coordinator/internal/plan"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// layered has one move at its root, which costs so many nodes once the layers are known.
type layered struct {
	game.Game
	game.Layered
	firstRound float64
}

func (layered) About() game.About                    { return game.About{} }
func (g layered) SizeOnLayers(game.Position) float64 { return g.firstRound }

type position struct {
	game.Position
	key string
}

func (position) Kind() game.Kind    { return game.Decision }
func (position) Mover() game.Player { return game.First }
func (position) Size() float64      { return 1e6 }
func (p position) Key() string      { return p.key }

func (p position) Moves() ([]game.Move, error) {
	return []game.Move{{Name: "a", Next: position{key: p.key + "a"}}}, nil
}

func TestATimeLeftIsNamedOnlyWhileLittleOfItIsAGuess(t *testing.T) {
	const starts, each = 100, 1000
	for _, c := range []struct {
		firstRound float64
		valueOnly  bool
		want       float64
	}{
		{10 * each, false, 60 * each},
		{10 * each, true, (50 + 10*game.ValueOnlyShare) * each},
		{50 * each, false, 0},
	} {
		problem := game.Problem{Game: layered{firstRound: c.firstRound}, Root: position{}}
		p, err := plan.New(problem, plan.Options{ValueOnly: c.valueOnly}, nil)
		if err != nil {
			t.Fatal(err)
		}
		layer := game.Layer{Size: each}
		for i := range starts {
			layer.Starts = append(layer.Starts, fmt.Sprint(i))
		}
		p.RestOn([]game.Layer{layer}, nil)
		var gauge plan.Gauge
		var left float64
		for i, start := range layer.Starts[:starts/2] {
			p.FinishBatch(0, 0, 0, plan.Batch{Solved: []game.Solved{{Start: start}}, Nodes: each})
			left = gauge.Read(p, uint64((i+1)*each))
			if i < starts/10 && left != 0 {
				t.Errorf("%+v: %v nodes are left after only %d starts", c, left, i+1)
			}
		}
		if left < 0.99*c.want || left > 1.01*c.want {
			t.Errorf("%+v: %v nodes are left", c, left)
		}
	}
}
