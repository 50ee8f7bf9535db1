package report

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// Reply is the next decision after one of the root's moves.
type Reply struct {
	// path is that move, and any outcomes of chance that come between.
	path     []evaluate.Move
	analysis evaluate.Analysis
}

// Replies analyses the decision after each of the root's moves that an article
// pictures. Where chance comes first, it follows the likeliest outcome after which play goes on.
func Replies(
	ctx context.Context, r Result, analyzer *analysis.Analyzer, meter *progress.Meter,
) (replies []Reply, err error) {
	if r.Problem.Root.Kind() != game.Decision {
		return nil, nil
	}
	goesOn := func(m evaluate.Move) bool { return m.Next.Kind() != game.End }
	moves, start := r.Analysis.Moves[:min(len(r.Analysis.Moves), mostPictured)], time.Now()
	defer meter.Clear()
	for i, m := range moves {
		show := func(s progress.State) {
			s.Done, s.Total, s.Unit, s.Elapsed = i, len(moves), "best replies", time.Since(start)
			s.Fraction = (float64(i) + s.Fraction) / float64(len(moves))
			meter.Show(s)
		}
		var reply Reply
		for problem := r.Problem; goesOn(m); {
			problem.Root = m.Next
			reply.path = append(reply.path, m)
			if reply.analysis, err = analyzer.Analyze(ctx, problem, show); err != nil {
				return nil, err
			}
			if m.Next.Kind() == game.Decision {
				replies = append(replies, reply)
				break
			}
			m = reply.analysis.Moves[max(slices.IndexFunc(reply.analysis.Moves, goesOn), 0)]
		}
	}
	return replies, nil
}

func (r Reply) after() string {
	var names []string
	for _, m := range r.path {
		names = append(names, m.Name)
	}
	return strings.Join(names, " ")
}

func (a Article) replies(d *document) {
	if len(a.Replies) == 0 {
		return
	}
	cost := "chances to win/to lose, in percentage points"
	if a.about().Scored {
		cost = "score"
	}
	text := fmt.Sprintf("Each row gives a reply that holds the %s to its value above, and how many of all the "+
		"replies do. The last column has the next best reply, and how it changes its player's %s.", a.noun(), cost)
	if len(a.Analysis.Moves) > mostPictured {
		text += fmt.Sprintf(" Only the first %s are listed.", words.Count(mostPictured, a.noun()))
	}
	d.add(heading("The best reply to each "+a.noun()), paragraph(text), a.repliesTable())
}

func (a Article) repliesTable() table {
	t := table{Headings: []string{"After", "Best reply", "How many", "Next best"}}
	for _, r := range a.Replies {
		reply, nextBest := r.analysis.Moves[0], "none"
		if worse := r.analysis.Moves[len(r.analysis.Best()):]; len(worse) > 0 {
			nextBest = worse[0].Name + " (" + words.ShortCost(a.about(), r.analysis.Cost(worse[0])) + ")"
		}
		best, all := countBest(r.analysis)
		t.Rows = append(t.Rows, row{
			Name:  r.after() + " " + reply.Name,
			Cells: cells(r.after(), words.Move(reply.Move), fmt.Sprintf("%d of %d", best, all), nextBest),
			Board: new(reply.Next.Board()),
		})
	}
	return t
}
