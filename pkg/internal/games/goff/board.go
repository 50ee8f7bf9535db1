package goff

import (
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/grid"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
)

var boardStyle = look.Define("goff", look.Look{
	Grid: look.Tiles, Marks: look.Numbered, CellWidth: 11,
	Idea: "Tic-tac-toe in which every move marks two squares. " +
		"When the marks form a cycle they collapse, each to one square, and only those make lines.",
	Key: []look.Sample{
		{Style: game.Half, Text: "x5", Meaning: "A small mark: move 5 is here, or at the other end of its line"},
		{Style: game.Cycle, Text: "x5", Meaning: "A small mark on a cycle, which must now collapse"},
		{Style: game.Solid, Text: "X5", Meaning: "A classical mark: only these make lines"},
	},
})

var endings = [...]string{
	oWins:            "O wins, 1 : 0",
	oWinsNarrowly:    "Both have a line and O's is the earlier: O wins, 1 : 1/2",
	drawn:            "A draw",
	xWinsNarrowly:    "Both have a line and X's is the earlier: X wins, 1 : 1/2",
	xWins:            "X wins, 1 : 0",
	xWinsTwiceInTurn: "X wins with two lines, of which the later earns 1/2, 3/2 : 0",
	xWinsTwiceAtOnce: "X wins with two lines that move 9 completes, 2 : 0",
}

func (p *position) Board() game.Board {
	b := game.Board{Style: boardStyle, Rows: 3, Cols: 3, Cells: make([]game.Cell, squares), Status: p.status()}
	for square, number := range p.numbers {
		b.Cells[square].Name = squareName(uint8(square))
		if number != 0 {
			b.Cells[square].Marks = []game.Mark{
				{Player: game.Player((number - 1) % 2), Text: markName(int(number)), Style: game.Solid},
			}
		}
	}
	for player, lane := range [...]int{xLane, oLane} {
		b.Wins = append(b.Wins, grid.Wins(game.Player(player), grid.Squares(p.state.classical.lane(lane)), lines)...)
	}
	var cycle []string
	onCycle := p.cycleSquares()
	for i, e := range p.edges() {
		if p.numbers[e.a] != 0 {
			continue
		}
		mark := game.Mark{Player: game.Player(i % 2), Text: strings.ToLower(markName(i + 1)), Style: game.Half}
		if onCycle>>e.a&(onCycle>>e.b)&1 != 0 {
			mark.Style = game.Cycle
			cycle = append(cycle, mark.Text+" on "+e.String())
		}
		b.Cells[e.a].Marks = append(b.Cells[e.a].Marks, mark)
		b.Cells[e.b].Marks = append(b.Cells[e.b].Marks, mark)
		b.Links = append(b.Links, game.Link{From: int(e.a), To: int(e.b), Player: mark.Player, Style: mark.Style})
	}
	if len(cycle) > 0 {
		b.Notes = []string{"The cycle: " + strings.Join(cycle, ", ") + "."}
	}
	b.Notes = append(b.Notes, p.lineNotes()...)
	return b
}

// lineNotes say who has a line, and since which move, as that decides between two.
func (p *position) lineNotes() (notes []string) {
	for player, lane := range [...]int{xLane, oLane} {
		var names []string
		last := uint8(0)
		for square := range uint8(squares) {
			if inLines[p.state.classical.lane(lane)]>>square&1 != 0 {
				names = append(names, squareName(square))
				last = max(last, p.numbers[square])
			}
		}
		if len(names) == 3 {
			notes = append(notes, fmt.Sprintf("%s has the line %s, whose last mark is %s.",
				players[player], strings.Join(names, "-"), markName(int(last))))
		}
	}
	return notes
}

// cycleSquares are those whose marks depend on the choice of collapse.
func (p *position) cycleSquares() (set uint16) {
	if p.cycle == nil {
		return 0
	}
	one, other := p.collapse(p.cycle.a).Next.(*position), p.collapse(p.cycle.b).Next.(*position)
	for square := range squares {
		if one.numbers[square] != other.numbers[square] {
			set |= 1 << square
		}
	}
	return set
}

func (p *position) status() string {
	mover, played := players[p.Mover()], len(p.edges())
	if r, over := p.state.classical.judge(p.bothDraw); over {
		return endings[r]
	}
	if p.cycle != nil {
		return fmt.Sprintf("%s chooses where %s becomes classical: square %s or %s",
			mover, strings.ToLower(markName(played)), squareName(p.cycle.a), squareName(p.cycle.b))
	}
	return fmt.Sprintf("%s to play move %d", mover, played+1)
}
