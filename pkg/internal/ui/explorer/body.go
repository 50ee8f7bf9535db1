package explorer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/explain"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// Which moves come with the board after them: the likeliest outcomes of a
// Chance, and the choices of a Decision that has only a few.
const (
	maxOutcomeBoards = 256
	maxChoiceBoards  = 2
)

// The types here are the schemas of openapi.yaml.

type specBody struct {
	Game     string            `json:"game"`
	Options  map[string]string `json:"options"`
	Position string            `json:"position"`
}

type positionBody struct {
	specBody
	Rules     map[string]any      `json:"rules"`
	About     aboutBody           `json:"about"`
	Played    []playedBody        `json:"played"`
	Kind      string              `json:"kind"`
	Mover     *game.Player        `json:"mover,omitempty"`
	Board     boardBody           `json:"board"`
	Explain   explain.Explanation `json:"explain"`
	Value     *valueBody          `json:"value,omitempty"`
	Verdict   string              `json:"verdict,omitempty"`
	Confirmed bool                `json:"confirmed,omitempty"`
	RankedBy  string              `json:"ranked_by,omitempty"`
	Perfect   bool                `json:"perfect,omitempty"`
	Limited   bool                `json:"limited,omitempty"`
	Endings   *endingsBody        `json:"endings,omitempty"`
	Unsolved  *unsolvedBody       `json:"unsolved,omitempty"`
	Moves     []moveBody          `json:"moves"`

	pictured bool
}

type boardBody struct {
	game.Board
	SVG string `json:"svg,omitempty"`
}

type aboutBody struct {
	Title      string          `json:"title"`
	Players    [2]string       `json:"players"`
	Objective  string          `json:"objective"`
	OwnReading string          `json:"own_reading,omitempty"`
	Scored     bool            `json:"scored"`
	Horizon    int             `json:"horizon,omitempty"`
	MoveKinds  []game.MoveKind `json:"move_kinds"`
}

type playedBody struct {
	Move    string       `json:"move"`
	Mover   *game.Player `json:"mover,omitempty"`
	Squares []int        `json:"squares,omitempty"`
}

type moveBody struct {
	Move    string      `json:"move"`
	Label   string      `json:"label,omitempty"`
	Kind    string      `json:"kind"`
	Squares []int       `json:"squares"`
	Chance  *numberBody `json:"chance,omitempty"`
	SameAs  string      `json:"same_as,omitempty"`
	Best    bool        `json:"best,omitempty"`
	Ends    bool        `json:"ends,omitempty"`
	Ending  string      `json:"ending,omitempty"`
	Value   *valueBody  `json:"value,omitempty"`
	Board   *boardBody  `json:"board,omitempty"`
}

// valueBody is a value with its words, so that the page rounds nothing itself.
type valueBody struct {
	jsonout.Value
	Percent jsonout.Parts[string] `json:"percent,omitzero"`
	Summary string                `json:"summary"`
	Brief   string                `json:"brief,omitempty"`
}

type endingsBody struct {
	Win    *numberBody `json:"win"`
	Draw   *numberBody `json:"draw"`
	Loss   *numberBody `json:"loss"`
	GoesOn *numberBody `json:"goes_on"`
}

type numberBody struct {
	jsonout.Chance
	Percent string `json:"percent"`
}

func newSpecBody(spec game.Spec) specBody {
	return specBody{spec.Game, spec.Options, strings.Join(spec.Moves, " ")}
}

// describe says all that is known of a position without listing its moves.
func describe(problem game.Problem, pictured bool) (*positionBody, error) {
	about := problem.Game.About()
	body := &positionBody{
		specBody: newSpecBody(problem.Spec),
		Rules:    about.Rules,
		About: aboutBody{
			about.Title, about.Players, about.Objective, about.OwnReading, about.Scored, about.Horizon, orEmpty(about.MoveKinds),
		},
		Played:   []playedBody{},
		Kind:     jsonout.KindNames[problem.Root.Kind()],
		Mover:    moverOf(problem.Root),
		Board:    newBoardBody(problem.Root.Board(), pictured),
		pictured: pictured,
		Explain:  explain.Of(problem.Root),
		Moves:    []moveBody{},
	}
	if body.Mover != nil {
		body.RankedBy = words.RankingOf(problem.Game, *body.Mover).String()
	}
	p := problem.Game.Start()
	for _, name := range problem.Spec.Moves {
		move, err := p.Play(name)
		if err != nil {
			return nil, err
		}
		body.Played = append(body.Played, playedBody{name, moverOf(p), move.Squares})
		p = move.Next
	}
	return body, nil
}

func moverOf(p game.Position) *game.Player {
	if p.Kind() != game.Decision {
		return nil
	}
	return new(p.Mover())
}

func newBoardBody(board game.Board, pictured bool) boardBody {
	body := boardBody{Board: board}
	body.Cells = orEmpty(body.Cells)
	for i := range body.Worlds {
		body.Worlds[i].Cells = orEmpty(body.Worlds[i].Cells)
	}
	if pictured {
		body.SVG = draw.Unnamed(board)
	}
	return body
}

// list adds the root's moves in the order of their classes, which are nil if
// there are no values, or outcomes by falling chance. Every member of a class is
// listed, as a page needs the squares of each.
func (b *positionBody) list(problem game.Problem, moves []game.Move, classes []evaluate.Move) {
	classOf := evaluate.Places(classes)
	values, word := make([]*valueBody, len(classes)), wording(problem)
	for i, class := range classes {
		values[i] = word(class.Value)
	}
	moves = slices.SortedStableFunc(slices.Values(moves), func(x, y game.Move) int {
		return cmp.Or(y.Chance.Cmp(x.Chance), classOf[x.Name]-classOf[y.Name])
	})
	chance := problem.Root.Kind() == game.Chance
	if chance && !b.About.Scored {
		b.Endings = endingsOf(moves)
	}
	for i, m := range moves {
		move := moveBody{
			Move: m.Name, Label: m.Label, Kind: m.Kind, Squares: orEmpty(m.Squares), Ends: m.Next.Kind() == game.End,
		}
		if chance {
			move.Chance = newNumberBody(m.Chance)
		}
		if chance && i < maxOutcomeBoards || len(moves) <= maxChoiceBoards {
			move.Board = new(newBoardBody(m.Next.Board(), b.pictured))
		}
		if move.Ends && !b.About.Scored {
			move.Ending = words.Ending(problem.Game.About(), m.Next.Outcome())
		}
		if at, valued := classOf[m.Name]; valued {
			move.Value, move.Best = values[at], classes[at].Best
			if classes[at].Name != m.Name {
				move.SameAs = classes[at].Name
			}
		}
		b.Moves = append(b.Moves, move)
	}
}

func newValueBody(about game.About, v game.Value) *valueBody {
	body := &valueBody{Value: jsonout.NewValue(v, about.Scored), Summary: words.ShortVerdict(about, v)}
	if !about.Scored {
		body.Percent = jsonout.NewParts(v, false, exact.Number.Percent)
	}
	return body
}

// wording words the value of the root, or of one of its moves.
func wording(problem game.Problem) func(game.Value) *valueBody {
	about, ranking := problem.Game.About(), words.RankingOf(problem.Game, problem.Root.Mover())
	return func(v game.Value) *valueBody {
		body := newValueBody(about, v)
		if problem.Root.Kind() == game.Decision {
			body.Brief = ranking.Brief(v)
		}
		return body
	}
}

// endingsOf sums the outcomes that end the game. It is nil if none does.
func endingsOf(outcomes []game.Move) *endingsBody {
	var ends exact.Number
	var sum game.Value
	for _, m := range outcomes {
		if m.Next.Kind() == game.End {
			ends, sum = ends.Add(m.Chance), sum.AddWeighted(m.Chance, m.Next.Outcome())
		}
	}
	if ends.IsZero() {
		return nil
	}
	draw, goesOn := ends.Sub(sum.Win).Sub(sum.Loss), exact.Int(1).Sub(ends)
	return &endingsBody{newNumberBody(sum.Win), newNumberBody(draw), newNumberBody(sum.Loss), newNumberBody(goesOn)}
}

func newNumberBody(x exact.Number) *numberBody {
	return &numberBody{jsonout.NewChance(x), x.Percent()}
}
