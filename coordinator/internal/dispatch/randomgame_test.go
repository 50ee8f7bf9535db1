package dispatch_test

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// randomGame is a seeded game in layers of a few positions each, so that it has
// many transpositions and ties, with chance, early ends and players who move twice.
type randomGame struct {
	game.Game // Only Compare and Refutation are needed.
	seed      uint64
	// zeroSum plays for win − loss. Otherwise each plays for the most wins.
	zeroSum               bool
	depth, width, choices int
	// plain has only decisions, by turns, and no early end.
	plain bool
	// unbounded keeps bounds from passing through chance.
	unbounded bool
	// layerCount is how many layers it rests on. They have nothing to do with its values.
	layerCount int
	values     map[string]game.Value
}

func (g *randomGame) problem() game.Problem { return game.Problem{Game: g, Root: place{g, 0, 0}} }

func (g *randomGame) About() game.About { return game.About{Linear: !g.unbounded} }

func (g *randomGame) Compare(p game.Player, a, b game.Value) int {
	if p == game.Second {
		a, b = game.Value{Win: a.Loss, Loss: a.Win}, game.Value{Win: b.Loss, Loss: b.Win}
	}
	if !g.zeroSum {
		return cmp.Or(a.Win.Cmp(b.Win), b.Loss.Cmp(a.Loss))
	}
	order := a.Win.Sub(a.Loss).Cmp(b.Win.Sub(b.Loss))
	if p == game.Second {
		return cmp.Or(order, b.Loss.Cmp(a.Loss))
	}
	return cmp.Or(order, a.Win.Cmp(b.Win))
}

func (g *randomGame) Refutation(p game.Player, secured game.Value) game.Value {
	switch {
	case g.zeroSum:
		return secured
	case p == game.First:
		return game.Value{Win: secured.Win, Loss: exact.Int(1).Sub(secured.Win)}
	default:
		return game.Value{Win: exact.Int(1).Sub(secured.Loss), Loss: secured.Loss}
	}
}

func (g *randomGame) layers() (layers []game.Layer) {
	for i := range g.layerCount {
		layer := game.Layer{Name: strconv.Itoa(i), Size: 1e4}
		for start := range 1 + (int(g.seed)+17*i)%30 {
			layer.Starts = append(layer.Starts, fmt.Sprintf("start:%d.%d", i, start))
		}
		layers = append(layers, layer)
	}
	return layers
}

func (g *randomGame) startValue(start string) game.Value {
	return game.Value{Win: exact.Ratio(int64(crc32.ChecksumIEEE([]byte(start))%64), 64)}
}

// value is plain expectimax, with no pruning.
func (g *randomGame) value(p game.Position) game.Value {
	if p.Kind() == game.End {
		return p.Outcome()
	}
	v, known := g.values[p.Key()]
	if known {
		return v
	}
	moves, _ := p.Moves()
	for i, m := range moves {
		if next := g.value(m.Next); p.Kind() == game.Chance {
			v = v.AddWeighted(m.Chance, next)
		} else if i == 0 || g.Compare(p.Mover(), next, v) > 0 {
			v = next
		}
	}
	if len(g.values) == 0 || len(g.values) > 1<<16 {
		g.values = map[string]game.Value{}
	}
	g.values[p.Key()] = v
	return v
}

// answer is a search that says as little as its goal allows.
func (g *randomGame) answer(p game.Position, goal game.Goal) game.Result {
	v, via := g.value(p), "from "+p.Key()
	for player, enough := range goal.Enough {
		if enough != nil && g.Compare(game.Player(player), v, *enough) >= 0 {
			return game.Result{Value: *enough, Floor: true, For: game.Player(player), Via: via}
		}
	}
	for player, above := range goal.Above {
		if above != nil && g.Compare(game.Player(player), v, *above) > 0 {
			return game.Result{Value: v, Floor: true, For: game.Player(player), Via: via}
		}
	}
	return game.Result{Value: v, Via: via}
}

type place struct {
	game         *randomGame
	layer, index int
}

func (p place) dice(use uint64) *rand.Rand {
	return rand.New(rand.NewPCG(p.game.seed<<8|use, uint64(p.layer)<<40|uint64(p.index)))
}

func (p place) Key() string       { return fmt.Sprintf("%d.%d", p.layer, p.index) }
func (p place) Board() game.Board { return game.Board{} }
func (p place) Size() float64     { return 100 * math.Pow(30, float64(p.game.depth-p.layer)) }

func (p place) Kind() game.Kind {
	switch roll := p.dice(0).IntN(16); {
	case p.layer == p.game.depth || !p.game.plain && p.layer > 1 && roll == 0:
		return game.End
	case !p.game.plain && roll < 3:
		return game.Chance
	default:
		return game.Decision
	}
}

func (p place) Mover() game.Player {
	if mover := game.Player(p.layer % 2); p.game.plain || p.dice(1).IntN(5) > 0 {
		return mover
	}
	return game.Player(1 - p.layer%2)
}

func (p place) Outcome() game.Value {
	const parts = 8
	dice := p.dice(2)
	win := dice.Int64N(parts + 1)
	draw := min(dice.Int64N(4), parts-win)
	return game.Value{Win: exact.Ratio(win, parts), Loss: exact.Ratio(parts-win-draw, parts)}
}

func (p place) Moves() ([]game.Move, error) {
	dice, count := p.dice(3), p.game.choices
	if !p.game.plain {
		count = 1 + dice.IntN(count)
	}
	moves := make([]game.Move, count)
	for i := range moves {
		moves[i] = game.Move{Name: strconv.Itoa(i), Next: place{p.game, p.layer + 1, dice.IntN(p.game.width)}}
		if p.Kind() == game.Chance {
			moves[i].Chance = exact.Ratio(1, int64(count))
		}
	}
	return moves, nil
}

func (p place) Play(text string) (game.Move, error) {
	moves, _ := p.Moves()
	if i, err := strconv.Atoi(text); err == nil && i >= 0 && i < len(moves) {
		return moves[i], nil
	}
	return game.Move{}, errors.New("no such move")
}
