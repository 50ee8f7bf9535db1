package explorer

import (
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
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
	Rules    map[string]any `json:"rules"`
	About    aboutBody      `json:"about"`
	Played   []playedBody   `json:"played"`
	Kind     string         `json:"kind"`
	Mover    *game.Player   `json:"mover,omitempty"`
	Board    game.Board     `json:"board"`
	Value    *jsonout.Value `json:"value,omitempty"`
	Verdict  string         `json:"verdict,omitempty"`
	Endings  *endingsBody   `json:"endings,omitempty"`
	Unsolved *unsolvedBody  `json:"unsolved,omitempty"`
	Moves    []moveBody     `json:"moves"`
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
	Move  string       `json:"move"`
	Mover *game.Player `json:"mover,omitempty"`
}

type moveBody struct {
	Move    string         `json:"move"`
	Label   string         `json:"label,omitempty"`
	Kind    string         `json:"kind"`
	Squares []int          `json:"squares"`
	Chance  *numberBody    `json:"chance,omitempty"`
	SameAs  string         `json:"same_as,omitempty"`
	Best    bool           `json:"best,omitempty"`
	Ends    bool           `json:"ends,omitempty"`
	Value   *jsonout.Value `json:"value,omitempty"`
	Board   *game.Board    `json:"board,omitempty"`
}

type endingsBody struct {
	Win    *numberBody `json:"win"`
	Draw   *numberBody `json:"draw"`
	Loss   *numberBody `json:"loss"`
	GoesOn *numberBody `json:"goes_on"`
}

type numberBody struct {
	Decimal float64 `json:"decimal"`
	Exact   string  `json:"exact"`
}

func newSpecBody(spec game.Spec) specBody {
	return specBody{spec.Game, spec.Options, strings.Join(spec.Moves, " ")}
}

// describe says all that is known of a position without listing its moves.
func describe(problem game.Problem) (*positionBody, error) {
	about := problem.Game.About()
	body := &positionBody{
		specBody: newSpecBody(problem.Spec),
		Rules:    about.Rules,
		About:    aboutBody{about.Title, about.Players, about.Objective, about.OwnReading, about.Scored, about.Horizon, orEmpty(about.MoveKinds)},
		Played:   []playedBody{},
		Kind:     jsonout.KindNames[problem.Root.Kind()],
		Mover:    moverOf(problem.Root),
		Board:    boardOf(problem.Root),
		Moves:    []moveBody{},
	}
	p := problem.Game.Start()
	for _, name := range problem.Spec.Moves {
		move, err := p.Play(name)
		if err != nil {
			return nil, err
		}
		body.Played, p = append(body.Played, playedBody{name, moverOf(p)}), move.Next
	}
	return body, nil
}

func moverOf(p game.Position) *game.Player {
	if p.Kind() != game.Decision {
		return nil
	}
	return new(p.Mover())
}

func boardOf(p game.Position) game.Board {
	board := p.Board()
	board.Cells = orEmpty(board.Cells)
	for i := range board.Worlds {
		board.Worlds[i].Cells = orEmpty(board.Worlds[i].Cells)
	}
	return board
}

// list adds the root's moves, outcomes by falling chance and the rest in the
// order given.
func (b *positionBody) list(problem game.Problem, moves []game.Move) {
	chance := problem.Root.Kind() == game.Chance
	if chance {
		moves = slices.Clone(moves)
		slices.SortStableFunc(moves, func(x, y game.Move) int { return y.Chance.Cmp(x.Chance) })
		if !b.About.Scored {
			b.Endings = endingsOf(moves)
		}
	}
	for i, m := range moves {
		move := moveBody{Move: m.Name, Label: m.Label, Kind: m.Kind, Squares: orEmpty(m.Squares), Ends: m.Next.Kind() == game.End}
		if chance {
			move.Chance = newNumberBody(m.Chance)
		}
		if chance && i < maxOutcomeBoards || len(moves) <= maxChoiceBoards {
			move.Board = new(boardOf(m.Next))
		}
		b.Moves = append(b.Moves, move)
	}
}

// listWithValues lists every member of each class, as a page needs the squares
// of each.
func (b *positionBody) listWithValues(problem game.Problem, moves []game.Move, result analysis.Analysis) {
	about := problem.Game.About()
	b.Value, b.Verdict = new(jsonout.NewValue(result.Value, about.Scored)), words.Verdict(about, result.Value)

	rank := make(map[string]int, len(moves))
	values := make([]jsonout.Value, len(result.Moves))
	for i, class := range result.Moves {
		rank[class.Name], values[i] = i, jsonout.NewValue(class.Value, about.Scored)
		for _, name := range class.Equivalent {
			rank[name] = i
		}
	}
	moves = slices.Clone(moves)
	slices.SortStableFunc(moves, func(x, y game.Move) int { return rank[x.Name] - rank[y.Name] })
	b.list(problem, moves)
	for i := range b.Moves {
		move := &b.Moves[i]
		class := result.Moves[rank[move.Move]]
		move.Value, move.Best = &values[rank[move.Move]], class.Best
		if class.Name != move.Move {
			move.SameAs = class.Name
		}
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

func newNumberBody(x exact.Number) *numberBody { return &numberBody{x.Float(), x.String()} }
