package quantum

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const (
	shownWorlds = 8
	// With more than shownPicks moves open, a world's caption leaves its options out.
	shownPicks = 4
)

func (p *position[S]) Board() game.Board {
	q, m := p.game, p.moment()
	var b game.Board
	for i, w := range m.liveFirst() {
		one := q.base.Board(w.state)
		if i == 0 {
			b = game.Board{
				Style: one.Style, Rows: one.Rows, Cols: one.Cols,
				Cells: make([]game.Cell, len(one.Cells)), Wins: slices.Clone(one.Wins),
			}
		}
		b.Wins = slices.DeleteFunc(b.Wins, func(win game.Link) bool { return !slices.Contains(one.Wins, win) })
		for square, cell := range one.Cells {
			tally(&b.Cells[square], cell)
		}
		if i < shownWorlds {
			one.Status = q.caption(m, w)
			b.Worlds = append(b.Worlds, one)
		}
	}
	for _, cell := range b.Cells {
		slices.SortStableFunc(cell.Marks, func(a, b game.Mark) int { return cmp.Compare(b.Worlds, a.Worlds) })
		for i, mark := range cell.Marks {
			if mark.Worlds < len(m.worlds) {
				cell.Marks[i].Style = game.Half
			}
		}
	}
	b.WorldCount, b.Notes, b.Status = len(m.worlds), q.notes(m), p.status(m)
	return b
}

// DrawWorlds draws up to count worlds, after the first skip. Each has its result as
// its Status, and the open options that lead to it as its Notes.
func (p *position[S]) DrawWorlds(skip, count int) (boards []game.Board) {
	q, m := p.game, p.moment()
	worlds := m.liveFirst()[min(skip, len(m.worlds)):]
	for _, w := range worlds[:min(count, len(worlds))] {
		one := q.base.Board(w.state)
		one.Status, one.Notes = q.describe(w.result), q.picks(m, w)
		boards = append(boards, one)
	}
	return boards
}

func (n *node[S]) liveFirst() []world[S] {
	byResult := func(a, b world[S]) int { return cmp.Compare(a.result, b.result) }
	return slices.SortedStableFunc(slices.Values(n.worlds), byResult)
}

// tally counts one world's marks into the square's totals.
func tally(total *game.Cell, one game.Cell) {
	total.Name = one.Name
	for _, mark := range one.Marks {
		i := slices.IndexFunc(total.Marks, func(m game.Mark) bool { return m.Player == mark.Player && m.Text == mark.Text })
		if i < 0 {
			i = len(total.Marks)
			style := cmp.Or(mark.Style, game.Solid)
			total.Marks = append(total.Marks, game.Mark{Player: mark.Player, Text: mark.Text, Style: style})
		}
		total.Marks[i].Worlds++
	}
}

func (q *quantumGame[S]) describe(r Result) string {
	first, second := "won by "+q.about.Players[0], "won by "+q.about.Players[1]
	return [...]string{Unfinished: "in play", FirstWins: first, SecondWins: second, Draw: "drawn"}[r]
}

// caption names a world by its options, and gives its result.
func (q *quantumGame[S]) caption(m *moment[S], w world[S]) string {
	var words []string
	if len(m.openMoves) <= shownPicks {
		words = q.picks(m, w)
	}
	if w.result != Unfinished {
		words = append(words, "("+q.describe(w.result)+")")
	}
	return strings.Join(words, " ")
}

func (q *quantumGame[S]) notes(m *moment[S]) (notes []string) {
	var counts [4]int
	for _, w := range m.worlds {
		counts[w.result]++
	}
	for r := FirstWins; r <= Draw && len(m.worlds) > 1; r++ {
		if counts[r] > 0 {
			notes = append(notes, fmt.Sprintf("Worlds %s: %d of %d.", q.describe(r), counts[r], len(m.worlds)))
		}
	}
	if m.results.common() != Unfinished {
		return notes
	}
	for _, open := range m.openMoves {
		notes = append(notes, fmt.Sprintf("Open to collapse: turn %d by %s, %s or %s.",
			open.turn, q.about.Players[(open.turn-1)%2], q.collapseName(open, 0), q.collapseName(open, 1)))
	}
	return notes
}

func (p *position[S]) status(m *moment[S]) string {
	mover := p.game.about.Players[p.Mover()]
	switch {
	case p.result == FirstWins || p.result == SecondWins:
		return p.game.about.Players[p.result-FirstWins] + " wins in every world"
	case m.results == Draw.set():
		return "A draw in every world"
	case p.result == Draw:
		return mover + " can neither move nor collapse: a draw"
	case p.Kind() == game.End:
		return "Undecided after the last of the turns searched"
	case m.finished == len(m.worlds):
		return fmt.Sprintf("Turn %d: every world is finished, so %s must collapse", p.played()+1, mover)
	default:
		return fmt.Sprintf("Turn %d: %s to move", p.played()+1, mover)
	}
}
