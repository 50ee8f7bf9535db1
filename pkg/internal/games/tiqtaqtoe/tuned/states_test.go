package tuned

import (
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search"
)

// Too few states would mean that keys collide, and too many that symmetry is lost.
func TestLevel2HasTheKnownNumberOfStates(t *testing.T) {
	r := rules.New(rules.Options{Level: 2, Rows: 3, Cols: 3, Line: 3, Objective: rules.Win})
	th, seen, started := newSolver(t, r).thread(new(search.Thread)), map[rules.Code]bool{}, map[int32]bool{}
	var visit func(f *frame)
	visit = func(f *frame) {
		key, _ := f.key()
		if seen[key] {
			return
		}
		seen[key] = true
		open, next := f.open, f.child()
		for _, ranked := range th.generate(f, noMove) {
			m := ranked.move()
			f.open = ^rules.Squares(0) // Keeps the codes up to the last move.
			th.play(f, next, m)
			next.open = open &^ (m.a().Set() | m.b().Set())
			next.worlds.follow(&f.worlds, m, f.turn)
			visit(next)
		}
		if open != 0 {
			return
		}
		for _, w := range f.worlds.list {
			index := f.worlds.shared.index + w.index + th.coinTurn(f.turn)
			if marks, _ := th.coinBoard(index); !started[index] && r.Judge(marks) == rules.PlayOn {
				started[index] = true
				th.startRound(next, marks, f.turn)
				visit(next)
			}
		}
	}
	visit(th.load(r.Start()))
	if len(seen) != 545_827 {
		t.Errorf("%d states up to symmetry, want 545,827", len(seen))
	}
}
