package referee

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// How many mistakes and forfeits a report keeps, and how many its text shows.
const maxKept, maxShown = 100, 5

// Report is how a bot has played. It is also the JSON of bot --against.
type Report struct {
	URL      string `json:"url"`
	Opponent string `json:"opponent"`
	Seed     uint64 `json:"seed"`
	Tally
	First  Tally `json:"moving_first"`
	Second Tally `json:"moving_second"`

	Answers        int     `json:"answers"`
	SlowestSeconds float64 `json:"slowest_answer_seconds"`
	// Forfeits also count as losses.
	Forfeits int `json:"forfeits"`
	Mistakes int `json:"mistakes"`
	// Cost is that of all mistakes together.
	Cost          float64   `json:"mistakes_cost"`
	FirstForfeits []Forfeit `json:"first_forfeits"`
	WorstMistakes []Mistake `json:"worst_mistakes"`
}

// Tally counts games from the bot's side. A tie of lines is a draw.
type Tally struct {
	Games  int `json:"games"`
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
	// Score is the mean of 1 for a win and ½ for a draw, with its standard error. Both are 0 with no games.
	Score float64 `json:"score"`
	Error float64 `json:"standard_error"`
}

// Place is a position in one of the games.
type Place struct {
	Game int `json:"game"`
	// Position is as --moves takes it, so whoever started is X.
	Position string `json:"position"`
}

// Forfeit is an answer that lost a game at once.
type Forfeit struct {
	Place
	Reason string `json:"reason"`
}

// Mistake is a move that lowered the score that the bot expects against perfect play.
type Mistake struct {
	Place
	Played    string  `json:"played"`
	Best      string  `json:"best"`
	Cost      float64 `json:"cost"`
	ExactCost string  `json:"exact_cost"`
}

func newReport(config Config) *Report {
	r := &Report{
		URL: config.URL.Redacted(), Opponent: "random", Seed: config.Seed,
		FirstForfeits: []Forfeit{}, WorstMistakes: []Mistake{},
	}
	if config.Perfect {
		r.Opponent = "perfect"
	}
	return r
}

func (r *Report) add(g *round) {
	winner, _ := g.state.Result()
	for _, t := range []*Tally{&r.Tally, [...]*Tally{&r.First, &r.Second}[g.bot]} {
		switch {
		case g.forfeit == nil && winner == reference.Blank:
			t.Draws++
		case g.forfeit == nil && winner == reference.X+reference.Content(g.bot):
			t.Wins++
		default:
			t.Losses++
		}
		t.Games++
		games := float64(t.Games)
		t.Score = (float64(t.Wins) + float64(t.Draws)/2) / games
		t.Error = math.Sqrt(max((float64(t.Wins)+float64(t.Draws)/4)/games-t.Score*t.Score, 0) / max(games-1, 1))
	}
	r.Answers, r.SlowestSeconds = r.Answers+g.answers, max(r.SlowestSeconds, g.slowest.Seconds())
	if g.forfeit != nil {
		if r.Forfeits++; r.Forfeits <= maxKept {
			r.FirstForfeits = append(r.FirstForfeits, *g.forfeit)
		}
	}
	for _, m := range g.mistakes {
		r.Mistakes++
		r.Cost += m.Cost
		r.WorstMistakes = append(r.WorstMistakes, m)
		slices.SortStableFunc(r.WorstMistakes, func(a, b Mistake) int { return cmp.Compare(b.Cost, a.Cost) })
		r.WorstMistakes = r.WorstMistakes[:min(len(r.WorstMistakes), maxKept)]
	}
}

// Text writes the report for a terminal, under the game's title.
func (r *Report) Text(style terminal.Style, title string) string {
	var out strings.Builder
	say := func(format string, args ...any) {
		out.WriteString(terminal.Paragraph(terminal.EscapeLines(fmt.Sprintf(format, args...))))
	}
	fmt.Fprintln(&out, style.Bold(title))
	say("%s against a %s player, seed %d", r.URL, r.Opponent, r.Seed)
	var rows [][]string
	for i, t := range []Tally{r.First, r.Second, r.Tally} {
		if t.Games > 0 && (i < 2 || r.First.Games > 0 && r.Second.Games > 0) {
			rows = append(rows, []string{
				[]string{"first", "second", "either"}[i], words.Whole(t.Games),
				words.Whole(t.Wins), words.Whole(t.Draws), words.Whole(t.Losses),
				fmt.Sprintf("%.4f ± %.4f", t.Score, t.Error),
			})
		}
	}
	fmt.Fprintln(&out, "\n"+style.Table([]terminal.Column{
		{Title: "Moving"}, {Title: "Games", Right: true}, {Title: "Wins", Right: true},
		{Title: "Draws", Right: true}, {Title: "Losses", Right: true}, {Title: "Score"},
	}, rows))
	say("A win scores 1 and a draw ½, and ± is the standard error.")
	say("%s and %s in %s. The slowest took %.3f s.", words.Count(r.Forfeits, "forfeit"),
		words.Count(r.Mistakes, "mistake"), words.Count(r.Answers, "answer"), r.SlowestSeconds)
	if r.Forfeits > 0 {
		fmt.Fprintln(&out, "\nThe first forfeits, which count as losses:")
		for _, f := range r.FirstForfeits[:min(r.Forfeits, maxShown)] {
			say("Game %d, %s: %s", f.Game, f.where(), f.Reason)
		}
	}
	if r.Mistakes > 0 {
		fmt.Fprintln(&out)
		say("Against perfect play, the mistakes cost %.4f of the score in a game. The worst, with the starter as X:",
			r.Cost/float64(r.Games))
		rows = nil
		for _, m := range r.WorstMistakes[:min(r.Mistakes, maxShown)] {
			rows = append(rows, []string{strconv.Itoa(m.Game), m.Played, m.Best, m.ExactCost, cmp.Or(m.Position, "start")})
		}
		out.WriteString(style.Table([]terminal.Column{
			{Title: "Game", Right: true}, {Title: "Played"}, {Title: "Best"},
			{Title: "Cost"}, {Title: "After --moves", Wrap: true},
		}, rows))
	}
	return out.String()
}

func (p Place) where() string {
	if p.Position == "" {
		return "at the start"
	}
	return "after " + p.Position
}
