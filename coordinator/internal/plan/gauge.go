package plan

import (
	"math"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const (
	// mostOverrated is the most times that a game.Position.Size is taken to be too
	// large. Early in a vast solve, the moves tried suggest far more than is done.
	mostOverrated = 30
	// mostHeld is how far the estimate of progress may fall before the figure shown
	// follows it. It falls far only when a move turns out to need a second search.
	mostHeld = 0.1
	// leastForTime is the share before which too little is known to name a time.
	leastForTime = 0.2
	// mostGuessed is the most of the work left that may rest on a game's guess, which can be a quarter of the truth.
	mostGuessed = 1.0 / 3
)

// Gauge turns how far a plan has got into the figures that are shown. Its exported fields last from run to run.
type Gauge struct {
	// Progress is the share of all nodes that has been searched.
	Progress float64
	// LayerNodes is how many of those went into layers.
	LayerNodes uint64

	// totals are the forecasts since half of the nodes had been searched.
	totals []forecast
}

type forecast struct{ searched, total float64 }

// Read renews Progress, given the nodes of all runs. It returns the nodes that are left, or 0 unless
// that is known within a factor of 2: while the work has doubled, the forecast has moved by under half of it.
func (g *Gauge) Read(p *Plan, nodes uint64) (left float64) {
	if p.layers.pending() {
		g.LayerNodes = nodes
	}
	share, guessed := g.share(p, nodes)
	searched, share := float64(nodes), min(share, 0.999)
	g.Progress = min(max(share, g.Progress), share+mostHeld)
	if share <= 0 {
		return 0
	}
	now := forecast{searched, searched / share}
	g.totals = slices.DeleteFunc(g.totals, func(f forecast) bool { return f.searched < searched/2 })
	if len(g.totals) == 0 || searched > 1.01*g.totals[len(g.totals)-1].searched {
		g.totals = append(g.totals, now)
	}
	left = now.total - searched
	unsteady := func(f forecast) bool { return max(f.total-now.total, now.total-f.total) > left/2 }
	tooEarly := share < leastForTime || len(g.totals) < leastForecasts || guessed > mostGuessed*left
	if tooEarly || slices.ContainsFunc(g.totals, unsteady) {
		return 0
	}
	return left
}

// leastForecasts keeps a run that has just begun from seeming steady.
const leastForecasts = 4

// share also returns how many of the nodes that are left have not been sampled, but only guessed.
// If only a best move is wanted, that is all of the tree's, as any later move may need a second search.
func (g *Gauge) share(p *Plan, nodes uint64) (share, guessed float64) {
	if p.options.LayersOnly {
		return p.layers.share(), math.Inf(1)
	}
	tree, _ := p.Progress()
	treeNodes := float64(nodes - min(g.LayerNodes, nodes))
	if len(p.layers.list) == 0 {
		if p.valueOnly {
			guessed = math.Inf(1)
		}
		return min(tree, mostOverrated*treeNodes/max(p.root.size, 1)), guessed
	}
	// The root is to its game's guess as the last layer is.
	costs := p.layers.costs()
	last := len(costs) - 1
	guess := p.game.(game.Layered).SizeOnLayers(p.root.position()) * costs[last] / p.layers.list[last].Size
	if p.valueOnly {
		guess *= game.ValueOnlyShare
	}
	guessed = (1 - tree) * (1 - tree) * guess
	left := (1-tree)*treeNodes + guessed
	if p.valueOnly {
		guessed = left
	}
	for i, l := range p.layers.list {
		left += costs[i] * float64(len(l.Starts)-l.done)
	}
	return float64(nodes) / (float64(nodes) + left), guessed
}
