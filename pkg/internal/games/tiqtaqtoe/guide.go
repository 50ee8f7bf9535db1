package tiqtaqtoe

import (
	"fmt"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// guide is About.Guide. It explains each word that the moves' names and help use.
func (v *variant) guide() []string {
	paragraphs := []string{
		fmt.Sprintf("TiqTaqToe is a kind of tic-tac-toe in which a piece can be on two squares at once, and chance "+
			"settles where it is. X and O take turns on a board of %d×%d squares, X first, and a line of %d in a row "+
			"wins: across, down or diagonally.", v.Rows, v.Cols, v.Line),
		"Squares are numbered from 1, row by row. The game is played with dice: a move puts one die of the mover's on " +
			"each square that it names, and a square with no die is open. When no square is open, the board is observed: " +
			"chance turns it into an ordinary, classical board of marks, on which some squares may be empty again. Only " +
			"then do lines count. If there is none, the marks are locked in place, and a new round starts on the empty " +
			"squares. A full board with no line is a draw.",
		"The result of an observation is written row by row after an @, with a dot for an empty square: in @xxo/xxo/o.. " +
			"the bottom row has an O and two empty squares.",
	}
	if v.Level >= rules.EntangleLevel {
		paragraphs = append(paragraphs, "A die that is alone on its square and not locked is a target for the "+
			"opponent. Entangling a classical piece makes a pair: two squares, of which one will show X and the other O. "+
			"To half-entangle is to make that move against one half of a superposition: it makes a pair only if the "+
			"opponent's piece turns out to be at that half, and otherwise the mover's piece is alone on one of the two "+
			"squares.")
	}
	if v.Level >= rules.CancelLevel {
		odds := "The odds here are those of quantum physics (the setting “odds born”, after Born's rule), " +
			"not the 1 in 36 that players roll with dice."
		if v.Dice {
			odds = "The odds here are those that players roll (the setting “odds dice”), by which it fails 1 time in 36."
		}
		paragraphs = append(paragraphs,
			"Cancelling a classical piece pushes it to the open square, where it is as likely to show either mark. To "+
				"half-cancel is to make that move against one half of a superposition: the piece may be found at its other "+
				"half, or on the open square, where it shows the canceller's mark 2 times in 3, or rarely still on the "+
				"target, where the cancel has failed. "+odds)
	}
	if v.Level >= rules.RotateLevel {
		paragraphs = append(paragraphs, v.observationGuide()...)
	}
	return paragraphs
}

func (v *variant) observationGuide() []string {
	observer := "The observer is the player whose turn is next (the setting “observer next”)."
	if v.LastObserves {
		observer = "The observer is the player who covered the last square (the setting “observer last”)."
	}
	choice := "Having seen the first step, the observer chooses one mode for all items."
	if v.ReadsOneByOne() {
		choice = "The players take turns to read, the observer first: each picks one unread item and its mode, and " +
			"both see the result, written @x or @o. Lines count once every item is read."
	}
	return []string{
		"At this level an observation has two steps. The first finds where the pieces are, but not which marks they " +
			"show. What it finds are items: an item is one piece, or one pair. In found:xpp/.h./oc. the letters x and o " +
			"are ordinary pieces, p is a square of a pair, c is a cancelled piece and h a half-cancelled one.",
		"The second step reads each item in the standard mode or the rotated mode. The rotated mode makes an ordinary " +
			"piece a toss-up, and gives a cancelled piece to its canceller, as it nearly always does a half-cancelled " +
			"one. " +
			choice + " " + observer,
	}
}
