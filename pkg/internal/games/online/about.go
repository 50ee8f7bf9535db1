package online

import (
	"fmt"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
)

func (v *variant) About() game.About {
	about := game.About{
		Title:        fmt.Sprintf("TiqTaqToe online, quantumness %d", v.Quantumness),
		Players:      rules.PlayerNames,
		Rules:        map[string]any{"quantumness": v.Quantumness, "decoherence": v.Decoherence, "manual": "on"},
		RulesVersion: rules.Version,
		Objective: "X plays for the highest wins minus losses, then the most wins, and O plays against that. " +
			"A tie of lines counts as a draw.",
		Linear:    true,
		Overlap:   0.4,
		Guide:     v.guide(),
		MoveKinds: v.moveKinds(),
	}
	if v.Decoherence > 0 {
		about.Title += fmt.Sprintf(", decoherence %d", v.Decoherence)
	}
	if !v.Manual {
		about.Title, about.Rules["manual"] = about.Title+", no manual measurement", "off"
	}
	return about
}

func (v *variant) guide() []string {
	measuring := "A mark that is not yet measured is live. Measuring a live square lets chance settle and lock it, " +
		"with every square that is linked to it, and a square that turns out blank can be played again. When no square " +
		"is empty, the whole board is measured."
	if v.Decoherence > 0 {
		measuring += " Decoherence also measures a live square once " +
			[...]string{1: "one move has", 2: "two moves have", 3: "three moves have"}[v.Decoherence] + " left it alone."
	}
	if v.Quantumness < rules.EntanglesFrom {
		measuring += " At this quantumness a classical mark is measured at once."
	}
	return []string{
		"This is the online edition of Evert van Nieuwenburg's TiqTaqToe, which is played on the web and in a " +
			"tournament for bots. Its rules differ from those of the game with dice. It is tic-tac-toe in which only " +
			"measured marks count, and whoever has more lines of three wins.",
		measuring,
		"Chris Chalkias published the values of quantumness 1 and 2 as X's wins plus half the draws, " +
			"and ours agree with his.",
	}
}

func (v *variant) moveKinds() []game.MoveKind {
	kinds := []game.MoveKind{
		{
			ID: rules.KindIDs[rules.Classical], Name: "Classical", Example: "5",
			Help: "Put your mark on one empty square.", Click: "Click an empty square.",
		},
	}
	if v.Quantumness < rules.SplitsFrom {
		return kinds
	}
	kinds[0].Click = "Click an empty square twice."
	kinds = append(kinds, game.MoveKind{
		ID: rules.KindIDs[rules.Split], Name: "Split", Example: "1-5", Unordered: true,
		Help:  "Cover two empty squares. Your mark will be found on one of them, ½ each.",
		Click: "Click two empty squares, to be on both at once.",
	})
	if v.Quantumness >= rules.EntanglesFrom {
		target := "a classical mark of your opponent's that is not measured"
		if v.Quantumness >= rules.SplitTargetsFrom {
			target += ", or one end of their split,"
		}
		kinds = append(kinds, game.MoveKind{
			ID: rules.KindIDs[rules.Entangle], Name: "Entangle", Example: "2-7", Unordered: true,
			Help:  "Pick " + target + " and an empty square for your mark. With chance ½ the two squares swap contents.",
			Click: "Click a mark of your opponent's, then an empty square.",
		})
	}
	if v.Manual {
		kinds = append(kinds, game.MoveKind{
			ID: rules.KindIDs[rules.Measure], Name: "Measure", Example: "m5",
			Help: "Spend your turn to measure any live square, which is one that is neither empty nor measured, " +
				"with all that are linked to it.",
			Click: "Click a live square to measure it, twice if it could also be entangled.",
		})
	}
	return append(kinds, game.MoveKind{
		ID: rules.OutcomeID, Name: "Outcome", Example: "@.x./..?/..?",
		Help: "What chance made of a measurement: x and o are measured, ? is still live, and a dot is empty.",
	})
}
