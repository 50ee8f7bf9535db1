package tuned

import (
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/expectimax"
)

// maxWalked bounds the results that walk keeps, and one of its steps takes as long as walkWork nodes.
const maxWalked, walkWork = 1 << 14, 1 << 12

// walk takes one step of the general search, whose numbers have any size. It serves where
// the fixed-size ones could overflow, and for the chance that follows a choice of mode.
func (t *thread) walk(p *rules.Position, goal game.Goal, known walked) game.Result {
	t.Work(walkWork)
	general := expectimax.Search{
		Thread: t.Thread, Objective: t.rules.Objective, Memo: known,
		Below: func(next game.Position, goal game.Goal) game.Result {
			return t.solve(next.(*rules.Position), goal, known)
		},
	}
	return general.Step(p, goal)
}

// walked is the expectimax.Memo of one search.
type walked map[string]game.Result

func (w walked) Holds(p game.Position) bool {
	_, found := w.Recall(p)
	return found
}

func (w walked) Recall(p game.Position) (game.Result, bool) {
	r, found := w[p.Key()]
	return r, found
}

func (w walked) Learn(p game.Position, _ []game.Move, proved game.Result) {
	if len(w) >= maxWalked {
		clear(w)
	}
	w[p.Key()] = proved
}
