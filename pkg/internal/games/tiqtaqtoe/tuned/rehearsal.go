package tuned

import (
	"math"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// Rehearse is as game.LayerSolver describes. No search may have run.
func (s *Solver) Rehearse() { s.shared.rehearsing = true }

// madeUpSteps is how finely a made-up chance is given.
const madeUpSteps = 64

// makeUp returns the ID of a value that is not a start's own, but rises and falls with its lines as that does.
func (t *thread) makeUp(at start, empty int) twinID {
	t.listLacks(at.marks)
	noLine := [2]float64{1, 1}
	for _, l := range t.lacks {
		perSquare := 0.36
		if l.player == at.turn {
			perSquare = 0.44
		}
		noLine[l.player] *= 1 - math.Pow(perSquare, float64(l.squares.Count()))
	}
	onlyLine := func(p game.Player) byte { return byte(madeUpSteps * (1 - noLine[p]) * (1 + noLine[p^1]) / 2) }
	win, loss := onlyLine(rules.X), onlyLine(rules.O)
	key := []byte{math.MaxUint8, byte(empty), win, loss}
	if id := t.twins.find(key); id != 0 {
		return id
	}
	step := t.float(t.scales.one(empty)) / madeUpSteps
	won, lost := t.fromFloat(math.Floor(step*float64(win))), t.fromFloat(math.Floor(step*float64(loss)))
	return t.twins.add(string(key), t.seenByX(won, lost))
}
