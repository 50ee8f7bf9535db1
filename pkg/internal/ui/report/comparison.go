package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/compare"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// Comparison is solved variants of one game, side by side. It has at least one.
type Comparison struct {
	// Name is that of the game, and Command repeats the comparison.
	Name, Command string
	Variants      []compare.Variant
	Refused       []compare.Refused
	Sampling      compare.Sampling
	// Openings asks for the value of each of the root's moves in each variant.
	Openings bool
}

func (c Comparison) about() game.About { return c.Variants[0].Problem.Game.About() }

func (c Comparison) document() document {
	name := words.After(c.Name, strings.Join(c.Variants[0].Problem.Spec.Moves, " "))
	d := document{Title: name + ": " + words.Count(len(c.Variants), "variant") + " compared"}
	d.say(c.verdict())
	c.values(&d)
	if c.Openings {
		c.openings(&d)
	}
	if c.Variants[0].Sample != nil {
		c.play(&d)
		c.choices(&d)
	}
	c.rules(&d)
	d.add(heading("To repeat this"), commands{c.Command})
	return d
}

func (c Comparison) rules(d *document) {
	d.add(heading("The rules"))
	d.say(c.each(func(a game.About) string { return strings.Join(a.Guide[:min(len(a.Guide), 1)], "") })...)
	list := items(c.each(func(a game.About) string { return a.Objective }))
	list = append(list, c.each(func(a game.About) string { return a.OwnReading })...)
	for _, r := range c.Refused {
		list = append(list, fmt.Sprintf("Left out: %v (%v).", r.Settings, r.Reason))
	}
	d.add(list)
}

// each lists the different texts that the variants give.
func (c Comparison) each(text func(game.About) string) (all []string) {
	for _, v := range c.Variants {
		if t := text(v.Problem.Game.About()); t != "" && !slices.Contains(all, t) {
			all = append(all, t)
		}
	}
	return all
}

// isFairest reports whether no variant's lead is nearer to 0.
func (c Comparison) isFairest(v compare.Variant) bool {
	size := func(v compare.Variant) exact.Number {
		lead := compare.Lead(v.Analysis.Value)
		return lead.Mul(exact.Int(int64(lead.Sign())))
	}
	return !slices.ContainsFunc(c.Variants, func(other compare.Variant) bool { return size(other).Cmp(size(v)) < 0 })
}

func (c Comparison) verdict() string {
	var names []string
	for _, v := range c.Variants {
		if c.isFairest(v) {
			names = append(names, fmt.Sprintf("%v, which %s", v.Settings, favour(c.about(), v.Analysis.Value)))
		}
	}
	measure := "the chances of the two players to win are closest"
	if c.about().Scored {
		measure = "the score is closest to 0"
	}
	return "Fairest with best play, in that " + measure + ": " + strings.Join(names, "; and ") + "."
}

func bestMoves(v compare.Variant) []string {
	names := []string{}
	for _, m := range v.Analysis.Best() {
		names = append(names, m.Name)
	}
	return names
}

// table has a row for each variant, which starts with its settings.
func (c Comparison) table(headings []string, rest func(compare.Variant) []words.Figure) (t table) {
	for _, s := range c.Variants[0].Settings {
		t.Headings = append(t.Headings, s.Flag)
	}
	t.Headings = append(t.Headings, headings...)
	for _, v := range c.Variants {
		r := row{Name: v.Settings.String()}
		for _, s := range v.Settings {
			r.Cells = append(r.Cells, words.Figure{Text: s.Value})
		}
		r.Cells = append(r.Cells, rest(v)...)
		t.Rows = append(t.Rows, r)
	}
	return t
}

func (c Comparison) values(d *document) {
	about := c.about()
	headings := append(words.Headings(about), about.Players[game.First]+"'s lead", "Best moves", "Fairest")
	t := c.table(headings, func(v compare.Variant) []words.Figure {
		margin := ""
		if !about.Scored {
			margin = lead(about, v.Analysis.Value)
		}
		rest := cells(margin, strings.Join(bestMoves(v), " "), star(c.isFairest(v)))
		return append(words.Figures(about, v.Analysis.Value), rest...)
	})
	var values []game.Value
	for _, v := range c.Variants {
		values = append(values, v.Analysis.Value)
	}
	t.BarKey = barKey(about)
	for i, v := range values {
		t.Rows[i].Bar = newBar(about, v, values)
		t.Rows[i].Marked = c.isFairest(c.Variants[i])
	}
	rounded, unrounded := t.apart()
	d.add(heading("Exact values"), rounded)
	if t.has(hasExact) {
		d.add(unrounded)
	}
}

// openings has a row for each class of moves of any variant, and a table for every few variants.
func (c Comparison) openings(d *document) {
	const variantsAcross = 5
	about := c.about()
	d.add(heading("Each move across the variants"))
	d.say("Each figure is “" + words.Headings(about)[0] + "” after that move, with best play. " +
		"★ marks a variant's best moves. Moves that are the same, such as mirror images, have one row.")
	for variants := range slices.Chunk(c.Variants, variantsAcross) {
		t := table{Headings: []string{"Move"}}
		for _, v := range variants {
			t.Headings = append(t.Headings, v.Settings.String())
			for _, m := range v.Analysis.Moves {
				if !slices.ContainsFunc(t.Rows, func(r row) bool { return r.Name == m.Name }) {
					t.Rows = append(t.Rows, openingRow(m.Move, variants))
				}
			}
		}
		d.addTable(t)
	}
}

func openingRow(m game.Move, variants []compare.Variant) row {
	r := row{Name: m.Name, Cells: cells(m.Name), Board: new(m.Next.Board())}
	for _, v := range variants {
		text := ""
		if found, ok := v.Analysis.Find(m.Name); ok {
			text = strings.TrimSpace(rounded(v.Problem.Game.About(), found.Value)[0] + " " + star(found.Best))
		}
		r.Cells = append(r.Cells, words.Figure{Text: text})
		// On another board the same name means other squares.
		if board := v.Problem.Root.Board(); r.Board != nil && (board.Rows != r.Board.Rows || board.Cols != r.Board.Cols) {
			r.Board = nil
		}
	}
	return r
}

func plusMinus(e compare.Estimate) string {
	return fmt.Sprintf("%.2f ± %.2f", e.Mean, e.StandardError)
}

func percentPlusMinus(e compare.Estimate) string {
	return fmt.Sprintf("%.1f%% ± %.1f", 100*e.Mean, 100*e.StandardError)
}

func (c Comparison) play(d *document) {
	players := c.about().Players
	d.add(heading("Sampled play"))
	d.say(fmt.Sprintf("These figures are sampled, and ± gives one standard error. Each is from %s with seed %d. "+
		"Turns and rounds are those of best play against itself, which draws evenly from all best moves. "+
		"A round is the turns up to a chance event, or to the end. "+
		"The last two columns are a random player's share of the points against best play, at 1 for a win and ½ for a draw.",
		words.Count(c.Sampling.Games, "game"), c.Sampling.Seed))
	headings := []string{"Turns", "Rounds", "Random " + players[game.First], "Random " + players[game.Second]}
	d.add(c.table(headings, func(v compare.Variant) []words.Figure {
		s := v.Sample
		return cells(plusMinus(s.Turns), plusMinus(s.Rounds), percentPlusMinus(s.RandomFirst),
			percentPlusMinus(s.RandomSecond))
	}))
}

// sampledKinds lists the kinds of move that were played in any variant.
func (c Comparison) sampledKinds() (kinds []game.MoveKind) {
	for _, v := range c.Variants {
		for _, kind := range v.Problem.Game.About().MoveKinds {
			listed := slices.ContainsFunc(kinds, func(k game.MoveKind) bool { return k.ID == kind.ID })
			if _, played := sampledKind(v, kind); played && !listed {
				kinds = append(kinds, kind)
			}
		}
	}
	return kinds
}

func sampledKind(v compare.Variant, kind game.MoveKind) (share compare.Estimate, played bool) {
	if v.Sample != nil {
		share, played = v.Sample.Kinds[kind.ID]
	}
	return share, played
}

func (c Comparison) choices(d *document) {
	kinds := c.sampledKinds()
	var names []string
	for _, kind := range kinds {
		names = append(names, kind.Name)
	}
	d.add(heading("What best play chooses"))
	d.say("The sampled share of its turns that each kind of move takes. A kind that nobody played is left blank.")
	d.add(c.table(names, func(v compare.Variant) []words.Figure {
		shares := make([]words.Figure, len(kinds))
		for i, kind := range kinds {
			if share, played := sampledKind(v, kind); played {
				shares[i].Text = percentPlusMinus(share)
			}
		}
		return shares
	}))
}
