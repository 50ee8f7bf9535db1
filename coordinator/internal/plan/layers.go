package plan

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// A solve that rests on layers has them solved first, one after the other, in batches that
// go to any thread that is free. Only then is the root's tree split.

const (
	// batchNodes is about a tenth of a second, so that a batch's messages cost little and a kill loses little.
	batchNodes = 1 << 20
	// maxBatch keeps a result well within a message.
	maxBatch = 256
)

// Batch is the result of a task of starts.
type Batch struct {
	Solved []game.Solved `json:"solved"`
	Nodes  uint64        `json:"nodes"`
}

type layer struct {
	game.Layer
	done int
	// nodes is the cost of those that are done.
	nodes float64
}

// layers is the state of the starts.
type layers struct {
	list []*layer
	// home is each start's layer, and values has those that are known, in a layer or not.
	home   map[string]*layer
	values map[string]game.Value
	// current is the first layer that is not finished, and free has its starts that no task holds.
	current int
	free    []string
}

func newLayers(list []game.Layer) layers {
	l := layers{home: map[string]*layer{}, values: map[string]game.Value{}, current: -1}
	for _, given := range list {
		added := &layer{Layer: given}
		l.list = append(l.list, added)
		for _, start := range given.Starts {
			l.home[start] = added
		}
	}
	return l
}

func (l *layers) pending() bool { return l.current < len(l.list) }

func (l *layers) known(start string) bool {
	_, known := l.values[start]
	return known
}

// takeIn returns the part of a batch that is news.
func (l *layers) takeIn(b Batch) (news Batch, conflict *ConflictError) {
	each := float64(b.Nodes) / float64(len(b.Solved))
	for _, s := range b.Solved {
		if before, known := l.values[s.Start]; known && !before.Equal(s.Value) {
			return news, &ConflictError{Start: s.Start, A: game.Result{Value: before}, B: game.Result{Value: s.Value}}
		} else if known {
			continue
		}
		l.values[s.Start] = s.Value
		news.Solved, news.Nodes = append(news.Solved, s), news.Nodes+uint64(each)
		if home := l.home[s.Start]; home != nil {
			home.done++
			home.nodes += each
		}
	}
	return news, nil
}

// advance goes on to the first layer that is not finished, and reports whether that is another.
func (l *layers) advance() (moved bool) {
	for l.current < 0 || l.pending() && l.list[l.current].done == len(l.list[l.current].Starts) {
		l.current++
		moved = true
	}
	if moved && l.pending() {
		// In a random order, those that are done are a fair sample of the rest.
		l.free = slices.DeleteFunc(slices.Clone(l.list[l.current].Starts), l.known)
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(l.free), func(i, j int) { l.free[i], l.free[j] = l.free[j], l.free[i] })
	}
	return moved
}

// costs returns the nodes of one start of each layer. A layer's Size is corrected by its
// own results, and until it has some by those of the layer before.
func (l *layers) costs() []float64 {
	costs, correction := make([]float64, len(l.list)), 1.0
	for i, at := range l.list {
		costs[i] = (at.nodes + correction*at.Size) / float64(at.done+1)
		correction = costs[i] / at.Size
	}
	return costs
}

// share is that of the starts which are done.
func (l *layers) share() float64 {
	done := 0
	for _, at := range l.list {
		done += at.done
	}
	return float64(done) / float64(max(len(l.home), 1))
}

// serveLayers gives every thread a batch, and a second that waits.
func (p *Plan) serveLayers(workers []*worker) {
	threads := 0
	for _, w := range workers {
		threads += w.Threads
	}
	cost := p.layers.costs()[p.layers.current]
	fill := func(ahead int) {
		for _, w := range workers {
			for len(p.layers.free) > 0 && w.hasRoom(ahead) {
				// Batches shrink towards the end of a layer, which waits for the last of them.
				size := min(int(batchNodes/cost), len(p.layers.free)/(2*threads), maxBatch)
				p.issueBatch(max(size, 1), w)
			}
		}
	}
	fill(0)
	for idleThreads(workers) > 0 && p.reclaim() {
		slices.SortStableFunc(workers, keenerFirst)
		fill(0)
	}
	fill(1)
}

func (p *Plan) issueBatch(size int, w *worker) {
	l := &p.layers
	rest := len(l.free) - size
	starts := slices.DeleteFunc(slices.Clone(l.free[rest:]), l.known)
	l.free = l.free[:rest]
	if len(starts) > 0 {
		p.give(&task{Task: Task{Starts: starts, Layer: l.current}, chanceOfUse: 1}, w)
	}
}

// FinishBatch is Finish for a task of starts.
func (p *Plan) FinishBatch(id uint64, now, took time.Duration, b Batch) bool {
	b.Solved = slices.DeleteFunc(slices.Clone(b.Solved), func(s game.Solved) bool { return p.layers.home[s.Start] == nil })
	news, conflict := p.layers.takeIn(b)
	if conflict != nil && p.err == nil {
		p.err = conflict
	}
	p.retire(id, now, took)
	if len(news.Solved) > 0 {
		p.step.Batches = append(p.step.Batches, news)
	}
	if p.layers.advance() {
		// A late result has made them needless.
		for _, t := range slices.Clone(p.issued) {
			p.cancel(t)
		}
	}
	return len(news.Solved) > 0
}

// LayerProgress is how far a layer has got.
type LayerProgress struct {
	Name         string
	Starts, Done int
}

// Layers describes those on which the solve rests.
func (p *Plan) Layers() (all []LayerProgress) {
	for _, l := range p.layers.list {
		all = append(all, LayerProgress{l.Name, len(l.Starts), l.done})
	}
	return all
}
