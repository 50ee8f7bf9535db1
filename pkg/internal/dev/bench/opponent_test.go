package bench

import (
	"context"
	"flag"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/guess"
)

var (
	matches    = flag.Int("games", 20, "how many games the chess opponent plays against each rival")
	thinkNodes = flag.Uint64("think-nodes", guess.Usual.Nodes, "its limit for a turn")
)

// turnLimit counts both players' turns. A game that reaches it goes by material.
const turnLimit = 80

// player chooses a move of quantum chess.
type player func(game.Position, *rand.Rand) (game.Move, error)

func searching(limit guess.Limit) player {
	return func(p game.Position, random *rand.Rand) (game.Move, error) {
		return (&guess.Search{Limit: limit, Random: random}).Move(context.Background(), p)
	}
}

func atRandom(p game.Position, random *rand.Rand) (game.Move, error) {
	moves, err := analysis.Playable(p)
	if len(moves) == 0 {
		return game.Move{}, err
	}
	return moves[random.IntN(len(moves))], nil
}

// BenchmarkOpponent plays seeded games on Gardner's board, the computer taking each side in turn.
func BenchmarkOpponent(b *testing.B) {
	problem, err := games.Builtin().Open(game.Spec{Game: "quantum-chess", Options: map[string]string{"fen": "gardner"}})
	must(b, err)
	rivals := map[string]player{"random": atRandom, "greedy": searching(guess.Limit{Turns: 1})}
	rows(b, []string{"random", "greedy"}, func(b *testing.B, rival string) {
		var t tally
		for seed := range *matches {
			must(b, t.play(problem.Root, game.Player(seed%2), rivals[rival], rand.New(rand.NewPCG(uint64(seed), 0))))
		}
		for unit, count := range map[string]int{"won": t.won, "drawn": t.drawn, "lost": t.lost, "by-material": t.judged} {
			b.ReportMetric(float64(count), unit)
		}
		b.ReportMetric(t.thought.Seconds()/float64(t.turns), "s/turn")
		b.ReportMetric(t.longest.Seconds(), "longest-turn-s")
	})
}

// tally is the computer's record against one rival.
type tally struct {
	won, drawn, lost, judged, turns int
	thought, longest                time.Duration
}

func (t *tally) play(p game.Position, computer game.Player, rival player, random *rand.Rand) error {
	players := [2]player{rival, rival}
	// With no limit of time, the games are the same on every machine.
	players[computer] = searching(guess.Limit{Nodes: *thinkNodes})
	for turn := 0; turn < turnLimit && p.Kind() != game.End; turn++ {
		start := time.Now()
		move, err := players[p.Mover()](p, random)
		if err != nil {
			return err
		}
		if p.Mover() == computer {
			took := time.Since(start)
			t.turns++
			t.thought += took
			t.longest = max(t.longest, took)
		}
		p = move.Next
	}
	lead := p.Outcome().Score.Sign()
	if p.Kind() != game.End {
		t.judged, lead = t.judged+1, materialLead(p.Board())
	}
	switch {
	case lead == 0:
		t.drawn++
	case lead > 0 == (computer == game.First):
		t.won++
	default:
		t.lost++
	}
	return nil
}

// materialLead sums the first player's lead over the worlds, from the drawn board alone.
func materialLead(b game.Board) (lead int) {
	worth := map[string]int{"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 30}
	for _, cell := range b.Cells {
		for _, mark := range cell.Marks {
			lead += [2]int{1, -1}[mark.Player] * mark.Worlds * worth[strings.ToLower(mark.Text)]
		}
	}
	return lead
}
