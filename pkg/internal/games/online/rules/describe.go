package rules

import (
	"fmt"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/grid"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

var verdictWords = [...]string{
	XWins: "X wins", OWins: "O wins", Tied: "a tie of lines, which counts as a draw", Drawn: "a draw",
}

// inWords lists the squares, as in "1, 2 and 5".
func inWords(set Squares) string {
	var names []string
	for s := range set.Each() {
		names = append(names, s.String())
	}
	return words.List(names, len(names))
}

// label tells all eleven openings apart.
func (m Move) label() string {
	switch m.Kind {
	case Classical, Measure:
		return KindIDs[m.Kind] + " " + grid.Usual.Place(m.A)
	case Entangle:
		return "entangle " + grid.Usual.Place(m.A) + " with " + grid.Usual.Place(m.B)
	default:
		return grid.Usual.Pair(m.A, m.B)
	}
}

func (p *Position) status() string {
	switch verdict := p.Measured.Verdict(); {
	case p.Due != 0 && p.Empty() == 0:
		return "No square is empty, so the board is measured"
	case p.Due != 0:
		return "Chance measures " + inWords(p.Due)
	case verdict == PlayOn:
		return PlayerNames[p.Turn] + " to move"
	case verdict == XWins || verdict == OWins:
		return verdictWords[verdict]
	default:
		return "The game ends in " + verdictWords[verdict]
	}
}

var boardStyle = look.Define("online", look.Look{
	Grid: look.Tiles, Marks: look.Dice, CellWidth: 7,
	Idea: "The edition of Evert van Nieuwenburg's TiqTaqToe that is played on the web, whose rules differ from the " +
		"dice game's. A mark can be on two squares until it is measured, and only measured marks make a line.",
	Key: []look.Sample{
		{Style: game.Solid, Text: "X", Meaning: "Certain, but not measured: it counts for no line yet"},
		{Style: game.Half, Text: "X", Meaning: "Split: here, or at the other end of its dashed line"},
		{Style: game.Entangled, Text: "X", Meaning: "Entangled: it may have swapped along the wavy line"},
		{Style: game.Locked, Text: "X", Meaning: "Measured: it stays, and counts for lines"},
	},
})

// Board is as game.Position describes.
func (p *Position) Board() game.Board {
	b := game.Board{Style: boardStyle, Rows: 3, Cols: 3, Status: p.status()}
	for s := range All.Each() {
		b.Cells = append(b.Cells, game.Cell{Name: s.String()})
	}
	mark := func(set Squares, player game.Player, style game.MarkStyle) {
		for s := range set.Each() {
			b.Cells[s].Marks = append(b.Cells[s].Marks, game.Mark{Player: player, Text: PlayerNames[player], Style: style})
		}
	}
	link := func(two Squares, player game.Player, style game.MarkStyle) {
		b.Links = append(b.Links, game.Link{
			From: int(two.First()), To: int((two & (two - 1)).First()), Player: player, Style: style,
		})
	}
	for player, set := range p.Measured {
		mark(set, game.Player(player), game.Locked)
		if p.Kind() == game.End {
			b.Wins = append(b.Wins, grid.Wins(game.Player(player), set, Lines[:])...)
		}
	}
	for piece := range p.rules.Pieces(&p.State, p.Live) {
		rival := piece.Owner.Other()
		if piece.Split() {
			mark(piece.Targets, piece.Owner, game.Half)
			link(piece.Squares&^p.laid[rival], piece.Owner, game.Half)
		} else {
			mark(piece.Targets, piece.Owner, game.Solid)
		}
		for _, end := range piece.Ends {
			if end.Count() == 2 {
				mark(end, X, game.Entangled)
				mark(end, O, game.Entangled)
				link(end, rival, game.Entangled)
			}
		}
		if left := p.lifeLeft(piece); len(piece.Branches) > 1 || left != "" {
			b.Notes = append(b.Notes, p.pieceName(piece)+left)
		}
	}
	return b
}

func (p *Position) pieceName(piece *Piece) string {
	owner, rival := PlayerNames[piece.Owner], piece.Owner.Other()
	switch {
	case len(piece.Branches) == 1:
		return fmt.Sprintf("%s on %s", owner, inWords(piece.Squares))
	case !piece.Split():
		return inWords(piece.Squares) + " are entangled: one X and one O"
	}
	name := fmt.Sprintf("%s is split over %s", owner, inWords(piece.Squares&^p.laid[rival]))
	for _, end := range piece.Ends {
		if end.Count() == 2 {
			name += fmt.Sprintf("; %s entangled %s with %s",
				PlayerNames[rival], inWords(end&^p.laid[rival]), inWords(end&p.laid[rival]))
		}
	}
	return name
}

// lifeLeft says when decoherence measures a piece, if no move touches it before.
func (p *Position) lifeLeft(piece *Piece) string {
	if p.rules.Decoherence == 0 || piece.Squares&p.Due != 0 || p.Kind() == game.End {
		return ""
	}
	left := p.rules.Decoherence
	if piece.Squares&p.Aged[1] != 0 {
		left -= 2
	} else if piece.Squares&p.Aged[0] != 0 {
		left--
	}
	if left == 1 {
		return " (decoheres after the next move)"
	}
	return fmt.Sprintf(" (decoheres after %d more moves)", left)
}
