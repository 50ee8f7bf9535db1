package tuned

import (
	"context"
	"fmt"
	"iter"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
)

// A layer is the round starts with one number of open squares.

// Layers is as game.Layered describes.
func Layers(ctx context.Context, r *rules.Rules, p *rules.Position) ([]game.Layer, error) {
	var layers []game.Layer
	twin, seen := prospector{of: r}, map[string]bool{}
	for open, movers := range p.LaterRounds() {
		layer := game.Layer{Name: fmt.Sprintf("%d open squares", open), Size: r.RoundSizeOnLayers(float64(open))}
		if open == 1 {
			layer.Name = "1 open square"
		}
		for empty := range subsets(r.All&^p.Known.Taken(), open) {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if p.Known.Taken() == 0 && leastImage(r.Symmetries, rules.Marks{rules.O: empty}) != uint32(empty) {
				continue
			}
			for at := range startsAround(r, p, empty, movers) {
				at = twin.asSearched(at)
				if key := twin.keyOf(at); !hopeless(key) && !seen[string(key)] {
					seen[string(key)] = true
					layer.Starts = append(layer.Starts, r.StartName(at.marks, at.turn))
				}
			}
		}
		if len(layer.Starts) > 0 {
			layers = append(layers, layer)
		}
	}
	return layers, nil
}

// Starts is as game.Layered describes.
func Starts(r *rules.Rules, p *rules.Position) iter.Seq[string] {
	return func(yield func(string) bool) {
		for open, movers := range p.LaterRounds() {
			for empty := range subsets(r.All&^p.Known.Taken(), open) {
				for at := range startsAround(r, p, empty, movers) {
					if !yield(r.StartName(at.marks, at.turn)) {
						return
					}
				}
			}
		}
	}
}

// subsets yields those of one size.
func subsets(of rules.Squares, size int) iter.Seq[rules.Squares] {
	return func(yield func(rules.Squares) bool) {
		for set := of; set != 0; set = (set - 1) & of {
			if set.Count() == size && !yield(set) {
				return
			}
		}
	}
}

// startsAround yields the ways to fill the squares of p's round that are not to be empty, such that play goes on.
func startsAround(r *rules.Rules, p *rules.Position, empty rules.Squares, movers [2]bool) iter.Seq[start] {
	locked, ownLead := p.Known, p.Lead()
	filled := r.All &^ locked.Taken() &^ empty
	return func(yield func(start) bool) {
		for x, more := filled, true; more; x, more = (x-1)&filled, x != 0 {
			marks := locked.With(rules.Marks{x, filled &^ x})
			for turn := range game.Player(2) {
				// Until pieces can be cancelled, every move adds a mark.
				possible := movers[turn] && (r.Level >= rules.CancelLevel || marks.Lead(turn) == ownLead)
				if possible && r.Judge(marks) == rules.PlayOn && !yield(start{marks, turn}) {
					return
				}
			}
		}
	}
}

// readStart also returns 1 in the start's scale.
func (s *tables) readStart(name string) (start, number, error) {
	marks, turn, err := s.rules.ReadStart(name)
	if at := (start{marks, turn}); err == nil && s.isLaterStart(at) {
		one, _ := s.certaintyOf((s.rules.All &^ marks.Taken()).Count())
		return at, one, nil
	}
	return start{}, number{}, fmt.Errorf("%.64q does not start a later round", name)
}

// SolveStart is as game.LayerSolver describes.
func (s *Solver) SolveStart(ctx context.Context, name string) (game.Result, error) {
	at, one, err := s.shared.readStart(name)
	if err != nil {
		return game.Result{}, err
	}
	return s.Run(ctx, nil, func(base *search.Thread) game.Result {
		t := s.thread(base)
		t.solvingLayer = true
		defer func() { t.solvingLayer = false }()
		v, _ := t.solveTwin(&t.bottom, at)
		return game.Result{Value: t.toGame(v, t.toExact(one))}
	})
}

// Learn is as game.LayerSolver describes.
func (s *Solver) Learn(name string, worth game.Value) error {
	at, one, err := s.shared.readStart(name)
	if err != nil {
		return err
	}
	v, whole := s.shared.fromGame(&worth, one, rules.X)
	if !whole {
		return fmt.Errorf("the round %q cannot be worth %v", name, worth)
	}
	return s.learn(at, v)
}
