package release

import (
	"path/filepath"
	"regexp"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// remakePrograms copies the programs that the pinned commit's docs show.
func remakePrograms(t *testing.T) {
	docs := filepath.Join(sourceDir(t), "docs")
	library := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(read(t, filepath.Join(docs, "library.md")))
	write(t, fixture("programs", "library", "main.go"), library[1])
	write(t, fixture("programs", "chomp", "main.go"), read(t, filepath.Join(docs, "chomp", "main.go")))
}

func runProgram(t *testing.T, name string, args ...string) string {
	t.Helper()
	program, err := filepath.Abs(fixture("programs", name, "main.go"))
	must(t, err)
	return runIn(t, sourceDir(t), "go", append([]string{"run", program}, args...)...)
}

func TestProgramsOfTheDocsKeepWorking(t *testing.T) {
	t.Parallel()
	keepsLines(t, "library.txt", regexp.MustCompile(`.+`).FindAllString(runProgram(t, "library"), -1))
	keepsJSON(t, "solve-chomp", runProgram(t, "chomp", "solve", "--json", "--game", "chomp", "--state", t.TempDir()))
}

// ownGame is as much of a game as an ID needs.
type ownGame struct{ game.Game }

func (ownGame) About() game.About    { return game.About{RulesVersion: 3} }
func (ownGame) Start() game.Position { return nil }

func TestSolvesOfAUsersGameKeepTheirIDs(t *testing.T) {
	t.Parallel()
	family := game.Family{
		Name:    "own",
		Options: []game.Option{{Name: "size", Default: "3"}, {Name: "edge", Default: "wall"}, {Name: "handicap"}},
		New:     func(map[string]string, int) (game.Game, error) { return ownGame{}, nil },
	}
	p, err := game.Registry{family}.Open(game.Spec{Options: map[string]string{"size": "4"}})
	must(t, err)
	// As 4504b1d gave them.
	if p.ID() != "a4af00bdf4977299a708ff77" || p.RulesID() != "7e110137b2d076f1beae8c39" {
		t.Errorf("stored solves are orphaned: the ID is now %s, and that of the rules %s", p.ID(), p.RulesID())
	}
}
