package words

import (
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
)

// Deed says what a move of p does, for someone who does not read its notation:
// "superposition on 8 and 9", or "pawn e2 to e4 or knight g1 to f3".
func Deed(about game.About, p game.Position, m game.Move) string {
	kind, board := m.Kind, p.Board()
	if at := slices.IndexFunc(about.MoveKinds, func(k game.MoveKind) bool { return k.ID == m.Kind }); at >= 0 {
		kind = strings.ToLower(about.MoveKinds[at].Name)
	}
	if m.Label != "" && (board.WorldCount > 0 || len(m.Squares) == 0) {
		return kind + ": " + m.Label
	}
	var squares []string
	for _, square := range m.Squares {
		squares = append(squares, board.Cells[square].Name)
	}
	switch {
	case len(squares) == 0:
		return kind
	case board.WorldCount == 0:
		return kind + " on " + List(squares, len(squares))
	case look.Of(board).Pieces == nil || len(squares) != 4:
		return kind + " " + strings.ReplaceAll(m.Name, "|", " or ")
	}
	option := func(from int) string {
		return pieceOn(board, m.Squares[from], p.Mover()) + " " + squares[from] + " to " + squares[from+1]
	}
	return option(0) + " or " + option(2)
}

// pieceOn names a player's piece on a square, which may differ between worlds.
func pieceOn(board game.Board, square int, player game.Player) string {
	var names []string
	for _, mark := range board.Cells[square].Marks {
		if mark.Player == player {
			names = append(names, look.Of(board).Pieces[strings.ToLower(mark.Text)])
		}
	}
	return strings.Join(names, "/")
}

// List joins at most that many items with commas and a last "and".
func List(items []string, most int) string {
	if more := len(items) - most; more > 1 {
		items = append(items[:most:most], Whole(more)+" more")
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}
