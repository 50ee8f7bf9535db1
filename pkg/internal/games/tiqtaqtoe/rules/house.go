package rules

import "github.com/tiqtaq/tiqtaq/pkg/game"

// House is the house rules in play. The zero House is the default game.
type House struct {
	MoreLinesWin  bool
	EarlyWin      bool
	FreesObserved bool
	ChoosesBefore bool
}

// HouseRule is one way to change the game, for those who read its rules otherwise.
type HouseRule struct {
	// Flag is set to Other, in place of Default, to play by it.
	Flag           string
	Default, Other game.NamedValue
	// Title and Question say what the flag decides, and InTitle and Meaning what Other does.
	Title, Question, InTitle, Meaning string
	// It applies from FirstLevel to LastLevel. Why gives the reason for that.
	FirstLevel, LastLevel int
	Why                   string
	In                    func(*House) *bool
}

// HouseRules lists them all.
var HouseRules = []HouseRule{
	{
		Flag: "both-lines", Title: "A line for both",
		Question: "who wins if both players have a line", FirstLevel: 1, LastLevel: 5,
		Default: game.NamedValue{Value: "draw", Title: "A draw"},
		Other:   game.NamedValue{Value: "more", Title: "More lines win"},
		InTitle: "more lines win",
		Meaning: "If both players have lines, the one with more of them wins, and equal counts draw",
		In:      func(h *House) *bool { return &h.MoreLinesWin },
	},
	{
		Flag: "early-win", Title: "A classical line wins",
		Question: "whether a line of classical pieces wins before the observation", FirstLevel: 1, LastLevel: 5,
		Default: game.NamedValue{Value: "off", Title: "Once observed"}, Other: game.NamedValue{Value: "on", Title: "At once"},
		InTitle: "early wins",
		Meaning: "A classical move wins at once if it completes a line of the mover's pieces, each of them observed, " +
			"or classical and never targeted",
		In: func(h *House) *bool { return &h.EarlyWin },
	},
	{
		Flag: "observed", Title: "Observed pieces", Question: "whether observed pieces can be targets again (Levels 1 and 2)",
		FirstLevel: 1, LastLevel: CancelLevel - 1,
		Default: game.NamedValue{Value: "locked", Title: "Are locked"},
		Other:   game.NamedValue{Value: "free", Title: "Can be targets"},
		InTitle: "observed pieces free",
		Meaning: "Observed pieces are not locked: they are ordinary classical pieces in the next round",
		Why:     "cancelling could then make play go on for ever",
		In:      func(h *House) *bool { return &h.FreesObserved },
	},
	{
		Flag: "choose", Title: "The mode is chosen",
		Question:   "whether the mode is chosen after or before the pieces are located (Level 4)",
		FirstLevel: RotateLevel, LastLevel: RotateLevel,
		Default: game.NamedValue{Value: "after", Title: "After locating"},
		Other:   game.NamedValue{Value: "before", Title: "Before locating"},
		InTitle: "mode chosen first",
		Meaning: "The observer chooses the mode before the first step, and so without seeing where the pieces are",
		Why:     "only Level 4 has one choice of mode for the whole board",
		In:      func(h *House) *bool { return &h.ChoosesBefore },
	},
}

// MaxFreeSquares is the largest board on which observed pieces can be entangled again.
// Every move can then toss a coin, and the tuned search has room for 15 tosses.
const MaxFreeSquares = 15

// Frees reports whether observed pieces become targets, which takes a move that has targets.
func (r *Rules) Frees() bool { return r.FreesObserved && r.Level >= EntangleLevel }

// WinningSquares returns the open squares on which a classical move wins at once,
// for a player who has those solid pieces.
func (r *Rules) WinningSquares(solid, open Squares) (winning Squares) {
	for ; r.EarlyWin && open != 0; open &= open - 1 {
		if s := open.First().Set(); r.HasLine(solid | s) {
			winning |= s
		}
	}
	return winning
}

// Solid returns the marks that are observed, or classical and never targeted.
func (p *Position) Solid() Marks {
	solid := p.Known
	for _, piece := range p.Pieces {
		if !piece.Split {
			solid[piece.Owner] |= piece.Targets()
		}
	}
	return solid
}
