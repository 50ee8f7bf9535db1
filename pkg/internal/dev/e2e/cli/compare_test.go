package cli_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/query/compare"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
)

func TestCompareSolvesStoresAndSamplesEachVariant(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	flags := []string{"--state", state, "--vary", "level=1,2", "--vary", "early-win=off,on", "--games", "10"}
	variants := decode[struct {
		Variants []struct {
			Rules     map[string]any
			Value     jsonout.Value
			BestMoves []string `json:"best_moves"`
			Fairest   bool
			Sampled   compare.Sample
		}
	}](t, succeed(t, "", with("compare", flags, "--json")...)).Variants
	if len(variants) != 4 {
		t.Fatalf("%+v", variants)
	}
	plain, early := variants[2], variants[3]
	if *plain.Value.Win != 0.59375 || !slices.Equal(plain.BestMoves, []string{"1", "2", "5"}) || *early.Value.Win != 0.5625 || early.Rules["early_win"] != "on" ||
		variants[0].Fairest || !plain.Fairest || !early.Fairest || plain.Sampled.Turns.Mean < 5 {
		t.Errorf("%+v", variants)
	}
	if stats := document(t, "solve", "--state", state, "--early-win", "on").Stats; stats.Nodes != 0 {
		t.Errorf("the variant was not stored: %+v", stats)
	}
	contains(t, succeed(t, "", with("compare", flags)...), "Fairest with best play", "level 2, early-win on, which favours X by 18.75", "These figures are sampled", "level 2, early-win off 19/32")
	contains(t, succeed(t, "", with("compare", flags, "--format", "csv")...), "sampled_turns_error", "2,off,0.59375,0,0.40625,")
}

func TestCompareLeavesOutOrRefusesWhatMakesNoSense(t *testing.T) {
	t.Parallel()
	small := []string{"--board", "2x2", "--line", "2", "--games", "0"}
	out := succeed(t, "", with("compare", small, "--vary", "level=2,3", "--vary", "observed=locked,free")...)
	if contains(t, out, "3 variants compared", "Left out: level 3, observed free", "go on for ever"); strings.Contains(out, "Sampled") {
		t.Errorf("it sampled with --games 0:\n%s", out)
	}
	for vary, reason := range map[string]string{
		"level=1,7": `--level "7" is not known`, "levle=1": "names no option", "level": "has no values", "board=3x3": "given twice",
		"choose=after,before": "only Level 4", "level=" + strings.Repeat("1,", compare.MaxVariants+1): "over 256 combinations",
	} {
		fail(t, 2, with("compare", small, "--vary", vary), reason)
	}
	fail(t, 2, []string{"compare"}, "pass --vary")
}

func TestSelfPlayAsJSON(t *testing.T) {
	t.Parallel()
	tally := decode[struct {
		Games          int
		Agrees         bool
		Played, Solved jsonout.Value
	}](t, succeed(t, "", "play", "--level", "1", "--games", "5", "--json"))
	if tally.Games != 5 || !tally.Agrees || *tally.Played.Win != 1 || *tally.Solved.Win != 1 {
		t.Errorf("%+v", tally)
	}
	fail(t, 2, []string{"play", "--json"}, "--games")
}
