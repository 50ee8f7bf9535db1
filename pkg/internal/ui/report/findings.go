package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/objective"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/compare"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// Variant is the solve of an article with one setting changed.
type Variant struct {
	compare.Neighbour
	// Value is nil if it is not stored, and Command then solves it.
	Value   *game.Value
	Command string
}

// findings opens the article with what a reader came for.
func (a Article) findings(d *document) {
	about, v := a.about(), a.Analysis.Value
	if moves := a.Problem.Spec.Moves; len(moves) > 0 {
		d.say("This report is about the position after " + strings.Join(moves, " ") + ".")
	}
	if a.Problem.Root.Kind() == game.End {
		d.say(a.answer())
		return
	}
	found := items{a.answer()}
	if !about.Scored {
		found[0] += " That " + favour(about, v) + "."
	}
	guarantee, missing := a.guarantee()
	found = append(found, a.bestAndWorst(), guarantee, a.spread())
	d.add(heading("Findings"), slices.DeleteFunc(found, func(text string) bool { return text == "" }))
	if !about.Scored {
		texts := [][]string{{"Result", "Chance", "Exactly"}}
		for i, share := range shares(v) {
			texts = append(texts, []string{words.Headings(about)[i], share.Percent(), share.String()})
		}
		d.addTable(tableOf(texts))
	}
	if len(missing) > 0 {
		d.add(paragraph("To find the share that is not stored, run this and write the report again:"), missing)
	}
}

// favour says whom a value favours: "favours X by 18.75 percentage points".
func favour(about game.About, v game.Value) string {
	if compare.Lead(v).IsZero() {
		return "favours neither player"
	}
	text := "favours " + about.Players[words.Winner(compare.Lead(v))] + " by " + strings.TrimLeft(lead(about, v), "+-")
	if about.Scored {
		return text
	}
	return text + " percentage points"
}

// lead is the first player's, with its sign.
func lead(about game.About, v game.Value) string {
	if about.Scored {
		return words.Score(v.Score)
	}
	return words.Points(compare.Lead(v))
}

func (a Article) bestAndWorst() string {
	if a.Problem.Root.Kind() != game.Decision {
		return ""
	}
	var best []string
	for _, m := range a.ranked().Best() {
		best = append(best, words.Move(m.Move))
	}
	mover, worst := a.about().Players[a.Problem.Root.Mover()], a.Analysis.Moves[len(a.Analysis.Moves)-1]
	verb := " is "
	switch {
	case a.ValueOnly:
		return fmt.Sprintf("One best %s for %s is %s. The others were not valued: none is better, and some may be as good.",
			a.noun(), mover, best[0])
	case worst.Best:
		return fmt.Sprintf("Every %s has that value, whichever %s chooses.", a.noun(), mover)
	case len(best) > 1:
		verb = "s are "
	}
	return fmt.Sprintf("%s's best %s%s%s. None is worse than %s, after which the result is: %s.",
		mover, a.noun(), verb, words.List(best, 4), words.Move(worst.Move), words.Verdict(a.about(), worst.Value))
}

// guarantee sets what the first player can be sure of against what two players who play for wins get.
func (a Article) guarantee() (text string, missing commands) {
	first, second := a.about().Players[game.First], a.about().Players[game.Second]
	claims := map[objective.Objective]string{
		objective.Guarantee: "Whatever " + second + " does, " + first + " can be sure to win",
		objective.Win:       "When " + second + " also plays for wins, " + first + " wins",
	}
	var sentences []string
	for _, played := range []objective.Objective{objective.Guarantee, objective.Win} {
		variant := Variant{Value: &a.Analysis.Value}
		if a.Problem.Spec.Options[objective.Flag] != string(played) {
			setting := compare.Setting{Flag: objective.Flag, Value: string(played)}
			at := slices.IndexFunc(a.Variants, func(v Variant) bool { return v.Setting == setting })
			if at < 0 {
				return "", nil
			}
			variant = a.Variants[at]
		}
		if variant.Value == nil {
			sentences = append(sentences, claims[played]+" a share of games that is not stored.")
			missing = append(missing, variant.Command)
		} else {
			sentences = append(sentences, claims[played]+" "+variant.Value.Win.Percent()+" of games.")
		}
	}
	return strings.Join(sentences, " "), missing
}

// otherReadings are the variants that read the rules otherwise.
func (a Article) otherReadings() []Variant {
	return slices.DeleteFunc(slices.Clone(a.Variants), func(v Variant) bool { return !v.Option.Reading })
}

// spread says how far the other readings of the rules move the result.
func (a Article) spread() string {
	about, readings := a.about(), a.otherReadings()
	if len(readings) == 0 {
		return ""
	}
	own := compare.Lead(a.Analysis.Value)
	least, most, solved := a.Analysis.Value, a.Analysis.Value, 0
	for _, v := range readings {
		if v.Value == nil {
			continue
		}
		solved++
		if compare.Lead(*v.Value).Cmp(compare.Lead(least)) < 0 {
			least = *v.Value
		}
		if compare.Lead(*v.Value).Cmp(compare.Lead(most)) > 0 {
			most = *v.Value
		}
	}
	others := words.Count(len(readings), "other reading")
	if solved == 0 {
		return "The rules leave room for " + others + ". How far that moves the result is not stored: the commands are below."
	}
	if solved < len(readings) {
		others = fmt.Sprintf("the %d that are stored of %s", solved, others)
	}
	if compare.Lead(least).Equal(own) && compare.Lead(most).Equal(own) {
		return fmt.Sprintf("Under %s of the rules, one at a time, %s's lead is the same.", others, about.Players[game.First])
	}
	return fmt.Sprintf("Under %s of the rules, one at a time, the result ranges from one that %s to one that %s.",
		others, favour(about, least), favour(about, most))
}

func (a Article) readings(d *document) {
	about, readings := a.about(), a.otherReadings()
	if len(readings) == 0 {
		return
	}
	leadHeading := about.Players[game.First] + "'s lead"
	texts := [][]string{slices.Concat([]string{"Reading"}, words.Headings(about), []string{leadHeading})}
	add := func(name string, v game.Value) {
		texts = append(texts, slices.Concat([]string{name}, rounded(about, v), []string{lead(about, v)}))
	}
	add("as in this report", a.Analysis.Value)
	var meanings items
	var missing commands
	for _, v := range readings {
		meanings = append(meanings, fmt.Sprintf("%v (%s)", v.Setting, v.Meaning()))
		if v.Value == nil {
			missing = append(missing, v.Command)
		} else {
			add(v.Setting.String(), *v.Value)
		}
	}
	d.add(heading("Other readings of the rules"))
	d.say("The published rules can be read in more than one way. " +
		"Each of these settings changes one of this report's readings:")
	d.add(meanings)
	if len(missing) < len(readings) {
		d.addTable(tableOf(texts))
	}
	if len(missing) > 0 {
		d.say("These are not stored. Solve them and write the report again, or add --solve-variants to its command:")
		d.add(missing)
	}
}
