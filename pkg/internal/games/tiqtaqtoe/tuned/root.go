package tuned

import (
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// solve takes a position into the search's own terms, and its result out again.
func (t *thread) solve(p *rules.Position, goal game.Goal, known walked) game.Result {
	switch p.Stage {
	case rules.Over:
		t.Visit()
		return game.Result{Value: p.Outcome()}
	case rules.Moving, rules.Observing:
		if _, fits := t.certaintyOf((t.rules.All &^ p.Known.Taken()).Count()); fits {
			return t.solveRound(p, goal)
		}
	case rules.Choosing:
		if len(p.Items) == 0 {
			break // The pieces are yet to be located.
		}
		if v, ok := t.solveChoice(p); ok {
			return game.Result{Value: v}
		}
	case rules.Reading:
	}
	return t.walk(p, goal, known)
}

func (t *thread) solveRound(p *rules.Position, goal game.Goal) game.Result {
	f := t.load(p)
	if t.Nodes == 0 { // Otherwise this is below a step of walk.
		t.SearchState = func() game.SearchState { return t.searchState(f, p) }
	}
	for above := f; above != nil; above = above.next {
		above.trial = trial{} // A search that was stopped has left its own.
	}
	one, enough := f.round.one, f.round.victory
	for player := range enough {
		seer := game.Player(player)
		if v, ok := t.fromGame(goal.Enough[seer], one, seer); ok {
			enough[seer] = t.lesser(enough[seer], v)
		}
		if v, ok := t.fromGame(goal.Above[seer], one, seer); ok {
			v.second.a++
			enough[seer] = t.lesser(enough[seer], v)
		}
	}
	v, proved := t.search(nil, f, enough[p.Turn], enough[p.Turn.Other()])
	return t.result(f, p, v, t.tightened(f, v, proved))
}

// via returns game.Result's Via if the memo has a move that is worth naming.
func (t *thread) via(f *frame, p game.Position) string {
	if f.open.Count() < deepOpen {
		return ""
	}
	key, view := f.key()
	e, found := t.recall(nil, key, 0)
	if !found || e.proof == waiterFloor || e.best.touch() == noMove.touch() {
		return ""
	}
	best, err := p.Play(e.best.through(&t.inverses[view]).String())
	if err != nil {
		return "" // An entry from a Store may hold any move.
	}
	return best.Next.Key()
}

// result converts what is proved of a frame, whose position is p.
func (t *thread) result(f *frame, p game.Position, v value, proved proof) game.Result {
	result := game.Result{Value: t.toGame(t.seenBy(f.turn, v), t.toExact(f.round.one)), Via: t.via(f, p)}
	switch proved {
	case moverFloor:
		result.Floor, result.For = true, f.turn
	case waiterFloor:
		result.Floor, result.For = true, f.turn.Other()
	case exactly:
	}
	return result
}

// solveChoice fails if the position's scale could overflow.
func (t *thread) solveChoice(p *rules.Position) (game.Value, bool) {
	f := &t.bottom
	t.startRound(f, p.Known, p.Turn)
	key, denominator := keyFlags(p.Turn, p.Reader), exact.Int(1)
	f.items, f.empty = f.items[:0], f.round.size
	for _, onBoard := range p.Items {
		it := t.catalogue.items[onBoard.Through(&f.round.room.numbers)]
		f.items, key = append(f.items, it), key+it.code
		f.empty -= onBoard.Squares().Count()
		denominator = denominator.Mul(exact.Int(it.denominator))
	}
	next, fits := t.certaintyOf(f.empty)
	one := denominator.Mul(t.toExact(next))
	if _, ok := t.fromExact(one); !ok || !fits {
		return game.Value{}, false
	}
	t.Visit()
	e, found := t.recallReading(f, key)
	if !found {
		e.value = t.read(f, key)
	}
	return t.toGame(e.value, one), true
}

// toGame converts a value as X sees it, in a scale where one is certainty.
func (g algebra) toGame(v value, one exact.Number) game.Value {
	win, loss := g.chances(v)
	return game.Value{Win: g.toExact(win).Div(one), Loss: g.toExact(loss).Div(one)}
}

// fromGame converts a goal to a player's view. It fails if the scale cannot hold
// it; the search then finds the exact value, which meets any goal.
func (g algebra) fromGame(goal *game.Value, one number, seer game.Player) (value, bool) {
	if goal == nil {
		return value{}, false
	}
	win, winOK := g.probability(goal.Win, one)
	loss, lossOK := g.probability(goal.Loss, one)
	return g.seenBy(seer, g.seenByX(win, loss)), winOK && lossOK
}
