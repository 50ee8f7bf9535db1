package play

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/tutor"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// tolerance is how many standard errors a tally may lie from the solved value.
// A right value falls outside about once in 16,000 tallies.
const tolerance = 4

// Tally is how games of the solver against itself came out.
type Tally struct {
	about  game.About
	games  int
	solved game.Value
	mean   game.Value
}

// SelfPlay has the solver play both sides of that many games.
func SelfPlay(ctx context.Context, c tutor.Coach, problem game.Problem, games int, seed uint64) (Tally, error) {
	if problem.Game.About().Unsolvable != nil {
		return Tally{}, game.BadInput("--games compares with the solved value, and this game has none: " +
			"to watch the computer play itself, pass --as none")
	}
	if problem.Game.About().Horizon > 0 {
		return Tally{}, game.BadInput("--games compares with the solved value, which a search with --%s does not give: "+
			"leave one of them out", tutor.HorizonOption)
	}
	root, err := c.Analyze(ctx, problem)
	if err != nil {
		return Tally{}, err
	}
	tally := Tally{about: problem.Game.About(), games: games, solved: root.Value}
	meter, random, start := c.Meter, newRandom(seed), time.Now()
	defer meter.Clear()
	c.Meter = nil
	anyBest := func(ctx context.Context, problem game.Problem) (game.Move, error) {
		a, err := c.Advise(ctx, problem, nil)
		if err != nil {
			return game.Move{}, err
		}
		return problem.Root.Play(tutor.AnyOf(random, a.Choices))
	}
	for done := range games {
		m := match{coach: c, random: random, choose: anyBest, now: problem}
		for m.now.Root.Kind() != game.End && err == nil {
			_, err = m.advance(ctx)
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return Tally{}, err
		}
		tally.mean = tally.mean.AddWeighted(exact.Ratio(1, int64(games)), m.now.Root.Outcome())
		meter.Show(progress.Of(done+1, games, "games", start).AtThisPace())
	}
	return tally, nil
}

// share is how often one ending came up, and how often it should.
type share struct{ played, solved exact.Number }

func (t Tally) shares() []share {
	return []share{{t.mean.Win, t.solved.Win}, {t.mean.Draw(), t.solved.Draw()}, {t.mean.Loss, t.solved.Loss}}
}

// deviation is in standard errors, and infinite if what is certain did not happen.
func (t Tally) deviation(s share) float64 {
	if s.played.Equal(s.solved) {
		return 0
	}
	p := s.solved.Float()
	return (s.played.Float() - p) / math.Sqrt(p*(1-p)/float64(t.games))
}

// Agrees reports whether the games landed within sampling error of the solved value.
func (t Tally) Agrees() bool {
	for _, s := range t.shares() {
		if math.Abs(t.deviation(s)) > tolerance {
			return false
		}
	}
	return t.mean.Score.Equal(t.solved.Score)
}

// Document is the tally as --json writes it.
func (t Tally) Document(spec game.Spec, seed uint64) any {
	return map[string]any{
		"game": spec.Game, "rules": t.about.Rules, "position": strings.Join(spec.Moves, " "), "games": t.games, "seed": seed,
		"played": jsonout.NewValue(t.mean, t.about.Scored),
		"solved": jsonout.NewValue(t.solved, t.about.Scored), "agrees": t.Agrees(),
	}
}

// Text sets the tally beside the solved value.
func (t Tally) Text(style terminal.Style) string {
	text := style.Bold(t.about.Title) + ": " + words.Count(t.games, "game") + " of the solver against itself\n"
	if t.about.Scored {
		return text + fmt.Sprintf("Mean score %s, solved score %s\n", words.Score(t.mean.Score), words.Score(t.solved.Score))
	}
	var rows [][]string
	for i, s := range t.shares() {
		count := s.played.Mul(exact.Int(int64(t.games)))
		rows = append(rows, []string{
			words.Headings(t.about)[i], count.String(), s.played.Percent(),
			s.solved.Percent(), fmt.Sprintf("%+.2f", t.deviation(s)),
		})
	}
	columns := []terminal.Column{{}}
	for _, title := range []string{"Games", "Played", "Solved", "Standard errors off"} {
		columns = append(columns, terminal.Column{Title: title, Right: true})
	}
	return text + style.Table(columns, rows)
}
