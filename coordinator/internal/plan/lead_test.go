package plan

import (
	"slices"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// fan is a game tree of three moves everywhere, too large to finish.
type fan struct {
	game.Position
	path string
}

func (f fan) Kind() game.Kind    { return game.Decision }
func (f fan) Mover() game.Player { return game.Player(len(f.path) % 2) }
func (f fan) Key() string        { return "/" + f.path }
func (f fan) Size() float64      { return 1e6 }

func (f fan) Play(name string) (game.Move, error) {
	return game.Move{Name: name, Next: fan{path: f.path + name}}, nil
}

func (f fan) Moves() (moves []game.Move, err error) {
	for _, name := range []string{"a", "b", "c"} {
		move, _ := f.Play(name)
		moves = append(moves, move)
	}
	return moves, nil
}

func TestASplitStragglersBestMoveGoesFirst(t *testing.T) {
	const slots = 4
	p, err := New(game.Problem{Root: fan{}}, Options{Patience: time.Second}, nil)
	if err != nil {
		t.Fatal(err)
	}
	step, err := p.Next(0, slots)
	if err != nil {
		t.Fatal(err)
	}
	straggler := step.Issue[0]
	p.Start(straggler.ID, 0)
	p.Lead(straggler.ID, "c")
	step, err = p.Next(2*time.Second, slots)
	if want := append(straggler.Moves, "c"); err != nil || len(step.Issue) == 0 || !slices.Equal(step.Issue[0].Moves, want) {
		t.Errorf("issued %+v, %v, want %v first", step.Issue, err, want)
	}
}
