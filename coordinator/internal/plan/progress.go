package plan

import (
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Opening is one class of the root's moves.
type Opening struct {
	Move game.Move
	// Progress estimates the share of its work that is done.
	Progress float64
	// Value is nil until it is solved.
	Value *game.Value
}

// Waiting returns how many tasks are known and not yet issued.
func (p *Plan) Waiting() int { return p.waiting }

// Progress estimates the share of all work that is done, and lists the openings
// in the order of game.Classes. pace is the Size that a slot does in a second.
func (p *Plan) Progress(now time.Duration, pace float64) (float64, []Opening) {
	if p.root.fork == nil {
		return 1, nil
	}
	var share func(*node) float64
	share = func(n *node) float64 {
		switch {
		case n.fork != nil:
			var total, left float64
			for _, c := range n.children {
				total += c.size
			}
			for _, c := range n.open {
				left += c.size * (1 - share(c))
			}
			return max(0, 1-left/total)
		case n.exact != nil:
			return 1
		case n.task != nil && n.task.running:
			// It never seems finished, however long it runs.
			done := (now - n.task.started).Seconds() * pace
			return done / (done + n.size/2)
		}
		return 0
	}
	openings := make([]Opening, len(p.root.children))
	for i, c := range p.root.children {
		openings[i] = Opening{c.move, share(c), c.exact}
	}
	return share(p.root), openings
}

// Size returns the game.Position.Size of an issued task, or 0.
func (p *Plan) Size(id uint64) float64 {
	if t := p.tasks[id]; t != nil {
		return t.node.size
	}
	return 0
}
