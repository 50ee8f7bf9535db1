package rules

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// finding is one result of step 1.
type finding struct {
	items  []Item
	chance exact.Number
}

// findings lists the results that step 1 can have, or the one that it has had.
func (p *Position) findings() []finding {
	if len(p.Pieces) == 0 {
		return []finding{{p.Items, certain}}
	}
	all := []finding{{chance: certain}}
	for _, piece := range p.Pieces {
		places := p.rules.Places(piece)
		more := make([]finding, 0, len(places)*len(all))
		for _, place := range places {
			chance := place.Chance()
			for _, f := range all {
				more = append(more, finding{slices.Concat(f.items, place.Items), f.chance.Mul(chance)})
			}
		}
		all = more
	}
	for _, f := range all {
		slices.SortFunc(f.items, func(a, b Item) int { return cmp.Compare(a.At, b.At) })
	}
	return all
}

// observations lists the outcomes of the stage Observing.
func (p *Position) observations() (moves []game.Move) {
	if p.rules.Level < RotateLevel {
		return p.results(p.findings(), Standard)
	}
	for _, f := range p.findings() {
		moves = append(moves, game.Move{
			Name: foundPrefix + p.rules.boardText(p.Known, f.items), Kind: KindLocate, Chance: f.chance,
			Next: &Position{
				rules: p.rules, Stage: Choosing, Turn: p.Turn, Known: p.Known, Items: f.items, Reader: p.rules.Observer(p.Turn),
			},
		})
	}
	return moves
}

// results lists the boards that reading every item in one mode can give.
func (p *Position) results(findings []finding, mode Mode) []game.Move {
	index, moves := make(map[Marks]int, 2*len(findings)), make([]game.Move, 0, 2*len(findings))
	for _, f := range findings {
		for board, chance := range p.rules.shown(p.Known, f, mode) {
			if _, seen := index[board]; !seen {
				index[board] = len(moves)
				moves = append(moves, p.result(board))
			}
			move := &moves[index[board]]
			move.Chance = move.Chance.Add(chance)
		}
	}
	return moves
}

// shown yields each way in which a finding's items add their marks to a board, with its chance.
func (r *Rules) shown(known Marks, f finding, mode Mode) iter.Seq2[Marks, exact.Number] {
	return func(yield func(Marks, exact.Number) bool) {
		var read func(board Marks, items []Item, chance exact.Number) bool
		read = func(board Marks, items []Item, chance exact.Number) bool {
			if len(items) == 0 {
				return yield(board, chance)
			}
			for _, mark := range [...]game.Player{X, O} {
				shown := r.chanceOf(items[0], mode, mark)
				if !shown.IsZero() && !read(board.With(items[0].Showing(mark)), items[1:], chance.Mul(shown)) {
					return false
				}
			}
			return true
		}
		read(known, f.items, f.chance)
	}
}

// result ends the observation with that board.
func (p *Position) result(board Marks) game.Move {
	return game.Move{
		Name: resultPrefix + p.rules.boardText(board, nil), Label: verdictWords[p.rules.Judge(board)],
		Kind: KindOutcome, Next: p.rules.observed(board, p.Turn),
	}
}

var verdictWords = [...]string{PlayOn: "play goes on", XWins: "X wins", OWins: "O wins", Drawn: "a draw"}

// choices lists the moves of the stage Choosing.
func (p *Position) choices() (moves []game.Move) {
	for _, mode := range Modes {
		if !p.rules.ReadsOneByOne() {
			moves = append(moves, p.choose(mode, 0))
			continue
		}
		for i := range p.Items {
			moves = append(moves, p.choose(mode, i))
		}
	}
	return moves
}

func (p *Position) choose(mode Mode, item int) game.Move {
	next := *p
	next.Stage, next.mode, next.chosen = Reading, mode, item
	move := game.Move{
		Name: mode.String(), Label: fmt.Sprintf("read everything in the %v mode", mode), Kind: mode.String(), Next: &next,
	}
	if p.rules.ReadsOneByOne() {
		at := p.Items[item].At
		move.Name, move.Squares = fmt.Sprintf("%v:%v", mode, at), []int{int(at)}
		if it := p.Items[item]; it.Kind == Pair {
			move.Squares = append(move.Squares, int(it.Other))
		}
		move.Label = fmt.Sprintf("read square %v in the %v mode", at, mode)
	}
	return move
}

// readings lists the outcomes of the stage Reading.
func (p *Position) readings() (moves []game.Move) {
	if !p.rules.ReadsOneByOne() {
		return p.results(p.findings(), p.mode)
	}
	it, rest := p.Items[p.chosen], slices.Concat(p.Items[:p.chosen], p.Items[p.chosen+1:])
	for _, mark := range [...]game.Player{X, O} {
		chance := p.rules.chanceOf(it, p.mode, mark)
		if chance.IsZero() {
			continue
		}
		known := p.Known.With(it.Showing(mark))
		next := &Position{
			rules: p.rules, Stage: Choosing, Turn: p.Turn, Known: known, Items: rest, Reader: p.rules.NextReader(p.Reader),
		}
		if len(rest) == 0 {
			next = p.rules.observed(known, p.Turn)
		}
		moves = append(moves, game.Move{
			Name:  resultPrefix + strings.ToLower(PlayerNames[mark]),
			Label: fmt.Sprintf("square %v shows %s", it.At, PlayerNames[mark]),
			Kind:  KindOutcome, Chance: chance, Next: next,
		})
	}
	return moves
}

// canEndIn reports whether some choices and chances end this observation with that board.
func (p *Position) canEndIn(board Marks) bool {
	return slices.ContainsFunc(p.findings(), func(f finding) bool {
		shown, readable := p.Known, [2]bool{true, p.rules.Level >= RotateLevel}
		for i, it := range f.items {
			mark := X
			if board[O].Has(it.At) {
				mark = O
			}
			shown = shown.With(it.Showing(mark))
			settled := p.Stage == Reading && (i == p.chosen || !p.rules.ReadsOneByOne())
			for _, mode := range Modes {
				readable[mode] = readable[mode] && (!settled || mode == p.mode) && !p.rules.chanceOf(it, mode, mark).IsZero()
			}
			if p.rules.ReadsOneByOne() && (readable[Standard] || readable[Rotated]) {
				readable = [2]bool{true, true}
			}
		}
		return shown == board && (readable[Standard] || readable[Rotated])
	})
}
