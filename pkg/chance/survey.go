package chance

import (
	"math"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/playout"
)

// survey plays the game at random before anything is solved. That finds most mistakes
// at once, and gives the examples of moves and the sizes of positions.
func (g *ownGame[S]) survey() error {
	g.start = &position[S]{game: g, state: g.rules.Start()}
	if err := g.start.identify(); err != nil {
		return err
	}
	var layers []layer
	keys := audit[S]{}
	err := playout.Run(g.start, func(at game.Position, moves []game.Move, err error) error {
		p := at.(*position[S])
		if err != nil {
			return err
		}
		if g.rules.Key(p.state) != p.key {
			return p.mistake("Moves changes the state that it is given. Copy a slice or a map before you change it")
		}
		fresh, err := keys.check(p, moves)
		if err == nil && fresh {
			err = p.checkLooks(moves)
		}
		if p.Kind() != game.End {
			if int(p.depth) == len(layers) {
				layers = append(layers, layer{met: map[uint64]int{}})
			}
			note[S](&layers[p.depth], moves)
			g.exemplify(moves[0])
		}
		return err
	})
	g.sizes = sizes(layers)
	g.about.MoveKinds = slices.DeleteFunc(g.about.MoveKinds, func(k game.MoveKind) bool { return k.Example == "" })
	return err
}

// checkLooks sees that p can be drawn, and its moves typed and clicked.
func (p *position[S]) checkLooks(moves []game.Move) error {
	board, err := p.draw()
	if err != nil {
		return err
	}
	for _, m := range moves {
		twice := game.SplitMoves(m.Name + " " + m.Name)
		if len(m.Name) > game.MaxMoveLength || !slices.Equal(twice, []string{m.Name, m.Name}) {
			return p.mistake("the name %q cannot be typed in a list of moves. Give one of 1 to %d bytes, "+
				"with no space, comma or semicolon, and no dash at either end", m.Name, game.MaxMoveLength)
		}
		if slices.ContainsFunc(m.Squares, func(s int) bool { return s < 0 || s >= len(board.Cells) }) {
			return p.mistake("%q has the Squares %v, but the board has %d cells, counted from 0",
				m.Name, m.Squares, len(board.Cells))
		}
	}
	return nil
}

func (g *ownGame[S]) exemplify(m game.Move) {
	for i, kind := range g.about.MoveKinds {
		if kind.ID == m.Kind && kind.Example == "" {
			g.about.MoveKinds[i].Example = m.Name
			if m.Kind == moveKind && len(m.Squares) == 0 {
				g.about.MoveKinds[i].Click = "Choose one from the list."
			}
		}
	}
}

// layer is what playouts saw after some number of moves.
type layer struct {
	// visits counts the positions, and onward their moves after which play goes on.
	visits, onward float64
	// met counts the visits that had a move to each position, by its hash.
	met map[uint64]int
}

func note[S any](l *layer, moves []game.Move) {
	l.visits++
	seen := make(map[uint64]bool, len(moves))
	for _, m := range moves {
		if next := m.Next.(*position[S]); next.Kind() != game.End && !seen[next.hash] {
			seen[next.hash] = true
			l.onward++
			l.met[next.hash]++
		}
	}
}

// width estimates how many positions the layer's moves lead to, from those that were met once and twice
// (Chao's estimator). vast says that the layer before has too many to tell, as has this one if hardly any recur.
func (l layer) width(vast bool) float64 {
	const wellSampled, rareRepeats = 1000, 0.005
	var times [3]float64
	for _, count := range l.met {
		if count < len(times) {
			times[count]++
		}
	}
	if (vast || l.onward >= wellSampled) && l.onward-times[1] < l.onward*rareRepeats {
		return math.Inf(1)
	}
	return float64(len(l.met)) + times[1]*times[1]/(2*(times[2]+1))
}

// sizes estimates the positions below one of each layer: a tree that is never wider than the game.
func sizes(layers []layer) []float64 {
	widths := make([]float64, len(layers))
	for i, l := range layers {
		widths[i] = l.width(i > 0 && math.IsInf(widths[i-1], 1))
	}
	sizes := slices.Repeat([]float64{1}, len(layers)+1)
	for from := range layers {
		reached := 1.0
		for i := from; i < len(layers); i++ {
			reached *= layers[i].onward / layers[i].visits
			sizes[from] = min(sizes[from]+reached, 1e18)
			reached = min(reached, widths[i])
		}
	}
	return sizes
}
