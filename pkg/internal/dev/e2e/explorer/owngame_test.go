package explorer

import (
	"fmt"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/explorer"
	"github.com/tiqtaq/tiqtaq/pkg/quantum"
)

// race is a user's game that gives the page as little as it can: a style of its
// own, and moves without squares. Each move adds 1 to 3, and reaching 4 wins.
type race struct{}

type total struct {
	sum  int
	last game.Player
}

func (race) Start() total { return total{} }

func (race) AppendMoves(moves []quantum.Move, _ total, _ game.Player) []quantum.Move {
	return append(moves, 1, 2, 3)
}

func (race) Play(s total, p game.Player, m quantum.Move) total { return total{s.sum + int(m), p} }

func (race) Result(s total) quantum.Result {
	if s.sum < 4 {
		return quantum.Unfinished
	}
	return quantum.WinFor(s.last)
}

func (race) AppendKey(key []byte, s total) []byte { return append(key, byte(s.sum)) }

func (race) Notation(m quantum.Move) quantum.Notation {
	return quantum.Notation{Name: fmt.Sprint("add", m)}
}

func (race) Board(s total) game.Board {
	return game.Board{Style: "counter", Rows: 1, Cols: 1, Cells: []game.Cell{{Name: "sum", Marks: []game.Mark{{Text: fmt.Sprint(s.sum)}}}}}
}

func (race) About() quantum.About {
	return quantum.About{Title: "<i>race</i>", Players: [2]string{"Left", "Right"}}
}

func serveRace(t *testing.T) server {
	games := game.Registry{quantum.Family("race", "A race to four", nil, func(map[string]string) (quantum.Base[total], error) { return race{}, nil })}
	analyzer := analysis.New(analysis.Config{Memory: 1 << 30, Threads: 2})
	t.Cleanup(analyzer.Close)
	local := httptest.NewServer(explorer.New(explorer.Config{Games: games, Analyzer: analyzer, SearchTime: time.Minute, Threads: 1}))
	t.Cleanup(local.Close)
	return server{url: local.URL + "/"}
}

func aUsersOwnGameIsPlayable(p page) {
	p.open("game=race")
	p.wantText("#title", "Quantum <i>race</i>")
	p.click("#option-add3")
	p.click("#option-add1")
	p.wantMoves("add1|add3")
	p.wantCount("#board .tally", 2)
	p.look("own-game")
	p.finish()
	p.wantText("#status", "Right wins")
}
