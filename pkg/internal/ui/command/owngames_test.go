package command

import (
	"io"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/chance"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

func TestAnOwnGameMayNotTakeANameThatIsInUse(t *testing.T) {
	for want, family := range map[string]game.Family{
		`already a game "Goff"`: {Name: "Goff"},
		"--seed is in use":      {Name: "own", Options: []game.Option{{Name: "seed"}}},
		"--sides is in use":     {Name: "own", Options: []game.Option{{Name: "board"}, {Name: "sides"}, {Name: "sides"}}},
	} {
		app := App{Games: games.Builtin()}
		if err := app.Add(family); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// oneRoll is a game whose one move has the name of a command of play.
type oneRoll struct{}

func (oneRoll) Start() chance.Stage               { return chance.FirstMoves }
func (oneRoll) Stage(s chance.Stage) chance.Stage { return s }
func (oneRoll) Key(chance.Stage) string           { return "" }
func (oneRoll) Board(chance.Stage) game.Board     { return game.Board{} }
func (oneRoll) About() chance.About               { return chance.About{} }

func (oneRoll) Moves(chance.Stage) []chance.Move[chance.Stage] {
	return []chance.Move[chance.Stage]{{Name: "roll", Next: chance.FirstWins}}
}

func TestAMoveGoesBeforeACommandOfItsName(t *testing.T) {
	open := func(map[string]string) (chance.Rules[chance.Stage], error) { return oneRoll{}, nil }
	var out strings.Builder
	app := App{Stdin: strings.NewReader("roll\n"), Stdout: &out, Stderr: io.Discard}
	app.Games = game.Registry{chance.Family("own", "", nil, open)}
	code := app.Run(t.Context(), []string{"play", "--state", t.TempDir()})
	if code != 0 || !strings.Contains(out.String(), "The game is over: X wins") {
		t.Errorf("it ended with %d after %s", code, out.String())
	}
}
