package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/internal/query/compare"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/sheet"
)

func (c Comparison) writeJSON(w io.Writer) error {
	type variantJSON struct {
		Settings   map[string]string `json:"settings"`
		Rules      map[string]any    `json:"rules,omitempty"`
		OwnReading string            `json:"own_reading,omitempty"`
		Value      *jsonout.Value    `json:"value,omitempty"`
		BestMoves  []string          `json:"best_moves,omitzero"`
		Moves      []moveJSON        `json:"moves,omitempty"`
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
			Settings: byFlag(v.Settings), Rules: about.Rules, OwnReading: about.OwnReading,
			Value:     new(jsonout.NewValue(v.Analysis.Value, about.Scored)),
			BestMoves: bestMoves(v), Fairest: new(slices.Contains(fairest, i)), Sampled: v.Sample,
		})
		if c.Openings {
			variants[i].Moves = Result{Problem: v.Problem, Analysis: v.Analysis}.Document().Moves
		}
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
