package report

import (
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/explain"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// scene is a board in an article, with as much of its explanation as is worth showing there.
type scene struct {
	Board game.Board
	Views []sceneView
	Note  string
}

// sceneView is what a scene shows of one mode. Any of it may be missing.
type sceneView struct {
	mode    string
	Odds    *draw.Odds
	Threats [][]string
	Parts   []explain.Part
}

func (v sceneView) OddsCaption() string    { return "Odds" + v.mode }
func (v sceneView) ThreatsCaption() string { return "The threats" + v.mode }
func (v sceneView) StateCaption() string   { return "The state" + v.mode }

// fullScene has the odds, the threats and the state in every mode, unless nothing is in doubt.
func (a Article) fullScene(p game.Position) scene {
	s, e := scene{Board: p.Board()}, explain.Of(p)
	if _, explains := p.(game.Explainer); !explains || len(e.Squares) > 0 && !slices.ContainsFunc(views(e), namedView.inDoubt) {
		return s
	}
	s.Note = e.Note
	for _, v := range views(e) {
		shown := sceneView{mode: v.mode, Parts: v.Parts}
		if len(v.Squares) > 0 {
			shown.Odds = &draw.Odds{Board: s.Board, Players: a.about().Players, Squares: v.Squares}
		}
		threats := slices.DeleteFunc(v.Lines, func(l explain.Line) bool { return l.Marks[game.First].IsZero() && l.Marks[game.Second].IsZero() })
		if len(threats) > 0 {
			shown.Threats = linesTable(a.about(), s.Board, threats)
		}
		s.Views = append(s.Views, shown)
	}
	return s
}

// briefScene has at most the standard odds.
func (a Article) briefScene(p game.Position) scene {
	s := scene{Board: p.Board()}
	if v := views(explain.Of(p))[0]; v.inDoubt() {
		s.Views = []sceneView{{mode: v.mode, Odds: &draw.Odds{Board: s.Board, Players: a.about().Players, Squares: v.Squares}}}
	}
	return s
}

// inDoubt reports whether any square could show more than one thing.
func (v namedView) inDoubt() bool {
	return slices.ContainsFunc(v.Squares, func(s explain.Square) bool {
		return slices.ContainsFunc(s.Marks[:], func(n exact.Number) bool { return !n.IsZero() && !n.Equal(exact.Int(1)) })
	})
}

func (s scene) text() string {
	pictures, details := [][]string{draw.Grid(plain, s.Board)}, ""
	if pictures[0] == nil {
		pictures[0] = draw.SmallText(plain, s.Board)
	}
	for _, v := range s.Views {
		if v.Odds != nil {
			pictures = append(pictures, append(v.Odds.Text(plain), v.OddsCaption()))
		}
		if v.Threats != nil {
			details += "\n" + v.ThreatsCaption() + ":\n" + tableText(plain, v.Threats)
		}
		if len(v.Parts) > 0 {
			details += "\n" + v.StateCaption() + ":\n" + stateText(v.Parts)
		}
	}
	if s.Note != "" {
		details += "\n" + terminal.Paragraph(s.Note)
	}
	return strings.Join(terminal.SideBySide(pictures), "\n") + details
}

// summary is a board's notes and status, as sentences.
func summary(b game.Board) string {
	var sentences []string
	for _, text := range append(slices.Clip(b.Notes), b.Status) {
		sentences = append(sentences, strings.TrimSuffix(text, ".")+".")
	}
	return strings.Join(sentences, " ")
}
