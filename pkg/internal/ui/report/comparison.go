package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/compare"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/sheet"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// Comparison is solved variants of one game, side by side. It has at least one.
type Comparison struct {
	// Name is that of the game, and Command repeats the comparison.
	Name, Command string
	Variants      []compare.Variant
	Refused       []compare.Refused
	Sampling      compare.Sampling
}

func (c Comparison) about() game.About { return c.Variants[0].Problem.Game.About() }

func (c Comparison) title() string {
	return words.After(c.Name, strings.Join(c.Variants[0].Problem.Spec.Moves, " ")) + ": " + words.Count(len(c.Variants), "variant") + " compared"
}

func (c Comparison) sections() []section {
	sections := []section{{Paragraphs: []string{c.verdict()}}, c.values()}
	if kinds := c.sampledKinds(); c.Variants[0].Sample != nil {
		sections = append(sections, c.play(), c.choices(kinds))
	}
	rules := section{Title: "The rules", Items: c.each(func(a game.About) string { return a.Objective })}
	rules.Items = append(rules.Items, c.each(func(a game.About) string { return a.OwnReading })...)
	for _, r := range c.Refused {
		rules.Items = append(rules.Items, fmt.Sprintf("Left out: %v (%v).", r.Settings, r.Reason))
	}
	return append(sections, rules, section{Title: "To repeat this", Commands: []string{c.Command}})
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

func (c Comparison) verdict() string {
	var names []string
	for _, i := range compare.Fairest(c.Variants) {
		v := c.Variants[i]
		lead := "favours neither player"
		if sign := compare.Lead(v.Analysis.Value).Sign(); sign != 0 {
			lead = "favours " + c.about().Players[(1-sign)/2] + " by " + strings.TrimLeft(c.lead(v), "+-")
			if !c.about().Scored {
				lead += " percentage points"
			}
		}
		names = append(names, fmt.Sprintf("%v, which %s", v.Settings, lead))
	}
	measure := "the chances of the two players to win are closest"
	if c.about().Scored {
		measure = "the score is closest to 0"
	}
	return "Fairest with best play, in that " + measure + ": " + strings.Join(names, "; and ") + "."
}

func (c Comparison) lead(v compare.Variant) string {
	if c.about().Scored {
		return words.Score(v.Analysis.Value.Score)
	}
	return words.Points(compare.Lead(v.Analysis.Value))
}

func bestMoves(v compare.Variant) []string {
	names := []string{}
	for _, m := range v.Analysis.Moves {
		if m.Best {
			names = append(names, m.Name)
		}
	}
	return names
}

// table has a row for each variant, which starts with its settings.
func (c Comparison) table(headings []string, cells func(compare.Variant) []string) [][]string {
	table := [][]string{nil}
	for _, s := range c.Variants[0].Settings {
		table[0] = append(table[0], s.Flag)
	}
	table[0] = append(table[0], headings...)
	for _, v := range c.Variants {
		var row []string
		for _, s := range v.Settings {
			row = append(row, s.Value)
		}
		table = append(table, append(row, cells(v)...))
	}
	return table
}

func (c Comparison) values() section {
	about := c.about()
	headings := words.Headings(about)
	if !about.Scored {
		headings = append(headings, about.Players[game.First]+"'s lead")
	}
	s := section{Title: "Exact values", Chart: &chart{Key: barKey(about)}}
	s.Table = c.table(append(headings, "Best moves"), func(v compare.Variant) (cells []string) {
		for _, f := range words.Figures(about, v.Analysis.Value) {
			cells = append(cells, f.Text)
		}
		if !about.Scored {
			cells = append(cells, c.lead(v))
		}
		return append(cells, strings.Join(bestMoves(v), " "))
	})
	var values []game.Value
	for _, v := range c.Variants {
		values = append(values, v.Analysis.Value)
	}
	for _, v := range c.Variants {
		s.Chart.add(v.Settings.String(), about, v.Analysis.Value, values)
		if !about.Scored {
			s.Notes = append(s.Notes, fmt.Sprintf("%v: %s", v.Settings, words.Exactly(about, v.Analysis.Value)))
		}
	}
	return s
}

func plusMinus(e compare.Estimate) string {
	return fmt.Sprintf("%.2f ± %.2f", e.Mean, e.StandardError)
}

func percentPlusMinus(e compare.Estimate) string {
	return fmt.Sprintf("%.1f%% ± %.1f", 100*e.Mean, 100*e.StandardError)
}

func (c Comparison) play() section {
	players := c.about().Players
	return section{
		Title: "Sampled play",
		Paragraphs: []string{fmt.Sprintf("These figures are sampled, and ± gives one standard error. Each is from %s with seed %d. "+
			"Turns and rounds are those of best play against itself, which draws evenly from all best moves. A round is the turns up to a chance event, or to the end. "+
			"The last two columns are a random player's share of the points against best play, at 1 for a win and ½ for a draw.",
			words.Count(c.Sampling.Games, "game"), c.Sampling.Seed)},
		Table: c.table([]string{"Turns", "Rounds", "Random " + players[game.First], "Random " + players[game.Second]}, func(v compare.Variant) []string {
			return []string{plusMinus(v.Sample.Turns), plusMinus(v.Sample.Rounds), percentPlusMinus(v.Sample.RandomFirst), percentPlusMinus(v.Sample.RandomSecond)}
		}),
	}
}

// sampledKinds lists the kinds of move that were played in any variant.
func (c Comparison) sampledKinds() (kinds []game.MoveKind) {
	for _, v := range c.Variants {
		for _, kind := range v.Problem.Game.About().MoveKinds {
			if _, played := sampledKind(v, kind); played && !slices.ContainsFunc(kinds, func(k game.MoveKind) bool { return k.ID == kind.ID }) {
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

func (c Comparison) choices(kinds []game.MoveKind) section {
	var names []string
	for _, kind := range kinds {
		names = append(names, kind.Name)
	}
	return section{
		Title:      "What best play chooses",
		Paragraphs: []string{"The sampled share of its turns that each kind of move takes. A kind that nobody played is left blank."},
		Table: c.table(names, func(v compare.Variant) []string {
			cells := make([]string, len(kinds))
			for i, kind := range kinds {
				if share, played := sampledKind(v, kind); played {
					cells[i] = percentPlusMinus(share)
				}
			}
			return cells
		}),
	}
}

func (c Comparison) writeJSON(w io.Writer) error {
	type variantJSON struct {
		Settings   map[string]string `json:"settings"`
		Rules      map[string]any    `json:"rules,omitempty"`
		OwnReading string            `json:"own_reading,omitempty"`
		Value      *jsonout.Value    `json:"value,omitempty"`
		BestMoves  []string          `json:"best_moves,omitzero"`
		Fairest    *bool             `json:"fairest,omitempty"`
		Sampled    *compare.Sample   `json:"sampled,omitempty"`
		Reason     string            `json:"reason,omitempty"`
	}
	byFlag := func(settings compare.Settings) map[string]string {
		values := map[string]string{}
		for _, s := range settings {
			values[s.Flag] = s.Value
		}
		return values
	}
	variants, refused, fairest := []variantJSON{}, []variantJSON{}, compare.Fairest(c.Variants)
	for i, v := range c.Variants {
		about := v.Problem.Game.About()
		variants = append(variants, variantJSON{
			Settings: byFlag(v.Settings), Rules: about.Rules, OwnReading: about.OwnReading, Value: new(jsonout.NewValue(v.Analysis.Value, about.Scored)),
			BestMoves: bestMoves(v), Fairest: new(slices.Contains(fairest, i)), Sampled: v.Sample,
		})
	}
	for _, r := range c.Refused {
		refused = append(refused, variantJSON{Settings: byFlag(r.Settings), Reason: r.Reason.Error()})
	}
	spec := c.Variants[0].Problem.Spec
	return jsonout.Write(w, map[string]any{
		"game": spec.Game, "position": strings.Join(spec.Moves, " "), "variants": variants, "refused": refused,
		"sampled_games": c.Sampling.Games, "seed": c.Sampling.Seed, "command": c.Command,
	})
}

func (c Comparison) writeCSV(w io.Writer) error {
	about, kinds, fairest := c.about(), c.sampledKinds(), compare.Fairest(c.Variants)
	decimal := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	var records [][]string
	for i, v := range c.Variants {
		var header, record []string
		add := func(name, cell string) { header, record = append(header, name), append(record, cell) }
		for _, s := range v.Settings {
			if _, err := strconv.ParseUint(s.Value, 10, 32); err != nil {
				s.Value = sheet.Text(s.Value)
			}
			add(strings.ReplaceAll(s.Flag, "-", "_"), s.Value)
		}
		names, numbers := columns(about, v.Analysis.Value)
		for j, n := range numbers {
			add(names[j], decimal(n.Float()))
		}
		for j, n := range numbers {
			add(names[j]+"_exact", sheet.Exact(n))
		}
		add("best_moves", sheet.Text(strings.Join(bestMoves(v), " ")))
		add("fairest", strconv.FormatBool(slices.Contains(fairest, i)))
		if s := v.Sample; s != nil {
			sampled := func(name string, e compare.Estimate) {
				add("sampled_"+name, decimal(e.Mean))
				add("sampled_"+name+"_error", decimal(e.StandardError))
			}
			add("sampled_games", strconv.Itoa(c.Sampling.Games))
			sampled("turns", s.Turns)
			sampled("rounds", s.Rounds)
			sampled("random_as_first", s.RandomFirst)
			sampled("random_as_second", s.RandomSecond)
			for _, kind := range kinds {
				sampled(kind.ID, s.Kinds[kind.ID])
			}
		}
		if add("own_reading", sheet.Text(v.Problem.Game.About().OwnReading)); i == 0 {
			records = append(records, header)
		}
		records = append(records, record)
	}
	return csv.NewWriter(w).WriteAll(records)
}
