package export

import (
	"cmp"
	"context"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/census"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// row is one position.
type row struct {
	census.Entry
	value game.Value
	best  []string
	// lead is how far the best moves are ahead of the next, if there is a next.
	lead *exact.Number
}

// rows makes the rows of a job.
type rows struct {
	Job
	about    game.About
	rankings [2]words.Ranking
}

func newRows(j Job) rows {
	g := j.Problem.Game
	return rows{j, g.About(), [2]words.Ranking{words.RankingOf(g, game.First), words.RankingOf(g, game.Second)}}
}

// append adds the entry's row, unless the margin leaves it out.
func (r rows) append(ctx context.Context, out []byte, e census.Entry) (_ []byte, err error) {
	next, p := row{Entry: e}, e.Position
	if p.Kind() != game.Decision {
		if r.Margin != nil {
			return out, nil
		}
		next.value, err = r.Evaluator.Value(ctx, p)
		return r.appendRow(out, next), err
	}
	a, err := r.Evaluator.Analyze(ctx, p)
	if err != nil {
		return out, err
	}
	best, ranking := a.Best(), r.rankings[p.Mover()]
	next.value, next.best = a.Value, evaluate.Names(best)
	if len(best) < len(a.Moves) {
		next.lead = new(ranking.Figure(a.Value).Sub(ranking.Figure(a.Moves[len(best)].Value)))
	}
	if r.Margin != nil && (len(best) > 1 || next.lead == nil || next.lead.Cmp(*r.Margin) < 0) {
		return out, nil
	}
	return r.appendRow(out, next), nil
}

func (r rows) appendRow(out []byte, next row) []byte {
	line := r.Format.line(out)
	r.fields(line, next)
	return line.End()
}

// fields gives the columns in their order.
func (r rows) fields(line line, next row) {
	p, v, mover := next.Position, next.value, ""
	if p.Kind() == game.Decision {
		mover = r.about.Players[p.Mover()]
	}
	if r.about.Scored { // With best play, one of the three is certain.
		v.Win, v.Loss = exact.Int(int64(max(v.Score.Sign(), 0))), exact.Int(int64(max(-v.Score.Sign(), 0)))
	}
	line.Key("key", p.Key())
	line.Text("moves", cmp.Or(strings.TrimSpace(strings.Join(r.Problem.Spec.Moves, " ")+" "+next.Moves), "start"))
	line.Text("board", draw.Line(p.Board()))
	line.Text("mover", mover)
	chances(line, v)
	line.List("best", next.best)
	if next.lead == nil {
		line.Blank("lead")
	} else {
		line.Number("lead", next.lead.Float())
	}
	line.Text("kind", jsonout.KindNames[p.Kind()])
	line.Number("depth", float64(next.Depth))
	if r.about.Scored {
		line.Number("score", v.Score.Float())
	} else {
		exactChances(line, v)
	}
}

func chances(line line, v game.Value) {
	line.Number("win", v.Win.Float())
	line.Number("draw", v.Draw().Float())
	line.Number("loss", v.Loss.Float())
}

func exactChances(line line, v game.Value) {
	line.Exact("win_exact", v.Win)
	line.Exact("draw_exact", v.Draw())
	line.Exact("loss_exact", v.Loss)
}

// sample is the root's row with a made-up value.
func (r rows) sample() row {
	return row{
		Entry: census.Entry{Position: r.Problem.Root}, value: game.Value{Win: exact.Ratio(3, 16), Loss: exact.Ratio(5, 16)},
	}
}

// usualBytes is roughly the length of a row without its moves. Later boards are fuller than the root's.
func (r rows) usualBytes() int64 {
	return int64(len(r.appendRow(nil, r.sample())) + 2*len(r.Problem.Root.Board().Cells))
}
