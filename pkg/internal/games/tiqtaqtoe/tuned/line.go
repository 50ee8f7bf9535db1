package tuned

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// A position's other moves are worth sharing out once wideTried of them have not
// been enough, and it has cost lineNodes.
const wideTried, lineNodes = 2, 10_000

// trial is how far tryMoves has got at a frame with deepOpen squares or more.
type trial struct {
	// moves is nil unless one of them is being searched.
	moves []rankedMove
	move  move
	tried int
	// began and moveBegan are the thread's nodes at the start of the frame and of the move.
	began, moveBegan uint64
}

// searchState describes, from within a poll, the search of a position that has the frame root.
func (t *thread) searchState(root *frame, p game.Position) (s game.SearchState) {
	var splittable int // How many steps.
	for f := root; f != nil && f.trial.moves != nil; f = f.next {
		at := &f.trial
		step := game.Step{Move: at.move.String(), Nodes: t.Nodes - at.moveBegan, Tried: at.tried, Moves: len(at.moves)}
		s.Line = append(s.Line, step)
		if splittable == 0 && at.tried >= wideTried && at.tried+1 < len(at.moves) && t.Nodes-at.began >= lineNodes {
			splittable = len(s.Line)
		}
	}
	for i, f := 0, root; i < splittable; i, f = i+1, f.next {
		t.listMoves(f, p, &s.Line[i])
		p = after(p, s.Line[i].Move)
	}
	return s
}

// after takes a move that the search has made itself.
func after(p game.Position, name string) game.Position {
	m, _ := p.Play(name)
	return m.Next
}

// listMoves adds the moves of a frame and its position to their step, with what the memo has on them.
func (t *thread) listMoves(f *frame, p game.Position, step *game.Step) {
	step.Proved = map[string]game.Result{}
	child := new(frame)
	for _, r := range slices.Backward(slices.Sorted(slices.Values(f.trial.moves))) {
		name := r.move().String()
		step.Next = append(step.Next, name)
		if t.play(f, child, r.move()); child.open.Count() >= t.memoOpen {
			key, _ := child.key()
			if e, ok := t.recall(nil, key, 0); ok {
				step.Proved[name] = t.result(child, after(p, name), e.value, e.proof)
			}
		}
	}
}
