package rules

import (
	"fmt"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/grid"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
)

func (r *Rules) shape() grid.Shape { return grid.Shape{Rows: r.Rows, Cols: r.Cols} }

// placeLabel names a classical move or a superposition.
func (r *Rules) placeLabel(a, b Square) string {
	if a == b {
		return "classical " + r.shape().Place(a)
	}
	return r.shape().Pair(a, b)
}

func (p *Position) status() string {
	switch mover := PlayerNames[p.Mover()]; {
	case p.Stage == Moving:
		return mover + " to move"
	case p.Stage == Over:
		return [...]string{XWins: "X wins", OWins: "O wins", Drawn: "The game is drawn"}[p.verdict()]
	case p.Stage == Observing && p.rules.Level < RotateLevel:
		return "No square is open, so the board is observed"
	case p.Stage == Observing:
		return "No square is open, so the pieces are located"
	case p.Stage == Choosing && p.rules.ReadsOneByOne():
		return mover + " chooses an unread item and its mode"
	case p.Stage == Choosing && p.rules.ChoosesBefore:
		return mover + " chooses one mode, before the pieces are located"
	case p.Stage == Choosing:
		return mover + " chooses one mode for all items"
	case p.rules.ReadsOneByOne():
		return fmt.Sprintf("Square %v is read in the %v mode", p.Items[p.chosen].At, p.mode)
	default:
		return fmt.Sprintf("All items are read in the %v mode", p.mode)
	}
}

var boardStyle = look.Define("dice", look.Look{
	Grid: look.Tiles, Marks: look.Dice, CellWidth: 7,
	Idea: "Tic-tac-toe in which a piece can be on two squares at once. " +
		"Once every square is covered, chance settles where each piece is, and only then does a line win.",
	Key: []look.Sample{
		{Style: game.Solid, Text: "X", Meaning: "Classical: it is on this square"},
		{Style: game.Half, Text: "X", Meaning: "In superposition: here, or at the other end of its dashed line"},
		{Style: game.Entangled, Text: "X", Meaning: "Entangled: it may have swapped along the wavy line"},
		{Style: game.Cancelled, Text: "X", Meaning: "Part of a cancelling move, along the dotted line"},
		{Style: game.Locked, Text: "X", Meaning: "Locked by an observation"},
	},
})

// sketch builds a game.Board.
type sketch struct{ game.Board }

func (k *sketch) mark(s Square, player game.Player, style game.MarkStyle) {
	k.Cells[s].Marks = append(k.Cells[s].Marks, game.Mark{Player: player, Text: PlayerNames[player], Style: style})
}

func (k *sketch) link(a, b Square, player game.Player, style game.MarkStyle) {
	k.Links = append(k.Links, game.Link{From: int(a), To: int(b), Player: player, Style: style})
}

// Board is as game.Position describes.
func (p *Position) Board() game.Board {
	k := sketch{game.Board{Style: boardStyle, Rows: p.rules.Rows, Cols: p.rules.Cols, Status: p.status()}}
	k.Cells = make([]game.Cell, p.rules.All.Count())
	for s := range p.rules.All.Each() {
		k.Cells[s].Name = s.String()
	}
	for player, set := range p.Known {
		for s := range set.Each() {
			k.mark(s, game.Player(player), game.Locked)
		}
		if p.Stage == Over {
			k.Wins = append(k.Wins, grid.Wins(game.Player(player), set, p.rules.Lines)...)
		}
	}
	for _, piece := range p.Pieces {
		k.piece(piece)
	}
	for _, it := range p.Items {
		k.item(it)
	}
	return k.Board
}

// piece shows the dice as they lie on the table.
func (k *sketch) piece(p Piece) {
	rival, style := p.Owner.Other(), game.Solid
	if p.Split {
		style = game.Half
		k.link(p.Half[0].At, p.Half[1].At, p.Owner, game.Half)
		k.Notes = append(k.Notes, superpositionText(p))
	}
	for _, h := range p.halves() {
		k.mark(h.At, p.Owner, style)
		if h.Touch == Untouched {
			continue
		}
		touch := game.Entangled
		if h.Touch == Cancelled {
			touch = game.Cancelled
		}
		k.mark(h.At, rival, touch)
		k.mark(h.With, rival, touch)
		k.link(h.At, h.With, rival, touch)
		k.Notes = append(k.Notes, touchText(p, h))
	}
}

func (k *sketch) item(it Item) {
	switch it.Kind {
	case Definite:
		k.mark(it.At, it.Likely, game.Solid)
	case Pair:
		for s := range it.Squares().Each() {
			k.mark(s, X, game.Entangled)
			k.mark(s, O, game.Entangled)
		}
		k.link(it.At, it.Other, X, game.Entangled)
	case FullyCancelled:
		k.mark(it.At, it.Likely, game.Cancelled)
	case HalfCancelled:
		k.mark(it.At, it.Likely.Other(), game.Half)
		k.mark(it.At, it.Likely, game.Cancelled)
	}
	if it.Kind != Definite {
		k.Notes = append(k.Notes, itemName(it))
	}
}
