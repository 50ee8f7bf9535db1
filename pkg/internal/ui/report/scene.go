package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/explain"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// sceneOf has the odds in those modes, unless nothing is in doubt in any.
func (a Article) sceneOf(p game.Position, modes []namedView) scene {
	s := scene{Board: p.Board()}
	if !slices.ContainsFunc(modes, func(v namedView) bool { return inDoubt(v.View) }) {
		return s
	}
	for _, v := range modes {
		odds := draw.Odds{Board: s.Board, Players: a.about().Players, Squares: v.Squares}
		s.Odds = append(s.Odds, captionedOdds{odds, "Odds" + v.mode})
	}
	return s
}

// showInFull adds a board with its odds and its threats, in every mode.
func (a Article) showInFull(d *document, p game.Position) {
	modes := views(explain.Of(p))
	s := a.sceneOf(p, modes)
	d.add(s)
	for _, v := range modes[:len(s.Odds)] {
		threats := slices.DeleteFunc(v.Lines, func(l explain.Line) bool {
			return l.Marks[game.First].IsZero() && l.Marks[game.Second].IsZero()
		})
		if len(threats) > 0 {
			d.add(caption("The threats" + v.mode))
			d.addTable(linesTable(a.about(), s.Board, threats))
		}
	}
}

// states gives the kets of the positions that were shown in full, at the end, where they interrupt nobody.
func (a Article) states(d *document) {
	var note string
	var blocks []block
	add := func(name string, p game.Position) {
		e := explain.Of(p)
		if len(e.Parts) == 0 || len(e.Squares) > 0 && len(a.sceneOf(p, views(e)).Odds) == 0 {
			return
		}
		note = e.Note
		for _, v := range views(e) {
			blocks = append(blocks, caption(name+v.mode), kets(v.Parts))
		}
	}
	if len(a.Problem.Spec.Moves) > 0 {
		add("The position of this report", a.Problem.Root)
	}
	for _, m := range a.moments() {
		if m.crucial {
			add(fmt.Sprintf("After turn %d of the line", m.turn), m.Move.Next)
		}
	}
	if len(blocks) > 0 {
		d.add(heading("Appendix: the quantum states"), paragraph(note))
		d.add(blocks...)
	}
}

// inDoubt reports whether any square could show more than one thing.
func inDoubt(v explain.View) bool {
	uncertain := func(n exact.Number) bool { return !n.IsZero() && !n.Equal(exact.Int(1)) }
	open := func(s explain.Square) bool { return slices.ContainsFunc(s.Marks[:], uncertain) }
	return slices.ContainsFunc(v.Squares, open)
}

// summary is a board's notes and status, as sentences.
func summary(b game.Board) string {
	var sentences []string
	for _, text := range append(slices.Clip(b.Notes), b.Status) {
		sentences = append(sentences, strings.TrimSuffix(text, ".")+".")
	}
	return strings.Join(sentences, " ")
}
