package tiqtaqtoe

import (
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// publishedOpenings are the names in "Level 2 TiqTaqToe: Solved".
var publishedOpenings = []game.Group{
	{Name: "Classical corner", Moves: []string{"1"}},
	{Name: "Classical edge", Moves: []string{"2"}},
	{Name: "Classical centre", Moves: []string{"5"}},
	{Name: "Edge + Edge", Moves: []string{"2-4", "2-8"}},
	{Name: "Corner + Corner", Moves: []string{"1-3", "1-9"}},
	{Name: "Corner + Edge", Moves: []string{"1-2", "1-6"}},
	{Name: "Centre + Corner", Moves: []string{"1-5"}},
	{Name: "Centre + Edge", Moves: []string{"2-5"}},
}

func (v *variant) About() game.About {
	about := game.About{
		Title:   fmt.Sprintf("TiqTaqToe Level %d, %d×%d", v.Level, v.Rows, v.Cols),
		Players: rules.PlayerNames,
		Rules: map[string]any{
			"level": v.Level, "board": fmt.Sprintf("%dx%d", v.Rows, v.Cols), "line": v.Line, "objective": string(v.Objective),
		},
		RulesVersion: rules.Version,
		Objective:    v.Sentence(rules.PlayerNames),
		OwnReading:   v.ownReading(),
		Overlap:      v.Overlap(),
		Guide:        v.guide(),
		Interludes:   []string{rules.KindOutcome, rules.Standard.String(), rules.Rotated.String()},
		MoveKinds:    v.moveKinds(),
	}
	if v.Line != 3 {
		about.Title += fmt.Sprintf(", lines of %d", v.Line)
	}
	if v.Level >= rules.CancelLevel {
		about.Rules["odds"] = v.plainRules.Odds
		if v.Dice {
			about.Title += ", dice odds"
		}
	}
	if v.Level >= rules.RotateLevel {
		// The rotated mode reads a classical piece at random.
		about.WeakKinds = []string{rules.KindClassical}
		about.Rules["observer"] = v.plainRules.Observer
		if v.LastObserves {
			about.Title += ", last mover observes"
		}
	}
	v.describeHouse(&about)
	if v.Rows == 3 && v.Cols == 3 {
		about.Groups = publishedOpenings
	}
	return about
}

func (v *variant) ownReading() string {
	points := []string{"a line for both players is a draw"}
	if v.MoreLinesWin {
		points[0] = "equal counts of lines are a draw"
	}
	if v.Rows != 3 || v.Cols != 3 || v.Line != 3 {
		points = append(points, "the board and its lines")
	}
	if v.Level >= rules.CancelLevel {
		points = append(points, "the details of cancelling")
		if v.Dice {
			points = append(points, "the dice odds of mixed pieces")
		}
	}
	if v.Level >= rules.RotateLevel {
		points = append(points, "who chooses the mode, and for what")
	}
	return "Rests on this project's own reading of the rules: " + strings.Join(points, "; ") + "."
}

func (v *variant) moveKinds() []game.MoveKind {
	const clickTarget = "Click a die of your opponent's, then an empty square."
	kinds := []game.MoveKind{
		{
			ID: rules.KindClassical, Name: "Classical", Example: "5",
			Help: "Put your piece on one open square.", Click: "Click an empty square twice.",
		},
		{
			ID: rules.KindSuperposition, Name: "Superposition", Example: "1-5", Unordered: true,
			Help:  "Cover two open squares. Your piece will be found on one of them, ½ each.",
			Click: "Click two empty squares, to be on both.",
		},
	}
	if v.Level >= rules.EntangleLevel {
		kinds = append(kinds, game.MoveKind{
			ID: rules.KindEntangle, Name: "Entangle", Example: "e2-7",
			Help: "Pick a lone die of your opponent's, then an open square for your piece. " +
				"With chance ½ the two squares swap contents.",
			Click: clickTarget,
		})
	}
	if v.Level >= rules.CancelLevel {
		kinds = append(kinds, game.MoveKind{
			ID: rules.KindCancel, Name: "Cancel", Example: "c2-7",
			Help: "Pick a lone die of your opponent's, then an open square. You add no piece: theirs is pushed to the " +
				"open square, where it may show your mark. Against half of a superposition this can fail.",
			Click: clickTarget,
			OwnReading: "That cancelling starts at Level 3, that the target stays covered for the round, " +
				"and the odds of a piece both entangled and cancelled.",
		})
	}
	if v.Level >= rules.RotateLevel {
		kinds = append(kinds, v.observationKinds()...)
	}
	return append(kinds, v.outcomeKind())
}

func (v *variant) outcomeKind() game.MoveKind {
	lines, pieces, both := "Only then do lines count.", "the pieces lock and ", "A line for both players is a draw."
	if v.EarlyWin {
		lines = "Then every line counts."
	}
	if v.FreesObserved {
		pieces = ""
	}
	if v.MoreLinesWin {
		both = ""
	}
	return game.MoveKind{
		ID: rules.KindOutcome, Name: "Observation", Example: "@xxo/xxo/o..", OwnReading: both,
		Help: "When no square is open, chance makes the board classical. " + lines + " With none, " +
			pieces + "play goes on in the empty squares.",
	}
}

func (v *variant) observationKinds() []game.MoveKind {
	const itemMeaning = "An item is one piece, or a pair: two linked squares, of which one holds X and the other O."
	what, square, who := "every item", "", "That the observer chooses one mode for all items."
	click := "Choose how all items are read. " + itemMeaning
	if v.ReadsOneByOne() {
		click = "Click an item to read it, then choose how. " + itemMeaning
		what, square = "one item", ":5"
		who = "That the players take turns to choose an item and its mode, the observer first."
	}
	return []game.MoveKind{
		{
			ID: rules.KindLocate, Name: "Locating", Example: "found:xpp/.h./oc.",
			Help: "The first step of an observation finds which squares are empty. What fills the others is read next.",
		},
		{
			ID: rules.Standard.String(), Name: "Standard mode",
			Example: "standard" + square, OwnReading: who, Click: click, AnySquare: true,
			Help: "Read " + what + " as it lies: an ordinary piece keeps its mark, and a cancelled one is a toss-up.",
		},
		{
			ID: rules.Rotated.String(), Name: "Rotated mode",
			Example: "rotated" + square, OwnReading: who, Click: click, AnySquare: true,
			Help: "Read " + what + " sideways: an ordinary piece is a toss-up, and a cancelled one goes to its canceller.",
		},
	}
}
